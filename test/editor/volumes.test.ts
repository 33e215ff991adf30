import { writeFileSync } from "node:fs";
import { afterAll, describe, expect, test, vi } from "vitest";
import { FakeDatabricks, TOKEN } from "../support/fakeDatabricks";
import type { Editor } from "./support";
import { useEditor } from "./support/useEditor";

const VOLUME = "/Volumes/shop/config/rules";
const FIRST = "expectations:\n  positive: qty > 0\n  has_id: id IS NOT NULL\n";
const SECOND = `${FIRST}  # Ticket 7\n  small: qty < 100\n`;
/** As `tighten` leaves it. */
const tightened = (text: string) => text.replace("qty > 0", "qty > 01");

const [dev, prod] = [await FakeDatabricks.start(), await FakeDatabricks.start()];
afterAll(() => Promise.all([dev.stop(), prod.stop()]));
const profiles = Object.entries({ dev, prod }).map(
  ([name, { host }]) => `[${name}]\nhost = ${host}\nauth_type = pat\ntoken = ${TOKEN}\n`,
);
writeFileSync(dev.configFile, profiles.join("\n"));
for (const name of Object.keys(process.env)) if (name.startsWith("DATABRICKS_")) vi.stubEnv(name, undefined);
vi.stubEnv("DATABRICKS_CONFIG_FILE", dev.configFile);
vi.stubEnv("XDG_CACHE_HOME", dev.home);

const files = {
  "customers.py": `import dlt, yaml
rules = yaml.safe_load(open("${VOLUME}/customers.yaml"))

@dlt.table
@dlt.expect_all(rules["expectations"])
def customers():
    return spark.table("shop.raw.customers")
`,
};
const viewport = { width: 1500, height: 900 };

let editor: Editor;
/** Each test has a file of its own in the Volume. */
let name: string;
const path = () => `${VOLUME}/${name}`;
const remote = (workspace = dev) => workspace.textOf(path());
const colleague = (text: string) => void dev.files.set(path(), text);
const puts = () => [...dev.requests, ...prod.requests].filter((line) => line.startsWith("PUT")).length;
const hasMessage = (text: string) =>
  expect.poll(() => editor.messages()).toContainEqual(expect.stringContaining(text));
const clearMessages = () => editor.runCommand("Notifications: Clear All Notifications");
const tabs = (state = "") => editor.page.locator(`.tabs-container .tab${state}`);
const question = () => editor.page.locator(".quick-input-title:visible");

async function picks(...labels: string[]): Promise<void> {
  for (const label of labels) await editor.pick(label);
}

async function signIn(profile: string): Promise<void> {
  await editor.runCommand("Sign In to Databricks");
  await editor.pick(profile);
  await editor.page.locator(".statusbar-item", { hasText: `Lakeflow: ${profile}` }).waitFor();
}

async function begin(file: string): Promise<void> {
  name = file;
  colleague(FIRST);
  await editor.runCommand("View: Close All Editors");
  await clearMessages();
}

async function browse(command: string): Promise<void> {
  await editor.runCommand(command);
  await editor.pick("Type it in");
  await editor.answer("path in a Volume", path());
}

async function pullCopy(copy = name): Promise<void> {
  await browse("Pull from a Volume");
  await editor.answer("The local copy", copy);
  await pulled();
}

async function pulled(): Promise<void> {
  await hasMessage("Pulled");
  await clearMessages();
}

async function pullColleaguesRule(): Promise<void> {
  colleague(SECOND);
  await editor.runCommand("Pull from a Volume");
  await preview('This adds "small".');
  await pulled();
}

async function openTab(): Promise<void> {
  await browse("Open a Volume File");
  await expect.poll(() => editor.lenses()).toContainEqual(expect.stringContaining("to the Volume"));
}

async function tighten(): Promise<void> {
  await editor.goTo(2, 20);
  await editor.type("1");
}

