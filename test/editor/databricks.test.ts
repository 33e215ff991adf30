import { existsSync } from "node:fs";
import { afterAll, describe, expect, test, vi } from "vitest";
import type { QualityEvent } from "../../src/databricks/quality";
import { resolveFrom } from "../../src/model/paths";
import { FakeDatabricks } from "../support/fakeDatabricks";
import { duckAnswerer } from "../support/fakeDatabricks/duckAnswerer";
import type { Editor } from "./support";
import { useEditor, VIEW } from "./support/useEditor";

const REMOTE = "/Volumes/shop/config/rules/customers.yaml";
const REMOTE_RULES = "warn:\n  has_name: name IS NOT NULL\ndrop: {}\nfail: {}\n";
const ROW_DATA = "ana@example.com";

const files = {
  "databricks.yml": `resources:
  pipelines:
    sales: { name: sales, catalog: shop, schema: silver, libraries: [{ file: { path: orders.sql } }] }
`,
  "orders.sql": `CREATE MATERIALIZED VIEW orders (
  CONSTRAINT positive EXPECT (qty > 0) ON VIOLATION DROP ROW,
  CONSTRAINT has_id EXPECT (id IS NOT NULL) ON VIOLATION FAIL UPDATE,
  CONSTRAINT small EXPECT (qtty < 100)
) AS SELECT * FROM shop.raw.orders;
`,
  "customers.py": `import dlt, yaml
from lib import get_rules

rules = yaml.safe_load(open("${REMOTE}"))

@dlt.table
@dlt.expect_all(rules["warn"])
@dlt.expect_all_or_drop(get_rules("validity"))
def customers():
    return spark.table("shop.raw.customers")
`,
  "extra.yaml": "table: \nexpectations:\n  outward: reflect('a', 'b') IS NULL\n  inward: qty > 0\n",
};

const fake = await FakeDatabricks.start();
afterAll(() => fake.stop());
for (const name of Object.keys(process.env)) if (name.startsWith("DATABRICKS_")) vi.stubEnv(name, undefined);
vi.stubEnv("DATABRICKS_CONFIG_FILE", fake.configFile);
vi.stubEnv("XDG_CACHE_HOME", fake.home);

const ORDERS = [
  { name: "id", type_text: "int" },
  { name: "qty", type_text: "int", comment: "Units ordered" },
];
fake.tables.set("shop.raw.orders", ORDERS).set("shop.silver.orders", ORDERS);
fake.tables.set(
  "shop.config.checks",
  ["name", "constraint", "tag"].map((name) => ({ name, type_text: "string" })),
);
fake.files.set(REMOTE, REMOTE_RULES);
const answerer = (adult: string) =>
  duckAnswerer({
    "shop.raw.orders": "SELECT range::INT AS id, (range % 10)::INT AS qty FROM range(200)",
    "shop.silver.orders": "SELECT range::INT AS id, 1 AS qty FROM range(180)",
    "shop.config.checks": `FROM (VALUES ('adult', '${adult}', 'validity'), ('late', 'a > 0', 'other')) t(name, "constraint", tag)`,
  });
fake.statements.answer = await answerer("age = NULL");

function batch(update_id: string, passed_records: number, failed_records: number): QualityEvent {
  const expectations = [{ name: "positive", dataset: "shop.silver.orders", passed_records, failed_records }];
  return { origin: { update_id }, details: { flow_progress: { data_quality: { expectations } } } };
}
const violation = `[EXPECTATION_VIOLATION.VERBOSITY_ALL] Flow 'shop.silver.orders' failed to meet the expectation. Violated expectations: 'has_id'. Input data: '${ROW_DATA}'`;
fake.pipelines.set("other", { name: "stock", updates: [], events: [] }).set("p1", {
  name: "[dev ana] sales",
  updates: [4, 3, 2, 1].map((day) => ({
    update_id: `u${day}`,
    state: day === 4 ? "FAILED" : "COMPLETED",
    creation_time: Date.UTC(2026, 0, day),
  })),
  events: [
    { origin: { update_id: "u4" }, error: { exceptions: [{ message: violation }] } },
    ...[batch("u4", 40, 6), batch("u4", 50, 4), batch("u3", 97, 3), batch("u1", 100, 0)],
  ],
});

let editor: Editor;
const options = {
  files,
  viewport: { width: 1700, height: 1100 },
};
const status = () => editor.page.locator(".statusbar-item", { hasText: "Lakeflow:" });
const textOf = (selector: string) => expect.poll(() => editor.webview().locator(selector).allInnerTexts());
const shows = (read: () => Promise<string[]>, text: string) =>
  expect.poll(read).toContainEqual(expect.stringContaining(text));
