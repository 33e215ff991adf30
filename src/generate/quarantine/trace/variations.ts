import { lookupFunction } from "../../../sql/functions/catalogue";
import type { Variation } from "./queryTrace";

const CLOCK = /^(?:current_(?:date|time|timestamp)|curdate|getdate|localtimestamp|now)$/;

/** Their result depends on the order in which rows arrive, at least among ties. */
const ORDER_DEPENDENT = new Set(
  `any_value approx_percentile approx_top_k array_agg collect_list collect_set first first_value lag last last_value
  lead listagg max_by min_by mode nth_value ntile percentile_approx row_number string_agg`.split(/\s+/),
);

/** A row keeps the file that it came from, though Spark calls these non-deterministic. */
const OF_THE_FILE = /^input_file_/;
const OUTSIDE_SPARK = /^(?:ai_\w+|http_request|read_pubsub|remote_query|vector_search)$/;

/** How two calls of one of Spark's functions over the same rows can differ, if they can. `name` is in lower case. */
export function variationOfFunction(name: string, hasArguments: boolean): Variation["kind"] | undefined {
  if (CLOCK.test(name) || (name === "unix_timestamp" && !hasArguments)) return "clock";
  if (ORDER_DEPENDENT.has(name) || OUTSIDE_SPARK.test(name)) return "other";
  return lookupFunction(name)?.deterministic === false && !OF_THE_FILE.test(name) ? "chance" : undefined;
}

/** With such an option a reader takes its input away from a second reader: it deletes files, or shares a queue. */
export function isExclusiveOption(key: string): boolean {
  return /^(?:(?:cloudFiles\.)?cleanSource|cloudFiles\.(?:queueUrl|queueName|subscription)|kafka\.group\.id|predefinedSubscription)$/i.test(
    key,
  );
}

/** Two readers of such a source get different rows. */
export function isExclusiveFormat(format: string): boolean {
  return /^(?:pubsub|rate|rate-micro-batch|socket)$/i.test(format);
}
