import { lazy } from "../commands/handler";

export const DATABRICKS_COMMANDS = {
  signIn: lazy(() => import("./signIn"), "signIn"),
  signOut: lazy(() => import("./signIn"), "signOut"),
  databricksMenu: lazy(() => import("./signIn"), "databricksMenu"),
  chooseWarehouse: lazy(() => import("./warehouse"), "chooseWarehouse"),
  refreshColumns: lazy(() => import("./tables"), "refreshColumns"),
  tryOnTable: lazy(() => import("./tables"), "tryOnTable"),
  discoverFromTable: lazy(() => import("./tables"), "discoverFromTable"),
  saveSample: lazy(() => import("./saveSample"), "saveSample"),
  openVolumeFile: lazy(() => import("./openVolumeFile"), "openVolumeFile"),
  pull: lazy(() => import("./pull"), "pull"),
  push: lazy(() => import("./push"), "push"),
  bindRuleTable: lazy(() => import("./ruleTables"), "bindRuleTable"),
  refreshRuleTables: lazy(() => import("./ruleTables"), "refreshRuleTables"),
  linkPipeline: lazy(() => import("./pipelines"), "linkPipeline"),
  showPipelineResults: lazy(() => import("./pipelines"), "showPipelineResults"),
};
