import { basename } from "node:path";
import type { FrameLocator, Locator, Page } from "playwright-core";
import { BRIEFLY, textsOf, until } from "./page";

const THEMES = { light: "Light Modern", dark: "Dark Modern", highContrast: "Dark High Contrast" };
const THEME_CLASSES = { light: "vs", dark: "vs-dark", highContrast: "hc-black" };

/** The window around the editor: palette, prompts, messages, panels. */
export class Workbench {
  private readonly input: Locator;
  private readonly picks: Locator;

  constructor(readonly page: Page) {
    this.input = page.locator(".quick-input-widget .quick-input-box input");
    this.picks = page.locator(
      ".quick-input-list .monaco-list-row .quick-input-list-row:first-child .label-name",
    );
  }

  /** `path` is relative to the folder. */
  async openFile(path: string): Promise<void> {
    await this.quickOpen(path, basename(path));
    await this.page
      .locator(".editor-group-container.active .tab.active", { hasText: basename(path) })
      .waitFor();
  }

  /** `title` is as the palette shows it; the category may be left out. */
  async runCommand(title: string): Promise<void> {
    await this.quickOpen(`>${title}`, title);
  }

  /** Opens the palette afresh on each try, because it lists only what existed when it opened. */
  protected async quickOpen(query: string, label: string): Promise<void> {
    await until(`"${label}" in the palette`, async () => {
      if (await this.input.isVisible()) await this.input.press("Escape", BRIEFLY);
      await this.page.keyboard.press("F1");
      await this.input.fill(query, BRIEFLY);
      await this.clickPick(label, BRIEFLY);
      return true;
    });
  }

  private async clickPick(label: string, options?: typeof BRIEFLY): Promise<void> {
    const partial = this.picks.filter({ hasText: label, visible: true });
    await partial.first().waitFor(options);
    const exact = partial.filter({ has: this.page.getByText(label, { exact: true }) });
    await ((await exact.count()) ? exact : partial).first().click(options);
    // Left where it is, the pointer would raise a tooltip over whatever lies under the list.
    await this.page.mouse.move(0, 0);
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.runCommand("Developer: Reload Window");
    await loaded;
    await this.page.locator(".explorer-folders-view").waitFor();
  }

  /** The labels in the open quick pick. */
  pickLabels(): Promise<string[]> {
    return textsOf(this.picks);
  }

  /** Chooses an item. Where many can be chosen, this toggles it and `accept` ends the choice. */
  pick(label: string): Promise<void> {
    return this.clickPick(label);
  }

  accept(): Promise<void> {
    return this.input.press("Enter");
  }

  /** Fills in and accepts the input box that shows `prompt` as its title, message or placeholder. */
  async answer(prompt: string, text: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget:visible");
    await widget
      .filter({ hasText: prompt })
      .or(widget.filter({ has: this.page.getByPlaceholder(prompt) }))
      .waitFor();
    await this.input.fill(text);
    await this.accept();
  }

  /** The line under the open input box: its prompt, or why the text is refused. */
  async inputMessage(): Promise<string> {
    return (await textsOf(this.page.locator(".quick-input-message"))).join();
  }

  /** The notifications on screen, and the modal dialog if there is one. */
  messages(): Promise<string[]> {
    return textsOf(this.page.locator(".notification-list-item-message, .dialog-message-container"));
  }

  /** Clicks a button of a notification, a modal dialog or a welcome view. */
  async clickButton(label: string): Promise<void> {
    const places = this.page.locator(".notification-list-item, .monaco-dialog-box, .welcome-view-content");
    await places.getByRole("button", { name: label, exact: true }).last().click();
  }

  /** Opens the Problems panel if need be. Each row is "file:line:column severity message". */
  async problems(): Promise<string[]> {
    const panel = this.page.locator(".markers-panel");
    if (!(await panel.isVisible())) {
      await this.runCommand("View: Focus Problems");
      await panel.waitFor();
    }
    return panel.locator(".monaco-list-row").evaluateAll((rows) => {
      let file = "";
      rows.sort((a, b) => Number(a.getAttribute("data-index")) - Number(b.getAttribute("data-index")));
      return rows.flatMap((row) => {
        const message = row.querySelector(".marker-message")?.textContent;
        if (row.getAttribute("aria-level") === "1") file = row.querySelector(".label-name")!.textContent!;
        if (!message) return [];
        const position = row.querySelector(".marker-line")!.textContent!.match(/\d+/g)!.join(":");
        const severity = /codicon-(error|warning|info)/.exec(row.innerHTML)?.[1];
        return `${file}:${position} ${severity} ${message}`;
      });
    });
  }

  clipboard(): Promise<string> {
    return this.page.evaluate("navigator.clipboard.readText()");
  }

  setClipboard(text: string): Promise<void> {
    return this.page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
  }

  async setTheme(theme: keyof typeof THEMES): Promise<void> {
    await this.runCommand("Preferences: Color Theme");
    await this.page.getByPlaceholder("Select Color Theme").fill(THEMES[theme]);
    await this.pick(THEMES[theme]);
    await this.page.locator(`.monaco-workbench.${THEME_CLASSES[theme]}`).waitFor();
  }

  /** The page inside the visible webview. */
  webview(): FrameLocator {
    return this.page.locator("iframe.webview.ready:visible").contentFrame().frameLocator("#active-frame");
  }

  async screenshot(path: string): Promise<void> {
    await this.page.screenshot({ path, animations: "disabled" });
  }
}
