import { describe, expect, test } from "vitest";
import { applyEdits } from "../../../../src/model/text";
import { columnsOf, findingsIn, readCondition } from "../../../support/conditions";

const r = String.raw;

const SCHEMA =
  "s STRING, email STRING, n INT, big BIGINT, x DOUBLE, d DATE, ts TIMESTAMP, v VARIANT, tags ARRAY<STRING>, flag BOOLEAN";

function find(text: string, schema?: string, ansi = true) {
  return findingsIn(readCondition(text, columnsOf(schema), ansi)!);
}

/** The condition has this one problem, at the part between « and ». `fixed` is the text after its first fix. */
function reports(expected: string, drawn: string, fixed?: string, schema?: string) {
  test(drawn.slice(0, 90), () => {
    const text = drawn.replace(/[«»]/g, "");
    const found = find(text, schema);
    const marked = found.map(({ span, code, severity }) => [
      `${severity} ${code}`,
      `${text.slice(0, span.start)}«${text.slice(span.start, span.end)}»${text.slice(span.end)}`,
    ]);
    expect(marked).toEqual([[expected, drawn]]);
    const fix = found[0]!.fixes?.[0];
    expect(fix && applyEdits(text, fix.edits)).toBe(fixed);
    if (fixed) expect(find(fixed, schema)).toEqual([]);
  });
}

function quiet(texts: string[], schema?: string, ansi = true) {
  test.each(texts)("quiet on %s", (text) => expect(find(text, schema, ansi)).toEqual([]));
}

describe("regexes", () => {
  const lost = "warning regex-backslash";
  reports(lost, r`pin RLIKE «'^\d{4}$'»`, r`pin RLIKE '^\\d{4}$'`);
  reports(lost, r`host REGEXP «'zoo\.org'»`, r`host REGEXP 'zoo\\.org'`);
  reports(lost, r`regexp_like(s, «'\bé😀\b'»)`, r`regexp_like(s, '\\bé😀\\b')`);
  reports(lost, r`regexp_replace(s, «"\s"», '') = s`, r`regexp_replace(s, "\\s", '') = s`);
  reports(lost, r`size(split(s, «'\|'»)) = 2`, r`size(split(s, '\\|')) = 2`);
  reports(lost, r`s RLIKE «'^\+[0-9_\-.]'»`, r`s RLIKE '^\\+[0-9_\\-.]'`);
  reports(lost, r`s RLIKE «'\(\\d'»`, r`s RLIKE '\\(\\d'`);
  reports(lost, r`s RLIKE concat(«'^\d'», t)`, r`s RLIKE concat('^\\d', t)`);
  reports("error invalid-regex", "s RLIKE '«*»a'");
  reports("warning invalid-regex", "regexp_extract(s, '«*»a', 0) = s");
  reports("warning invalid-regex", "n > 0 AND s RLIKE '«*»a'");
  reports("warning invalid-regex", "(s RLIKE '«*»a' AND 1 = 0) OR flag");
  reports("warning character-class", "s RLIKE '^«[a-f|0-9]»+$'", "s RLIKE '^[a-f0-9]+$'");
  reports("warning character-class", "s RLIKE '[«A-z» ]'", "s RLIKE '[A-Za-z ]'");
  reports("warning pattern-syntax", "s NOT LIKE «'^[A-Z]+$'»", "s NOT RLIKE '^[A-Z]+$'");
  reports("warning pattern-syntax", "s LIKE «'[0-9]%'»");
  reports("warning pattern-syntax", "s RLIKE «'%@%.%'»");
  reports("warning pattern-syntax", "size(split(s, «'.'»)) = 4", r`size(split(s, '\\.')) = 4`);
  quiet([
    r`s RLIKE r'^\d+$'`,
    r`s RLIKE '^[\.a-z\-]+\/\-\@$'`,
    r`s RLIKE '\\\.'`,
    r`s RLIKE '\t\n\'\u00e9'`,
    r`s LIKE '50\%'`,
    "s RLIKE '[,|;]'",
    r`s RLIKE '\\[a|b\\]'`,
    "s RLIKE '${pattern}'",
    "s LIKE '[ERROR]%'",
  ]);

  test("says what Spark sees", () => {
    expect(find(r`pin RLIKE '^\d{4}$'`)[0]).toMatchObject({
      message: expect.stringContaining("^d{4}$"),
      fixes: [{ safe: true }],
    });
  });
});

describe("NULL", () => {
  reports("warning null-comparison", "«sku = NULL»", "sku IS NULL");
  reports("warning null-comparison", "a > 0 AND «null <> b»", "a > 0 AND b IS NOT NULL");
  reports("warning null-comparison", "«a = NULL» = b", "(a IS NULL) = b");
  reports("warning null-comparison", "«a > NULL»");
  reports("warning null-in-list", "«a NOT IN (1, NULL, 2)»", "a NOT IN (1, 2)");
  reports("warning null-in-list", "«a NOT IN (NULL)»", "a IS NOT NULL");
  reports("info null-in-list", "b AND «a IN (1, NULL)»", "b AND (a IS NULL OR a IN (1))");
  quiet(["sku <=> NULL", "sku IS DISTINCT FROM NULL", "s != 'NULL'"]);
});

