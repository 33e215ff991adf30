import type { catalog, files, iam, pipelines, sql } from "@databricks/sdk-experimental";
import type { QualityEvent } from "../../../src/databricks/quality";
import { type Asked, failure, ok, type Reply } from "./exchange";

export const USER = "engineer@example.com";

export interface FakePipeline {
  name: string;
  /** Both newest first. */
  updates: pipelines.UpdateInfo[];
  events: QualityEvent[];
}

const MODIFIED = Date.UTC(2026, 0, 1);

/** What a workspace holds, for a test to set and read. Catalogs, schemas and volumes follow from it. */
export class Workspace {
  /** By `catalog.schema.table`. */
  readonly tables = new Map<string, catalog.ColumnInfo[]>();
  /** By `/Volumes/catalog/schema/volume/path`. */
  readonly files = new Map<string, Uint8Array | string>();
  readonly pipelines = new Map<string, FakePipeline>();
  readonly warehouses: sql.EndpointInfo[] = [
    { id: "w1", name: "Small", state: "RUNNING", cluster_size: "2X-Small" },
  ];
  /** Every list also has an empty page after its first, as Unity Catalog's may. */
  pageSize = 2;

  textOf(path: string): string | undefined {
    const content = this.files.get(path);
    return content === undefined ? undefined : Buffer.from(content).toString();
  }

  protected route(asked: Asked): Reply | undefined {
    const { line, query } = asked;
    if (line === "GET /api/2.0/preview/scim/v2/Me") return ok<iam.User>({ userName: USER });
    if (line === "GET /api/2.0/sql/warehouses") {
      return this.page<sql.ListWarehousesResponse>("warehouses", this.warehouses, query);
    }
    const warehouse = this.warehouses.find(({ id }) => line === `GET /api/2.0/sql/warehouses/${id}`);
    if (warehouse) return ok<sql.GetWarehouseResponse>({ ...warehouse, warehouse_type: "PRO" });
    return this.routeCatalog(asked) ?? this.routeFiles(asked) ?? this.routePipelines(asked);
  }

  private routeCatalog({ line, query }: Asked): Reply | undefined {
    const [, kind, name] = /^GET \/api\/2\.1\/unity-catalog\/(\w+)(?:\/(.+))?$/.exec(line) ?? [];
    if (!kind) return undefined;
    if (name) {
      const columns = this.tables.get(name)?.map((column, position) => ({ position, ...column }));
      return columns
        ? ok<catalog.TableInfo>({ full_name: name, columns })
        : failure(404, "TABLE_DOES_NOT_EXIST", `Table '${name}' does not exist.`);
    }
    const tables = [...this.tables.keys()].map((each) => each.split("."));
    const volumes = [...this.files.keys()].map((path) => path.split("/").slice(2, 5));
    const parents = [query.get("catalog_name"), query.get("schema_name")].filter((each) => each !== null);
    const names = ({ tables, volumes }[kind] ?? [...tables, ...volumes])
      .filter((parts) => parents.every((parent, index) => parts[index] === parent))
      .map((parts) => parts[parents.length]);
    type Lists = catalog.ListCatalogsResponse &
      catalog.ListSchemasResponse &
      catalog.ListTablesResponse &
      catalog.ListVolumesResponseContent;
    return this.page<Lists>(
      kind as keyof Lists,
      [...new Set(names)].map((each) => ({ name: each })),
      query,
    );
  }

  private routeFiles({ line, query, body }: Asked): Reply | undefined {
    const [, method, kind, path] = /^(\w+) \/api\/2\.0\/fs\/(files|directories)(\/.+)$/.exec(line) ?? [];
    if (!path) return undefined;
    if (method === "PUT") {
      if (query.get("overwrite") === "false" && this.files.has(path)) {
        return failure(409, "ALREADY_EXISTS", "The file already exists.");
      }
      this.files.set(path, body);
      return { status: 204 };
    }
    if (kind === "files") {
      const bytes = this.files.get(path);
      return bytes === undefined
        ? undefined
        : { bytes, headers: { "last-modified": new Date(MODIFIED).toUTCString() } };
    }
    const entries = new Map<string, files.DirectoryEntry>();
    for (const [file, bytes] of this.files) {
      if (!file.startsWith(`${path}/`)) continue;
      const [name = "", deeper] = file.slice(path.length + 1).split("/");
      const ofFile = deeper ? {} : { file_size: Buffer.byteLength(bytes), last_modified: MODIFIED };
      entries.set(name, { name, path: `${path}/${name}`, is_directory: Boolean(deeper), ...ofFile });
    }
    return entries.size > 0
      ? this.page<files.ListDirectoryResponse>("contents", [...entries.values()], query)
      : undefined;
  }

  private routePipelines({ line, query }: Asked): Reply | undefined {
    if (line === "GET /api/2.0/pipelines") {
      const statuses = [...this.pipelines].map(([pipeline_id, { name }]) => ({ pipeline_id, name }));
      return this.page<pipelines.ListPipelinesResponse>("statuses", statuses, query);
    }
    const [, id = "", kind] = /^GET \/api\/2\.0\/pipelines\/(.+)\/(updates|events)$/.exec(line) ?? [];
    const pipeline = this.pipelines.get(id);
    if (!pipeline) return undefined;
    if (kind === "updates")
      return this.page<pipelines.ListUpdatesResponse>("updates", pipeline.updates, query);
    if (query.has("page_token") && query.has("filter")) {
      return failure(400, "INVALID_PARAMETER_VALUE", "A page token cannot come with a filter.");
    }
    const filter = query.get("filter") ?? query.get("page_token")?.split(":")[1] ?? "";
    const events = pipeline.events.filter(
      ({ origin }) => !filter || filter === `update_id = '${origin?.update_id}'`,
    );
    return this.page<pipelines.ListPipelineEventsResponse>("events", events, query, filter);
  }

  private page<Body>(
    key: keyof Body,
    items: Body[keyof Body] & unknown[],
    query: URLSearchParams,
    carried = "",
  ): Reply {
    const number = parseInt(query.get("page_token") ?? "0");
    const next_page_token = `${number + 1}:${carried}`;
    if (number === 1) return ok({ next_page_token });
    const start = Math.max(0, number - 1) * this.pageSize;
    const end = start + this.pageSize;
    return ok({ [key]: items.slice(start, end), ...(end < items.length && { next_page_token }) });
  }
}
