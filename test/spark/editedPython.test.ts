import { expect, test } from "vitest";
import { documentOf } from "../../src/sources/document";
import { deployed, DEV, expectedOutline, PROD } from "../support/editCases/model";
import { edited, OPERATIONS } from "../support/editCases/operations";
import { HOSTS } from "../support/editCases/projects";
import { runPython } from "./support";

/** Runs each project's pipeline with a stand-in for the pipelines module, and gives the rules of each dataset. */
const RECORDER = `
import json, os, sys, tempfile, types, builtins

def record(case):
    lines = []
    def expect_all(action):
        def take(rules):
            taken = [f"{action} > {name}: {condition}" for name, condition in rules.items()]
            def decorate(function):
                function.rules = getattr(function, "rules", []) + taken
                return function
            return decorate
        return take
    def table(function, name=None):
        lines.extend(f"{name or function.__name__} > {rule}" for rule in getattr(function, "rules", []))
    def create_streaming_table(name, **keywords):
        holder = lambda: None
        for keyword, rules in keywords.items():
            getattr(api, keyword)(rules)(holder)
        table(holder, name)

    api = types.SimpleNamespace(table=table, create_streaming_table=create_streaming_table)
    for action, suffix in (("warn", ""), ("drop", "_or_drop"), ("fail", "_or_fail")):
        setattr(api, "expect_all" + suffix, expect_all(action))
        setattr(api, "expect" + suffix, lambda name, inv, action=action: expect_all(action)({name: inv}))
    sys.modules["dlt"] = api
    sys.modules.pop("shared", None)

    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for path, text in case["files"].items():
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "w", encoding="utf-8", newline="") as file:
                file.write(text)
        with open("databricks.yml") as bundle:
            import yaml
            configuration = yaml.safe_load(bundle)["resources"]["pipelines"]["shop"]["configuration"]
        values = {key: value.replace("\${workspace.file_path}", folder).replace("\${var.cap}", case["cap"]) for key, value in configuration.items()}
        builtins.spark = types.SimpleNamespace(conf=values)
        sys.path.insert(0, os.path.join(folder, "src"))
        exec(compile(case["code"], "pipeline.py", "exec"), {})
        sys.path.pop(0)
        os.chdir("/")
    return sorted(lines)

json.dump([record(case) for case in json.load(sys.stdin.buffer)], sys.stdout)
`;

test.each(HOSTS.filter((host) => !host.startsWith("sql") && host !== "list"))(
  "after any operation in %s, Python declares the rules that were asked for, under each target",
  (host) => {
    const steps = Object.keys(OPERATIONS).flatMap((operation, index) =>
      [1, 2, 3, 4, 5, 6].flatMap((round) => [...edited(round * 1000 + index, host, operation, 3)]),
    );
    // Where the user was warned, other code may fail.
    const cases = steps
      .filter(({ change }) => !change.cautions.some(({ places }) => places))
      .flatMap(({ files: edits, rules, label }) =>
        [DEV, PROD].map((values) => {
          const files = deployed(edits, values);
          const path = "src/p.py" in files ? "src/p.py" : "src/p.ipynb";
          const expected = expectedOutline(rules, values).filter((line) => !line.startsWith("rules/"));
          return { files, code: documentOf(path, files[path]!)!.text, cap: values.cap, expected, label };
        }),
      );
    const declared = runPython<string[][]>(RECORDER, cases);
    cases.forEach(({ expected, label }, index) => expect(declared[index]!.sort(), label).toEqual(expected));
    expect(cases.length).toBeGreaterThan(200);
  },
);