describe("quoted columns", () => {
  const quoted = "warning quoted-column";
  reports(quoted, '«"email"» IS NOT NULL', "email IS NOT NULL");
  reports(quoted, "«'email'» IS NOT NULL", "email IS NOT NULL");
  reports(quoted, '«"Unit Price"» > 0', "`Unit Price` > 0");
  reports(quoted, `«"state"» IN ('A', 'B')`, "state IN ('A', 'B')");
  reports(quoted, 'length(trim(«"name"»)) > 0', "length(trim(name)) > 0");
  reports(quoted, '«"email"» = "y"', 'email = "y"', SCHEMA);
  quiet([
    'state = "OPEN"',
    '"OPEN" = state',
    'state IN ("A", "B")',
    '"admin" = current_user()',
    '"a" IN (x, y)',
  ]);
  quiet(['s = "email"'], SCHEMA);
});

describe("constant conditions", () => {
  for (const text of [
    "2 = 2",
    "false",
    "a > 10 AND a < 5",
    "a >= 0 OR a <= 100",
    "a != 'x' OR a != 'y'",
    "a = 'x' AND a = 'y'",
    "a IS NULL OR a IS NOT NULL",
    "a IS NULL AND length(a) > 0",
    "length(a) >= 0",
    "a = a",
    "coalesce(a, 0) IS NOT NULL",
    "a > '2024-02-01' AND a < DATE '2024-01-01'",
    "NOT COALESCE((a > 10 AND a < 5), FALSE)",
  ]) {
    reports("info constant-condition", `«${text}»`);
  }
  reports("info constant-condition", "«n > 1 AND n < 2»", undefined, SCHEMA);
  reports("warning reversed-range", "a BETWEEN «10 AND -1»", "a BETWEEN -1 AND 10");
  quiet([
    "a > 1 AND a < 2",
    "a >= 1 AND a <= 1",
    "a = 'x' AND a = 'X'",
    "a = '1' AND a = '01'",
    "a = '1' AND a = 1",
    "a != 'x' AND a = 'X'",
    "a > 9007199254740992 AND a < 9007199254740994",
    "a IS NULL OR a > 0",
    "a BETWEEN '9' AND '10'",
    "'${env}' = 'prod'",
    "${limit} > 0",
    "kg IS NOT NULL AND kg > 0",
  ]);

  test("copes with deep nesting", () => {
    expect(find(`${"((".repeat(40)}a${" BETWEEN b AND c) IN (d, e))".repeat(40)}`)).toEqual([]);
  });

  test("copes with long chains and lists", () => {
    const numbers = Array.from({ length: 10_000 }, (_, index) => index);
    expect(find(`a NOT IN (${numbers.join(", ")})`)).toEqual([]);
    expect(
      find(
        numbers
          .slice(0, 2000)
          .map((n) => `a = '${n}'`)
          .join(" OR "),
      ),
    ).toEqual([]);
  });
});

