// Detection in the real server, with "match3 bot" as the cheat: it moves the moment that it may.
import assert from "node:assert/strict";
import { test } from "node:test";

import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { finishGames, flagPlayer } from "./games.js";

function playCampaign(server, players, games) {
  const many = ["--players", String(players), "--games", String(games)];
  return run([tool, "bot", "--url", server.url, "--mode", "campaign", "--level", "level-01", ...many]);
}

test("flags a program, and passes over practice", async (t) => {
  const server = await Server.for(t);
  await finishGames(server, 3);
  const player = await flagPlayer(server);
  const { signals } = await server.admin("GET", `players/${player}/evidence`);
  assert.deepEqual(
    signals.filter((signal) => signal.flag).map((signal) => signal.signal),
    ["SIGNAL_AUTOMATION"],
  );
  await eventually(async () => {
    assert.equal(await server.metric("match3_games_examined_total"), 10);
    assert.equal(await server.metric('match3_flags_total{signal="automation"}'), 1);
    assert.match(server.process.err, new RegExp(`player flagged.*${player}`));
  });
  assert.ok(!(await server.admin("GET", `players/${player}`)).banned);
});

test("catches up when it is turned on, and counts each game once across kill -9", async (t) => {
  const server = await Server.for(t);
  await server.stop();
  await server.start("--detection", "off", "--commit-wait-ms", "0");
  await playCampaign(server, 20, 10);
  assert.equal(await server.metric("match3_games_examined_total"), 0);
  await server.stop();

  await server.start("--commit-wait-ms", "100");
  await eventually(async () => assert.ok((await server.metric("match3_games_examined_total")) > 0));
  await server.kill();
  await server.start();

  await eventually(async () => {
    const { players } = await server.admin("GET", "flags");
    assert.equal(players?.length, 20);
    for (const { playerId } of players) {
      assert.equal((await server.admin("GET", `players/${playerId}/evidence`)).games, 10);
    }
  });
  const { events } = await server.admin("GET", "events?limit=1000");
  assert.equal(events.filter((event) => event.playerFlagged).length, 20);
});
