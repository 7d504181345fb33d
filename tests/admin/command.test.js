// "match3 admin" against a real server.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Phone } from "../support/phone.js";
import { run, start, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { shortId } from "./desk.js";
import { awkwardId, finishGames, goodLevel, orderGame, playDuel, playWithHelp, seatPlayers } from "./games.js";

const nobody = "0".repeat(32);

/** Runs it in the server's folder, where it finds ./data by itself. */
async function admin(server, words, env = { MATCH3_ADMIN_URL: server.adminUrl }) {
  const command = start([tool, "admin", ...words], { cwd: server.folder, env });
  await command.ended.catch(() => {});
  return { status: command.child.exitCode, out: command.out, err: command.err };
}

async function text(server, ...words) {
  const { status, out, err } = await admin(server, words);
  assert.deepEqual([status, err], [0, ""]);
  return out;
}

async function json(server, ...words) {
  return JSON.parse(await text(server, ...words, "--json"));
}

async function assertFails(running, status, cause) {
  const result = await running;
  assert.match(result.err, cause);
  assert.deepEqual([result.status, result.out], [status, ""]);
}

test("finds the port and the token in each place, flags first", async (t) => {
  const server = await Server.for(t);
  const url = ["--url", server.adminUrl];
  const typed = join(server.folder, "typed");
  await writeFile(typed, `\ufeff ${server.token}\r\n\r\n`);
  const wrong = { MATCH3_ADMIN_TOKEN: "wrong", MATCH3_ADMIN_URL: server.url };
  for (const [words, env] of [
    [[...url, "--token", server.token, "status"], wrong],
    [["status", ...url, "--token-file", typed], wrong],
    [["status", ...url, "--data", server.data], wrong],
    [["status", ...url], { MATCH3_ADMIN_TOKEN: server.token, MATCH3_DATA: "nowhere" }],
    [["status", ...url], { MATCH3_ADMIN_TOKEN_FILE: typed, MATCH3_DATA: "nowhere" }],
    [["status"], { MATCH3_ADMIN_LISTEN: `0.0.0.0:${new URL(server.adminUrl).port}`, MATCH3_DATA: server.data }],
  ]) {
    const { status, out, err } = await admin(server, words, env);
    assert.equal(status, 0, err);
    assert.match(out, /^State +ready\n[^]*\nLast backup +never\n$/);
  }
  assert.equal(JSON.parse(await text(server, "--json", "status")).ready, true);
});

test("exits with 2 and the cause when it cannot ask", async (t) => {
  const server = await Server.for(t);
  for (const [words, cause] of [
    [["status", "--token", "wrong"], /does not accept the admin token in --token/],
    [["status", "--token", "a\r\nX: y"], /must be one line/],
    [["status", "--token-file", "missing"], /missing/],
    [["status", "--url", server.url], /is it the admin port/],
    [["status", "--url", "localhost"], /must be http:/],
    [["ban"], /PLAYER, unless you pass --studio-id, must be 32/],
    [["ban", nobody, "--studio-id", "x"], /excludes/],
    [["game", "../status"], /GAME must be 32/],
    [["game", "3FA9C271"], /"match3 admin search" finds/],
    [["set-leaderboard", "named.cup", "--ends", "tomorrow"], /--ends must be a time/],
    [["set-leaderboard", "named.cup", "--grace-seconds", "60"], /needs a leaderboard that has --ends/],
    [["events", "--after", "nonsense"], /cursor/],
    [["continue", nobody, "--number", "1"], /--moves is required/],
  ]) {
    await assertFails(admin(server, words), 2, cause);
  }
  await server.stop();
  await assertFails(admin(server, ["status", "--json"]), 2, /cannot reach/);
});

test("exits with 1 when the server says no", async (t) => {
  const server = await Server.for(t);
  await assertFails(admin(server, ["ban", nobody]), 1, /no such player/);
  await assertFails(admin(server, ["player", "--studio-id", "nobody"]), 1, /no such player/);
  const { status, out } = await admin(server, ["game", nobody, "--json"]);
  assert.deepEqual([status, JSON.parse(out).error.code], [1, "ERROR_CODE_NOT_FOUND"]);
});

test("looks up, bans and unbans a player by either id", async (t) => {
  const server = await Server.for(t);
  const { playerId } = await server.admin("POST", "players", { studioId: awkwardId });
  assert.equal((await json(server, "player", "--studio-id", awkwardId)).playerId, playerId);
  assert.ok((await text(server, "player", playerId.toUpperCase())).includes(awkwardId));
  assert.match(await text(server, "ban", "--studio-id", awkwardId), /Banned +yes/);
  assert.equal((await server.admin("GET", `players/${playerId}`)).banned, true);
  assert.match(await text(server, "unban", playerId), /Banned +no/);

  const { cursor } = await json(server, "events", "--limit", "1");
  assert.match(
    await text(server, "events", "--after", cursor),
    new RegExp(`^\\S+ +staff: ban +${playerId} .*\n\\S+ +ban lifted +${playerId} .*\n.* staff: undo ban .*\nRead on `),
  );
});

test("voids, holds and hides, and undoes them from the log after a restart", async (t) => {
  const server = await Server.for(t, { flags: ["--guest-trial-games", "0"] });
  await run([tool, "bot", "--url", server.url, "--mode", "timed", "--resign-after", "1"]);
  assert.match(await text(server, "leaderboards"), /\ntimed.all +best_score +1\n/);
  const before = await text(server, "leaderboard", "timed.all");
  const [, playerId, gameId] = /\n1 +\d+ +(\w+) +(\w+)\n$/.exec(before);

  await assertFails(admin(server, ["void", gameId]), 2, /--reason is required/);
  await assertFails(admin(server, ["leaderboard", "../status"]), 2, /ID must be a leaderboard's/);
  await assertFails(admin(server, ["clear", playerId]), 1, /not flagged/);
  const voiding = await json(server, "void", gameId, "--by", 'Mia "M"', "--reason", awkwardId);
  assert.deepEqual([voiding.by, voiding.reason], ['Mia "M"', awkwardId]);
  assert.match(await text(server, "hold", gameId), /\nTo undo it +match3 admin undo \w{32}\n$/);
  await text(server, "hide", playerId);

  await server.stop();
  await server.start();
  assert.match(await text(server, "game", gameId), /\nState +void: staff\n[^]*\nHeld +yes\n/);
  assert.match(await text(server, "player", playerId), /\nHidden +yes\n/);
  assert.equal((await json(server, "log", playerId)).actions.length, 1);
  for (const { actionId } of (await json(server, "log")).actions) {
    assert.equal(await text(server, "leaderboard", "timed.all"), "No entries.\n");
    await text(server, "undo", actionId);
  }
  assert.equal(await text(server, "leaderboard", "timed.all"), before);
  const late = await admin(server, ["undo", voiding.actionId, "--reason", "Somebody else came first"]);
  assert.deepEqual([late.status, late.err], [0, "match3: this had been done already, so nothing has changed\n"]);
  assert.match(await text(server, "log", "--game", gameId), / undo void .*\n.* undo hold .*\n.*\n.* void \(undone\) /);
});

test("shows a player's games, and saves a replay that verifies", async (t) => {
  const server = await Server.for(t);
  const playerId = await finishGames(server, 2);
  const [newer, older] = (await json(server, "history", playerId)).games.map((game) => game.gameId);
  const rows = (await text(server, "history", playerId, "--before", newer)).trim().split("\n");
  assert.equal(rows.length, 2);
  assert.match(rows[1], new RegExp(`^${older} .* solo +classic +resigned +lost, score \\d+, moves 2, stars 0$`));
  assert.match(await text(server, "game", older), new RegExp(`State +resigned\n[^]*Player +${playerId}\n`));

  const saved = join(server.folder, (await json(server, "replay", older)).file);
  assert.equal(JSON.parse(await run([tool, "verify", "--any-signer", "--json", saved])).valid, 1);
  const piped = `"$0" admin replay ${older} --url ${server.adminUrl} --save - >piped`;
  await run(["sh", "-c", piped, tool], { cwd: server.folder });
  assert.deepEqual(await readFile(join(server.folder, "piped")), await readFile(saved));
  await assertFails(admin(server, ["replay", older, "--save", "no/such/folder"]), 2, /cannot write/);
});

test("searches by what a player can read out", async (t) => {
  const server = await Server.for(t);
  const playerId = await finishGames(server, 1);
  const [{ gameId }] = (await json(server, "history", playerId)).games;
  const asShown = `Player ${shortId(playerId)}`;
  assert.match(await text(server, "search", asShown), new RegExp(`^PLAYER .*\n${playerId} .* not listed yet: 5 more`));
  assert.match(await text(server, "search", shortId(gameId)), new RegExp(`^GAME .*\n${gameId} .* ${playerId}\n$`));
  assert.equal((await json(server, "search", asShown)).players[0].playerId, playerId);
  assert.deepEqual(await admin(server, ["search", awkwardId]), {
    status: 1,
    out: "No player or game matches.\n",
    err: "",
  });

  await server.admin("DELETE", `players/${playerId}`);
  const deleted = await text(server, "player", playerId);
  assert.match(deleted, /\nStanding +deleted\n/);
  assert.doesNotMatch(deleted, /guest/);
});

test("ends and cancels games", async (t) => {
  const server = await Server.for(t);
  await seatPlayers(t, server, 1);
  const [{ gameId }] = (await json(server, "games")).games;
  assert.match(await text(server, "end", gameId), /\nState +abandoned\n[^]*\n +Result +lost/);
  await assertFails(admin(server, ["cancel", gameId]), 1, /has finished/);

  const duel = await orderGame(server, ["ada", "bo"], { mode: "MODE_DUEL" });
  await assertFails(admin(server, ["end", duel.gameId, "--player", "bo"]), 2, /PLAYER, unless/);
  assert.equal((await json(server, "end", duel.gameId, "--studio-id", "bo")).voidReason, "VOID_REASON_CANCELLED");
  assert.match(await text(server, "cancel", (await orderGame(server, ["ada"])).gameId), /\nState +void: cancelled\n/);
});

test("shows rivals, rating changes, and what a game used and counted for", async (t) => {
  const server = await Server.for(t);
  const duel = await playDuel(server);
  const [{ playerId, ratingChange }, rival] = duel.seats.sort((a, b) => b.ratingChange - a.ratingChange);
  assert.match(
    await text(server, "history", playerId),
    new RegExp(` won, .* \\+${ratingChange} +${rival.playerId}\n$`),
  );
  const { gameId } = await playWithHelp(server);
  assert.match(await text(server, "game", gameId), /Boosters used +hammer 1, free_swap 1, .*\n +Continues used +1\n/);
  assert.match(await text(server, "game", duel.gameId), /Counted for +rating.duel\n/);
});

test("sets a leaderboard, keeps what is not given, and tells when it is final", async (t) => {
  const server = await Server.for(t);
  const set = (...flags) => text(server, "set-leaderboard", "named.cup", ...flags);
  await set("--title", awkwardId, "--tally", "wins", "--ends", "2099-01-01T00:00:00Z");
  assert.match(
    await set("--grace-seconds", "90"),
    /\nTally +wins\nEnds +2099-01-01T00:00:00Z\nCloses +2099-01-01T00:01:30Z\n/,
  );
  assert.ok((await set("--ends", "2020-01-01T00:00:00Z")).includes(awkwardId));
  await eventually(async () => assert.match(await text(server, "events"), / leaderboard final +named.cup /));
  assert.match(await text(server, "leaderboards"), /\nnamed.cup +wins +0 +2020-01-01T00:01:30Z \(final\) /);
  assert.match(await text(server, "leaderboard", "named.cup"), /^Closes +2020-01-01T00:01:30Z \(final\)\n/);
  await assertFails(admin(server, ["set-leaderboard", "named.cup", "--grace-seconds", "600"]), 1, /has closed/);
});

test("lists more live games than one answer holds", async (t) => {
  const server = await Server.for(t);
  assert.deepEqual(await json(server, "games"), { games: [] });
  await seatPlayers(t, server, 105);
  assert.equal(new Set((await json(server, "games")).games.map((game) => game.gameId)).size, 105);
  assert.equal((await text(server, "games")).match(/ solo +classic /g).length, 105);
});

test("grants the continue that a game waits for", async (t) => {
  const server = await Server.for(t);
  await server.write("levels/short.toml", goodLevel);
  await server.admin("POST", "levels/reload");
  const { playerId } = await server.admin("POST", "players", { studioId: "a simulated player" });
  const order = { requestKey: "k".repeat(16), mode: "MODE_SOLO", level: "short", continueSeconds: 600 };
  const { gameId } = await server.admin("POST", "games", { ...order, seats: [{ playerId }] });
  const hammer = ["grant-boosters", gameId, "--booster", "hammer", "--key", "g".repeat(16)];
  await assertFails(admin(server, hammer), 1, /the game has not started/);
  const grant = ["continue", gameId, "--number", "1", "--moves", "5"];
  await assertFails(admin(server, grant), 1, /continue/);

  const phone = await Phone.for(t, server);
  const { token } = await server.admin("POST", `players/${playerId}/tokens`, {});
  await phone.untilSeated(() => phone.open(`#token=${token}&game=${gameId}`));
  await phone.startMove();
  assert.match(await text(server, "games"), /awaits continue 1\n/);
  const yes = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: '{"number": 1}' };
  await fetch(`${server.url}/api/v1/games/${gameId}/continue-requests`, yes);
  assert.match(await text(server, "events"), new RegExp(` continue requested +${gameId} `));
  assert.equal((await json(server, ...grant)).gameId, gameId);
  await eventually(async () => assert.equal(await phone.page.locator("#moves").textContent(), "5"));
});

test("reloads levels, and names a mistake", async (t) => {
  const server = await Server.for(t);
  await server.write("levels/fresh.toml", goodLevel);
  assert.match(await text(server, "reload-levels"), /\nAdded +fresh\n/);
  await server.write("levels/fresh.toml", `mooves = 1\n${goodLevel}`);
  await assertFails(admin(server, ["reload-levels"]), 1, /fresh.toml:1: .*mooves/);
  assert.match(await text(server, "status"), /Levels problem .*fresh.toml:1: /);
});
