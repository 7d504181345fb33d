// The page away from the root of its server: on a CDN, in a portal's frame, in an app, and behind a path prefix.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { plainHost } from "../support/chromium.js";
import { Phone } from "../support/phone.js";
import { checkout, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { portal, ReverseProxy, staticFile, staticHost } from "../support/web_hosts.js";

const small = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 };

// `./dev deep browsers` adds these.
const longTest = process.env.MATCH3_ALL_JOBS ? test : () => undefined;

const exportWeb = (folder, url, ...flags) => run([tool, "export-web", folder, "--server", url, ...flags]);

async function phoneAt(t, url) {
  return Object.assign(await Phone.for(t, {}, small), { url });
}

/** A server that lets in the pages of a CDN, or else of `origin`, and its page in a folder of that CDN. */
async function onCdn(t, { origin, flags = [] } = {}) {
  const folder = await tempFolder(t);
  const cdn = await staticHost(t, folder);
  const site = `http://localhost:${cdn.port}`;
  const server = await Server.for(t, { flags: ["--allowed-origins", origin ?? site] });
  await exportWeb(join(folder, "games/frog"), server.url, ...flags);
  return { server, cdn, folder: `${site}/games/frog/`, page: `${site}/games/frog/index.html` };
}

/** Does something that brings a welcome, and gives the id of the player in it. */
async function playerAfter({ wire }, act) {
  wire.playerId = undefined;
  await act();
  return soon(() => wire.playerId ?? assert.fail("no welcome came"));
}

/** From home and back, through a game, a reload, its replay and a room. Gives the links that the page offered. */
async function playAndShare(phone) {
  const linkIn = (name) => phone.view.getByRole("textbox", { name }).inputValue();
  await phone.enter(/^Play Level 1/, "Play");
  await phone.move();
  const { playerId, game } = phone.wire;
  await phone.untilSeated(() => phone.view.evaluate(() => void setTimeout(() => location.reload())));
  assert.equal(phone.wire.game.gameId, game.gameId);
  await phone.tap("Menu", "Give up", "Yes, give up");
  await phone.view.getByText("Fair seed").waitFor();
  await phone.tap("Share");
  await phone.view.getByText("Anybody who has it can watch").waitFor();
  const replay = await linkIn("Link to the replay");

  await phone.tap("Watch replay");
  await phone.button("Verified. Signed by this site").waitFor();
  assert.equal(
    await playerAfter(phone, () => phone.view.getByRole("link", { name: "Go to the game" }).tap()),
    playerId,
  );
  await phone.tap("Done", "Home", "Duel", "Invite a friend");
  const room = await linkIn("Link");
  phone.assertNoErrors();
  return { replay, room };
}

/** Both links start with `folder`, and work for somebody else. */
async function assertLinksLeadTo(t, folder, { replay, room }) {
  assert.ok(replay.startsWith(`${folder}replay/`) && room.startsWith(folder), `${replay} ${room}`);
  const friend = await phoneAt(t, "");
  await friend.open(room);
  await friend.page.getByText("starts the game").waitFor();
  await friend.open(replay);
  await friend.button("Verified. Signed by this site").waitFor();
  friend.assertNoErrors();
}

/** The origin of a portal that frames this address. */
async function portalOf(t, address, sandbox) {
  return `http://${plainHost}:${(await portal(t, address, sandbox)).port}`;
}

async function enterFrame(t, portalOrigin) {
  const phone = await phoneAt(t, portalOrigin);
  await phone.open();
  [phone.view] = phone.page.mainFrame().childFrames();
  return phone;
}

longTest("the exported page works from a folder of a CDN, and opens with no network", async (t) => {
  const { cdn, folder, page } = await onCdn(t);
  const phone = await phoneAt(t, page);
  await phone.open();
  await assertLinksLeadTo(t, folder, await playAndShare(phone));
  assert.deepEqual(cdn.missed, []);
  await phone.tap("Back");

  assert.equal(await phone.page.evaluate(async () => (await navigator.serviceWorker.ready).scope), folder);
  const { url, errors, manifest } = await phone.devtools.send("Page.getAppManifest");
  assert.deepEqual([url, errors, manifest.scope], [`${folder}manifest.webmanifest`, [], folder]);
  // An installed app starts here, and this CDN has no page for a folder.
  await phone.page.goto(manifest.startUrl);
  await phone.button("Settings").waitFor();
  await phone.devtools.send("Network.clearBrowserCache");
  await phone.page.context().setOffline(true);
  await phone.open();
  await phone.page.getByText("You are offline").waitFor();
});

