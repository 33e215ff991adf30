import { groupBy } from "../model/collections";
import { basename, canHoldRules, dirname, foldersAbove, isWithin, join } from "../model/paths";
import { BUNDLE_FILES } from "./bundle";
import type { FileSystem } from "./fileSystem";
import type { SettingsFile } from "./settingsFile";

const PLACEHOLDER_AND_BEFORE = /^.*\$\{[^}]*\}/s;
const ABSOLUTE = /^(\/|[A-Za-z]:\/)/;

/** The workspace's files by name. It serves until one is created or deleted. */
export class FilesByName {
  private groups: Map<string, string[]> | undefined;

  constructor(private readonly files: FileSystem) {}

  get(name: string): readonly string[] {
    return (this.groups ??= groupBy(this.files.list(), (file) => basename(file))).get(name) ?? [];
  }
}

/** Finds the workspace files that run-time paths and imports mean. Where several could be meant, none is. */
export class Locator {
  /** `note` is told each name that is looked for: only a file of such a name can change an answer. */
  constructor(
    private readonly files: FileSystem,
    private readonly byName: FilesByName,
    private readonly note: (name: string) => void,
    private readonly bundleFolder: (file: string) => string | undefined,
  ) {}

  /** `volumes` maps run-time paths, of files or folders, to local ones. */
  path(written: string, from: string, volumes: SettingsFile["volumes"]): string | undefined {
    const path = written.replace(/^(dbfs|file):/, "").replaceAll("\\", "/");
    if (!canHoldRules(path)) return undefined;

    const remote = path.startsWith("/Volumes/") ? this.remote(path) : undefined;
    if (remote !== undefined) return remote;

    const [mapping] = volumes
      .filter(([remote]) => isWithin(remote, path))
      .sort(([a], [b]) => b.length - a.length);
    if (mapping) return this.firstFile([join(mapping[1], path.slice(mapping[0].length))]);

    const bundle = path.startsWith(BUNDLE_FILES) ? this.bundleFolder(from) : undefined;
    const deployed = bundle && this.deployed(path.slice(BUNDLE_FILES.length), bundle);
    if (deployed) return deployed;

    const found = this.bySpelling(path, from);
    // Each bundle deploys its own files, however alike another's paths are.
    return bundle && found && (this.bundleFolder(found) ?? bundle) !== bundle ? undefined : found;
  }

  /** A bundle that also deploys files from outside its folder is deployed from a folder above it. */
  private deployed(path: string, bundle: string): string | undefined {
    return this.firstFile([bundle, ...foldersAbove(bundle)].map((folder) => join(folder, path)));
  }

  private bySpelling(path: string, from: string): string | undefined {
    const tail = path.replace(PLACEHOLDER_AND_BEFORE, "");
    if (tail !== path)
      return tail.includes("/") ? this.byTail(tail.slice(tail.indexOf("/")), path) : undefined;
    if (ABSOLUTE.test(path)) return this.firstFile([join(path)]) ?? this.byTail(path, path);
    const nearby = [...foldersAbove(from)].map((folder) => join(folder, path));
    return this.firstFile(nearby) ?? this.byTail(join("/", path), path);
  }

  module(name: string, from: string): string | undefined {
    const dots = name.length - name.replace(/^\.+/, "").length;
    const path = name.slice(dots).replaceAll(".", "/");
    const endings = path ? [`/${path}.py`, `/${path}/__init__.py`] : ["/__init__.py"];
    const under = (folder: string): string[] => endings.map((ending) => join(folder, ending));
    if (dots > 0) return this.firstFile(under(join(dirname(from), "../".repeat(dots - 1))));

    const nearby = [...foldersAbove(from)].flatMap(under).filter((file) => file !== from);
    // A pipeline's root folder, or a `sys.path` entry, can be anywhere in the workspace.
    return this.firstFile(nearby) ?? only(endings.flatMap((ending) => this.endingIn(ending)));
  }

  /** The name under which a path on Databricks can be read, if its text is at hand. */
  remote(path: string): string | undefined {
    this.note(basename(path));
    return this.files.remote?.(path);
  }

  private byTail(tail: string, path: string): string | undefined {
    const named = this.endingIn(`/${basename(tail)}`);
    // A Volume's folders say nothing about the workspace's.
    if (named.length < 2 || path.startsWith("/Volumes/")) return only(named);
    return only(this.endingIn(tail));
  }

  private endingIn(ending: string): string[] {
    this.note(basename(ending));
    return this.byName.get(basename(ending)).filter((file) => file.endsWith(ending));
  }

  private firstFile(candidates: readonly string[]): string | undefined {
    for (const file of candidates) this.note(basename(file));
    return candidates.find((file) => this.files.isFile(file));
  }
}

function only(files: readonly string[]): string | undefined {
  return files.length === 1 ? files[0] : undefined;
}
