"""Judges each attempt by the laws of editing, with Python's own parsers and none of the product's verification."""

import ast, collections, io, json, re, sys, tokenize, warnings

import yaml

warnings.simplefilter("ignore")
COMMENT = {
    "sql": r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`|--(.*)|/\*([\s\S]*?)\*/""",
    "yaml": r""""(?:\\.|[^"\\\n])*"|'[^'\n]*'|(?<!\S)#(.*)""",
}


def without_magics(text):
    return re.sub(r"(?m)^\s*[%!].*", "", text)


def without_quarantines(sql):
    """A generated quarantine repeats the drop rules, and follows their edits."""
    return re.sub(r"(?s)array_compact\(array\(.*?\)\) AS _broken_rules", "", sql)


def parsed(language, text):
    try:
        if language == "python":
            return ast.parse(without_magics(text))
        return [{"json": json.loads, "yaml": yaml.safe_load}.get(language, str)(text)]
    except (SyntaxError, ValueError, yaml.YAMLError):
        return None


def comments(language, text):
    """Each line of each comment."""
    if language == "python" and parsed(language, text):
        tokens = tokenize.generate_tokens(io.StringIO(without_magics(text)).readline)
        found = [token.string[1:] for token in tokens if token.type == tokenize.COMMENT]
    else:
        matches = re.finditer(COMMENT.get(language, COMMENT["yaml"]), text) if language != "json" else []
        found = [part for match in matches for part in match.groups() if part]
    return collections.Counter(line.strip() for comment in found for line in comment.split("\n") if line.strip())


def computed(language, text):
    """The names that code puts into strings, and the parameters of SQL."""
    tree = language == "python" and parsed(language, text)
    if not tree:
        return collections.Counter(re.findall(r"\$\{[^}]*\}", without_quarantines(text)) if language == "sql" else [])
    return collections.Counter(ast.unparse(node.value) for node in ast.walk(tree) if isinstance(node, ast.FormattedValue))


def total(files, side, measure):
    return sum((measure(file["language"], file[side]) for file in files), collections.Counter())


def is_next_to_rule(comment, attempt):
    """Whether a comment was within the lines that a deletion took, which must be one run that holds the rule's name."""
    for file in attempt["files"]:
        before, after = file["before"].splitlines(), set(file["after"].splitlines())
        at = [index for index, line in enumerate(before) if comment in line]
        named = [index for index, line in enumerate(before) if attempt["name"] in line]
        for low, high in (sorted((a, b)) for a in at for b in named):
            if all(line.strip() and (line not in after or line.strip().startswith(("#", "--", "@", ")", "}"))) for line in before[low + 1 : high]):
                return True
    return False


def other_code(language, text):
    """What no edit of a rule may touch: what Python's functions return, and all SQL but the constraints."""
    tree = language == "python" and parsed(language, text)
    if tree:
        returns = (node for node in ast.walk(tree) if isinstance(node, ast.Return) and not isinstance(node.value, ast.Dict))
        return collections.Counter(ast.dump(node) for node in returns if "expect" not in ast.dump(node))
    code = re.sub(COMMENT["sql"], lambda match: "" if match.lastindex else "x", text) if language == "sql" else ""
    code = re.sub(r"(?is)\bCONSTRAINT\s+\S+\s+EXPECT\b.*?(?=\b(?:CONSTRAINT|AS\s+SELECT|COMMENT|TBLPROPERTIES|CREATE)\b|;|$)", "", code)
    return collections.Counter(re.findall(r"\w+", without_quarantines(code)))


def under_comments(language, text):
    """Each comment on a line of its own, with the first words of the code below it."""
    mark = "--" if language == "sql" else "#"
    found = re.finditer(rf"(?m)^[ \t]*{mark}(.*)\n(?=(?:[ \t]*{mark}.*\n)*(.*))", text)
    return {(match[1].strip(), " ".join(re.findall(r"\w+", match[2])[:2])) for match in found}


def untold(attempt, side):
    """The rules, but for those of a dataset whose way of loading a file was named to the user as an exception."""
    told = " ".join(text for text in attempt["cautions"] + attempt["notes"] if re.search("applies the rules under|not load", text))
    named = set(re.findall(r"\w+", told))
    return collections.Counter(line for line in attempt[side] if line.split(" > ")[0] not in named)


def broken_law(attempt):
    operation, files = attempt["operation"], attempt["files"]
    expected, actual = untold(attempt, "expected"), untold(attempt, "actual")
    # A fix changes its own rule in its own way, and a quarantine brings datasets of its own.
    if expected - actual or (actual - expected and operation not in ("quick fix", "quarantine")):
        return f"rules: missing {list(expected - actual)}, extra {list(actual - expected)}"
    for file in files:
        if (not file["before"] or parsed(file["language"], file["before"])) and not parsed(file["language"], file["after"]):
            return "the file no longer parses"
    if operation != "quarantine" and total(files, "before", other_code) - total(files, "after", other_code):
        return "other code has changed"
    if operation in ("add", "import", "duplicate"):
        for file in files:
            strayed = under_comments(file["language"], file["before"]) - under_comments(file["language"], file["after"])
            if any(code for _, code in strayed):
                return f"comments moved: {strayed}"
    frozen = total(files, "before", computed) - total(files, "after", computed)
    if frozen and operation != "delete":
        return f"expressions lost: {list(frozen)}"
    lost = total(files, "before", comments) - total(files, "after", comments)
    lost = [comment for comment in lost if operation != "delete" or not is_next_to_rule(comment, attempt)]
    return f"comments lost: {lost}" if lost else None


counts = collections.defaultdict(collections.Counter)
times = []
for attempt in map(json.loads, open(sys.argv[1], encoding="utf-8")):
    fault = attempt.get("crashed") or ("refused" not in attempt and broken_law(attempt))
    outcome = "broke a law" if fault else "refused" if "refused" in attempt else "asked first" if attempt["cautions"] else "done"
    counts[attempt["operation"]][outcome] += 1
    counts["all"][outcome] += 1
    times += [attempt["milliseconds"]] if "milliseconds" in attempt else []
    if outcome != "done":
        print(f"{outcome}: {attempt['operation']} at {attempt['place']}: {fault or attempt.get('refused') or attempt['cautions']}", file=sys.stderr)

OUTCOMES = ["done", "asked first", "refused", "broke a law"]
print("| Operation | " + " | ".join(OUTCOMES) + " |\n| --- |" + " --: |" * len(OUTCOMES))
for operation in sorted(counts, key=lambda name: name == "all"):
    print(f"| {operation} | " + " | ".join(f"{counts[operation][outcome]:,}" for outcome in OUTCOMES) + " |")
times.sort()
print(f"\nMedian {times[len(times) // 2]:.0f} ms, 99th percentile {times[len(times) * 99 // 100]:.0f} ms, longest {times[-1]:.0f} ms")
sys.exit(1 if counts["all"]["broke a law"] else 0)
