import { slice } from "../../../model/text";
import { formOf } from "../strings/literal";
import { descendants } from "../syntax/tree";
import type { Detector } from "./reading";

const MALFORMED = /\\(?:U(?![\da-fA-F]{8})|u(?![\da-fA-F]{4})|x(?![\da-fA-F]{2})|N(?!\{))/;

/** Such a string is no value, so its rule would pass for one that is built at run time. */
export const malformedEscape: Detector = ({ module: { document, statements }, file }) => {
  const { text } = document;
  const nodes = MALFORMED.test(text) ? [...descendants(statements)] : [];
  return nodes
    .flatMap((node) => (node.type === "string" ? node.literals : []))
    .flatMap(({ span, fields }) => {
      const written = formOf(text, span)?.raw === false && fields.length === 0 ? slice(text, span) : "";
      const found = MALFORMED.exec(written.replaceAll("\\\\", "__"));
      if (!found) return [];
      const start = span.start + found.index;
      const message = `${found[0]} begins an escape in Python, and what follows does not fit it, so the file cannot be run. Write a backslash as \\\\.`;
      return { code: "malformed-escape", file, span: { start, end: start + 2 }, message };
    });
};
