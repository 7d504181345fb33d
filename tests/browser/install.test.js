// The site as a phone installs it, and as an operator deploys and dresses it.
import assert from "node:assert/strict";
import { cp, readdir, readFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import test from "node:test";

import { CloseCode } from "../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { Phone } from "../support/phone.js";
import { checkout, program, start } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

const buildOf = (page) => page.evaluate(() => document.documentElement.dataset.build);

/** Restarts the server with the same client under another build's id. `only` keeps the old id in all other files. */
async function deploy(server, build, only = ["index.html", "build.txt", "sw.js"]) {
  const site = program("TESTED_SITE");
  const old = (await readFile(join(site, "build.txt"), "utf8")).trim();
  await cp(site, join(server.folder, build), { recursive: true });
  for (const name of only) {
    await server.write(join(build, name), (await readFile(join(site, name), "utf8")).replaceAll(old, build));
  }
  await server.kill();
  await server.start("--web", build);
}

test("the files come compressed, with a strict policy, and only those named by hash are kept for ever", async (t) => {
  const { port } = await Server.for(t);
  const names = (await readdir(program("TESTED_SITE"))).filter((name) => /\.(html|js|css|wasm)$/.test(name));
  assert.ok(names.length >= 8);
  for (const name of names) {
    const answer = await fetch(`http://127.0.0.1:${port}/${name}`, { headers: { "Accept-Encoding": "gzip, br" } });
    const { headers } = answer;
    // A file that only imports another would grow.
    if ((await answer.arrayBuffer()).byteLength > 200) assert.equal(headers.get("Content-Encoding"), "br", name);
    assert.match(headers.get("Cache-Control"), name.includes("-") ? /immutable/ : /^no-cache$/, name);
    // A policy has an effect only on a page or a worker.
    if (name.includes("-")) continue;
    assert.match(headers.get("Content-Security-Policy"), /^default-src 'none'/);
    assert.doesNotMatch(headers.get("Content-Security-Policy"), /'unsafe-|\*/);
  }
  const plain = await fetch(`http://127.0.0.1:${port}/`, { headers: { "Accept-Encoding": "br;q=0, gzip;q=0" } });
  assert.equal(plain.headers.get("Content-Encoding"), null);
});

test("the manifest is sound, and its icons are of the sizes that it says", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { secure: true });
  await phone.open();
  const { errors, data } = await phone.devtools.send("Page.getAppManifest");
  assert.deepEqual(errors, []);
  const { display, icons } = JSON.parse(data);
  assert.equal(display, "standalone");
  const forApple = await phone.page.locator("link[rel=apple-touch-icon]").getAttribute("href");
  for (const { src, sizes } of [...icons, { src: forApple, sizes: "180x180" }]) {
    const png = Buffer.from(await (await fetch(phone.url + src)).arrayBuffer());
    assert.equal(`${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`, sizes, src);
  }
  phone.assertNoErrors();
});

test("with no network the cached shell opens and says so, and a deploy replaces it", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, { secure: true });
  const { page } = phone;
  await phone.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await server.kill();
  await phone.devtools.send("Network.clearBrowserCache");
  await page.context().setOffline(true);
  await page.reload();
  await page.getByText("You are offline").waitFor();
  await phone.tap("Settings", "Done");

  await page.context().setOffline(false);
  await deploy(server, "second");
  await soon(async () => assert.equal(await buildOf(page), "second"));
  await soon(async () => assert.deepEqual(await page.evaluate(() => caches.keys()), ["match3-second"]));
  await phone.enter(/^Play Level 1/, "Play");
  phone.assertNoErrors({ outage: true });
});

test("after a deploy the game in play goes on, and the next one has the new client", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { page } = phone;
  await phone.practice("out-of-reach");
  const first = { build: await buildOf(page), game: phone.wire.game.gameId };
  const checked = page.waitForResponse(
    async (answer) => /build/.test(answer.url()) && /second/.test(await answer.text()),
  );
  await phone.untilSeated(() => deploy(server, "second"));
  await checked;
  await phone.move();
  await phone.sheet("Out of moves").waitFor();
  assert.equal(await buildOf(page), first.build);

  await phone.enter("Try again");
  assert.equal(await buildOf(page), "second");
  assert.equal(phone.wire.game.level, "out-of-reach");
  assert.notEqual(phone.wire.game.gameId, first.game);
  phone.assertNoErrors({ outage: true });
});

