// What the server and "match3 export-web" make of the page and a game, and the headers that go with it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { newContext } from "../support/chromium.js";
import { Phone } from "../support/phone.js";
import { program, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { Desk } from "./desk.js";
import { admin, contentsOf, deep, gameToml, makeGame, picture, sound, write } from "./studio.js";

const awkwardName = `</title></script>"A" & {{name}}`;
const looks = 'languages = ["fr", "de-AT", "en"]\nicons.app = "pictures/frog.svg"\ncolors.theme = "#123456"';

function studioGame(t) {
  return makeGame(t, "", {
    "game.toml": gameToml(awkwardName, looks),
    "pictures/frog.svg": picture.replace("<circle", `${"<g/>".repeat(100)}<circle`),
    "sounds/tune.wav": sound(1000),
    "languages/fr.json": '{ "action.play": "Jouer", "level.pond.name": "Mare" }',
    "README.md": "private",
  });
}

test("the page, the viewer and the manifest are the game's, and its files have their types", async (t) => {
  const server = await Server.for(t, { flags: ["--game", await studioGame(t)] });
  const get = (path, headers) => fetch(`${server.url}/${path}`, { headers });
  const phone = await Phone.for(t, server, { secure: true });
  for (const path of ["replay", ""]) {
    await phone.open(path);
    assert.ok((await phone.page.title()).includes(awkwardName), path);
    const icon = await phone.page.locator("link[rel=icon]").evaluate((link) => link.href);
    assert.equal(icon, `${server.url}/pictures/frog.svg`);
    assert.equal(await phone.page.locator("html").getAttribute("data-languages"), "fr de-AT en");
  }
  const { errors, data } = await phone.devtools.send("Page.getAppManifest");
  const { name, theme_color: color, icons } = JSON.parse(data);
  assert.deepEqual([errors, name, color, icons[0].src], [[], awkwardName, "#123456", "pictures/frog.svg"]);
  const build = (await (await get("build.txt")).text()).trim();
  assert.equal(await phone.page.locator("html").getAttribute("data-build"), build);
  assert.ok((await (await get("sw.js")).text()).includes(build));
  assert.ok(!(await readFile(join(program("TESTED_SITE"), "build.txt"), "utf8")).includes(build));

  const messages = async (tag) => {
    const parts = ["first", "later"].map(async (part) => (await get(`languages/${tag}.${part}.json`)).json());
    return Object.assign(...(await Promise.all(parts)));
  };
  const [french, english] = [await messages("fr"), await messages("en")];
  const plural = Object.keys(english).find((key) => key.endsWith("_one"));
  assert.deepEqual([french["action.play"], french["level.pond.name"]], ["Jouer", undefined]);
  assert.deepEqual([french[plural], french[plural.replace("_one", "_1")]], [undefined, english[plural]]);
  assert.deepEqual(await messages("de-AT"), await messages("de"));

  const headersOf = async (path, headers, ...names) => {
    const answer = await get(path, headers);
    return [answer.status, ...names.map((each) => answer.headers.get(each))];
  };
  for (const [accepted, used] of Object.entries({ "gzip, br": "br", "gzip, br;q=0": "gzip", identity: null })) {
    const seen = await headersOf("pictures/frog.svg", { "Accept-Encoding": accepted }, "Content-Encoding", "Vary");
    assert.deepEqual(seen, [200, used, "Accept-Encoding"]);
  }
  const ranged = await headersOf("sounds/tune.wav", { Range: "bytes=0-1" }, "Content-Type", "Cache-Control", "ETag");
  assert.deepEqual(ranged.slice(0, 3), [206, "audio/wav", "no-cache"]);
  assert.deepEqual(await headersOf("sounds/tune.wav", { "If-None-Match": ranged[3] }), [304]);
  for (const path of ["game.toml", "levels/pond.toml", "README.md", "pictures/icon.svg", "icon-192.png"]) {
    assert.deepEqual(await headersOf(path), [404], path);
  }
  assert.equal((await fetch(`${server.adminUrl}/pictures/frog.svg`)).status, 200);
});

test("a picture that is opened by itself runs no script", async (t) => {
  // The check of a game refuses such a picture, so it comes by --web.
  const script = 'document.documentElement.id = "ran"';
  const hostile = picture.replace("<circle", `<script>${script}</script><script href="run.js"/><circle`);
  const web = await write(await tempFolder(t), { "a.svg": hostile, "a.png": hostile, "run.js": script });
  const server = await Server.for(t, { flags: ["--web", web, "--game", await studioGame(t)] });
  const page = await (await newContext(t)).newPage();
  const open = async (path) => {
    await page.goto(`${server.url}/${path}`);
    return page.evaluate(() => ({ ran: document.documentElement.id === "ran", origin: window.origin }));
  };
  assert.deepEqual(await open("a.svg"), { ran: false, origin: "null" });
  assert.equal((await open("a.png")).ran, false);
  assert.equal((await open("pictures/frog.svg")).origin, "null");
  await page.route("**/a.svg", (route) => route.fulfill({ contentType: "image/svg+xml", body: hostile }));
  assert.equal((await open("a.svg")).ran, true, "without the server's headers it does run");
});

test("under a path prefix, the game, its cookie, the commands and the operations page all work", deep, async (t) => {
  const portal = "https://*.portal.example";
  const server = await Server.for(t, { flags: ["--path-prefix", "games/frog/", "--frame-ancestors", portal] });
  const prefixed = { ...server, url: `${server.url}/games/frog`, adminUrl: `${server.adminUrl}/games/frog` };
  const phone = await Phone.for(t, server);
  const asked = [];
  phone.page.on("request", (request) => asked.push(new URL(request.url()).pathname));
  await phone.untilSeated(() => phone.open("games/frog?level=classic"));
  await phone.move();
  assert.deepEqual(
    asked.filter((path) => !path.startsWith("/games/frog/")),
    ["/games/frog"],
  );
  const [cookie] = await phone.page.context().cookies();
  assert.equal(cookie.path, "/games/frog/api/v1/");
  phone.assertNoErrors();

  const replays = await tempFolder(t);
  await run([tool, "bot", "--url", prefixed.url, "--mode", "solo", "--resign-after", "1", "--save", replays]);
  await run([tool, "verify", replays, "--url", prefixed.url]);
  assert.ok((await admin(prefixed, "status")).ready);
  await (await Desk.for(t, prefixed)).sees("Reload levels");
  assert.equal((await fetch(`${server.url}/games/frogs/`)).status, 404);
  const policyAt = async (url) => (await fetch(url)).headers.get("Content-Security-Policy");
  assert.ok((await policyAt(server.url)).endsWith(`frame-ancestors 'self' ${portal}`));
  assert.ok((await policyAt(`${server.adminUrl}/replay/`)).endsWith("frame-ancestors 'self'"));
});

test("an export has the files that the server serves, and spoils nothing", async (t) => {
  const game = await studioGame(t);
  const server = await Server.for(t, { flags: ["--game", game] });
  const out = await write(await tempFolder(t), { "index.html": "somebody's work" });
  const exportTo = (folder, url, ...flags) =>
    run([tool, "export-web", folder, "--server", url, "--game", game, ...flags]);
  await assert.rejects(exportTo(out, server.url), /already has index.html/);
  await assert.rejects(exportTo(game, server.url), /is a game's folder/);
  await assert.rejects(exportTo(out, "play.example.com"), /--server must be an address/);
  assert.match(await exportTo(out, "https://example.com/old", "--force"), /--allowed-origins/);
  await exportTo(out, server.url);

  const files = await contentsOf(out);
  const [ownId, servedId] = [String(files["build.txt"]), await (await fetch(`${server.url}/build.txt`)).text()];
  assert.ok(files["pictures/frog.svg"] && files["languages/fr.first.json"]);
  for (const [name, bytes] of Object.entries(files)) {
    const served = Buffer.from(await (await fetch(`${server.url}/${name}`)).arrayBuffer()).toString("latin1");
    const address = `<meta name="match3-server" content="${server.url}/">`;
    const exported = bytes.toString("latin1");
    assert.equal(exported.includes(address), name.endsWith("index.html"), name);
    const asServed = exported.replace(address, "").replace('"start_url":"index.html"', '"start_url":"./"');
    assert.ok(asServed.replaceAll(ownId.trim(), servedId.trim()) === served, name);
  }

  await fetch(`${server.url}/api/v1/game`, { headers: { Origin: "https://cdn.example.com" } });
  await server.stop();
  assert.match(server.process.err, /allowed-origins.*https:\/\/cdn.example.com/);
});
