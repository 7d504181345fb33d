// Getting onto PostgreSQL, and back from a backup of it.
import assert from "node:assert/strict";
import { connect } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";

import { Postgres } from "../support/postgres.js";
import { freeAddresses, program, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";

const serverProgram = program("TESTED_SERVER");
const timeout = 120_000;

const match3 = (...words) => run([tool, ...words], { timeout });
const audit = async ({ url }) => JSON.parse(await match3("audit", "--database", url, "--json"));
const play = ({ url }, mode) => match3("bot", "--url", url, "--mode", mode, "--players", "2", "--resign-after", "2");
const leaveGamesUnfinished = ({ url }) =>
  match3("load", "--url", url, "--players", "3", "--rate", "20", "--seconds", "0.5");
const nodeOn = (t, { url }) => Server.for(t, { flags: ["--database", url] });

/** In one line that names the cause, and shows no password. */
function assertRefused(cause, ...command) {
  return assert.rejects(run(command, { timeout }), ({ status, out, err }) => {
    assert.deepEqual([status, err.match(/\n/g)?.length], [2, 1], err);
    assert.ok(err.includes(cause), `"${cause}" is not in: ${err}`);
    assert.doesNotMatch(out + err, /sesame/);
    return true;
  });
}

test("a wrong address is one line with no password", async (t) => {
  const postgres = await Postgres.for(t);
  const data = await tempFolder(t);
  const { url } = postgres;
  const { host, password } = new URL(url);
  const [nowhere] = await freeAddresses(1);
  await postgres.query("CREATE DATABASE latin TEMPLATE template0 ENCODING 'LATIN1'");
  for (const [wrong, cause] of [
    [url.replace(password, "shut-sesame"), "password authentication failed"],
    [`${url}x`, 'database "postgresx" does not exist'],
    [url.replace(/postgres$/, "latin"), "must be UTF8"],
    [url.replace(password, "open@sesame"), "percent-encoded"],
    [url.replace(password, "open/sesame"), "percent-encoded"],
    [url.replace("postgres://", "postgress://"), "a URL like postgres://"],
  ]) {
    await assertRefused(cause, serverProgram, "--data", data, "--database", wrong);
    await assertRefused(cause, tool, "audit", "--database", wrong);
  }
  // A node that is to serve would wait for it.
  await assertRefused("Connection refused", serverProgram, "--check-config", "--database", url.replace(host, nowhere));
  await assertRefused("Connection refused", tool, "audit", "--database", url.replace(host, nowhere));
  await assertRefused("needs --database before it", serverProgram, url);
  await assertRefused(":PASSWORD@", serverProgram, "--database-file", url);
  await assertRefused("password=PASSWORD", tool, "audit", "--database", `host=x password=${password}`);
  for (const command of ["audit", "migrate"]) {
    await assert.rejects(match3(command, url), { err: /not expected: postgres:\/\/[a-z3]+:PASSWORD@127/ });
  }
  await assertRefused("PostgreSQL's own tools", serverProgram, "--database", url, "--backup", "-");
  assert.match(await run([serverProgram, "--database", url, "--check-config"]), /database +\(secret\)/);
});

test("each node refuses a level that breaks a mode", async (t) => {
  const postgres = await Postgres.for(t);
  const [first, other] = [await nodeOn(t, postgres), await nodeOn(t, postgres)];
  await other.write("levels/modern.toml", "moves = 20");
  await first.admin("POST", "levels/reload");
  await eventually(async () => assert.equal(await other.metric("match3_levels_ok"), 0));
  assert.match((await other.admin("GET", "status")).levelsProblem, /modern\.toml:1: duel-level cannot be/);
  await play(other, "duel");
});

test("a link without the key is closed", async (t) => {
  const node = await nodeOn(t, await Postgres.for(t));
  await eventually(async () => assert.equal(await node.metric("match3_nodes"), 1));
  const [host, port] = (await node.admin("GET", "nodes")).nodes[0].address.split(":");
  assert.equal(host, "127.0.0.1");
  const greeting = `match3 link 1\n${"\0".repeat(32)}`;
  const wrongProof = `\x10\0\0\0${"\0".repeat(16)}`;
  for (const said of ["GET / HTTP/1.1\r\n".repeat(4), greeting + wrongProof, greeting + "\xff".repeat(4), ""]) {
    const stranger = connect({ host, port, signal: AbortSignal.timeout(60_000) });
    stranger.write(said, "latin1");
    // A greeting, and at most the frame that proves the node.
    assert.ok((await buffer(stranger)).length <= greeting.length + 20);
  }
  await eventually(async () => assert.equal(await node.metric("match3_limits_hit_total"), 4));
  await play(node, "solo");
});

test("migrate copies everything, and play goes on", async (t) => {
  const postgres = await Postgres.for(t);
  const migrateFrom = (data) => [tool, "migrate", "--data", data, "--database", postgres.url];
  await assertRefused("No such file", ...migrateFrom(await tempFolder(t)));

  const server = await Server.for(t);
  const migrate = migrateFrom(server.data);
  const { token } = await (await server.api(undefined, "POST", "guests")).json();
  const seen = async () => [
    ...(await Promise.all(["keys", "events", "leaderboards"].map((path) => server.admin("GET", path)))),
    await (await server.api(token, "GET", "me")).text(),
  ];
  for (const mode of ["campaign", "daily", "duel"]) await play(server, mode);
  await leaveGamesUnfinished(server);
  const before = await seen();
  await assertRefused("a server is using it", ...migrate);
  // Its last moves are only in the log.
  await server.kill();

  const rows = JSON.parse(await run([...migrate, "--json"], { timeout }));
  assert.deepEqual([rows.games, rows.replays, rows.keys, rows.ratings], [8, 5, 2, 2]);
  assert.ok(rows.log > 0);
  await assertRefused("not empty", ...migrate);

  await server.start("--database", postgres.url);
  assert.deepEqual(await seen(), before);
  await eventually(async () => assert.equal(await postgres.query("SELECT count(*) FROM log"), "0"));
  assert.equal(await postgres.query("SELECT count(*) FROM games WHERE ended_ms IS NULL AND fault IS NULL"), "3");
  await play(server, "duel");
  await server.stop();
  assert.equal((await audit(postgres)).games, 6);
});

test("after a restore, unfinished games become void and the feed says so", async (t) => {
  const postgres = await Postgres.for(t);
  const afterRestore = [serverProgram, "--database", postgres.url, "--after-restore"];
  await assertRefused("it is empty", ...afterRestore);

  const node = await nodeOn(t, postgres);
  const dump = join(node.folder, "dump.sql");
  await play(node, "daily");
  await leaveGamesUnfinished(node);
  await run(["pg_dump", "--clean", "--file", dump, postgres.url]);
  await play(node, "daily");
  const { cursor } = await node.admin("GET", "events");
  await assertRefused("a node is using it", ...afterRestore);
  await node.stop();

  await run(["psql", "-Xq", "--file", dump, postgres.url]);
  // The lease in the backup must end first.
  await eventually(() => run(afterRestore, { timeout }));
  await node.start("--database", postgres.url);
  const [first, ...voided] = (await node.admin("GET", `events?after=${cursor}`)).events;
  assert.ok("restored" in first);
  assert.deepEqual(
    voided.map((event) => event.gameVoided.voidReason),
    Array(3).fill("VOID_REASON_RESTORED"),
  );
  await node.stop();
  assert.equal((await audit(postgres)).games, 2);
});
