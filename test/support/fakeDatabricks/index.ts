import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { makeCertificate } from "./certificate";
import { type Asked, failure, type Reply } from "./exchange";
import { Statements } from "./statements";
import { Workspace } from "./workspace";

export const TOKEN = "dapi-fake-token";
export const CLIENT = { id: "fake-client", secret: "fake-client-secret" };
const OAUTH_TOKEN = "fake-oauth-token";

/** A reply of its own, no reply at all, or a connection cut before or after the request is carried out. */
export type Fault = Reply | "hang" | "cut" | "cut-after";

/** Something that a colleague does just after a request has been answered. */
type Interference = { pattern: RegExp; act: () => void };

/** A Databricks workspace on the loopback address, which keeps everything in memory. */
export class FakeDatabricks extends Workspace {
  readonly statements = new Statements(this.warehouses);
  /** "GET /api/…?query", for every request that arrived. */
  readonly requests: string[] = [];
  readonly home = mkdtempSync(join(tmpdir(), "fake-databricks-"));
  readonly configFile = join(this.home, ".databrickscfg");
  readonly certificateFile = join(this.home, "certificate.pem");
  host = "";
  private readonly server: http.Server;
  private readonly faults: { pattern: RegExp; fault: Fault; times: number }[] = [];
  private readonly interferences: Interference[] = [];

  /** Its config file has the profiles DEFAULT (a token), robot (OAuth) and expired (a wrong token). */
  static async start({ tls = false } = {}): Promise<FakeDatabricks> {
    const fake = new FakeDatabricks(tls);
    await new Promise<void>((resolve) => fake.server.listen(0, "127.0.0.1", resolve));
    fake.host = `${tls ? "https" : "http"}://127.0.0.1:${(fake.server.address() as AddressInfo).port}`;
    const profiles = {
      DEFAULT: `auth_type = pat\ntoken = ${TOKEN}`,
      robot: `auth_type = oauth-m2m\nclient_id = ${CLIENT.id}\nclient_secret = ${CLIENT.secret}`,
      expired: "auth_type = pat\ntoken = dapi-expired-token",
    };
    const sections = Object.entries(profiles).map(
      ([name, text]) => `[${name}]\nhost = ${fake.host}\n${text}\n`,
    );
    writeFileSync(fake.configFile, sections.join("\n"));
    return fake;
  }

  private constructor(tls: boolean) {
    super();
    const serve: http.RequestListener = (request, response) => void this.serve(request, response);
    this.server = tls
      ? https.createServer(makeCertificate(this.certificateFile), serve)
      : http.createServer(serve);
  }

  /** A whole environment, which leads nowhere but here. */
  get env(): Record<string, string> {
    return { HOME: this.home, DATABRICKS_CONFIG_FILE: this.configFile };
  }

  /** Spoils the next requests whose "METHOD /path" matches. */
  fail(pattern: RegExp, fault: Fault, times = 1): void {
    this.faults.push({ pattern, fault, times });
  }

  /** Acts once, just after the next request that matches. */
  after(pattern: RegExp, act: () => void): void {
    this.interferences.push({ pattern, act });
  }

  async stop(): Promise<void> {
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
    rmSync(this.home, { recursive: true, force: true });
  }

  private async serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const { method = "GET", url = "/" } = request;
    const { pathname, searchParams: query } = new URL(url, this.host);
    const body = await buffer(request).catch(() => undefined);
    if (!body) return;
    const asked = { line: `${method} ${decodeURIComponent(pathname)}`, query, body };
    this.requests.push(`${method} ${url}`);

    const { fault } = this.faults.find((each) => each.pattern.test(asked.line) && each.times-- > 0) ?? {};
    if (fault === "hang") return;
    if (fault === "cut-after") this.reply(asked, request.headers.authorization);
    if (typeof fault === "string") return void request.socket.destroy();
    const { status = 200, headers, json, bytes } = fault ?? this.reply(asked, request.headers.authorization);
    const content = Buffer.from(bytes ?? (json ? JSON.stringify(json) : ""));
    response.writeHead(status, { "content-length": content.length, ...headers }).end(content);
    const due = this.interferences.findIndex(({ pattern }) => pattern.test(asked.line));
    if (due >= 0) this.interferences.splice(due, 1)[0]!.act();
  }

  private reply(asked: Asked, authorization: string | undefined): Reply {
    if (asked.line === "POST /oidc/v1/token") {
      return authorization === `Basic ${btoa(`${CLIENT.id}:${CLIENT.secret}`)}`
        ? { json: { access_token: OAUTH_TOKEN, token_type: "Bearer", expires_in: 3600 } }
        : { status: 401, json: { error: "invalid_client" } };
    }
    if (authorization !== `Bearer ${TOKEN}` && authorization !== `Bearer ${OAUTH_TOKEN}`) {
      return failure(401, "UNAUTHENTICATED", "The credential is not valid.");
    }
    return (
      this.statements.route(asked) ??
      this.route(asked) ??
      failure(404, "NOT_FOUND", "There is no such thing.")
    );
  }
}
