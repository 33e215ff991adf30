"""Reads pipeline SQL by the grammar in Databricks' reference, and rejects anything else.

It shares no code with the product's reader, so it referees the syntax of statements that open-source Spark lacks.
"""

import re

TOKEN = re.compile(r"--[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|\"(?:\\.|[^\"\\])*\"|`(?:``|[^`])*`|.", re.S)
NAME = r"(?:\w+|`_*`)(?:\.(?:\w+|`_*`))*"
GROUP = r"\(_*\)"
STRING = r"'_*'"
QUERY = r"(?P<query>(?:SELECT|WITH|FROM|\().*)"
REPLACE_USING = rf"REPLACE USING (?P<keys>{GROUP}) SEQUENCE BY \w+"
CDC = rf"FROM (?P<source>.+?) KEYS {GROUP}(?: APPLY AS DELETE WHEN .+?)? SEQUENCE BY \w+(?: STORED AS SCD TYPE [12])?"
CLAUSE = (
    rf"COMMENT {STRING}|TBLPROPERTIES {GROUP}|PARTITIONED BY {GROUP}|CLUSTER BY (?:AUTO|{GROUP})"
    rf"|USING DELTA|WITH ROW FILTER \w+ ON {GROUP}"
)
KINDS = {
    "(?:OR REFRESH )?(?:PRIVATE )?STREAMING TABLE": "streaming",
    "(?:OR REFRESH )?(?:TEMPORARY )?(?:STREAMING|INCREMENTAL) LIVE TABLE": "streaming",
    "TABLE": "streaming",
    "(?:OR REFRESH )?(?:PRIVATE )?MATERIALIZED VIEW": "batch",
    "(?:OR REFRESH )?(?:TEMPORARY )?LIVE TABLE": "batch",
    "TEMPORARY VIEW|(?:TEMPORARY )?(?:STREAMING )?LIVE VIEW": "view",
}
DECLARATION = rf"CREATE (?P<words>{'|'.join(KINDS)}) (?P<name>{NAME})(?: (?P<list>{GROUP}))?(?: (?:{CLAUSE}))*"
FLOW = rf"CREATE FLOW (?P<flow>{NAME})(?: COMMENT {STRING})?(?: DEPENDS ON {GROUP})? AS"
STATEMENTS = [
    DECLARATION,
    rf"{DECLARATION} (?:AS |(?=SELECT)){QUERY}",
    rf"{DECLARATION} FLOW INSERT (?P<once>ONCE )?(?P<by_name>BY NAME) {QUERY}",
    rf"{DECLARATION} FLOW {REPLACE_USING} (?P<by_name>BY NAME) {QUERY}",
    rf"{DECLARATION} FLOW AUTO CDC {CDC}",
    rf"{FLOW} INSERT (?:(?P<once>ONCE INTO|INTO ONCE)|INTO) (?P<name>{NAME}) (?P<by_name>BY NAME)(?: {REPLACE_USING})? {QUERY}",
    rf"(?:{FLOW} )?(?:AUTO CDC|APPLY CHANGES) INTO (?P<name>{NAME}) {CDC}",
]
ACTIONS = {None: "warn", "DROP": "drop", "FAIL": "fail"}


def masked(text):
    """The text at the same length, with comments blank and all that is in quotes or brackets as underscores."""
    result, depth = "", 0
    for token in TOKEN.findall(text):
        depth -= token == ")"
        if depth > 0:
            result += "_" * len(token)
        elif token.startswith(("--", "/*")):
            result += " " * len(token)
        else:
            result += token if len(token) == 1 else token[0] + "_" * (len(token) - 2) + token[-1]
        depth += token == "("
    return result


def split(text, separator):
    ends = [match.start() for match in re.finditer(separator, masked(text))]
    parts = [text[start + 1 : end] for start, end in zip([-1, *ends], [*ends, len(text)])]
    return [part for part in parts if masked(part).strip()]


def parts_of(pattern, text):
    match = re.fullmatch(r"\s*" + pattern.replace(" ", r"\s+") + r"\s*", masked(text), re.S | re.I)
    return match and {key: text[slice(*match.span(key))] for key, value in match.groupdict().items() if value}


def plain(name):
    return re.sub(r"^LIVE\.", "", re.sub(r"`((?:``|[^`])*)`", lambda m: m[1].replace("``", "`"), name), flags=re.I)


def read_list(text):
    """The rules and the columns of a table's list. A column is its name, whether it has a type, and its generation."""
    rules, columns = [], []
    for entry in split(text, ","):
        expect = rf"CONSTRAINT (?P<name>{NAME}) EXPECT (?P<condition>{GROUP})"
        if rule := parts_of(expect + "(?: ON VIOLATION (?P<action>DROP|FAIL) (?:ROW|UPDATE))?", entry):
            rules.append((plain(rule["name"]), rule["condition"], ACTIONS[rule.get("action")]))
            continue
        generation = rf"GENERATED ALWAYS AS (?:(?P<expression>{GROUP})|(?P<identity>IDENTITY))"
        column = parts_of(rf"(?P<name>{NAME})(?: (?P<type>\w+))?(?: {generation})?(?: COMMENT {STRING})?", entry)
        if not column:
            raise SyntaxError(entry)
        columns.append({**column, "name": plain(column["name"])})
    return rules, columns


def statements_of(text):
    """The named parts of each statement."""
    cells = re.split(r"^-- COMMAND -+$", text, flags=re.M)
    for statement in (each for cell in cells for each in split(cell, ";")):
        parts = next(filter(None, (parts_of(pattern, statement) for pattern in STATEMENTS)), None)
        if not parts:
            raise SyntaxError(statement)
        if "words" in parts:
            words = " ".join(parts["words"].upper().split())
            parts["kind"] = next(kind for pattern, kind in KINDS.items() if re.fullmatch(pattern, words))
            parts["private"] = "PRIVATE" in words or "TEMPORARY" in words
        yield {**parts, "name": plain(parts["name"])}
