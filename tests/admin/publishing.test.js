// Versions of a game in the embedded database: publishing, pulling, going back, and the page that shows them.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { create, toBinary } from "@bufbuild/protobuf";

import { FileListSchema } from "../../mobile_client/shared_web/generated/match3/v1/publishing_pb.js";
import { Phone } from "../support/phone.js";
import { run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { Desk } from "./desk.js";
import { admin, contentsOf, deep, gameToml, level, makeGame, nameServed, picture, sound, write } from "./studio.js";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
const refused = (pattern) => (failure) => failure.status === 1 && pattern.test(failure.out + failure.err);

/** Through the API, with none of the command's own checks. */
async function publishUnchecked(server, files, { upload = true } = {}) {
  const listed = Object.entries(files).map(([path, text]) => ({ path, size: text.length, parts: [sha256(text)] }));
  const list = toBinary(FileListSchema, create(FileListSchema, { files: listed }));
  const parts = [list, ...(upload ? Object.values(files) : [])].map((part) => Buffer.from(part).toString("base64"));
  await server.admin("POST", "parts", { parts });
  return server.admin("POST", "versions", { fileList: [sha256(list).toString("base64")], by: "Mia" });
}

test("a published version is served at once, wins over --game, and outlasts a crash and a restore", async (t) => {
  const own = await makeGame(t, "Own");
  const server = await Server.for(t, { flags: ["--game", own] });
  const files = { "pictures/frog.svg": picture, "sounds/tune.wav": sound(600_000), "notes.txt": "private" };
  const folder = await makeGame(t, "First", files);
  assert.equal((await admin(server, "publish", folder)).version.number, 1);
  assert.equal(await nameServed(server), "First");
  const tune = await fetch(`${server.url}/sounds/tune.wav`, { headers: { Range: "bytes=262000-263000" } });
  assert.deepEqual(Buffer.from(await tune.arrayBuffer()), files["sounds/tune.wav"].subarray(262_000, 263_001));

  await server.runOnce("--backup", "backup");
  await server.kill();
  await server.start("--game", own);
  assert.match(server.process.out, /published version 1 of "First" in place of --game/);
  assert.equal(await nameServed(server), "First");
  await write(own, { "game.toml": gameToml("Edited") });
  await admin(server, "reload-levels");
  assert.equal(await nameServed(server), "First");
  await admin(server, "unpublish");
  assert.equal(await nameServed(server), "Edited");
  assert.equal((await fetch(`${server.url}/pictures/frog.svg`)).status, 404);

  await server.kill();
  await server.loseData();
  await server.runOnce("--restore", "backup");
  await server.start("--game", own, "--published", "off");
  assert.equal(await nameServed(server), "Edited");
  await server.kill();
  await server.start();
  assert.equal(await nameServed(server), "First");
  const pulled = join(await tempFolder(t), "new");
  await admin(server, "pull", pulled);
  await rm(join(folder, "notes.txt"));
  assert.deepEqual(await contentsOf(pulled), await contentsOf(folder));
  await run([tool, "audit", "--data", server.data]);
});

test("only what is missing is uploaded, a repeat changes nothing, and a game keeps its level", deep, async (t) => {
  const server = await Server.for(t);
  const folder = await makeGame(t, "First", { "sounds/tune.wav": sound(600_000), "pictures/old.svg": picture });
  assert.ok((await admin(server, "publish", folder)).uploadedBytes > 600_000);
  const again = await admin(server, "publish", folder);
  assert.deepEqual([again.version.number, again.changed, again.uploadedBytes], [1, false, 0]);
  const phone = await Phone.for(t, server);
  await phone.practice("pond");
  await write(folder, { "levels/pond.toml": level(9), "levels/cave.toml": level(5) });
  await rm(join(folder, "pictures/old.svg"));

  const { version, uploadedBytes } = await admin(server, "publish", folder, "--by", "Mia", "--reason", "easier");
  assert.ok(uploadedBytes < 1000, String(uploadedBytes));
  assert.deepEqual(version.changes, {
    since: 1,
    added: { count: 1, paths: ["levels/cave.toml"] },
    edited: { count: 1, paths: ["levels/pond.toml"] },
    removed: { count: 1, paths: ["pictures/old.svg"] },
  });
  const { actions } = await server.admin("GET", "actions");
  assert.deepEqual(
    actions.map(({ kind, version }) => `${kind} ${version}`),
    ["ACTION_KIND_PUBLISH 2", "ACTION_KIND_PUBLISH 1"],
  );
  await assert.rejects(admin(server, "undo", actions[0].actionId), refused(/roll back/));

  await phone.move();
  await server.kill();
  await phone.untilSeated(() => server.start());
  assert.equal(await phone.page.locator("#moves").textContent(), "6");
  const newcomer = await Phone.for(t, server);
  await newcomer.practice("pond");
  assert.equal(await newcomer.page.locator("#moves").textContent(), "9");
});

test("a bad game never replaces a good one, whether the command or the server has to refuse it", async (t) => {
  const server = await Server.for(t);
  const folder = await makeGame(t, "Good");
  await admin(server, "publish", folder);
  // A server would start with this one, and only warn.
  const theme = '{\n"bord": {}\n}';
  await write(folder, { "themes/pond.json": theme });
  await assert.rejects(admin(server, "publish", folder), refused(/themes\/pond.json","line":2/));

  const good = { "game.toml": gameToml("Bad"), "levels/pond.toml": level(3) };
  for (const [files, cause] of [
    [{ ...good, "themes/pond.json": theme }, /422.*themes\/pond.json:2/s],
    [{ ...good, "levels/pond.toml": "moves = -1" }, /422.*levels\/pond.toml:1/s],
    [{ ...good, "sw.js": "1" }, /422.*no part of a game/s],
    [{ "../game.toml": "1" }, /400.*within a folder/s],
    [{ "levels/pond.toml": level(3), "game.toml": gameToml("Bad") }, /400.*out of order/s],
  ]) {
    await assert.rejects(publishUnchecked(server, files), cause);
  }
  const unsent = { ...good, "levels/pond.toml": level(4) };
  await assert.rejects(publishUnchecked(server, unsent, { upload: false }), /409.*is not stored/s);
  await assert.rejects(server.admin("POST", "parts", { parts: [Buffer.alloc(300_000).toString("base64")] }), /413/);
  await assert.rejects(admin(server, "rollback", "7"), refused(/no such version/));
  assert.equal(await nameServed(server), "Good");
  assert.equal((await publishUnchecked(server, good)).number, 2);
});

test("a pull overwrites nothing unasked, and deletes nothing", async (t) => {
  const server = await Server.for(t);
  const folder = await makeGame(t, "First");
  await assert.rejects(admin(server, "pull", folder), refused(/no published version/));
  await admin(server, "publish", folder);
  await write(folder, { "levels/pond.toml": level(8), "levels/draft.toml": level(2) });
  await rm(join(folder, "game.toml"));
  const before = await contentsOf(folder);
  await assert.rejects(admin(server, "pull", folder), refused(/differ.*levels\/pond.toml; --force/));
  assert.deepEqual(await contentsOf(folder), before);
  assert.deepEqual((await admin(server, "pull", folder, "--force")).extraFiles, ["levels/draft.toml"]);
  assert.equal(await readFile(join(folder, "levels/pond.toml"), "utf8"), level(7));
});

test("the operations page shows what each version changed, rolls back, unpublishes, and logs it", async (t) => {
  const server = await Server.for(t);
  const folder = await makeGame(t, "First");
  await admin(server, "publish", folder, "--by", "Noor", "--reason", "launch");
  await write(folder, { "game.toml": gameToml("<b>Second</b>"), "pictures/frog.svg": picture });
  await admin(server, "publish", folder, "--by", "Noor");
  const desk = await Desk.for(t, server, { at: "#/versions" });
  const second = await desk.page.getByRole("region", { name: "Version 2" }).innerText();
  assert.match(second, /<b>Second<\/b>.*1 added\s+pictures\/frog.svg\s+1 edited\s+game.toml\s+Current/s);
  await desk.check("versions");

  await desk.decide("Roll back to version 1", "Roll back", "too hard");
  assert.equal(await nameServed(server), "First");
  await desk.prepare("Unpublish", "back to the folder");
  await admin(server, "rollback", "2");
  await desk.page.getByRole("dialog").getByRole("button", { name: "Unpublish" }).click();
  await desk.sees("Version 2 has become the current one.");
  await desk.answer("Show the present state");
  await desk.sees("Roll back to version 1");
  await desk.page.setViewportSize({ width: 320, height: 640 });
  await desk.check("versions-phone");
  await desk.decide("Unpublish", "Unpublish", "back to the folder");
  assert.equal(await nameServed(server), "match3");

  await desk.page.getByRole("link", { name: "Action log" }).click();
  await desk.sees(/Unpublished version 2back to the folderMia/, "listitem");
  await desk.sees(/Switched to version 1too hardMia/, "listitem");
  assert.equal(await desk.page.getByRole("button", { name: "Undo" }).count(), 0);
  await desk.check("versions-log");
});
