// "match3 new", "match3 check" and "match3-server --game", as a studio uses them.
import assert from "node:assert/strict";
import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { run, start, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";

async function match3(...words) {
  const command = start([tool, ...words]);
  await command.ended.catch(() => {});
  return { status: command.child.exitCode, out: command.out, err: command.err };
}

async function newGame(t) {
  const folder = join(await tempFolder(t), "my game");
  await run([tool, "new", folder]);
  return folder;
}

async function edit(path, from, to) {
  const text = await readFile(path, "utf8");
  assert.ok(text.includes(from), from);
  await writeFile(path, text.replace(from, to));
  return text.slice(0, text.indexOf(from)).split("\n").length;
}

test("a new game passes the check, also with its commented keys, and is never written over work", async (t) => {
  const folder = await newGame(t);
  const toml = join(folder, "game.toml");
  await writeFile(toml, (await readFile(toml, "utf8")).replace(/^# (?!logo|apple)(?=\[\w+\]$|\w+ = )/gm, ""));
  const { status, out } = await match3("check", folder, "--json");
  const report = JSON.parse(out);
  assert.deepEqual([status, report.problems, report.warnings], [0, [], []]);
  assert.ok(report.untranslated.de.includes("level.pond.name"));
  assert.equal((await match3("level", "check", join(folder, "levels"))).status, 0);

  const again = await match3("new", folder);
  assert.equal(again.status, 2);
  assert.match(again.err, /exists already/);
  assert.match(await readFile(toml, "utf8"), /^\[client\]/m);
});

test("the check names each mistake's file and line", async (t) => {
  const folder = await newGame(t);
  const expected = [];
  for (const [path, from, to] of [
    ["game.toml", '"reeds"', '"reed"'],
    ["levels/cave.toml", "moves =", "move ="],
    ["pictures/icon.svg", "</svg>", "<script/></svg>"],
    ["themes/pond.json", '"board"', '"bord"'],
  ]) {
    expected.push([join(folder, path), await edit(join(folder, path), from, to)]);
  }
  const { status, out } = await match3("check", folder, "--json");
  assert.equal(status, 1);
  assert.deepEqual(
    JSON.parse(out).problems.map(({ file, line }) => [file, line]),
    expected,
  );
  assert.equal((await match3("check", join(folder, "nowhere"))).status, 2);
  await assert.rejects(Server.for(t, { flags: ["--game", folder] }), /icon\.svg:\d+: a picture may not have <script>/);
});

test("a server has the folder's game in place of ours, and keeps it when an edit is bad", async (t) => {
  const folder = await newGame(t);
  await appendFile(join(folder, "game.toml"), '[client]\noldest = "2.0"\n');
  const server = await Server.for(t, { flags: ["--game", folder] });
  const { token } = await (await server.api("", "POST", "guests")).json();
  const read = async (path) => (await server.api(token, "GET", path)).json();
  const campaign = async () => (await read("map")).levels.map(({ level }) => level.id).join(" ");
  const { name, themes } = await read("game");
  assert.deepEqual([name, themes], ["Frog Pond", ["cave", "pond"]]);
  assert.equal(await campaign(), "pond reeds lily-pads cave deep-water");
  await assert.rejects(read("levels/level-01"), /404/);
  assert.equal((await fetch(`${server.url}/pictures/icon.svg`)).status, 200);
  for (const path of ["game.toml", "levels/pond.toml", "themes/meadow.json"])
    assert.equal((await fetch(`${server.url}/${path}`)).status, 404);
  for (const mode of ["campaign", "solo", "daily"])
    await run([tool, "bot", "--url", server.url, "--mode", mode, "--games", "1"]);

  const line = await edit(join(folder, "game.toml"), '"pond", "reeds"', '"reeds", "moat"');
  await assert.rejects(server.admin("POST", "levels/reload"), RegExp(`game\\.toml:${line}: .*moat`));
  assert.equal(await campaign(), "pond reeds lily-pads cave deep-water");
  await writeFile(join(folder, "levels/moat.toml"), "moves = 5");
  await server.admin("POST", "levels/reload");
  assert.equal(await campaign(), "reeds moat lily-pads cave deep-water");
});
