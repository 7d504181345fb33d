// What a node's connections to PostgreSQL put up with, and what they give away.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Postgres } from "../support/postgres.js";
import { daemon, freeAddresses, program, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";

/** Any key, secret or id, as PostgreSQL would show it. */
const bytesInText = /[0-9a-f]{32}/i;

const play = ({ url }, mode) => run([tool, "bot", "--url", url, "--mode", mode, "--players=2", "--resign-after=2"]);
const nodeOn = (t, url) => Server.for(t, { flags: ["--database", url] });

async function rotateKey(node) {
  await node.admin("POST", "keys/rotate", { replaces: (await node.admin("GET", "keys")).publicKeys[0] });
}

async function startOn(t, url) {
  const ports = ["--listen", "--admin-listen", "--node-listen"].flatMap((flag) => [flag, "127.0.0.1:0"]);
  const command = [program("TESTED_SERVER"), ...ports, "--data", await tempFolder(t), "--database", url];
  // One that should have refused must not wait for ever.
  return daemon(t, command, { timeout: 60_000 });
}

function untilWaiting(node, cause) {
  return eventually(() => assert.match(node.err, RegExp(`waiting for the database.*${cause}`)));
}

test("a node's connections", async (t) => {
  const postgres = await Postgres.for(t);

  /** An empty database that belongs to a role of the same name. */
  async function databaseOf(name, rights) {
    await postgres.query(`CREATE ROLE ${name} LOGIN ${rights} PASSWORD '${new URL(postgres.url).password}'`);
    await postgres.query(`CREATE DATABASE ${name} OWNER ${name}`);
    return postgres.url.replace("match3", name).replace(/postgres$/, name);
  }

  await t.test("wait for a database that is not up yet, or takes no writes", async (t) => {
    await postgres.fence();
    await postgres.stop();
    const node = await startOn(t, postgres.url);
    await untilWaiting(node, "Connection refused");
    await postgres.start();
    await untilWaiting(node, "read-only");
    await postgres.set("default_transaction_read_only", "off");
    const [, url] = await node.printed(/Play at (\S+)/);
    await play({ url }, "solo");
    assert.doesNotMatch(node.err, /sesame/);
    await node.kill("SIGTERM");
  });

  await t.test("let a signal end that wait, even while the database hangs", async (t) => {
    const proxy = await postgres.proxy();
    await proxy.hang();
    const nodes = { SIGTERM: await startOn(t, proxy.url), SIGINT: await startOn(t, proxy.url) };
    for (const [signal, node] of Object.entries(nodes)) {
      await untilWaiting(node, "");
      node.child.kill(signal);
      await node.ended;
    }
  });

  await t.test("do not wait for a wrong password, though another host is down", async (t) => {
    const [nowhere] = await freeAddresses(1);
    const node = await startOn(t, postgres.url.replace("open-sesame@", `shut-sesame@${nowhere},`));
    await assert.rejects(node.ended, { status: 2, err: /Connection refused.*password authentication failed/s });
  });

  await t.test("work through a pooler by session", async (t) => {
    const { url } = await postgres.pgbouncer("session");
    const nodes = [await nodeOn(t, url), await nodeOn(t, url)];
    await eventually(async () => assert.equal(await nodes[1].metric("match3_nodes"), 2));
    await play(nodes[1], "duel");
    await nodes[1].stop();
    await nodes[1].start("--database", url);
    await play(nodes[1], "daily");
    for (const node of nodes) assert.equal(await node.metric("match3_failed_commits_total"), 0);
  });

  await t.test("refuse a pooler by transaction, and name it", async (t) => {
    const { url } = await postgres.pgbouncer("transaction");
    // The second finds the pooler's connections already made.
    for (let i = 0; i < 2; ++i) {
      await assert.rejects((await startOn(t, url)).ended, {
        status: 2,
        err: /transaction pooling|pools by transaction/,
      });
    }
  });

  await t.test("put no secret in a statement's text, nor in the log of a statement that fails", async (t) => {
    const url = await databaseOf("plain", "");
    const sql = (text) => run(["psql", "-XAtq", url, "-c", text]);
    const before = (await postgres.log()).length;
    const node = await nodeOn(t, url);
    await play(node, "daily");
    await rotateKey(node);

    // A game's secret is written with its row, so this catches that statement in the act and then ends it.
    const holder = daemon(t, ["psql", "-XAtq", url], { input: true });
    holder.child.stdin.write("BEGIN; LOCK TABLE games IN SHARE MODE; SELECT 'held';\n");
    await holder.printed(/held/);
    const playing = play(node, "solo");
    const caught = "FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE '%INSERT INTO games%'";
    const activity = await eventually(async () => (await sql(`SELECT query ${caught}`)) || assert.fail("none waits"));
    await sql(`SELECT pg_cancel_backend(pid) ${caught}`);
    holder.child.stdin.end();
    await playing;

    const log = (await postgres.log()).slice(before);
    assert.match(log, /STATEMENT: .*INSERT INTO games/s);
    assert.doesNotMatch(activity + log, bytesInText);
  });

  await t.test("keep keys and secrets out of the log of all statements, where the role may see to that", async (t) => {
    const url = await databaseOf("mighty", "SUPERUSER");
    await postgres.set("log_statement", "all");
    const before = (await postgres.log()).length;
    const node = await nodeOn(t, url);
    await play(node, "duel");
    await rotateKey(node);
    const log = (await postgres.log()).slice(before);
    for (const table of ["keys", "games", "log", "replays"]) assert.match(log, RegExp(`INSERT INTO ${table}\\b`));
    assert.doesNotMatch(log, bytesInText);
  });
});
