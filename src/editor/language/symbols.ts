import * as vscode from "vscode";
import { gather, uniqueBy } from "../../model/collections";
import type { RuleOwner } from "../../model/contents";
import { isInline, ownerName, type Placement, placementsOf } from "../../model/placement";
import type { Location } from "../../model/text";
import { oneLine } from "../../model/wording";
import type { Project } from "../../project/project";
import { countsByAction, shownAction } from "../actions";
import type { Part } from "../workspace/places";
import type { Workspace } from "../workspace/workspace";

const DATASET = vscode.SymbolKind.Struct;
const RULE = vscode.SymbolKind.Boolean;
const MAX_WORKSPACE_SYMBOLS = 500;

export function outlineProvider(workspace: Workspace): vscode.DocumentSymbolProvider {
  return {
    provideDocumentSymbols(document) {
      // The editor's own outline of a JSON file already lists its rules.
      const part = document.languageId.startsWith("json") ? undefined : workspace.places.partOf(document);
      return (
        part &&
        gather(workspace.project.ownersIn(part.file), (owner) => outlineOf(workspace.project, owner, part))
      );
    },
  };
}

function outlineOf(project: Project, owner: RuleOwner, part: Part): vscode.DocumentSymbol[] {
  const symbol = (
    name: string,
    detail: string,
    kind: vscode.SymbolKind,
    place: Location,
  ): vscode.DocumentSymbol | undefined => {
    const range = part.rangeOf(place.span);
    const label = oneLine(name) || "(no name)";
    return (
      range &&
      new vscode.DocumentSymbol(label, detail, kind, range, new vscode.Range(range.start, range.start))
    );
  };
  const rules = gather(placementsOf(owner), (placement) => {
    const { rule, group } = placement;
    const place = owner.type === "rules-file" || isInline(placement) ? rule : group;
    return symbol(
      rule.name.text,
      `${shownAction(project, owner, group)}: ${oneLine(rule.condition.text)}`,
      RULE,
      place.file === part.file ? place : owner,
    );
  });
  if (owner.type === "rules-file") return rules;
  const dataset = symbol(owner.name, countsByAction(project, [owner]), DATASET, owner);
  return dataset ? [Object.assign(dataset, { children: rules })] : [];
}

export function workspaceSymbolProvider(workspace: Workspace): vscode.WorkspaceSymbolProvider {
  return {
    provideWorkspaceSymbols(query) {
      const owners = workspace.owners();
      const definitions = uniqueBy(owners.flatMap(placementsOf), ({ rule }: Placement) => rule);
      const symbols = [
        ...owners.flatMap((owner) =>
          owner.type === "dataset"
            ? {
                name: owner.name,
                kind: DATASET,
                within: "",
                place: { file: owner.file, span: owner.nameSpan },
              }
            : [],
        ),
        ...definitions.map(({ owner, rule }) => ({
          name: rule.name.text,
          kind: RULE,
          within: ownerName(owner),
          place: rule,
        })),
      ];
      return symbols
        .filter(({ name }) => name !== "" && holdsInOrder(name.toLowerCase(), query.toLowerCase()))
        .slice(0, MAX_WORKSPACE_SYMBOLS)
        .map(
          ({ name, kind, within, place }) =>
            new vscode.SymbolInformation(name, kind, within, workspace.places.locationOf(place)),
        );
    },
  };
}

/** The editor ranks the results itself, and asks only for a loose match. */
function holdsInOrder(name: string, letters: string): boolean {
  let from = 0;
  return [...letters].every((letter) => (from = name.indexOf(letter, from) + 1) > 0);
}