const hasMessage = (text: string) => shows(() => editor.messages(), text);
const hasRow = (text: string) => shows(() => editor.tree.rows(), text);

async function picks(...labels: string[]): Promise<void> {
  for (const label of labels) await editor.pick(label);
}

async function afresh(file: string): Promise<void> {
  await editor.runCommand("View: Close All Editors");
  await editor.openFile(file);
}

describe("in a trusted folder", () => {
  useEditor(options, (opened) => (editor = opened));

  test("nothing shows or connects until the user signs in, with a profile that works", async () => {
    await editor.openFile("orders.sql");
    await editor.tree.open(VIEW);
    await hasRow("orders.sql");
    expect([await status().count(), fake.requests]).toEqual([0, []]);
    await editor.runCommand("Sign In to Databricks");
    await editor.pick("expired");
    await hasMessage("expired");
    expect(await status().count()).toBe(0);
    await editor.runCommand("Sign In to Databricks");
    await editor.pick("robot");
    await expect.poll(() => status().innerText()).toContain("robot");
  });

  test("a table's columns feed checks and hover, and outlast a restart while Databricks is down", async () => {
    await shows(() => editor.problems(), "orders.sql:4:28");
    fake.fail(/unity-catalog\/tables\//, { status: 401 }, 1);
    await editor.runCommand("Developer: Reload Window");
    await status().locator(".codicon-warning").waitFor();
    await shows(() => editor.problems(), "orders.sql:4:28");
    await editor.openFile("orders.sql");
    await editor.goTo(2, 32);
    expect(await editor.hover()).toContain("Units ordered");
    await editor.goTo(4, 29);
    await editor.applyQuickFix("qty");
    await editor.save();

    fake.tables.set("shop.raw.orders", ORDERS.slice(1));
    await editor.runCommand("Refresh Tables and Columns");
    await shows(() => editor.problems(), "orders.sql:3:29");
    fake.tables.set("shop.raw.orders", ORDERS);
    await editor.runCommand("Refresh Tables and Columns");
    await expect.poll(async () => (await editor.problems()).join()).not.toContain("orders.sql");
    expect(fake.statements.texts).toEqual([]);
  });

  test("a published table is labelled, and its source offered", async () => {
    await editor.runCommand("Try on a Table");
    await picks("shop.silver.orders", "Small", "The whole table");
    await textOf(".banner").toEqual([expect.stringContaining("After drops")]);
    await hasRow("after drops");
    await editor.webview().getByRole("button", { name: "Try its source" }).click();
    await editor.pick("The whole table");
    await textOf(".totals dd").toEqual(["200", "180", "20"]);
    await editor.webview().getByRole("button", { name: "Show the failing rows" }).click();
    await textOf(".failing h2").toEqual(["Failing rows 1–20 of 20"]);
  });

  test("typing runs nothing, and Cancel cancels the statement", async () => {
    const sent = fake.statements.all.length;
    await editor.webview().getByRole("button", { name: "small" }).click();
    await expect.poll(() => editor.cursor()).toContain("selected");
    await editor.type("qty < 5");
    await editor.save();
    await hasRow("small — qty < 5");
    expect(fake.statements.all.length).toBe(sent);

    [fake.warehouses[0]!.state, fake.statements.startMs] = ["STOPPED", 600_000];
    await editor.webview().getByRole("button", { name: "Run again" }).click();
    await textOf(".busy").toEqual([expect.stringMatching(/start/i)]);
    await editor.webview().getByRole("button", { name: "Cancel" }).click();
    await expect.poll(() => fake.statements.all.at(-1)!.status.state).toBe("CANCELED");
    fake.warehouses[0]!.state = "RUNNING";
  });

  test("a saved sample lies outside the folder, and is what Try on Data uses", async () => {
    await afresh("orders.sql");
    await editor.runCommand("Save a Sample");
    await editor.pick("shop.raw.orders");
    await editor.answer("How many rows", "50");
    await editor.pick("Outside the repository");
    await hasMessage("Saved 50 rows");
    const { path } = JSON.parse(editor.readFile("lakeflow-expectations.json")).datasets.orders.sample;
    const file = resolveFrom(editor.folder, path);
    expect([existsSync(file), file.startsWith(editor.folder)]).toEqual([true, false]);
    await editor.clickLens("Try on data");
    await textOf(".totals dd").toEqual(["50", "45", "5"]);
  });

  test("table names are completed, and an outward call is not sent without consent", async () => {
    await afresh("extra.yaml");
    await editor.goTo(1, 8);
    await editor.type("shop.");
    await expect.poll(() => editor.suggestions()).toEqual(["config", "raw", "silver"]);
    await editor.type("raw.orders");
    await editor.save();
    await editor.runCommand("Try on a Table");
    await picks("shop.raw.orders", "The first 100,000 rows");
    await hasMessage("would call reflect");
    await editor.clickButton("Skip Those Rules");
    await hasRow("inward — 20 fail");
    expect(fake.statements.texts.join()).not.toContain("reflect");
  });

  test("with consent it is sent", async () => {
    await editor.webview().getByRole("button", { name: "Change table" }).click();
    await picks("shop.raw.orders", "The whole table");
    await editor.clickButton("Allow the Calls");
    await expect.poll(() => fake.statements.texts.join()).toContain("reflect");
    await textOf(".rules tbody tr").toEqual([
      expect.stringContaining("reflect does not exist"),
      expect.stringContaining("20 (10%)"),
    ]);
  });

  test("rules are discovered from a table", async () => {
    await editor.runCommand("View: Close All Editors");
    await editor.runCommand("Discover Rules from a Table");
    await picks("shop", "raw", "orders", "The whole table");
    await textOf(".offers code").toContain("`id` IS NOT NULL");
  });

  test("a call is bound to a table, whose rules are listed and checked", async () => {
    await afresh("customers.py");
    await editor.tree.clickInlineAction("built at run time", "Bind Rules Kept in a Table");
    await picks("In the table", "shop", "config", "checks", "name", "constraint", "tag");
    await hasRow("adult — age = NULL");
    expect((await editor.tree.rows()).join()).not.toContain("late");
    await shows(() => editor.problems(), "shop.config.checks.csv:2:10");
    // A click is lost if its row is drawn again meanwhile.
    await expect
      .poll(() => editor.tree.click("adult").then(() => editor.activeTab()))
      .toBe("shop.config.checks.csv");
  });

  test("refreshing shows the table's new rules, in its open copy too", async () => {
    fake.statements.answer = await answerer("age >= 21");
    await editor.runCommand("Refresh Rules Kept in Tables");
    await hasMessage("Fetched 2 rules from 1 table.");
    await hasRow("adult — age >= 21");
    await expect.poll(() => editor.text()).toContain("age >= 21");
  });

  test("another call is bound to a CSV export", async () => {
    await editor.writeFile("export.csv", "tag,name,constraint\r\nvalidity,exported,age < 120\r\n");
    await editor.writeFile(
      "suppliers.py",
      'import dlt\n@dlt.table\n@dlt.expect_all(lib.from_export("validity"))\ndef suppliers(): ...\n',
    );
    await afresh("suppliers.py");
    await editor.runCommand("Bind Rules Kept in a Table");
    await picks("In a CSV export", "export.csv", "name", "constraint", "tag");
    await hasRow("exported — age < 120");
    await expect
      .poll(() => JSON.parse(editor.readFile("lakeflow-expectations.json")).ruleTables)
      .toMatchObject({
        from_export: { csv: "export.csv", name: "name", condition: "constraint", tag: "tag" },
      });
  });

  test("a loader's path leads to its Volume", async () => {
    await afresh("customers.py");
    await editor.goTo(4, 40);
    await editor.runCommand("Go to Definition");
    await expect.poll(() => editor.activeTab()).toBe("customers.yaml");
    expect(await editor.text()).toBe(REMOTE_RULES);
  });

  test("the bundle's pipeline is suggested, and its counts show beside the code", async () => {
    await afresh("orders.sql");
    await editor.runCommand("Clear Results");
    await editor.runCommand("Link a Pipeline");
    await expect.poll(() => editor.pickLabels()).toEqual(["[dev ana] sales", "stock"]);
    await editor.accept();
    await textOf(".trend td:last-child").toEqual([
      "90 passed, 10 failed (10%)",
      "stopped the update",
      "no data",
    ]);
    expect(await editor.webview().locator("body").innerHTML()).not.toContain(ROW_DATA);
    await hasRow("positive — last update: 90 passed, 10 failed (10%)");
    await hasRow("small — last update: no data");
    await editor.clickLens("stopped by has_id");
    await expect.poll(() => editor.cursor()).toContain("Ln 3");
  });

  test("signing out takes it all away", async () => {
    await status().click();
    await editor.pick("Sign Out");
    await hasRow("positive — qty > 0");
    expect(await status().isVisible()).toBe(false);
  });
});

describe("in Restricted Mode", () => {
  useEditor({ ...options, untrusted: true }, (opened) => (editor = opened));

  test("no connection is made", async () => {
    const sent = fake.requests.length;
    await editor.openFile("orders.sql");
    await editor.tree.open(VIEW);
    await editor.tree.clickContextAction("orders", "Try on a Table");
    await hasMessage("Restricted Mode");
    expect(fake.requests.length).toBe(sent);
  });
});
