// The feed as webhooks, checked by the specification's own library.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { Webhook } from "standardwebhooks";

import { startCluster } from "../support/cluster.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk } from "./desk.js";
import { finishGames } from "./games.js";

const newSecret = () => `whsec_${randomBytes(32).toString("base64")}`;
const feedOf = async (server) => (await server.admin("GET", "events?limit=1000")).events;
const statusOf = async (server) => (await server.admin("GET", "status")).webhook;
const admin = (server, ...words) => run([tool, "admin", ...words, "--url", server.adminUrl, "--data", server.data]);

/** A studio's backend. `answer` gives the status for a try, or nothing to leave it hanging. */
class Receiver {
  secret = newSecret();
  tries = [];
  answer = () => 204;

  static async for(t) {
    const receiver = new Receiver();
    const http = createServer(async (request, response) => {
      const attempt = { from: request.url.slice(1), headers: request.headers, body: await text(request) };
      attempt.status = receiver.answer(attempt);
      receiver.tries.push(attempt);
      if (attempt.status) response.writeHead(attempt.status).end();
    });
    await once(http.listen(0, "127.0.0.1"), "listening");
    t.after(() => http.close().closeAllConnections());
    receiver.url = `http://127.0.0.1:${http.address().port}/`;
    return receiver;
  }

  flags(from = "", secrets = this.secret) {
    // So that each game is one event.
    return ["--webhook-url", this.url + from, "--webhook-secret", secrets, "--feed-starts", "off"];
  }

  /** The events that it has taken, by their ids, in the order of their first coming. */
  taken() {
    const taken = this.tries.filter(({ status }) => status === 204);
    const verify = ({ body, headers }) => new Webhook(this.secret).verify(body, headers);
    return new Map(taken.map((attempt) => [attempt.headers["webhook-id"], verify(attempt)]));
  }

  async hasAll(server, expected) {
    await eventually(async () => assert.deepEqual([...this.taken().values()], expected ?? (await feedOf(server))));
    await eventually(async () => assert.equal((await statusOf(server)).waiting, "0"));
  }
}

test("events come signed and in order, through failures, a crash, a new secret and a restore", async (t) => {
  const receiver = await Receiver.for(t);
  const server = await Server.for(t, { flags: receiver.flags() });
  await finishGames(server, 2);
  await receiver.hasAll(server);
  assert.equal(receiver.tries.length, 2);
  const [{ body, headers }] = receiver.tries;
  assert.throws(() => new Webhook(newSecret()).verify(body, headers), /No matching signature/);
  await server.runOnce("--backup", "backup");

  // Games are played while the receiver hangs, and the server is killed with that request under way.
  receiver.answer = () => undefined;
  await finishGames(server, 2);
  await eventually(() => assert.equal(receiver.tries.length, 3));
  await server.kill();
  receiver.answer = () => 500;
  const next = newSecret();
  await server.start(...receiver.flags("", `${next},${receiver.secret}`));
  await eventually(async () => assert.equal((await statusOf(server)).problem, "it answers with status 500"));
  assert.equal(await server.metric("match3_webhook_waiting_events"), 2);
  assert.ok((await server.metric("match3_webhook_lag_seconds")) > 0);
  assert.match(
    await admin(server, "status"),
    /Webhook +events waiting 2.*\nWebhook problem +it answers with status 500/,
  );
  receiver.answer = () => 204;
  await receiver.hasAll(server);
  const ids = receiver.tries.map((attempt) => attempt.headers["webhook-id"]);
  assert.equal(new Set(ids.slice(2, -1)).size, 1, "each try of an event has the same id");
  new Webhook(next).verify(receiver.tries.at(-1).body, receiver.tries.at(-1).headers);

  // The restored feed uses the positions of the two lost events again.
  const before = await feedOf(server);
  await server.stop();
  await server.runOnce("--restore", "backup");
  await server.start(...receiver.flags());
  await finishGames(server, 1);
  const since = (await feedOf(server)).slice(2);
  assert.deepEqual([since.length, "restored" in since[0]], [2, true]);
  await receiver.hasAll(server, [...before, ...since]);
  assert.ok(![receiver.secret, next].some((secret) => server.process.err.includes(secret.slice(6))));
});

test("staff see a receiver that fails, skip the event, and have it sent again", async (t) => {
  const receiver = await Receiver.for(t);
  const server = await Server.for(t, { flags: receiver.flags() });
  const start = (await server.admin("GET", "events")).cursor;
  receiver.answer = ({ headers }) => (headers["webhook-id"].endsWith("_1") ? 422 : 204);
  await finishGames(server, 2);
  const [first, second] = await feedOf(server);
  const desk = await Desk.for(t, server);
  await desk.sees("it answers with status 422");
  await desk.check("webhook");
  await desk.press("Skip the oldest event");
  await desk.answer("Skip it");
  await desk.sees("Up to date");
  await receiver.hasAll(server, [second]);

  receiver.answer = () => 204;
  await assert.rejects(admin(server, "move-webhook", "--after", "yesterday"), { status: 2, err: /must be a cursor/ });
  await admin(server, "move-webhook", "--after", start);
  await receiver.hasAll(server, [second, first]);

  for (const [flags, err] of [
    [["--webhook-url", receiver.url], /webhook-url needs webhook-secret/],
    [receiver.flags("", "hunter2"), /--webhook-secret must be whsec_(?!.*hunter2)/],
    [["--webhook-url", "backend.example.com"], /must be a URL/],
  ]) {
    await assert.rejects(server.runOnce("--check-config", ...flags), { status: 2, err });
  }
});

test("one node sends at a time, and another goes on when it is killed", async (t) => {
  const receiver = await Receiver.for(t);
  const quick = ["--max-stall-ms", "2000"];
  const { nodes } = await startCluster(t, [...receiver.flags("0"), ...quick], [...receiver.flags("1"), ...quick]);
  await Promise.all(nodes.map((node) => finishGames(node, 2)));
  await receiver.hasAll(nodes[1]);
  const sender = Number(receiver.tries[0].from);
  const heir = nodes[1 - sender];
  receiver.answer = () => 503;
  await finishGames(heir, 2);
  await eventually(async () => assert.match((await statusOf(heir)).problem, /503/));
  assert.deepEqual([...new Set(receiver.tries.map(({ from }) => Number(from)))], [sender]);

  await nodes[sender].kill();
  receiver.answer = () => 204;
  await receiver.hasAll(heir);
  assert.equal(receiver.taken().size, 6);
});
