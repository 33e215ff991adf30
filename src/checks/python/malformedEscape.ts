import type { Check } from "../check";

const pipeline = (folder: string): string => `from pyspark import pipelines as dp

@dp.table
@dp.expect("from_home", "folder = '${folder}'")
def files():
    return spark.read.table("raw")
`;

export const malformedEscape: Check = {
  code: "malformed-escape",
  severity: "error",
  reason:
    "In a Python string, `\\U`, `\\u`, `\\x` and `\\N` begin the code of a character. Anything else after them is a syntax error.",
  example: { file: "files.py", bad: pipeline(String.raw`C:\Users`), good: pipeline(String.raw`C:\\\\Users`) },
};