async function pushCopy(): Promise<void> {
  await editor.runCommand("Push to a Volume");
  await editor.answer("path in a Volume", path());
}

/** Presses a button of the preview itself, once its message says `text`. */
async function preview(text: string, button: "Accept" | "Cancel" = "Accept"): Promise<void> {
  await hasMessage(text);
  await editor.page.locator(".editor-actions").getByRole("button", { name: button }).click();
}

async function expectPushed(text: string, workspace = dev): Promise<void> {
  await hasMessage("Pushed");
  expect(remote(workspace)).toBe(text);
  await clearMessages();
}

describe("a local copy", () => {
  useEditor({ viewport }, (opened) => (editor = opened));

  test("is browsed to, pulled, edited and pushed after a preview", async () => {
    await signIn("dev");
    await begin("orders.yaml");
    await editor.runCommand("Pull from a Volume");
    await picks("shop", "config", "rules", name);
    await editor.answer("The local copy", name);
    await pulled();
    expect(editor.readFile(name)).toBe(FIRST);
    await tighten();
    await pushCopy();
    await hasMessage('This changes "positive".');
    expect(remote()).toBe(FIRST);
    await editor.clickButton("Push");
    await expectPushed(tightened(FIRST));
  });

  test("keeps its line ends and its own changes in a pull, unless it is replaced", async () => {
    const crlf = (text: string) => text.replaceAll("\n", "\r\n");
    await begin("merged.yaml");
    await pullCopy();
    await editor.writeFile(name, crlf(tightened(FIRST)));
    await expect.poll(() => editor.text()).toContain("01");
    colleague(SECOND);
    await editor.runCommand("Pull from a Volume");
    await expect.poll(() => editor.pickLabels()).toContain("Merge");
    await editor.pick("Merge");
    await preview('This adds "small".');
    await pulled();
    expect(editor.readFile(name)).toBe(crlf(tightened(SECOND)));

    await editor.runCommand("Pull from a Volume");
    await editor.pick("Replace my file");
    await preview('This changes "positive".');
    await pulled();
    expect(editor.readFile(name)).toBe(crlf(SECOND));
  });

  test("does not drop a colleague's rule after the pull is undone", async () => {
    await begin("undone.yaml");
    await pullCopy();
    await pullColleaguesRule();
    await editor.type("");
    await editor.page.keyboard.press("ControlOrMeta+Z");
    await expect.poll(() => editor.text()).toBe(FIRST);
    await tighten();
    await pushCopy();
    await editor.pick("Merge");
    await expect.poll(() => question().innerText()).toContain('conflict in "small"');
    await editor.pick("Keep the Volume's");
    await preview('This changes "positive".');
    await expectPushed(tightened(SECOND));
  });

  test("does not drop it after a pull over unsaved edits is reverted", async () => {
    await begin("reverted.yaml");
    await pullCopy();
    colleague(SECOND);
    await tighten();
    await editor.runCommand("Pull from a Volume");
    await editor.pick("Merge");
    await preview('This adds "small".');
    await pulled();
    await editor.runCommand("File: Revert File");
    await expect.poll(() => editor.text()).toBe(FIRST);
    await pushCopy();
    await picks("Merge", "Keep the Volume's");
    await hasMessage("has nothing new");
    expect(remote()).toBe(SECOND);
  });

  test("does not drop it after a second copy is pulled", async () => {
    await begin("twice.yaml");
    await pullCopy();
    colleague(SECOND);
    await editor.runCommand("View: Close All Editors");
    await pullCopy("second.yaml");
    await editor.openFile(name);
    await tighten();
    await pushCopy();
    await editor.pick("Merge");
    await preview('This changes "positive".');
    await expectPushed(tightened(SECOND));
  });

  test("drops it after older text is checked out only if the user says so, and sees it", async () => {
    await begin("older.yaml");
    await pullCopy();
    await pullColleaguesRule();
    await editor.writeFile(name, FIRST);
    await expect.poll(() => editor.text()).toBe(FIRST);
    await pushCopy();
    await picks("Merge", "Keep mine");
    await preview('This removes "small".');
    await expectPushed(FIRST);
  });

  test("has its conflicts settled rule by rule, and a change during the preview is shown too", async () => {
    await begin("conflict.yaml");
    await pullCopy();
    await editor.writeFile(name, tightened(FIRST).replace("id IS NOT NULL", "id > 0"));
    await expect.poll(() => editor.text()).toContain("01");
    const theirs = FIRST.replace("qty > 0", "qty > 5").replace("id IS NOT NULL", "id > 9");
    colleague(theirs);
    await pushCopy();
    await editor.pick("Merge");
    await expect.poll(() => question().innerText()).toContain('conflict 1 of 2 in "positive"');
    await editor.pick("Keep mine");
    await expect.poll(() => question().innerText()).toContain('conflict 2 of 2 in "has_id"');
    await editor.pick("Keep the Volume's");
    await hasMessage('This changes "positive".');
    colleague(`${theirs}  late: at < now()\n`);
    await preview('This changes "positive".');
    await expect.poll(() => question().innerText()).toContain("has changed again");
    await editor.pick("Merge");
    await preview('This changes "positive".');
    await expectPushed(`${theirs.replace("qty > 5", "qty > 01")}  late: at < now()\n`);
  });

  test("waits at its preview without a notification, and Cancel or closing it writes nothing", async () => {
    await begin("waiting.yaml");
    await pullCopy();
    await tighten();
    const sent = puts();
    const previews = tabs().filter({ hasText: "Push to" });
    await pushCopy();
    await preview('This changes "positive".', "Cancel");
    await previews.waitFor({ state: "detached" });
    await pushCopy();
    await hasMessage('This changes "positive".');
    await editor.runCommand("View: Close Editor");
    await expect.poll(() => editor.messages()).toEqual([]);
    expect(puts()).toBe(sent);

    await pushCopy();
    await hasMessage('This changes "positive".');
    await clearMessages();
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Accept" }).click();
    await expectPushed(tightened(FIRST));
  });

  test("shows progress, which can be cancelled", async () => {
    await begin("slow.yaml");
    await pullCopy();
    await tighten();
    dev.fail(/PUT/, "hang");
    const sent = puts();
    await pushCopy();
    await preview('This changes "positive".');
    await hasMessage("Pushing to");
    await expect.poll(puts).toBe(sent + 1);
    await editor.clickButton("Cancel");
    await hasMessage("holds either the old text or the new");
    expect(remote()).toBe(FIRST);
  });

  test("does not make a deleted file again unasked", async () => {
    await begin("deleted.yaml");
    await pullCopy();
    dev.files.delete(path());
    await pushCopy();
    await hasMessage("has been deleted from the Volume");
    expect(remote()).toBeUndefined();
    await editor.clickButton("Create It Again");
    await expectPushed(FIRST);
  });
});

