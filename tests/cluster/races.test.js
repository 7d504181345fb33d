// Requests that meet on several nodes act as if they had come in turn.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startCluster } from "../support/cluster.js";
import { daemon } from "../support/process.js";
import { eventually } from "../support/wait.js";

const flags = ["--max-stall-ms", "60000", "--max-unfinished-games", "1", "--drain-seconds", "0"];
const holdPlayers = "SELECT 1 FROM players FOR UPDATE";

// A request is a function of the node that it is sent to.
const api = (token, method, path, body) => async (node) => (await node.api(token, method, path, body)).json();
const admin = (method, path, body) => (node) => node.admin(method, path, body);

/** Four nodes, a player, and the order for a game of that player's. */
async function setUp(t) {
  const { postgres, nodes } = await startCluster(t, flags, flags, flags, flags);
  const [first] = nodes;
  const { playerId } = await first.admin("POST", "players", { studioId: "ada" });
  const order = { requestKey: "k".repeat(16), mode: "MODE_SOLO", level: "classic", seats: [{ playerId }] };

  function untilSessions(count, condition) {
    const sql = `SELECT count(*) FROM pg_stat_activity WHERE ${condition}`;
    return eventually(async () => assert.equal(await postgres.query(sql), String(count), condition));
  }

  /** Each request goes to a node of its own and waits, until the transaction with `sql` commits. Gives promises. */
  async function queueBehind(sql, ...requests) {
    const holder = daemon(t, ["psql", "-Xq", postgres.url], { input: true });
    holder.child.stdin.write(`BEGIN; ${sql}; SELECT 'held';\n`);
    await untilSessions(1, "state = 'idle in transaction' AND query = 'SELECT ''held'';'");
    const answers = [];
    for (const [i, request] of requests.entries()) {
      answers.push(request(nodes[i]));
      // The test looks at a refusal later.
      answers[i].catch(() => {});
      await untilSessions(answers.length, "wait_event_type = 'Lock'");
    }
    holder.child.stdin.end("COMMIT;\n");
    await Promise.allSettled(answers);
    return answers;
  }

  /** Gives the request that releases it. */
  async function holdAGame() {
    const { gameId } = await first.admin("POST", "games", order);
    const { actionId } = await first.admin("POST", "actions", { kind: "ACTION_KIND_HOLD", gameId, by: "Mia" });
    return admin("POST", `actions/${actionId}/undo`, { by: "Mia" });
  }

  return { postgres, first, playerId, order, queueBehind, holdAGame };
}

test("a transfer is repeated, and the old device is too late", async (t) => {
  const { first, queueBehind } = await setUp(t);
  const { token } = await api(undefined, "POST", "guests")(first);
  const newCode = api(token, "POST", "me/transfer-code");
  const redeem = api(undefined, "POST", "transfers", { code: (await newCode(first)).code, requestKey: "k".repeat(32) });
  const [once, again, ...late] = await queueBehind(holdPlayers, redeem, redeem, newCode, api(token, "DELETE", "me"));
  assert.deepEqual(await once, await again);
  for (const answer of late) await assert.rejects(answer, /refused with 401/);
});

// The deletion is first in line for the player. The transfer must not have taken its code meanwhile.
test("a deletion and a transfer do not wait for each other", async (t) => {
  const { postgres, first, queueBehind } = await setUp(t);
  const { token } = await api(undefined, "POST", "guests")(first);
  const { code } = await api(token, "POST", "me/transfer-code")(first);
  const redeem = api(undefined, "POST", "transfers", { code, requestKey: "k".repeat(32) });
  const signOut = api(token, "POST", "me/sign-out");
  const [deleted, moved, signedOut] = await queueBehind(holdPlayers, api(token, "DELETE", "me"), redeem, signOut);
  await Promise.all([deleted, signedOut]);
  await assert.rejects(moved, /refused with 404/);
  assert.doesNotMatch(await postgres.log(), /deadlock/);
});

test("an order for the last free place is repeated", async (t) => {
  const { order, queueBehind } = await setUp(t);
  const request = admin("POST", "games", order);
  const [once, again] = await Promise.all(await queueBehind(holdPlayers, request, request));
  assert.ok(once.gameId);
  assert.equal(again.gameId, once.gameId);
});

test("a game leaves a new leaderboard its settings", async (t) => {
  const { postgres, order, queueBehind } = await setUp(t);
  const [made] = await queueBehind(
    "INSERT INTO leaderboards (id, tally, title) VALUES ('named.cup', 1, 'Cup')",
    admin("POST", "games", { ...order, leaderboard: "named.cup" }),
  );
  assert.ok((await made).gameId);
  assert.equal(await postgres.query("SELECT title FROM leaderboards"), "Cup");
});

test("a game that is released keeps nothing of a deleted player", async (t) => {
  const { postgres, playerId, queueBehind, holdAGame } = await setUp(t);
  const release = await holdAGame();
  await Promise.all(
    await queueBehind("SELECT 1 FROM feed FOR UPDATE", release, admin("DELETE", `players/${playerId}`)),
  );
  assert.equal(await postgres.query("SELECT count(*), count(held_studio_id) FROM seats"), "1|0");
});

test("an action is not undone on a game that is being deleted", async (t) => {
  const { queueBehind, holdAGame } = await setUp(t);
  const [undone] = await queueBehind("DELETE FROM seats; DELETE FROM games", await holdAGame());
  await assert.rejects(undone, /refused with 409/);
});
