// The real match3-server, on ports and a folder of its own.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

import { checkout, lastingPort, program, run, start, tempFolder } from "./process.js";
import { eventually } from "./wait.js";

async function request(url, method, token, body) {
  const headers = token ? { Authorization: `Bearer ${token}` } : {};
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  if (!response.ok) throw new Error(`${method} ${url} was refused with ${response.status}: ${await response.text()}`);
  return response;
}

export class Server {
  #env;
  #givenToken;

  /**
   * It is killed, and its folder removed, when the test ends. That folder has a copy of the tests' levels in "levels",
   * if `testLevels`, and `files` by their paths. Without an `adminToken`, the server makes its own.
   */
  static async for(test, { flags = [], files = {}, env = {}, testLevels = true, adminToken } = {}) {
    const server = new Server();
    // Behind a proxy, a node would take this machine's own address.
    server.#env = { MATCH3_NODE_LISTEN: "127.0.0.1:0", ...env };
    server.#givenToken = adminToken;
    [server.port, server.adminPort] = [await lastingPort(), await lastingPort()];
    // Hooks run in the order of their making, and the server must end before its folder goes.
    test.after(() => server.kill());
    server.folder = await tempFolder(test);
    server.data = join(server.folder, "data");
    if (testLevels)
      await cp(join(checkout, "tests/support/levels"), join(server.folder, "levels"), { recursive: true });
    else await mkdir(join(server.folder, "levels"));
    for (const [path, contents] of Object.entries(files)) await server.write(path, contents);
    await server.start(...flags);
    return server;
  }

  async write(path, contents) {
    await mkdir(dirname(join(this.folder, path)), { recursive: true });
    await writeFile(join(this.folder, path), contents);
  }

  /** Returns once it is ready. A second start has the same ports and data. Paths are relative to the folder. */
  async start(...flags) {
    const ports = ["--listen", `127.0.0.1:${this.port}`, "--admin-listen", `127.0.0.1:${this.adminPort}`];
    const token = this.#givenToken ? ["--admin-token", this.#givenToken] : [];
    const command = [program("TESTED_SERVER"), ...ports, ...token, "--levels", "levels", "--limits", "off", ...flags];
    this.process = start(command, { cwd: this.folder, env: this.#env });
    const portOf = async (label) =>
      Number((await this.process.printed(RegExp(`${label} at https?://[\\d.]+:(\\d+)/`)))[1]);
    [this.port, this.adminPort] = [await portOf("Play"), await portOf("Admin API")];
    [this.url, this.adminUrl] = [this.port, this.adminPort].map((port) => `http://127.0.0.1:${port}`);
    if (this.process.out.includes("Play at https:")) this.url = this.url.replace("http:", "https:");
    this.token = this.#givenToken ?? (await readFile(join(this.data, "admin-token"), "utf8")).trim();
    await eventually(async () => assert.ok((await this.admin("GET", "status")).ready));
  }

  /** As an operator does. It rejects unless the server ends cleanly. */
  async stop() {
    this.process.child.kill();
    await this.process.ended;
  }

  /** With no chance to tidy up, as in a crash. */
  async kill() {
    await this.process?.kill();
  }

  /** Calls the admin API, as a studio's backend does. Gives the answer's JSON, and rejects on a refusal. */
  async admin(method, path, body) {
    return (await request(`${this.adminUrl}/admin/v1/${path}`, method, this.token, body)).json();
  }

  /** Calls the players' API, with a player's token or none. Gives the response, and rejects on a refusal. */
  api(token, method, path, body) {
    return request(`${this.url}/api/v1/${path}`, method, token, body);
  }

  /** A figure from /metrics. For a name without labels, it is the sum of its series. */
  async metric(name) {
    const lines = (await (await request(`${this.adminUrl}/metrics`, "GET")).text()).split("\n");
    const series = lines.filter((line) => line.startsWith(`${name} `) || line.startsWith(`${name}{`));
    assert.ok(series.length > 0, `there is no metric ${name}`);
    return series.reduce((sum, line) => sum + Number(line.split(" ").at(-1)), 0);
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
  runOnce(...flags) {
    return run([program("TESTED_SERVER"), "--data", this.data, ...flags], { cwd: this.folder });
  }

  async loseData() {
    await rm(this.data, { recursive: true });
  }
}