test("a client that a deploy has left behind is replaced at once, and its game goes on", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { page } = phone;
  let refusing = false;
  await page.routeWebSocket(/\/ws$/, (socket) => {
    if (refusing) socket.close({ code: CloseCode.UNSUPPORTED });
    else socket.connectToServer();
  });
  await phone.practice("plain");
  await phone.move();
  page.on("request", (request) => request.isNavigationRequest() && (refusing = false));
  await phone.untilSeated(async () => {
    // The old page must not be refused before there is a new one to fetch.
    await phone.stopClock();
    await deploy(server, "second");
    refusing = true;
    await page.evaluate(() => window.startClock());
  });
  assert.equal(await buildOf(page), "second");
  assert.equal(phone.wire.game.state.moves, 1);
  phone.assertNoErrors({ outage: true });
});

test("a page that stays old after its reload, as behind a stale cache, is not reloaded for ever", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  await phone.open();
  await phone.button("Level map").waitFor();
  let loads = 0;
  phone.page.on("load", () => loads++);
  await deploy(server, "second", ["build.txt"]);
  await soon(() => assert.equal(loads, 1));
  await phone.enter(/^Play Level 1/, "Play");
  await phone.tap("Menu", "Leave for now", "Home");
  assert.equal(loads, 1);
  phone.assertNoErrors({ outage: true });
});

test("--lan prints this computer's address, and a QR code of it", async (t) => {
  const own = Object.values(networkInterfaces())
    .flat()
    .filter(({ family, internal }) => family === "IPv4" && !internal);
  if (own.length === 0) return t.skip("this computer is on no network");
  const server = await Server.for(t);
  await server.kill();
  const flags = ["--lan", "--listen", "0.0.0.0:0", "--admin-listen", "127.0.0.1:0"];
  const lan = start([join(checkout, "scripts/lan.sh"), program("TESTED_SERVER"), ...flags], { cwd: server.folder });
  try {
    const url = new URL((await lan.printed(/or open (\S+)\n/))[1]);
    assert.ok(
      own.some(({ address }) => address === url.hostname),
      url.href,
    );
    const code = start(["qrencode", "--type", "ANSIUTF8", "--margin", "2", url.href]);
    await code.ended;
    await soon(() => assert.ok(lan.out.endsWith(code.out)));
    assert.equal((await fetch(`http://127.0.0.1:${url.port}/`)).status, 200);
  } finally {
    await lan.kill("SIGTERM");
  }
});

test("an operator's theme dresses the level that names it, and is among the settings", async (t) => {
  const files = {
    // As Windows saves it.
    "themes/Ember.JSON": '\ufeff{\r\n  "page": { "sky-top": "#401008" }\r\n}\r\n',
    "themes/notes.txt": "not a theme",
    "levels/hot.toml": 'theme = "ember"',
  };
  const phone = await Phone.for(t, await Server.for(t, { files, flags: ["--themes", "themes"] }));
  await phone.practice("hot");
  await phone.page.locator('meta[name=theme-color][content="#401008"]').waitFor({ state: "attached" });
  await phone.tap("Menu", "Settings");
  const options = phone.page.getByLabel("Theme").getByRole("option");
  await soon(async () =>
    assert.deepEqual(await options.allTextContents(), ["Automatic", "Dunes", "Dusk", "Ember", "Frost", "Meadow"]),
  );
  phone.assertNoErrors();
});

test("a bad theme stops the server's start, with its file, line and cause", async (t) => {
  for (const [name, contents, complaint] of [
    ["comma.json", '{\n  "page": {},\n}', /comma\.json:3: this is not JSON in UTF-8: syntax error at "}"/],
    ["cut.json", '{ "page":', /cut\.json:1: .* at the end/],
    ["list.json", "[]", /list\.json:1: a theme is one JSON object/],
    ["deep.json", "[".repeat(9999), /deep\.json:1: .*too deep/],
    ["huge.json", " ".repeat(70_000), /huge\.json: .*64 KB/],
    ["my theme.json", "{}", /my theme\.json: a theme's name is/],
  ]) {
    await assert.rejects(
      Server.for(t, { files: { [`themes/${name}`]: contents }, flags: ["--themes", "themes"] }),
      complaint,
    );
  }
  await assert.rejects(Server.for(t, { flags: ["--themes", "nowhere"] }), /nowhere: No such file/);
});
