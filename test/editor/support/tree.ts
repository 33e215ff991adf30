import type { Locator, Page } from "playwright-core";
import { BRIEFLY, until } from "./page";

/** The tree in the side bar. Only rows on screen exist. A row is named by its exact label; the first one wins. */
export class Tree {
  private readonly sidebar: Locator;

  constructor(private readonly page: Page) {
    this.sidebar = page.locator(".part.sidebar");
  }

  /** Shows the view whose activity-bar icon has this title. */
  async open(title: string): Promise<void> {
    const tab = this.page.locator(".activitybar").getByRole("tab", { name: title });
    if ((await tab.getAttribute("aria-expanded")) !== "true") await tab.click();
  }

  /** Each row as "label — description", indented two spaces a level. */
  rows(): Promise<string[]> {
    return this.sidebar.getByRole("treeitem").evaluateAll((rows) =>
      rows
        .sort((a, b) => Number(a.getAttribute("data-index")) - Number(b.getAttribute("data-index")))
        .map((row) => {
          const parts = [".label-name", ".label-description"].map(
            (part) => row.querySelector(part)?.textContent,
          );
          return "  ".repeat(Number(row.getAttribute("aria-level")) - 1) + parts.filter(Boolean).join(" — ");
        }),
    );
  }

  row(label: string): Locator {
    const name = this.page.locator(".label-name").getByText(label, { exact: true });
    return this.sidebar.getByRole("treeitem").filter({ has: name }).first();
  }

  /** A row's tooltip stays while the mouse rests on it, and covers the rows below. */
  private async uncovered(label: string): Promise<Locator> {
    await this.page.mouse.move(0, 0);
    return this.row(label);
  }

  async click(label: string): Promise<void> {
    await (await this.uncovered(label)).locator(".label-name").click();
  }

  async expand(label: string): Promise<void> {
    const row = await this.uncovered(label);
    if ((await row.getAttribute("aria-expanded")) === "false")
      await row.locator(".monaco-tl-twistie").click();
  }

  async clickInlineAction(label: string, action: string): Promise<void> {
    await (await this.uncovered(label)).hover();
    await this.row(label).getByRole("button", { name: action }).click();
  }

  async clickContextAction(label: string, action: string): Promise<void> {
    await (await this.uncovered(label)).click({ button: "right" });
    const item = this.page.getByRole("menuitem", { name: action }).first();
    await item.waitFor();
    // A menu ignores clicks for a moment after it opens.
    await until(`"${action}" to run`, async () => {
      if (await item.isVisible()) await item.click(BRIEFLY);
      return item.isHidden();
    });
  }

  async clickTitleAction(action: string): Promise<void> {
    await this.sidebar
      .locator(".title-actions, .pane-header")
      .getByRole("button", { name: action })
      .last()
      .click();
  }
}
