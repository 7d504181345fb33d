// Players and games for staff to look at.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";

import { daemon, run, tool } from "../support/process.js";
import { eventually } from "../support/wait.js";

/** Would show as an image, or run, if it were ever taken for markup; and means something in a URL. */
export const awkwardId = `<img src=x onerror="alert(1)"> a+b&c=d/../#?%41 é`;
export const goodLevel =
  'board = """\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n"""\nmoves = 1\ngoal = { score = 100000 }\n';

/** A new guest plays them, two moves each. Gives that player's id. */
export async function finishGames(server, count) {
  const games = ["--games", String(count), "--resign-after", "2"];
  await run([tool, "bot", "--url", server.url, "--mode", "solo", ...games]);
  return (await lastGame(server)).seats[0].playerId;
}

async function lastGame(server) {
  const { events } = await server.admin("GET", "events?limit=1000");
  return events.findLast((event) => event.gameFinished).gameFinished;
}

/** Two new guests meet in the queue, and one gives up. Gives the game. */
export async function playDuel(server) {
  await run([tool, "bot", "--url", server.url, "--mode", "duel", "--players", "2", "--resign-after", "2"]);
  return lastGame(server);
}

/** A backend's player uses one of each booster and a continue, and still loses. Gives the game. */
export async function playWithHelp(server) {
  await server.write("levels/hopeless.toml", goodLevel);
  await server.admin("POST", "levels/reload");
  const backend = ["--admin-url", server.adminUrl, "--admin-token-file", join(server.data, "admin-token")];
  const help = ["--boosters", "1", "--continues", "1"];
  await run([tool, "bot", "--url", server.url, "--mode", "solo", "--level", "hopeless", ...backend, ...help]);
  return lastGame(server);
}

/** A new guest plays ten games as fast as a program does, and is flagged for automation. Gives that player's id. */
export async function flagPlayer(server) {
  await run([tool, "bot", "--url", server.url, "--mode", "campaign", "--level", "level-01", "--games", "10"]);
  const { playerId } = (await lastGame(server)).seats[0];
  await eventually(async () => assert.ok((await server.admin("GET", `players/${playerId}/evidence`)).flagged));
  return playerId;
}

/** A game as a backend orders it, for the players with these studio ids. */
export async function orderGame(server, studioIds, order = { mode: "MODE_SOLO", level: "classic" }) {
  const players = await Promise.all(studioIds.map((studioId) => server.admin("POST", "players", { studioId })));
  const seats = players.map(({ playerId }) => ({ playerId }));
  return server.admin("POST", "games", { requestKey: randomUUID(), seats, ...order });
}

/** Simulated players, each in a game until the test ends. */
export async function seatPlayers(test, server, count) {
  const pace = ["--rate", String(5 / count), "--seconds", "300"];
  daemon(test, [tool, "load", "--url", server.url, "--players", String(count), ...pace]);
  await eventually(async () => assert.equal((await server.admin("GET", "status")).liveGames, count));
}
