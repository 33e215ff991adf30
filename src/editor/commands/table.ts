import { DATABRICKS_COMMANDS } from "../databricks/commands";
import { IMPORT_COMMANDS } from "../import/commands";
import { PATTERN_COMMANDS } from "../patterns/commands";
import { POLICY_COMMANDS } from "../policy/commands";
import { addRule } from "./addRule";
import { convertClipboard, convertQuery } from "./convert";
import {
  changeAction,
  deleteRule,
  duplicateRule,
  editCondition,
  renameColumn,
  renameRule,
} from "./editRules";
import { extractRules } from "./extract";
import { groupedCopy } from "./groupedCopy";
import { type Handler, lazy } from "./handler";
import { merge } from "./merge";
import { goTo, openRulesFile, showDatasets } from "./navigate";
import { newRulesFile } from "./newRulesFile";
import { rewriteCondition } from "./rewriteCondition";
import { bindSchema, openSettings } from "./settings";
import { clearFilter, filter, groupBy, refresh } from "./view";

/** Every command of package.json, by its name after the prefix. */
export const COMMANDS = {
  addRule,
  editCondition,
  renameRule,
  duplicateRule,
  deleteRule,
  changeAction,
  renameColumn,
  makeReadable: rewriteCondition("readable", "Make Condition Readable"),
  letNullPass: rewriteCondition("let-null-pass", "Let NULL Pass"),
  requireValue: rewriteCondition("require-value", "Require a Value"),
  convertQuery,
  convertClipboard,
  newRulesFile,
  groupedCopy,
  mergeRegenerated: merge,
  generateCode: lazy(() => import("./generate"), "generateCode"),
  extractRules,
  acceptPreview: ({ previews }) => previews.answer(true),
  cancelPreview: ({ previews }) => previews.answer(false),
  goTo,
  openRulesFile,
  showDatasets,
  tryOnData: lazy(() => import("../results/commands"), "tryOnData"),
  changeSample: lazy(() => import("../results/commands"), "changeSample"),
  clearResults: lazy(() => import("../results/commands"), "clearResults"),
  discover: lazy(() => import("../results/commands"), "discover"),
  bindSchema,
  openSettings,
  groupBy,
  filter,
  clearFilter,
  refresh,
  ...PATTERN_COMMANDS,
  ...IMPORT_COMMANDS,
  ...POLICY_COMMANDS,
  ...DATABRICKS_COMMANDS,
} satisfies Record<string, Handler>;