longTest("in a portal's frame it plays, and its links lead where the export says", async (t) => {
  const { page } = await onCdn(t, { flags: ["--link-url", "https://frog.example/play/"] });
  const { replay, room } = await playAndShare(await enterFrame(t, await portalOf(t, page)));
  assert.match(replay, /^https:\/\/frog\.example\/play\/replay\/index\.html#share=[^&]+$/);
  assert.match(room, /^https:\/\/frog\.example\/play\/index\.html#room=\w+$/);
});

test("from a CDN in a sandboxed frame, which has no origin and no storage, the player lasts as long as the tab", async (t) => {
  const { page } = await onCdn(t, { origin: "null" });
  const phone = await enterFrame(t, await portalOf(t, page, "allow-scripts"));
  assert.equal(await phone.view.evaluate(() => origin), "null");
  await playAndShare(phone);
});

longTest("the server's own page plays in the frame of a portal that the server names", async (t) => {
  const server = await Server.for(t);
  await server.kill();
  const framing = await portalOf(t, `${server.url}/`);
  await server.start("--frame-ancestors", framing);
  await playAndShare(await enterFrame(t, framing));
});

longTest("as the example's app it needs no host, and its links lead to the server's page", async (t) => {
  const example = join(checkout, "examples/capacitor");
  const { server: shell } = JSON.parse(await readFile(join(example, "capacitor.config.json")));
  const origin = `${shell.androidScheme}://${shell.hostname}`;
  const server = await Server.for(t, {
    flags: ["--allowed-origins", `${origin},${shell.iosScheme}://${shell.hostname}`],
  });
  const folder = await tempFolder(t);
  await exportWeb(folder, server.url);
  const phone = await phoneAt(t, `${origin}/`);
  await phone.page.context().grantPermissions(["local-network-access"]);
  // As Capacitor does, this answers from the app's files, and gives the game's page for any path that names no file.
  await phone.page.route(`${origin}/**`, async (route) => {
    const { pathname } = new URL(route.request().url());
    await route.fulfill(await staticFile(folder, /\.\w+$/.test(pathname) ? pathname : "index.html"));
  });
  await phone.open();
  await assertLinksLeadTo(t, `${server.url}/`, await playAndShare(phone));
  assert.deepEqual(await phone.page.evaluate(() => navigator.serviceWorker.getRegistrations()), []);
});

longTest("behind a path prefix it plays, and its links have the prefix", async (t) => {
  const server = await Server.for(t, { flags: ["--path-prefix", "/games/frog"] });
  const folder = `http://${plainHost}:${(await ReverseProxy.to(t, { "/games/frog/": server })).port}/games/frog/`;
  const phone = await phoneAt(t, folder);
  await phone.open();
  await assertLinksLeadTo(t, folder, await playAndShare(phone));
});

test("two games behind one host keep their own players, cookies and cached pages", async (t) => {
  const [root, frog] = await Promise.all([Server.for(t), Server.for(t, { flags: ["--path-prefix", "/frog"] })]);
  const host = `http://127.0.0.1:${(await ReverseProxy.to(t, { "/": root, "/frog/": frog })).port}/`;
  const phone = await phoneAt(t, host);
  const { page } = phone;
  const visit = async (path) => {
    const player = await playerAfter(phone, () => phone.open(path));
    await page.waitForFunction(
      (script) => navigator.serviceWorker.controller?.scriptURL === script,
      `${host}${path}sw.js`,
    );
    return player;
  };
  const players = [await visit(""), await visit("frog/")];
  assert.notEqual(players[0], players[1]);
  assert.equal(await visit(""), players[0]);
  await page.evaluate(() => localStorage.clear());
  assert.deepEqual([await visit(""), await visit("frog/")], players);

  await phone.devtools.send("Network.clearBrowserCache");
  await page.context().setOffline(true);
  for (const path of ["", "frog/"]) {
    await phone.open(path);
    await page.getByText("You are offline").waitFor();
  }
});
