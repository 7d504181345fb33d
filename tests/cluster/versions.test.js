// Nodes agree on the published game, and serve the files of each other's builds.
import assert from "node:assert/strict";
import { cp, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import {
  admin,
  adminCommand,
  contentsOf,
  deep,
  gameToml,
  level,
  makeGame,
  nameServed,
  sound,
  write,
} from "../admin/studio.js";
import { startCluster } from "../support/cluster.js";
import { Postgres } from "../support/postgres.js";
import { daemon, program, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";

const comesToServe = (node, name) => eventually(async () => assert.equal(await nameServed(node), name));

/** Our page as a later build would have it, with other names for its scripts and styles. */
async function laterBuild(t, mark) {
  const folder = await tempFolder(t);
  await cp(program("TESTED_SITE"), folder, { recursive: true });
  const renamed = (text) => text.replace(/-[A-Z0-9]{8}(?=\.(js|css|wasm)\b)/g, `$&${mark}`);
  for (const name of await readdir(folder)) {
    const path = join(folder, name);
    if (/\.(html|js|css)$/.test(name)) await writeFile(path, renamed(await readFile(path, "utf8")));
    await rename(path, join(folder, renamed(name)));
  }
  return folder;
}

/** Gets the page from one node, and all that it names, directly or not, from both at once. Gives the names. */
async function visit(first, other) {
  const names = new Set(["index.html"]);
  for (const name of names) {
    const nodes = name === "index.html" ? [first] : [first, other];
    const answers = await Promise.all(nodes.map((node) => fetch(`${node.url}/${name}`)));
    const kinds = answers.map(({ status, headers }) => `${status} ${headers.get("Content-Type")}`);
    assert.match(kinds[0], /^200/, name);
    assert.equal(kinds.at(-1), kinds[0], name);
    const texts = await Promise.all(answers.map((answer) => answer.text()));
    assert.ok(texts.at(-1) === texts[0], name);
    for (const [named] of texts[0].matchAll(/\w+-[A-Z0-9]{8,}\.(js|css|wasm)\b/g)) names.add(named);
  }
  return [...names].slice(1);
}

test("in a rolling deploy each node serves the other's hashed files, and old builds are let go", async (t) => {
  const { postgres, nodes } = await startCluster(t, [], ["--web", await laterBuild(t, "B")]);
  const [old, later] = nodes;
  const [oldNames, laterNames] = [await visit(old, later), await visit(later, old)];
  assert.ok(oldNames.length >= 5 && !laterNames.some((name) => oldNames.includes(name)), String(laterNames));
  const madeUp = Array.from({ length: 50 }, (_, i) => fetch(`${old.url}/app-MADEUP${100 + i}.js`));
  for (const { status, headers } of await Promise.all(madeUp)) {
    assert.deepEqual([status, headers.get("Cache-Control")], [404, "no-store"]);
  }

  await postgres.query(
    "INSERT INTO build_files SELECT 'app-EARLIER' || n || '.js', n, '', 1, '', '', '' FROM generate_series(1, 9) n",
  );
  await later.kill();
  await later.start("--database", postgres.url, "--web", await laterBuild(t, "C"));
  assert.equal(await postgres.query("SELECT count(DISTINCT started_ms) FROM build_files"), "8");
  assert.equal((await fetch(`${later.url}/${laterNames[0]}`)).status, 200);
  assert.equal((await fetch(`${later.url}/app-EARLIER1.js`)).status, 404);
});

test("all nodes follow a publish and a rollback, also one that was frozen meanwhile", async (t) => {
  const { postgres, nodes } = await startCluster(t, [], []);
  const [first, second] = nodes;
  const folder = await makeGame(t, "First", { "sounds/old.wav": sound(300_000) });
  await admin(first, "publish", folder);
  assert.equal((await fetch(`${second.url}/sounds/old.wav`)).status, 200, "a new file is on every node at once");
  assert.equal((await fetch(`${second.url}/sounds/none.wav`)).status, 404);
  assert.equal(await nameServed(second), "First");
  await write(folder, { "game.toml": gameToml("Second") });
  second.process.child.kill("SIGSTOP");
  await admin(first, "publish", folder);
  await postgres.query("DELETE FROM notices");
  second.process.child.kill("SIGCONT");
  await comesToServe(second, "Second");
  await eventually(() => admin(second, "rollback", "1"));
  await comesToServe(first, "First");

  // As after 50 more versions, and some days.
  await postgres.query("UPDATE versions SET number = 60 WHERE number = 2; UPDATE parts SET stored_ms = 0");
  await first.admin("POST", "parts", { parts: [btoa("of an upload under way")] });
  const count = async () => Number(await postgres.query("SELECT count(*) FROM parts"));
  const before = await count();
  await write(folder, { "game.toml": gameToml("Third") });
  assert.equal((await admin(first, "publish", folder)).version.number, 61);
  assert.equal(await postgres.query("SELECT number FROM versions ORDER BY number"), "60\n61");
  assert.equal(await count(), before, "a game.toml and a list have come, and those of version 1 have gone");
  await comesToServe(second, "Third");
  await admin(second, "rollback", "60");
  await comesToServe(first, "Second");
});

test(
  "a migrated version is whole, a kill in mid-upload changes nothing, and no file costs a query",
  deep,
  async (t) => {
    const node = await Server.for(t);
    const levels = Array.from({ length: 600 }, (_, i) => [`levels/more-${i}.toml`, `${level(5)}# ${i}\n`]);
    const folder = await makeGame(t, "First", Object.fromEntries(levels));
    await admin(node, "publish", folder);
    await node.stop();
    const postgres = await Postgres.for(t);
    await run([tool, "migrate", "--data", node.data, "--database", postgres.url]);
    await rm(node.data, { recursive: true });
    const far = await postgres.proxy();
    await node.start("--database", far.url);
    assert.ok((await far.roundTrips()) < levels.length / 2);
    assert.equal(await nameServed(node), "First");

    await write(folder, { "game.toml": gameToml("Second"), "sounds/tune.wav": sound(3_000_000) });
    const stored = async () => Number(await postgres.query("SELECT sum(length(bytes)) FROM parts"));
    const before = await stored();
    await far.setRoundTrip(200);
    const publishing = daemon(t, adminCommand(node, "publish", folder));
    await eventually(async () => assert.ok((await stored()) > before + 500_000));
    await node.kill();
    await assert.rejects(publishing.ended);
    await node.start("--database", postgres.url);
    assert.equal(await nameServed(node), "First");
    assert.ok((await admin(node, "publish", folder)).uploadedBytes < 2_600_000);
    const pulled = await tempFolder(t);
    await admin(node, "pull", pulled);
    assert.deepEqual(await contentsOf(pulled), await contentsOf(folder));
  },
);
