import { Refusal } from "../model/refusal";
import { counted } from "../model/wording";
import type { Offer } from "../refactor/admit";
import type { FoundQuery } from "./findQueries";

export { type Conversion, convertPastedQuery, type Obstacle } from "./convertQuery";
export { findQueries, type FoundQuery } from "./findQueries";

/** The rules for these queries. It is all or nothing: to convert only the good ones, leave the others out. */
export function offersOf(queries: readonly FoundQuery[]): Offer[] {
  if (queries.length === 0) {
    throw new Refusal("There is no query here. One looks like SELECT * FROM {{DATAFRAME}} WHERE amount < 0.");
  }
  return queries.map(({ condition, description, remarks = [] }, index) => {
    if (condition === undefined) throw refusalOf(queries);
    return {
      name: queries.length > 1 ? `query ${index + 1}` : "the query",
      isUnnamed: true,
      condition,
      comment: [description, ...remarks].filter(Boolean).join("\n") || undefined,
    };
  });
}

function refusalOf(queries: readonly FoundQuery[]): Refusal {
  const [only] = queries;
  if (queries.length === 1) return new Refusal(only?.refusal?.message);
  const reasons = queries.flatMap(({ refusal }, index) =>
    refusal ? `Query ${index + 1}: ${refusal.message}` : [],
  );
  const heading = `Nothing was converted, because ${reasons.length} of ${counted(queries.length, "query", "queries")} cannot be.`;
  return new Refusal([heading, ...reasons].join("\n"));
}
