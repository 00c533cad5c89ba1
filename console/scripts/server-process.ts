import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const BINARY = process.env.TARN_BINARY ?? fileURLToPath(new URL("../../build/bin/tarn", import.meta.url));

/** `tarn serve` on loopback, with a new data folder. */
export class ServerProcess {
  readonly folder = mkdtempSync(join(tmpdir(), "tarn-console-"));
  url = "";
  /** Standard output and standard error, of all starts. */
  output = "";
  log = "";
  private child?: ChildProcess;

  /** A later start takes the HTTP port of the first. `settings` are environment variables. */
  async start(args: string[] = [], settings: Record<string, string> = {}): Promise<void> {
    const port = this.url ? new URL(this.url).port : "0";
    const ports = ["--http-port", port, "--flight-port", "0", "--postgres-port", "0"];
    const child = spawn(BINARY, ["serve", "--data-dir", join(this.folder, "data"), ...ports, ...args], {
      env: {
        HOME: this.folder,
        AWS_EC2_METADATA_DISABLED: "true",
        AWS_REGION: "us-east-1",
        AWS_ACCESS_KEY_ID: "unused",
        AWS_SECRET_ACCESS_KEY: "unused",
        TARN_TEST_CONSOLE_PACK: process.env.TARN_TEST_CONSOLE_PACK,
        ...settings,
      },
    });
    this.child = child;
    const earlier = this.output.length;
    child.stderr.on("data", (text: Buffer) => (this.log += text.toString()));
    this.url = await new Promise<string>((resolve, reject) => {
      child.stdout.on("data", (text: Buffer) => {
        this.output += text.toString();
        const url = /Tarn is ready at (\S+)\n/.exec(this.output.slice(earlier))?.[1];
        if (url) resolve(url);
      });
      child.on("error", reject);
      child.on("close", () => reject(new Error(`The server did not start:\n${this.log}`)));
    });
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    const child = this.child;
    this.child = undefined;
    if (child?.kill(signal)) await once(child, "close");
  }

  async remove(): Promise<void> {
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true, force: true });
  }
}
