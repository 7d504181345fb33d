// The real match3-server, on a port and a data folder of its own.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cp, mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const levels = fileURLToPath(new URL("levels", import.meta.url));

export function program(variable) {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} must name what to test; CTest sets it`);
  return resolve(path);
}

export class Server {
  port = 0;
  #process;
  #env;
  #adminUrl;
  #adminToken = randomUUID();

  /**
   * It is stopped, and its folder removed, when the test ends. `files` are written into that folder first, by their
   * paths there. It has a copy of the tests' levels, in "levels".
   */
  static async for(test, { flags = [], files = {}, env = {} } = {}) {
    const server = new Server();
    server.#env = { ...process.env, ...env };
    server.folder = await mkdtemp(join(tmpdir(), "match3-browser-"));
    test.after(async () => {
      await server.kill();
      await rm(server.folder, { recursive: true, force: true });
    });
    await cp(levels, join(server.folder, "levels"), { recursive: true });
    for (const [path, contents] of Object.entries(files)) await server.write(path, contents);
    await server.start(...flags);
    return server;
  }

  get adminPort() {
    return Number(new URL(this.#adminUrl).port);
  }

  async write(path, contents) {
    await mkdir(dirname(join(this.folder, path)), { recursive: true });
    await writeFile(join(this.folder, path), contents);
  }

  /** A second start is on the same port and data. Paths among the flags are relative to the folder. */
  async start(...more) {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--admin-listen", "127.0.0.1:0", "--limits", "off"];
    flags.push("--data", "data", "--levels", "levels", "--admin-token", this.#adminToken, ...more);
    this.#process = spawn(program("TESTED_SERVER"), flags, { cwd: this.folder, env: this.#env });
    let log = "";
    this.#process.stderr.on("data", (text) => (log += text));
    this.port = await new Promise((started, reject) => {
      this.#process.once("error", reject);
      this.#process.once("close", () => reject(new Error(`the server did not start:\n${log}`)));
      createInterface({ input: this.#process.stdout }).on("line", (line) => {
        this.#adminUrl = /Admin API at (\S+)/.exec(line)?.[1] ?? this.#adminUrl;
        const [, port] = /Play at http:\/\/127\.0\.0\.1:(\d+)\//.exec(line) ?? [];
        if (port) started(Number(port));
      });
    });
  }

  /** With no chance to tidy up, as in a crash. */
  async kill() {
    if (this.#process?.kill("SIGKILL")) await once(this.#process, "close");
    this.#process = undefined;
  }

  /** What a studio's backend does. */
  async admin(method, path, body) {
    const request = { method, headers: { Authorization: `Bearer ${this.#adminToken}` }, body: JSON.stringify(body) };
    const response = await fetch(new URL(`admin/v1/${path}`, this.#adminUrl), request);
    if (!response.ok) throw new Error(`${method} ${path} was refused: ${await response.text()}`);
    return response.json();
  }

  /** A studio's player, with a token and a game that its backend has made. `link` opens the page as them, in it. */
  async studioGame(level, { boosters, continueSeconds, lifetimeSeconds, mode = "MODE_SOLO" } = {}) {
    const { playerId } = await this.admin("POST", "players", { studioId: "a simulated player" });
    const order = { requestKey: randomUUID(), mode, level, seats: [{ playerId, boosters }], continueSeconds };
    const { gameId } = await this.admin("POST", "games", order);
    const { token } = await this.admin("POST", `players/${playerId}/tokens`, { lifetimeSeconds });
    return { playerId, gameId, token, link: `#token=${token}&game=${gameId}` };
  }

  /** Runs the program once on this server's data, as for a backup or a restore. */
  maintain(...flags) {
    execFileSync(program("TESTED_SERVER"), ["--data", "data", ...flags], { cwd: this.folder, stdio: "pipe" });
  }

  async loseData() {
    await rm(join(this.folder, "data"), { recursive: true });
  }
}
