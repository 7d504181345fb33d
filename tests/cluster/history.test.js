// History goes back and nobody says so: through a failover to a real standby, or a copy of the data folder.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { on, once } from "node:events";
import { cp, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { WebSocket } from "ws";

import { Postgres, urlOfAll } from "../support/postgres.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";

/** Sends each message in turn, or what a function makes of the last answer. Gives the last answer. */
async function talk(server, token, ...messages) {
  const socket = new WebSocket(`ws://127.0.0.1:${server.port}/ws`, "match3.json");
  const closed = new AbortController();
  socket.on("close", () => closed.abort());
  const answers = on(socket, "message", { signal: closed.signal });
  await once(socket, "open");
  let answer;
  for (const message of [{ hello: { protocolVersion: 1, token, capabilities: [1, 2, 3, 4] } }, ...messages]) {
    socket.send(JSON.stringify(typeof message === "function" ? message(answer) : message));
    answer = JSON.parse((await answers.next()).value[0]);
  }
  await answers.return();
  socket.close();
  return answer;
}

const hinted = ({ snapshot: { state } }) => ({ move: { onNumber: state.number, swap: state.hint } });

/** A game that has been dealt. `ask` joins it on any node. */
async function beginGame(server) {
  const { gameId, token } = await server.studioGame("classic");
  const ask = (node, ...messages) => talk(node, token, { join: { gameId } }, ...messages);
  assert.ok((await ask(server, { ready: { nonce: btoa("0123456789abcdef") } })).snapshot);
  return { gameId, ask };
}

async function finishGames(server, count) {
  const ids = [];
  while (ids.length < count) {
    const { gameId, ask } = await beginGame(server);
    await ask(server, { resign: {} });
    ids.push(`finished ${gameId}`);
  }
  return ids;
}

class Backend {
  #cursor = "";

  /** What is new in the feed, apart from starts. */
  async read(server) {
    const { events, cursor } = await server.admin("GET", `events?after=${this.#cursor}`);
    this.#cursor = cursor;
    return events
      .filter(({ gameStarted }) => !gameStarted)
      .map(({ gameFinished, gameVoided, restored }) => {
        if (gameFinished) return `finished ${gameFinished.gameId}`;
        return restored ? "restored" : `voided ${gameVoided.gameId}`;
      });
  }
}

async function refusal(game, node) {
  const { joinRefused } = await eventually(() => game.ask(node));
  return joinRefused?.error.code;
}

async function replicatedCluster(t, synchronous) {
  const primary = await Postgres.for(t);
  const standby = await primary.standby({ synchronous });
  const flags = ["--database", urlOfAll(primary, standby), "--drain-seconds", "0"];
  const nodes = [await Server.for(t, { flags }), await Server.for(t, { flags })];
  async function failOver() {
    await primary.crash();
    await standby.promote();
  }
  /** Until both nodes have begun an epoch on the standby, and it has stood a write. */
  const untilPlaying = () =>
    eventually(async () => {
      for (const node of nodes) await node.admin("POST", "players", { studioId: randomUUID() });
    });
  const audit = () => run([tool, "audit", "--database", standby.url]);
  return { standby, nodes, flags, failOver, untilPlaying, audit };
}

test("a synchronous failover makes nothing void", async (t) => {
  const { nodes, failOver, untilPlaying } = await replicatedCluster(t, true);
  const backend = new Backend();
  const game = await beginGame(nodes[0]);
  assert.ok((await game.ask(nodes[0], hinted)).update);
  assert.deepEqual(await finishGames(nodes[1], 2), await backend.read(nodes[0]));
  assert.equal((await nodes[0].admin("GET", "status")).replicationProblem, "");

  await failOver();
  await untilPlaying();
  assert.equal((await eventually(() => game.ask(nodes[1], hinted))).update.state.number, 2);
  assert.deepEqual(await finishGames(nodes[1], 2), await backend.read(nodes[0]));
  // The new primary has no standby.
  await eventually(async () => assert.match((await nodes[0].admin("GET", "status")).replicationProblem, /standby/));
});

test("running nodes notice what an asynchronous standby lacks, once for all", async (t) => {
  const { standby, nodes, failOver, untilPlaying, audit } = await replicatedCluster(t, false);
  const admin = ["admin", "--url", nodes[0].adminUrl, "--token-file", join(nodes[0].data, "admin-token")];
  await eventually(async () => assert.match(await run([tool, ...admin, "status"]), /not replicated synchronously/));
  const backend = new Backend();
  const revealed = await beginGame(nodes[0]);
  await standby.fallBehind();
  await revealed.ask(nodes[0], { resign: {} });
  const lost = await beginGame(nodes[1]);
  await finishGames(nodes[1], 5);
  assert.equal((await backend.read(nodes[0])).length, 6);

  await failOver();
  await untilPlaying();
  for (const node of nodes) assert.equal(await refusal(revealed, node), "ERROR_CODE_GAME_VOID");
  const results = await finishGames(nodes[0], 10);
  assert.deepEqual(await backend.read(nodes[1]), ["restored", `voided ${revealed.gameId}`, ...results]);
  await assert.rejects(nodes[0].admin("GET", `games/${lost.gameId}`), /refused with 404/);
  await audit();
});

test("nodes that were killed in a failover notice from their receipts", async (t) => {
  const { standby, nodes, flags, failOver } = await replicatedCluster(t, false);
  const game = await beginGame(nodes[0]);
  await standby.fallBehind();
  await game.ask(nodes[0], hinted);
  // A receipt is written ten times a second.
  const commits = await nodes[0].metric("match3_commits_total");
  await eventually(async () => assert.ok((await nodes[0].metric("match3_commits_total")) > commits + 6));
  for (const node of nodes) await node.kill();

  await failOver();
  for (const node of nodes) await node.start(...flags);
  assert.equal(await refusal(game, nodes[1]), "ERROR_CODE_GAME_VOID");
  assert.deepEqual(await new Backend().read(nodes[0]), ["restored", `voided ${game.gameId}`]);
});

/** A game is in play when the folder is copied. Then it and two more end, and the backend reads of that. */
async function copiedFolder(t) {
  const server = await Server.for(t);
  const backend = new Backend();
  const game = await beginGame(server);
  const copy = join(server.folder, "copy");
  await server.stop();
  await cp(server.data, copy, { recursive: true });
  await server.start();
  assert.ok((await game.ask(server, hinted)).update);
  await game.ask(server, { resign: {} });
  await finishGames(server, 2);
  assert.equal((await backend.read(server)).length, 3);
  await server.stop();
  return { server, backend, game, copy };
}

test("a copy that is written over the data folder is noticed at the start", async (t) => {
  const { server, backend, game, copy } = await copiedFolder(t);
  await cp(copy, server.data, { recursive: true });
  await server.start();
  assert.equal(await refusal(game, server), "ERROR_CODE_GAME_VOID");
  const results = await finishGames(server, 4);
  assert.deepEqual(await backend.read(server), ["restored", `voided ${game.gameId}`, ...results]);
  assert.equal((await server.admin("GET", "status")).replicationProblem, "");
});

test("a copy that replaces the whole data folder is noticed from the backend's cursor", async (t) => {
  const { server, backend, game, copy } = await copiedFolder(t);
  await rm(server.data, { recursive: true });
  await cp(copy, server.data, { recursive: true });
  await server.start();
  const results = await finishGames(server, 4);
  const fresh = await beginGame(server);
  assert.deepEqual(await backend.read(server), [...results, "restored", `voided ${game.gameId}`]);
  assert.equal(await refusal(game, server), "ERROR_CODE_GAME_VOID");
  assert.ok((await fresh.ask(server, hinted)).update);
});
