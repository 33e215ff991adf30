import { readFileSync } from "node:fs";
import { connect, Transfer } from "../databricks";
import { kindOf } from "../disk/files";
import { displayPath, modelPath, nativePath } from "../disk/paths";
import { writeFile } from "../disk/write";
import { dataFormatOf } from "../model/paths";
import { Refusal } from "../model/refusal";
import { counted } from "../model/wording";
import { describeDifference, type Difference } from "../refactor/sync/differences";
import { type Conflict, CONFLICT_REASONS } from "../refactor/sync/resolve";
import type { Side } from "../refactor/sync/tracks";
import { EXIT, type ExitCode, UsageError } from "./exit";
import { type Format, note, print, printable, printJson, readNamedFile } from "./io";
import { openRulesFile, refuseErrors } from "./workspace";

interface VolumeOptions {
  readonly format: Format;
  readonly profile?: string;
  readonly force?: boolean;
  readonly overwrite?: boolean;
  readonly prefer?: Side;
}

const MOST_ATTEMPTS = 3;

export async function pull(volumePath: string, path: string, options: VolumeOptions): Promise<ExitCode> {
  const file = modelPath(path);
  const connection = await connect({ profile: options.profile });
  const local = kindOf(file) === "file" ? bytesOf(file) : undefined;
  const transfer = await Transfer.start({ direction: "pull", connection, path: volumePath, file, local });
  if (!transfer.existsRemotely)
    throw new UsageError(`There is no file ${volumePath}. Check the path and the profile.`);

  const { text, conflicts } = options.force
    ? { text: transfer.source }
    : transfer.merge(() => options.prefer);
  if (text === undefined) {
    const heading = `${displayPath(file)} has changes of its own that conflict with ${volumePath}, so nothing was pulled.`;
    throw new UsageError(refusal(heading, transfer, conflicts, "--force to replace the file"));
  }
  const content = transfer.bytesOf(text);
  if (!local?.equals(content)) await writeFile(file, content, local ?? "nothing");
  const changes = local ? transfer.changesTo(text) : [];
  const kept = await finish(transfer, text);
  const message = `Pulled ${volumePath} to ${displayPath(file)}.`;
  const remark = `Your file keeps ${counted(kept.length, "change")} that the Volume lacks:`;
  return report({ file, volumePath, content, changes, kept }, [message, remark], options);
}

export async function push(path: string, volumePath: string, options: VolumeOptions): Promise<ExitCode> {
  const file = modelPath(path);
  const local = bytesOf(file);
  if (!options.force) refuseUnsound(path, volumePath);
  const connection = await connect({ profile: options.profile });
  const replaces = options.force || options.overwrite;

  for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
    const transfer = await Transfer.start({ direction: "push", connection, path: volumePath, file, local });
    if (transfer.wasDeleted && !replaces) {
      throw new Refusal(
        `${volumePath} has been deleted since it was last pulled or pushed. Use --overwrite to make it again.`,
      );
    }
    const { text, conflicts } = replaces ? { text: transfer.source } : transfer.merge(() => options.prefer);
    if (text === undefined) {
      const heading = `${displayPath(file)} conflicts with ${volumePath}, so nothing was pushed.`;
      throw new Refusal(refusal(heading, transfer, conflicts, "--overwrite to replace the Volume's file"));
    }
    if (!(await transfer.writeRemote(text))) continue;

    const changes = transfer.existsRemotely ? transfer.changesTo(text) : [];
    const kept = await finish(transfer, text);
    const message =
      text === transfer.destination && text !== transfer.source
        ? `${displayPath(file)} has nothing new for ${volumePath}.`
        : `Pushed ${displayPath(file)} to ${volumePath}, and read it back.`;
    const remark = `The Volume keeps ${counted(kept.length, "change")} that your file lacks until you pull:`;
    return report(
      { file, volumePath, content: transfer.bytesOf(text), changes, kept },
      [message, remark],
      options,
    );
  }
  throw new Refusal(`${volumePath} keeps changing, so nothing was pushed. Try again later.`);
}

function refuseUnsound(path: string, volumePath: string): void {
  try {
    if (dataFormatOf(volumePath) === "json" && dataFormatOf(path) === "yaml") {
      throw new Refusal(`${path} is YAML, which a pipeline cannot read as the JSON file ${volumePath}.`);
    }
    if (readNamedFile(modelPath(path)).trim() === "")
      throw new Refusal(`${path} is empty, so a pipeline could not load it.`);
    refuseErrors(openRulesFile(path).project, modelPath(path));
  } catch (error) {
    throw error instanceof Refusal
      ? new Refusal(`${error.message}\nNothing was pushed. --force pushes it as it is.`)
      : error;
  }
}

function bytesOf(file: string): Buffer {
  readNamedFile(file);
  return readFileSync(nativePath(file));
}

function refusal(
  heading: string,
  transfer: Transfer,
  conflicts: readonly Conflict[] = [],
  replace: string,
): string {
  const lines = conflicts.flatMap(({ name, reason, local = "not there", remote = "not there" }) => [
    `  ${name} ${CONFLICT_REASONS[reason]}.`,
    ...(reason === "whole-file"
      ? ["  Replacing it would make these changes:", ...listed(transfer.changesTo(transfer.source), "    ")]
      : [`    local:  ${local}`, `    remote: ${remote}`]),
  ]);
  const advice = `Use --prefer local or --prefer remote to settle ${conflicts.length === 1 ? "this" : "these"}, or ${replace}.`;
  return [heading, ...lines.map(printable), advice].join("\n");
}

/** Logs the transfer, and gives the destination's own changes, which the merge has kept. */
async function finish(transfer: Transfer, text: string): Promise<Difference[]> {
  const warning = await transfer.record(text);
  if (warning) note(warning);
  return transfer.changesTo(text, transfer.source);
}

function listed(changes: readonly Difference[], margin = "  "): string[] {
  return changes.map((change) => margin + printable(describeDifference(change)));
}

interface Result {
  readonly file: string;
  readonly volumePath: string;
  readonly content: Uint8Array;
  readonly changes: readonly Difference[];
  readonly kept: readonly Difference[];
}

function report(
  { file, volumePath, content, changes, kept }: Result,
  [message, remarkOnKept]: readonly [string, string],
  { format }: VolumeOptions,
): ExitCode {
  if (format === "json")
    printJson({ file: displayPath(file), volumePath, bytes: content.length, changes, kept });
  else
    print(
      [message, ...listed(changes), ...(kept.length > 0 ? [remarkOnKept, ...listed(kept)] : [])].join("\n"),
    );
  return EXIT.ok;
}
