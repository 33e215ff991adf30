import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { chromium, type Browser, type Page } from "playwright-core";
import { configFile, startCodeServer, startSettings } from "../../../scripts/support/codeServer";
import { findOnPath } from "../../../scripts/support/run";
import { readTextIfAble } from "../../../src/disk/files";
import { TIMEOUT_MS } from "./page";
import { TextEditor } from "./textEditor";
import { Tree } from "./tree";

export interface EditorOptions {
  /** A folder to open a copy of. */
  folder?: string;
  /** Files to add to it, by relative path. */
  files?: Record<string, string>;
  /** Subfolders to open as a multi-root workspace, in place of the folder. */
  roots?: string[];
  /** VS Code user settings. */
  settings?: Record<string, unknown>;
  /** Folders of other extensions to install. */
  extensions?: string[];
  /** Opens the folder in Restricted Mode. */
  untrusted?: boolean;
  viewport?: { width: number; height: number };
}

const PREDICTABLE = {
  "editor.acceptSuggestionOnEnter": "off",
  "editor.autoClosingBrackets": "never",
  "editor.autoClosingQuotes": "never",
  "editor.emptySelectionClipboard": false,
  "editor.minimap.enabled": false,
  "extensions.autoCheckUpdates": false,
  "extensions.autoUpdate": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "security.workspace.trust.startupPrompt": "never",
  "workbench.startupEditor": "none",
  "workbench.tree.enableStickyScroll": false,
};

/**
 * A real VS Code with the packaged extension. Actions wait for what they need. Readers such as `problems` and
 * `readFile` give what is there now, so use them with `expect.poll`: an edit shows on screen before it is saved.
 */
export class Editor extends TextEditor {
  readonly tree = new Tree(this.page);

  constructor(
    page: Page,
    readonly folder: string,
    readonly close: () => Promise<void>,
  ) {
    super(page);
  }

  readFile(path: string): string {
    return readFileSync(join(this.folder, path), "utf8");
  }

  /** Waits for the editor's own save of that file to end, because it overlooks what is written meanwhile. */
  async writeFile(path: string, text: string): Promise<void> {
    await this.page.locator(".tab.dirty", { hasText: basename(path) }).waitFor({ state: "detached" });
    write(join(this.folder, path), text);
  }

  /** The unsaved work that would outlive a reload. The editor copies it a moment after the last key. */
  backups(): string {
    const folder = join(this.folder, "../../data/User/Backups");
    const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
    return entries
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readTextIfAble(join(parentPath, name)))
      .join();
  }

  /** Changes the folders of a multi-root workspace. */
  setRoots(roots: string[]): void {
    writeWorkspace(this.folder, roots);
  }
}

function writeWorkspace(folder: string, roots: string[]): string {
  const file = join(folder, "all.code-workspace");
  write(file, JSON.stringify({ folders: roots.map((path) => ({ path })) }));
  return file;
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function launchBrowser(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM || findOnPath("chromium", "chromium-browser", "google-chrome");
  if (!executablePath) {
    throw new Error(
      "These tests need Chromium. Run `sudo apt-get install chromium`, or set CHROMIUM to Chrome's path.",
    );
  }
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
}

export async function openEditor(options: EditorOptions = {}): Promise<Editor> {
  const vsix = process.env.LAKEFLOW_VSIX;
  if (!vsix)
    throw new Error("Run `npm run test:editor`, or set LAKEFLOW_VSIX to a .vsix from `npm run package`.");
  const browser = await launchBrowser();
  const home = mkdtempSync(join(tmpdir(), "lakeflow-editor-"));
  let stopServer: (() => Promise<void>) | undefined;
  const close = async (): Promise<void> => {
    await browser.close();
    await stopServer?.();
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  };
  try {
    const folder = prepare(home, options);
    const server = await startCodeServer(home, vsix, options.untrusted ? [] : ["--disable-workspace-trust"]);
    stopServer = server.stop;
    const { viewport = { width: 1400, height: 900 } } = options;
    const page = await browser.newPage({ viewport, permissions: ["clipboard-read", "clipboard-write"] });
    page.setDefaultTimeout(TIMEOUT_MS);
    const password = /^password: (.*)$/m.exec(readFileSync(configFile(home), "utf8"))![1]!;
    await page.request.post(`${server.url}login`, { form: { password }, maxRedirects: 0 });
    const opened = options.roots ? ["workspace", writeWorkspace(folder, options.roots)] : ["folder", folder];
    await page.goto(`${server.url}?${opened.map(encodeURIComponent).join("=")}`, { timeout: 4 * TIMEOUT_MS });
    await page.locator(".explorer-folders-view").waitFor({ timeout: 4 * TIMEOUT_MS });
    return new Editor(page, folder, close);
  } catch (error) {
    await close();
    throw error;
  }
}

/** Writes the settings and the folder to open, and returns that folder. */
function prepare(home: string, { folder, files = {}, settings, extensions = [] }: EditorOptions): string {
  const copy = join(home, "folders", basename(folder ?? "project"));
  mkdirSync(copy, { recursive: true });
  if (folder) cpSync(folder, copy, { recursive: true });
  for (const [path, text] of Object.entries(files)) write(join(copy, path), text);
  startSettings(home, { ...PREDICTABLE, ...settings });
  for (const path of extensions) cpSync(path, join(home, "extensions", basename(path)), { recursive: true });
  return copy;
}
