import { execFileSync, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { expect } from "@playwright/test";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A real MinIO on loopback. */
export class Minio {
  accessKey = "tarn-admin";
  secretKey = `secret-${randomBytes(12).toString("hex")}`;
  endpoint = "";
  folder = mkdtempSync(join(tmpdir(), "tarn-minio-"));

  async start() {
    const address = `127.0.0.1:${await freePort()}`;
    this.endpoint = `http://${address}`;
    this.env = {
      PATH: process.env.PATH,
      HOME: this.folder,
      AWS_EC2_METADATA_DISABLED: "true",
      MINIO_ROOT_USER: this.accessKey,
      MINIO_ROOT_PASSWORD: this.secretKey,
      MINIO_SITE_REGION: "us-east-1",
      MINIO_UPDATE: "off",
      MINIO_BROWSER: "off",
      MINIO_CALLHOME_ENABLE: "off",
      MINIO_DRIVE_SYNC: "off",
      MC_UPDATE: "off",
      MC_HOST_minio: `http://${this.accessKey}:${this.secretKey}@${address}`,
    };
    const command = ["server", "--quiet", "--address", address, join(this.folder, "data")];
    this.child = spawn("minio", command, { env: this.env, stdio: "ignore" });
    await expect(() => this.mc("admin", "user", "list", "minio")).toPass({ timeout: 60_000 });
  }

  async remove() {
    if (this.child?.kill("SIGKILL")) await once(this.child, "close");
    rmSync(this.folder, { recursive: true, force: true });
  }

  mc(...args) {
    return execFileSync("mc", args, { env: this.env, encoding: "utf8", stdio: "pipe" });
  }

  /** Gives its name. `flags` go to `mc mb`. */
  newBucket(...flags) {
    const name = `lake-${randomBytes(4).toString("hex")}`;
    this.mc("mb", ...flags, `minio/${name}`);
    return name;
  }

  keys(bucket) {
    const lines = this.mc("ls", "--recursive", "--json", `minio/${bucket}`).split("\n");
    return lines.filter(Boolean).map((line) => JSON.parse(line).key);
  }
}
