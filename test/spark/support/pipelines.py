"""Runs pipelines on a real Spark. It has no expectations, so a stand-in for `dp` applies them."""

import json
import os
import re
import sys
import tempfile
import types
from dataclasses import dataclass, field

# The JVM inherits standard output, so the reply gets a descriptor of its own.
reply = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)
os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"

import pyspark
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

from pipeline_sql import read_list, statements_of

SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.log.level": "OFF",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.streaming.noDataMicroBatches.enabled": "false",
}
SUFFIXES = {"warn": "", "drop": "_or_drop", "fail": "_or_fail"}


class UpdateFailed(Exception):
    pass


@dataclass
class Dataset:
    # "view", "streaming", "batch", or "table" for either of the last two.
    kind: str
    rules: list
    private: bool = False
    columns: list = field(default_factory=list)


@dataclass
class Flow:
    target: str
    query: object
    # "append", "once", "replace" or "cdc". The rows that reach a table are what matters here, so none is merged.
    mode: str = "append"
    by_name: bool = True


class Update:
    """As Lakeflow does, it runs the flows after the whole file, and evaluates a view again for each of its readers."""

    def __init__(self, spark, case):
        self.spark = spark
        self.case = case
        self.datasets = {}
        self.flows = []
        self.flow_names = set()
        self.tables = {}
        self.dropped = {}
        self.metrics = {}

    def declare(self, name, dataset):
        if name in self.datasets:
            raise NameError(f"two datasets are named {name}")
        if (dataset.private or dataset.kind == "view") and "." in name:
            raise NameError(f"{name} is not published, so it has no schema")
        self.datasets[name] = dataset

    def add(self, flow, name=None):
        name = name or flow.target
        if name in self.flow_names:
            raise NameError(f"two flows are named {name}")
        self.flow_names.add(name)
        self.flows.append(flow)

    def run(self):
        views = []
        for flow in self.flows:
            is_view = self.datasets[flow.target].kind == "view"
            if not is_view or flow.target in self.case.get("show", []):
                self.reorder()
                for view in views:
                    self.view(view)
                self.write(flow)
            if is_view:
                views.append(flow)

    def reorder(self):
        """Gives the table `drifting` the rows of each of the case's queries in turn."""
        if queries := self.case.get("drifting"):
            queries.append(queries.pop(0))
            self.spark.sql(queries[-1]).coalesce(1).write.mode("overwrite").saveAsTable("drifting")

    def rows_of(self, flow):
        rows = flow.query()
        dataset = self.datasets[flow.target]
        given = [each for each in dataset.columns if not each.keys() & {"expression", "identity"}]
        names = [each["name"] for each in given]
        is_matched = all("type" in each for each in given) and set(rows.columns) <= set(names)
        if names and not flow.by_name and not is_matched:
            rows = rows.toDF(*names)
        for each in dataset.columns:
            if "expression" in each:
                rows = rows.withColumn(each["name"], F.expr(each["expression"]).cast(each["type"]))
        must_stream = {"streaming": True, "batch": False}.get(dataset.kind, rows.isStreaming)
        if rows.isStreaming != must_stream and flow.mode != "once":
            raise TypeError(f"{flow.target} is {dataset.kind}, and its query is not")
        return rows

    def view(self, flow):
        rows = self.rows_of(flow)
        for _, condition, action in self.datasets[flow.target].rules:
            if action == "drop":
                rows = rows.where(column(condition).eqNullSafe(True))
        rows.createOrReplaceTempView(flow.target)

    def write(self, flow):
        name, rows = flow.target, self.rows_of(flow)
        rules = self.datasets[name].rules
        if len(set(rows.columns)) < len(rows.columns):
            raise NameError(f"{name} has a column twice")
        judged = rows.select(F.struct("*"), *(column(rule[1]).alias(f"v{i}") for i, rule in enumerate(rules)))
        if rows.isStreaming:
            sink = judged.writeStream.format("memory").queryName("micro_batch")
            sink.trigger(availableNow=True).start().awaitTermination()
            judged = self.spark.table("micro_batch")
        kept = []
        for row, *verdicts in judged.collect():
            broken = [rule for rule, verdict in zip(rules, verdicts) if verdict is not True]
            for rule, _, action in broken:
                if action == "fail":
                    raise UpdateFailed(rule)
                counts = self.metrics.setdefault(name, {})
                counts[rule] = counts.get(rule, 0) + 1
            if drops := [rule for rule, _, action in broken if action == "drop"]:
                self.dropped.setdefault(name, []).append({"row": row.asDict(), "rules": drops})
            else:
                kept.append(row)
        self.tables.setdefault(name, []).extend(row.asDict() for row in kept)
        if name in self.case.get("readAgain", []) and self.datasets[name].kind != "view":
            self.spark.createDataFrame(kept, rows.schema).write.mode("append").saveAsTable(name)

    def add_sql(self, text):
        for key, value in self.case.get("parameters", {}).items():
            text = text.replace("${" + key + "}", value)
        for parts in statements_of(text):
            if "kind" in parts:
                rules, columns = read_list(parts.get("list", "()")[1:-1])
                self.declare(parts["name"], Dataset(parts["kind"], rules, parts["private"], columns))
            if query := parts.get("query") or "source" in parts and "SELECT * FROM " + parts["source"]:
                modes = {"once": "once", "keys": "replace", "source": "cdc"}
                mode = next((mode for key, mode in modes.items() if key in parts), "append")
                self.add(Flow(parts["name"], self.sql(query), mode, "by_name" in parts), parts.get("flow"))

    def add_step(self, step):
        rules = [(rule["name"], rule["condition"], rule["action"]) for rule in step["rules"]]
        self.datasets[step["name"]] = Dataset("view" if step["isView"] else "table", rules)
        self.flows.append(Flow(step["name"], self.sql(step["query"])))

    def sql(self, query):
        return lambda: self.spark.sql(re.sub(r"\bLIVE\.", "", query))

    def api(self):
        def rules_of(function):
            return function.__dict__.setdefault("rules", [])

        def expect_all(action):
            def decorator(rules):
                def apply(function):
                    rules_of(function).extend((name, rule, action) for name, rule in rules.items())
                    return function

                return apply

            return decorator

        def dataset_of(kind, rules, options):
            columns = read_list(options["schema"])[1] if "schema" in options else []
            return Dataset(kind, rules, bool(options.get("private") or options.get("temporary")), columns)

        def dataset(kind):
            def decorator(function=None, *, name=None, **options):
                def declare(function):
                    target = name or function.__name__
                    self.declare(target, dataset_of(kind, rules_of(function), options))
                    self.add(Flow(target, function, "replace" if "replace_using" in options else "append"))
                    return function

                return declare(function) if function else declare

            return decorator

        def create_streaming_table(name, **options):
            rules = [
                (rule, condition, action)
                for action, suffix in SUFFIXES.items()
                for rule, condition in (options.get("expect_all" + suffix) or {}).items()
            ]
            self.declare(name, dataset_of("streaming", rules, options))

        def flow(mode):
            def decorator(target, name=None, once=False, **options):
                return lambda query: self.add(Flow(target, query, "once" if once else mode), name or query.__name__)

            return decorator

        def cdc(target, source, *args, **options):
            self.add(Flow(target, lambda: api.read_stream(source), "cdc"))

        api = types.ModuleType("dlt")
        api.table = api.create_table = dataset("table")
        api.materialized_view = dataset("batch")
        api.view = api.create_view = api.temporary_view = dataset("view")
        api.read, api.read_stream = self.spark.read.table, self.spark.readStream.table
        api.create_streaming_table = api.create_streaming_live_table = api.create_target_table = create_streaming_table
        api.append_flow, api.replace_flow = flow("append"), flow("replace")
        api.create_auto_cdc_flow = api.apply_changes = cdc
        for action, suffix in SUFFIXES.items():
            setattr(api, "expect_all" + suffix, expect_all(action))
            setattr(api, "expect" + suffix, lambda name, inv, a=action: expect_all(a)({name: inv}))
        return api


