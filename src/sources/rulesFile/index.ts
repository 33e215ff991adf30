import { uniqueBy } from "../../model/collections";
import type { FileContents } from "../../model/contents";
import type { SourceDocument } from "../../model/document";
import { basename } from "../../model/paths";
import type { Finding } from "../../model/problem";
import { parseData } from "../data";
import { syntaxErrorCount } from "../data/tree";
import { refusing, type Source } from "../source";
import { readGroups } from "./groups";
import { readLayout } from "./other/read";
import { layoutOf, seemsOtherLayout } from "./other/recognise";
import { LayoutWriter } from "./other/writer";
import { holdsOtherData, isDamagedRulesFile, isRulesFile } from "./recognise";
import { replacedRulesFindings } from "./replacedRules";
import { sketch } from "./sketch";
import { structureFindings } from "./structure";
import { RulesFileWriter } from "./writer";

/** Reads any JSON or YAML file. One that is not a rules file gives nothing. `loaded` says that a pipeline loads it. */
export function readRulesFile(document: SourceDocument, { loaded }: { readonly loaded: boolean }): Source {
  const contents = { document, datasets: [], loads: [], ...read(document, loaded) };
  return { document, link: () => contents };
}

function read(
  document: SourceDocument,
  loaded: boolean,
): Pick<FileContents, "rulesFile" | "findings" | "unreadable" | "writer"> {
  const data = parseData(document);
  const name = basename(document.file);
  const isUnreadable = syntaxErrorCount(data) > 0 && data.root?.kind !== "map";
  const shape = isUnreadable && data.root?.kind !== "list" ? sketch(document.text) : data.value;
  const layout = isUnreadable ? undefined : layoutOf(data.root);
  if (layout) {
    const reading = readLayout(data, layout);
    const replaced = replacedRulesFindings(data, reading.rulesFile, (whole) => readLayout(whole, layout));
    return {
      rulesFile: reading.rulesFile,
      findings: [...data.findings, ...distinct([...reading.findings, ...replaced])],
      writer: new LayoutWriter(data, layout, reading),
    };
  }
  const isOurs =
    isRulesFile(document.file, shape, loaded) ||
    (syntaxErrorCount(data) > 0 && isDamagedRulesFile(document.file, shape)) ||
    (isUnreadable && seemsOtherLayout(document.text));
  if (!isOurs) {
    return { findings: [], writer: refusing(`${name} is not a rules file.`) };
  }
  if (isUnreadable) {
    return {
      findings: data.findings,
      unreadable: true,
      writer: refusing(`Fix the syntax error in ${name} first.`),
    };
  }
  const withoutGroups = refusing(`${name} does not hold groups of rules. Fix that first.`);
  if (holdsOtherData(data.value)) {
    return {
      findings: [...data.findings, ...structureFindings(data)],
      unreadable: true,
      writer: withoutGroups,
    };
  }
  const { rulesFile, findings } = readGroups(data);
  const replaced = replacedRulesFindings(data, rulesFile, readGroups);
  return {
    rulesFile,
    findings: [...data.findings, ...structureFindings(data), ...distinct([...findings, ...replaced])],
    writer: data.root && data.root.kind !== "map" ? withoutGroups : new RulesFileWriter(data, rulesFile),
  };
}

/** An alias shows one entry in several groups. */
function distinct(findings: readonly Finding[]): Finding[] {
  return uniqueBy(findings, ({ code, span }) => `${code} ${span.start}`);
}