describe("a Volume's tab", () => {
  useEditor({ viewport, files }, (opened) => (editor = opened));
  const isDraft = () => expect.poll(() => editor.lenses()).toContain("Push this draft to the Volume");

  test("has every feature, saves only a draft, and is pushed with errors only if the user insists", async () => {
    await signIn("dev");
    await begin("customers.yaml");
    await editor.openFile("customers.py");
    await editor.clickLens("Open customers.yaml in its Volume");
    await expect.poll(() => editor.lenses()).toContain("Used by customers");
    const sent = puts();
    await editor.goTo(2, 20);
    await editor.type(" AND");
    await editor.runCommand("File: Save All");
    await hasMessage("is saved as a draft");
    await isDraft();
    await editor.clickLens("Push this draft");
    await hasMessage("customers.yaml has 1 error");
    expect(puts()).toBe(sent);
    await editor.clickButton("Push Anyway");
    await preview('This changes "positive".');
    await expectPushed(FIRST.replace("0", "0 AND"));
    await expect.poll(() => editor.lenses()).toContain("Push to the Volume");
  });

  test("takes a colleague's change when it is pushed", async () => {
    await begin("shared.yaml");
    await openTab();
    colleague(SECOND);
    await tighten();
    await editor.page.locator(".editor-actions").getByRole("button", { name: "Push to a Volume" }).click();
    await editor.pick("Merge");
    await preview('This changes "positive".');
    await expectPushed(tightened(SECOND));
    await expect.poll(() => editor.text()).toBe(tightened(SECOND));
    await tabs(".dirty").waitFor({ state: "detached" });
    await expect.poll(() => editor.lenses()).toContain("Push to the Volume");
  });

  test("has its draft discarded by a pull", async () => {
    await begin("discarded.yaml");
    await openTab();
    await tighten();
    await editor.save();
    await isDraft();
    await editor.clickLens("Pull");
    await picks("Into this tab", "Replace my file");
    await preview('This changes "positive".');
    await pulled();
    expect(await editor.text()).toBe(FIRST);
    await expect.poll(() => editor.lenses()).toContain("Push to the Volume");
  });

  test("stays with its workspace after a switch of profile, beside the other's file of that path", async () => {
    await begin("both.yaml");
    prod.files.set(path(), SECOND);
    await openTab();
    await tighten();
    await signIn("prod");
    await openTab();
    await expect.poll(() => editor.text()).toBe(SECOND);
    await tabs(".dirty").click();
    await editor.runCommand("Push to a Volume");
    await preview(`in ${new URL(dev.host).host}?`);
    await expectPushed(tightened(FIRST));
    expect(remote(prod)).toBe(SECOND);
    await signIn("dev");
  });

  test("keeps its draft, its unsaved edits and its base through a reload, which ends a preview", async () => {
    await begin("reloaded.yaml");
    await openTab();
    await tighten();
    await editor.runCommand("Push to a Volume");
    await hasMessage('This changes "positive".');
    await tabs().filter({ hasNotText: "Push to" }).click();
    await editor.goTo(1, 1);
    await editor.type("# Mine\n");
    await expect.poll(() => editor.backups()).toContain("# Mine\nexpectations");
    colleague(SECOND);
    await editor.reload();
    await isDraft();
    await expect.poll(() => tabs().count()).toBe(1);
    expect([await editor.text(), remote()]).toEqual([`# Mine\n${tightened(FIRST)}`, SECOND]);
    await editor.clickLens("Push this draft");
    await editor.pick("Merge");
    await preview('This changes "positive".');
    await expectPushed(`# Mine\n${tightened(SECOND)}`);
  });

  test("saves its draft when signed out, and is pushed only with a profile for its workspace", async () => {
    await begin("offline.yaml");
    await openTab();
    await editor.runCommand("Sign Out of Databricks");
    await tighten();
    await editor.save();
    await isDraft();
    const sent = puts();
    await editor.runCommand("Push to a Volume");
    await editor.pick("prod");
    await hasMessage("Sign in to that workspace first");
    expect(puts()).toBe(sent);
  });
});

describe("with Auto Save", () => {
  const settings = { "files.autoSave": "afterDelay", "files.autoSaveDelay": 100 };
  useEditor({ viewport, settings }, (opened) => (editor = opened));

  test("a half-typed rule stays in the draft, which is there when the file is opened again", async () => {
    await signIn("dev");
    await begin("typed.yaml");
    await openTab();
    const sent = puts();
    await tighten();
    await hasMessage("is saved as a draft");
    await editor.runCommand("View: Close All Editors");
    await openTab();
    expect([await editor.text(), remote(), puts()]).toEqual([tightened(FIRST), FIRST, sent]);
  });
});
