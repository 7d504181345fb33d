// The real match3-server, on a port and a data folder of its own.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const levels = fileURLToPath(new URL("levels", import.meta.url));

export function program(variable) {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} must name the program to test; CTest sets it`);
  return path;
}

export class Server {
  port = 0;
  #process;
  #adminUrl;
  #adminToken = randomUUID();

  /** It is stopped, and its folder removed, when the test ends. */
  static async for(test) {
    const server = new Server();
    server.folder = await mkdtemp(join(tmpdir(), "match3-browser-"));
    test.after(async () => {
      await server.kill();
      await rm(server.folder, { recursive: true, force: true });
    });
    await server.start();
    return server;
  }

  /** A second start is on the same port and data. */
  async start() {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--admin-listen", "127.0.0.1:0", "--limits", "off"];
    const folders = ["--data", join(this.folder, "data"), "--levels", levels];
    this.#process = spawn(program("TESTED_SERVER"), [...flags, ...folders, "--admin-token", this.#adminToken]);
    let log = "";
    this.#process.stderr.on("data", (text) => (log += text));
    this.port = await new Promise((resolve, reject) => {
      this.#process.once("error", reject);
      this.#process.once("close", () => reject(new Error(`the server did not start:\n${log}`)));
      createInterface({ input: this.#process.stdout }).on("line", (line) => {
        this.#adminUrl = /Admin API at (\S+)/.exec(line)?.[1] ?? this.#adminUrl;
        const [, port] = /Play at http:\/\/127\.0\.0\.1:(\d+)\//.exec(line) ?? [];
        if (port) resolve(Number(port));
      });
    });
  }

  /** With no chance to tidy up, as in a crash. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "close");
    this.#process = undefined;
  }

  async ban(playerId) {
    const request = { method: "PUT", headers: { Authorization: `Bearer ${this.#adminToken}` } };
    const response = await fetch(new URL(`admin/v1/players/${playerId}/ban`, this.#adminUrl), request);
    if (!response.ok) throw new Error(`the ban was refused: ${await response.text()}`);
  }

  async loseData() {
    await rm(join(this.folder, "data"), { recursive: true });
  }
}
