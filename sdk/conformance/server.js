// The real match3-server, serving the suite's own game from a temporary folder, on loopback.
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { appendFile, cp, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

const game = fileURLToPath(new URL("game", import.meta.url));
const startPatienceMs = 120_000;
const pollMs = 20;

export class Server {
  port = 0;
  #adminPort = 0;
  #adminToken = randomBytes(32).toString("hex");
  #program;
  #extras;
  #folder;
  #child;
  #ended;

  /** `extras` are more tables for its game.toml. */
  constructor(program, { extras = "" } = {}) {
    this.#extras = extras;
    this.#program = program;
  }

  /** Returns once it is ready. A second start has the same ports and data. */
  async start() {
    if (!this.#folder) await this.#makeFolder();
    const ports = ["--listen", `127.0.0.1:${this.port}`, "--admin-listen", `127.0.0.1:${this.#adminPort}`];
    const flags = [
      ...ports,
      "--data",
      "data",
      "--game",
      "game",
      "--limits",
      "off",
      `--admin-token=${this.#adminToken}`,
    ];
    // No setting of the caller's, such as a database's URL, may reach a server that is there to be killed.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("MATCH3_")));
    const child = (this.#child = spawn(this.#program, flags, {
      cwd: this.#folder,
      env,
      stdio: ["ignore", "pipe", "pipe"],
    }));
    let printed = "";
    let over = false;
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (printed += text));
    this.#ended = once(child, "close")
      .catch((failure) => (printed += failure.message))
      .then(() => (over = true));

    for (const giveUpAt = Date.now() + startPatienceMs; !over && Date.now() < giveUpAt; await sleep(pollMs)) {
      const ports = ["Play", "Admin API"].map(
        (label) => RegExp(`${label} at http://[\\d.]+:(\\d+)/`).exec(printed)?.[1],
      );
      if (!ports.every(Boolean)) continue;
      [this.port, this.#adminPort] = ports.map(Number);
      if ((await this.admin("GET", "status")).ready) return this;
    }
    throw new Error(`${this.#program} did not start\n${printed}`);
  }

  async kill() {
    this.#child?.kill("SIGKILL");
    await this.#ended;
  }

  async remove() {
    await this.kill();
    if (this.#folder) await rm(this.#folder, { recursive: true, force: true });
  }

  /** These two go past the proxy, and give the answer's JSON. */
  admin(method, path, body) {
    return this.#ask(`${this.#adminPort}/admin/v1/${path}`, method, this.#adminToken, body);
  }

  api(token, method, path, body) {
    return this.#ask(`${this.port}/api/v1/${path}`, method, token, body);
  }

  async #makeFolder() {
    this.#folder = await mkdtemp(join(tmpdir(), "match3-conformance-"));
    await cp(game, join(this.#folder, "game"), { recursive: true });
    await appendFile(join(this.#folder, "game/game.toml"), `\n${this.#extras}\n`);
  }

  async #ask(portAndPath, method, token, body) {
    const headers = token ? { Authorization: `Bearer ${token}` } : {};
    const response = await fetch(`http://127.0.0.1:${portAndPath}`, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} :${portAndPath} gave ${response.status}: ${await response.text()}`);
    return response.json();
  }
}
