import { expect } from "@playwright/test";

import { ServerProcess } from "../../scripts/server-process.ts";

/** That of every user whom `addUser` makes. */
export const PASSWORD = "correct horse";

/** A server, and its API as the admin, to set a test up and to check what a page has stored. */
export class Tarn extends ServerProcess {
  get adminPassword() {
    return /Password: (.+)/.exec(this.output)[1];
  }

  get adminToken() {
    return /Token: (.+)/.exec(this.output)[1];
  }

  /** The JSON of a reply that must be a success. `path` is under /api/v1. */
  async api(method, path, body?, token = this.adminToken) {
    const reply = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    const text = await reply.text();
    expect(reply.ok, `${method} ${path}: ${text}`).toBe(true);
    return text ? JSON.parse(text) : undefined;
  }

  apply(...resources) {
    return this.api("POST", "/apply", { text: JSON.stringify(resources) });
  }

  addUser(name, fields = {}) {
    return this.apply({ kind: "User", name, password: PASSWORD, ...fields });
  }

  /** Runs Spark SQL statements as the admin, and gives the first rows of the last. */
  async sql(...statements) {
    let query;
    for (const sql of statements) {
      query = await this.api("POST", "/queries", { sql, waitSeconds: 60 });
      expect(query.state, `${sql}: ${query.error?.message}`).toBe("succeeded");
    }
    return (await this.api("GET", `/queries/${query.id}/results`)).rows;
  }

  /** The log's lines that tell of a fault in the server. */
  faults() {
    return this.log.split("\n").filter((line) => /"status":500|"code":"INTERNAL"/.test(line));
  }
}
