import type { Dataset } from "../../model/contents";
import { Refusal } from "../../model/refusal";
import type { RuleDraft } from "../../model/rule";
import type { TextEdit } from "../../model/text";
import type { PythonContents } from "../../sources/python";
import { decoratorName } from "../../sources/python/api";
import { callCode } from "../../sources/python/writer/layout";
import { type Declared, declared, tableMember } from "../quarantine/python/declaration";
import { Options } from "../quarantine/python/options";
import { tableName } from "../sqlPipeline";
import type { Host } from "./assertion";

/** Stands for the dataset's name until the rest of the query is escaped. */
const OWN_NAME = "\0";

/** A computed name as part of an f-string, so that the view follows the pipeline's configuration too. */
function computedName({ name, blocks, dataset }: Declared): string | undefined {
  if (!name) return undefined;
  const code = blocks.changes.code(name);
  if (/^(["'])[^"'\\]*\1$/.test(code)) return undefined;
  if (/[\\\n#]|"""/.test(code)) throw new Refusal(`Put the name of ${dataset.name} in a variable first.`);
  return /^f(["'])([^"']*)\1$/.exec(code)?.[2] ?? `{${code}}`;
}

export function pythonHost(contents: PythonContents, dataset: Dataset): Host {
  const site = declared(contents, dataset);
  const computed = computedName(site);
  return {
    live: /\bdlt\.read|\bLIVE\./.test(contents.document.text) ? "LIVE." : "",
    nameInSql(table) {
      if (computed !== undefined && table === dataset.name) return OWN_NAME;
      if (table.includes("${"))
        throw new Refusal(`The name ${table} is only known at run time. Type it in full.`);
      return tableName(table);
    },
    add: (suffix, rule, lines) => addView(site, suffix, rule, lines, computed),
  };
}

function addView(
  site: Declared,
  suffix: string,
  rule: RuleDraft,
  lines: readonly string[],
  computed?: string,
): TextEdit[] {
  const { blocks, dataset } = site;
  const { indent, lineEnd } = blocks.changes.style;
  const decorators = [
    callCode(
      `@${blocks.callee(tableMember(site, true))}`,
      `name=${site.nameCode(suffix)}`,
      ...new Options(site, site.call).visibility(),
    ),
    callCode(
      `@${blocks.callee(decoratorName("one", rule.action))}`,
      blocks.quoted(rule.name),
      blocks.quoted(rule.condition),
    ),
  ];
  const inner = lineEnd + blocks.indent + indent;
  const query = lines.map((line) => inner + indent + line.replace(/[\\"]/g, "\\$&")).join("") + inner;
  const literal =
    computed === undefined
      ? `"""${query}"""`
      : `f"""${query.replace(/[{}]/g, "$&$&").replaceAll(OWN_NAME, () => computed)}"""`;
  blocks.below(
    blocks.function(decorators, blocks.freeIdentifier(dataset.name, suffix), {
      head: `spark.sql(${literal})`,
    }),
  );
  return blocks.changes.finish();
}