describe("errors at run time", () => {
  const raises = (drawn: string, fixed: string) => reports("info may-raise", drawn, fixed, SCHEMA);
  raises("«CAST(s AS INT)» > 0 AND CAST(s AS INT) < 9", "TRY_CAST(s AS INT) > 0 AND TRY_CAST(s AS INT) < 9");
  raises("s IS NOT NULL AND «s::date» < d", "s IS NOT NULL AND try_cast(s AS date) < d");
  raises("«cast(big AS INT)» > 0", "try_cast(big AS INT) > 0");
  raises("«(n + 1) / big» > 0", "try_divide(n + 1, big) > 0");
  raises("«big % n» = 0", "try_mod(big, n) = 0");
  raises("«big div n» = 0", "big div nullif(n, 0) = 0");
  raises("«parse_json(s)» IS NOT NULL", "try_parse_json(s) IS NOT NULL");
  raises("«to_date(s, 'yyyy')» < d", "try_to_date(s, 'yyyy') < d");
  raises("«to_date(s)» < d", "try_cast(s AS DATE) < d");
  raises("«v:a::int» > 0", "try_cast(v:a AS int) > 0");
  raises("«split(s, '@')[1]» = 'x'", "get(split(s, '@'), 1) = 'x'");
  raises("«element_at(tags, 1)» = 'x'", "try_element_at(tags, 1) = 'x'");
  raises("«s > 5» AND s < 9", "try_cast(s AS DOUBLE) > 5 AND try_cast(s AS DOUBLE) < 9");
  raises("n <> 0 AND «big / n» BETWEEN 1 AND 5", "n <> 0 AND try_divide(big, n) BETWEEN 1 AND 5");
  raises("n = 0 OR nullif(«big / n», 1) > 0", "n = 0 OR nullif(try_divide(big, n), 1) > 0");
  raises("«s <= d»", "try_cast(s AS DATE) <= d");
  reports("warning may-raise", "n IS NOT NULL AND «n != ''»", undefined, SCHEMA);
  reports("warning may-raise", "«d BETWEEN '2024-01-01' AND '31/12/2024'»", undefined, SCHEMA);
  reports("warning may-raise", "«n / 0» > 1", "try_divide(n, 0) > 1");
  reports("warning may-raise", "n > «CAST('many' AS INT)»", "n > TRY_CAST('many' AS INT)");
  quiet(
    [
      "n != 0 AND big / n > 1",
      "n != 0 AND x BETWEEN 0 AND big / n",
      "CASE WHEN n != 0 THEN big / n BETWEEN 1 AND 5 END",
      "if(n = 0, 0, big / n) BETWEEN 1 AND 5",
      "n = 0 OR big / n > 1",
      "CASE WHEN s RLIKE '^[0-9]+$' THEN CAST(s AS INT) > 0 END",
      "if(n > 0, big / n, 0) < 1",
      "try_cast(s AS INT) IS NOT NULL AND CAST(s AS INT) > 0",
      "big / nullif(n, 0) > 1",
      "n >= '5' AND x < '1e3' AND ts > '2024-1-5 10:30' AND d > '2024'",
      "big / 100 > n % 2",
      "CAST(n AS BIGINT) > 0",
      "CAST(ts AS DATE) = d",
      "CAST(n AS STRING) = s",
      "d > CAST('2024-01-01' AS DATE)",
      "split(s, '@')[0] = 'x'",
    ],
    SCHEMA,
  );
  quiet(["date(created_at) > '2020-01-01'", "to_date(order_date) > '2020-01-01'", "attrs['k'] = 'v'"]);
  quiet(["CAST(s AS INT) > big / n"], SCHEMA, false);

  test("says when it is about ANSI mode", () => {
    expect(find("a / b > 1")[0]!.message).toMatch(/^In ANSI mode/);
    expect(find("parse_json(s) IS NULL", SCHEMA, false)[0]!.message).not.toMatch(/ANSI/);
  });
});

describe("dates", () => {
  const today = "warning timestamp-today";
  reports(today, "«ts <= current_date()»", "ts <= current_timestamp()", SCHEMA);
  reports(today, "«current_date >= ts»", "current_timestamp() >= ts", SCHEMA);
  reports(today, "«ts = current_date()»", "CAST(ts AS DATE) = current_date()", SCHEMA);
  reports(today, "«ts BETWEEN d AND current_date()»", "ts BETWEEN d AND current_timestamp()", SCHEMA);
  reports(today, "NOT («ts > current_date()»)", "NOT (ts > current_timestamp())", SCHEMA);
  reports("info timestamp-today", "«fed_at <= current_date()»", "fed_at <= current_timestamp()");
  quiet(
    ["d <= current_date()", "ts >= current_date()", "ts < current_date()", "ts > current_date()"],
    SCHEMA,
  );
  quiet(["order_date <= current_date()", "format <= current_date()"]);
  reports("warning unquoted-date", "a > «2024-01-31»", "a > DATE '2024-01-31'");
  const format = (pattern: string) => `date_format(d, ${pattern}) = s`;
  reports("warning date-pattern", format("«'YYYY-MM-DD'»"), format("'yyyy-MM-dd'"));
  reports("warning date-pattern", format("«'dd/mm/yyyy HH:mm'»"), format("'dd/MM/yyyy HH:mm'"));
  reports("warning date-pattern", format("«'yyyy-MM-dd HH:MM'»"), format("'yyyy-MM-dd HH:mm'"));
  quiet(["'yyyyMMddHHmmss'", "'yyyy-DDD'", "'mm:ss'", "'HH:mm'"].map(format));
});

describe("others", () => {
  reports("warning non-deterministic", "«rand()» < 0.5");
  reports("warning variant-cast", "«CAST(s AS VARIANT)» IS NOT NULL", "try_parse_json(s) IS NOT NULL");
  reports("warning missing-comma", "c IN ('A', «'B' 'C'»)", "c IN ('A', 'B', 'C')");
  quiet(["CAST(n AS VARIANT) IS NOT NULL", "s IN ('O''Brien')"], SCHEMA);
});

describe("discovered and converted rules", () => {
  quiet([
    "`email` IS NOT NULL",
    "`iso` IS NULL OR CAST(`iso` AS STRING) RLIKE '(?:^[A-Z][A-Z]$)'",
    "`iso` IS NULL OR LENGTH(CAST(`iso` AS STRING)) BETWEEN 2 AND 3",
    "`d` IS NULL OR TRY_TO_TIMESTAMP(CAST(`d` AS STRING), 'yyyy-MM-dd') IS NOT NULL",
    "`n` IS NULL OR ABS(TRY_CAST(`n` AS DOUBLE) - 5.5) / 1.25 <= 3",
    "NOT COALESCE((state = 'VOID'), FALSE)",
    "NOT COALESCE((sku IS NULL OR sku = ''), FALSE)",
    "NOT COALESCE((age < 18 OR age > 120), FALSE)",
  ]);
});