def column(condition):
    return F.expr(condition) if isinstance(condition, str) else condition


def run(spark, case):
    update = Update(spark, case)
    failure = None
    try:
        for path, text in case.get("files", {}).items():
            with open(path, "w", encoding="utf-8") as file:
                file.write(text)
        for key, value in case.get("parameters", {}).items():
            spark.conf.set(key, value)
        if "python" in case:
            sys.modules["dlt"] = pyspark.pipelines = update.api()
            exec(compile(case["python"], "pipeline.py", "exec"), {"spark": spark})
        update.add_sql(case.get("sql", ""))
        for step in case.get("steps", []):
            update.add_step(step)
        update.run()
    except UpdateFailed as error:
        failure = f"violated {error}"
    except Exception as error:
        failure = f"{type(error).__name__}: {error}"
    for name, dataset in update.datasets.items():
        if dataset.kind == "view":
            spark.catalog.dropTempView(name)
        elif name in case.get("readAgain", []):
            spark.sql(f"DROP TABLE IF EXISTS {name}")
    return {
        "tables": update.tables,
        "dropped": update.dropped,
        "metrics": update.metrics,
        "published": [name for name, each in update.datasets.items() if not each.private and each.kind != "view"],
        "modes": {name: [flow.mode for flow in update.flows if flow.target == name] for name in update.datasets},
        "failure": failure,
    }


def main():
    request = json.load(sys.stdin.buffer)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        spark = SparkSession.builder.master("local[1]").config(map=SETTINGS).getOrCreate()
        for name, query in request["sources"].items():
            spark.sql(query).write.saveAsTable(name)
        json.dump({name: run(spark, case) for name, case in request["cases"].items()}, reply, default=str)
        reply.flush()
        spark.stop()
        os.chdir(tempfile.gettempdir())


main()
