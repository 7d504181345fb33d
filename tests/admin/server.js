// The real match3-server, with a folder of levels that a test may change.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { daemon, eventually, run, tempFolder } from "../deploy/shell.js";

export const tool = process.env.TESTED_TOOL;

/** Would show as an image, or run, if it were ever taken for markup; and means something in a URL. */
export const awkwardId = `<img src=x onerror="alert(1)"> a+b&c=d/../#?%41 é`;
export const goodLevel =
  'board = """\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n"""\nmoves = 1\ngoal = { score = 100000 }\n';

export class Server {
  #test;

  static async for(test, ...flags) {
    const server = new Server();
    server.#test = test;
    server.folder = await tempFolder(test);
    server.data = join(server.folder, "data");
    await mkdir(join(server.folder, "levels"));
    await server.start(...flags);
    return server;
  }

  /** A second start has the same admin port and data. */
  async start(...flags) {
    const ports = [
      "--listen",
      "127.0.0.1:0",
      "--admin-listen",
      this.adminUrl?.slice("http://".length) ?? "127.0.0.1:0",
    ];
    const command = [process.env.TESTED_SERVER, ...ports, "--levels", "levels", "--limits", "off", ...flags];
    this.process = daemon(this.#test, command, { cwd: this.folder });
    const address = (label) => new RegExp(`${label} at (http://[\\d.:]+)/`).exec(this.process.out)?.[1];
    await eventually(() => assert.ok(address("Play"), this.process.err));
    [this.url, this.adminUrl] = [address("Play"), address("Admin API")];
    this.token = (await readFile(join(this.data, "admin-token"), "utf8")).trim();
    await eventually(async () => assert.ok((await this.call("GET", "status")).ready));
  }

  async stop() {
    this.process.child.kill();
    await this.process.ended;
  }

  async call(method, path, body) {
    const request = { method, headers: { Authorization: `Bearer ${this.token}` }, body: body && JSON.stringify(body) };
    const response = await fetch(`${this.adminUrl}/admin/v1/${path}`, request);
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  writeLevel(name, text) {
    return writeFile(join(this.folder, "levels", `${name}.toml`), text);
  }

  /** A new guest plays them, two moves each. Gives that player's id. */
  async finishGames(count) {
    const games = ["--games", String(count), "--resign-after", "2"];
    await run([tool, "bot", "--url", this.url, "--mode", "solo", ...games]);
    return (await this.lastGame()).seats[0].playerId;
  }

  async lastGame() {
    const { events } = await this.call("GET", "events?limit=1000");
    return events.findLast((event) => event.gameFinished).gameFinished;
  }

  /** Two new guests meet in the queue, and one gives up. Gives the game. */
  async playDuel() {
    await run([tool, "bot", "--url", this.url, "--mode", "duel", "--players", "2", "--resign-after", "2"]);
    return this.lastGame();
  }

  /** A backend's player uses one of each booster and a continue, and still loses. Gives the game. */
  async playWithHelp() {
    await this.writeLevel("hopeless", goodLevel);
    await this.call("POST", "levels/reload");
    const backend = ["--admin-url", this.adminUrl, "--admin-token-file", join(this.data, "admin-token")];
    const help = ["--boosters", "1", "--continues", "1"];
    await run([tool, "bot", "--url", this.url, "--mode", "solo", "--level", "hopeless", ...backend, ...help]);
    return this.lastGame();
  }

  /** A new guest plays ten games as fast as a program does, and is flagged for automation. Gives that player's id. */
  async flagPlayer() {
    await run([tool, "bot", "--url", this.url, "--mode", "campaign", "--level", "level-01", "--games", "10"]);
    const { playerId } = (await this.lastGame()).seats[0];
    await eventually(async () => assert.ok((await this.call("GET", `players/${playerId}/evidence`)).flagged));
    return playerId;
  }

  /** A game as a backend orders it, for the players with these studio ids. */
  async orderGame(studioIds, order = { mode: "MODE_SOLO", level: "classic" }) {
    const players = await Promise.all(studioIds.map((studioId) => this.call("POST", "players", { studioId })));
    const seats = players.map(({ playerId }) => ({ playerId }));
    return this.call("POST", "games", { requestKey: randomUUID(), seats, ...order });
  }

  /** Simulated players, each in a game until the test ends. */
  async seatPlayers(count) {
    const pace = ["--rate", String(5 / count), "--seconds", "300"];
    daemon(this.#test, [tool, "load", "--url", this.url, "--players", String(count), ...pace]);
    await eventually(async () => assert.equal((await this.call("GET", "status")).liveGames, count));
  }
}
