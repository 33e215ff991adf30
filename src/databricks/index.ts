/** Everything that loads the SDK, for `await import()`. profiles.ts, failure.ts, tableName.ts and transferLog.ts are light. */
export { listCatalogs, listSchemas, listTables, listVolumes, tableColumns } from "./catalog";
export { connect, type Connection, currentUser } from "./connection";
export { listPipelines, recentUpdates, updateQuality } from "./pipelines";
export { Transfer } from "./transfer";
export { listFolder, readVolumeFile, statPath, writeVolumeFile } from "./volumes";
export { callsNeedingConsent } from "./warehouse/consent";
export { WarehouseEngine } from "./warehouse/engine";
export { listWarehouses } from "./warehouse/warehouses";
