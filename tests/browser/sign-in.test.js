// The page never throws a sign-in away by itself.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

const troubles = { outage: true, refusals: true };

function tokenOf({ page }) {
  return page.evaluate(() => localStorage.getItem("match3.guest-token"));
}

async function atHome(t, server, options) {
  const phone = await Phone.for(t, server, options);
  await phone.open();
  await phone.button("Level map").waitFor();
  return phone;
}

/** Does something that brings a welcome, and gives the id of the player in it. */
async function welcomedAfter({ wire }, act) {
  wire.playerId = undefined;
  await act();
  return soon(() => wire.playerId ?? assert.fail("no welcome came"));
}

/** The first half of "deploy first and then restore". */
async function replaceByEmpty(server) {
  await server.runOnce("--backup", "backup");
  await server.kill();
  await server.loseData();
  await server.start();
}

async function restore(server) {
  await server.kill();
  await server.runOnce("--restore", "backup");
  await server.start();
}

async function post(server, path, token, body = {}) {
  const response = await server.api(token, "POST", path, body);
  assert.equal(response.status, 200, path);
  return response.json();
}

test("a page that an empty server refuses keeps its token, and finds its account after the restore", async (t) => {
  const server = await Server.for(t);
  const phone = await atHome(t, server);
  const [player, token] = [phone.wire.playerId, await tokenOf(phone)];
  await replaceByEmpty(server);
  await phone.sheet("Account not found").waitFor();
  await phone.page.reload();
  await phone.tap("Try again");
  await phone.page.getByText("Nothing has changed yet").waitFor();
  assert.equal(await tokenOf(phone), token);

  assert.equal(await welcomedAfter(phone, () => restore(server)), player);
  await phone.enter(/^Play Level 1/, "Play");
  phone.assertNoErrors(troubles);
});

test("a player who has started afresh can go back to the old account once it is restored", async (t) => {
  const server = await Server.for(t);
  const phone = await atHome(t, server);
  const player = phone.wire.playerId;
  await replaceByEmpty(server);
  await phone.sheet("Account not found").waitFor();
  assert.notEqual(await welcomedAfter(phone, () => phone.tap("Start afresh")), player);
  await phone.button("Level map").waitFor();

  // The restore takes the second guest away, so the way back has to be on that guest's sheet too.
  await restore(server);
  await phone.sheet("Account not found").waitFor();
  const backTo = (id) => `Switch back to \u2068Player ${id.slice(0, 8).toUpperCase()}\u2069`;
  await phone.button(backTo(player)).waitFor();
  const third = await welcomedAfter(phone, () => phone.tap("Start afresh"));
  assert.equal(await welcomedAfter(phone, () => phone.tap("Settings", backTo(player))), player);
  assert.equal(await welcomedAfter(phone, () => phone.tap("Settings", backTo(third))), third);
  phone.assertNoErrors(troubles);
});

test("a guest outlives its storage by the cookie, which no script can read, until it signs out", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, { secure: true });
  const { page } = phone;
  const context = page.context();
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.askedToPersist = true)));
  const player = await welcomedAfter(phone, () => phone.open());
  await page.waitForFunction(() => window.askedToPersist);
  const reopenEmpty = async () => {
    await page.evaluate(() => localStorage.clear());
    await page.reload();
  };

  // As a guest of a release that set no cookie.
  await context.clearCookies();
  await page.reload();
  const { httpOnly, sameSite } = await soon(async () => (await context.cookies())[0] ?? assert.fail("no cookie"));
  assert.deepEqual({ httpOnly, sameSite }, { httpOnly: true, sameSite: "Strict" });

  // Only a plain "there is none" may lead to a new guest, who would take the cookie's place.
  let failures = 0;
  await page.route("**/guest-cookie/token", (route) => (failures++ < 1 ? route.abort() : route.continue()));
  assert.equal(await welcomedAfter(phone, reopenEmpty), player);
  assert.ok(failures > 1);

  await phone.tap("Profile", "Sign out");
  assert.notEqual(await welcomedAfter(phone, () => phone.tap("Yes, sign out")), player);
  phone.assertNoErrors(troubles);
});

test("a phone that was closed while its account moved says so", async (t) => {
  const server = await Server.for(t);
  const phone = await atHome(t, server);
  const [player, token] = [phone.wire.playerId, await tokenOf(phone)];
  await phone.page.goto("about:blank");
  const { code } = await post(server, "me/transfer-code", token);
  await post(server, "transfers", undefined, { code, requestKey: randomUUID() });

  await phone.open();
  await phone.sheet("Signed out").waitFor();
  assert.notEqual(await welcomedAfter(phone, () => phone.tap("Play as a new guest")), player);
  await phone.button("Level map").waitFor();
  phone.assertNoErrors(troubles);
});

test("an expired or mangled link leaves a good sign-in alone, a guest's or a studio's", async (t) => {
  const server = await Server.for(t);
  const phone = await atHome(t, server);
  const guest = phone.wire.playerId;
  const old = await server.studioGame("plain", { lifetimeSeconds: 1 });
  const asked = { headers: { Authorization: `Bearer ${old.token}` } };
  await soon(async () => assert.equal((await fetch(`${server.url}/api/v1/me`, asked)).status, 401));
  const goOnAfter = async (link) => {
    await phone.open(link);
    await phone.sheet("Link expired").waitFor();
    return welcomedAfter(phone, () => phone.tap("Go on as before"));
  };
  assert.equal(await goOnAfter(old.link), guest);
  assert.equal(await goOnAfter("#token=%E2%82%AC%0A"), guest);

  const good = await server.studioGame("plain");
  await phone.untilSeated(() => phone.open(good.link));
  await phone.untilSeated(async () => assert.equal(await goOnAfter(old.link), good.playerId));
  assert.equal(phone.wire.game.gameId, good.gameId);
  phone.assertNoErrors(troubles);
});

test("a studio's token that stops being good is explained, and the browser's guest is still there", async (t) => {
  const server = await Server.for(t);
  const phone = await atHome(t, server);
  const guest = phone.wire.playerId;
  const { token, link } = await server.studioGame("plain");
  await phone.untilSeated(() => phone.open(link));
  await post(server, "me/sign-out", token);
  await phone.sheet("Sign-in expired").waitFor();
  assert.equal(await welcomedAfter(phone, () => phone.tap("Play as a guest instead")), guest);
  phone.assertNoErrors(troubles);
});

test("a preview goes on with each new database, and leaves the browser's own guest alone", async (t) => {
  const server = await Server.for(t);
  const phone = await atHome(t, server);
  const context = phone.page.context();
  const own = async () => [await tokenOf(phone), (await context.cookies()).map(({ value }) => value)];
  const before = await own();
  await phone.untilSeated(() => phone.open("?level=plain&watch=1"));
  await phone.untilSeated(() => replaceByEmpty(server));
  await phone.move();
  assert.deepEqual(await own(), before);
  phone.assertNoErrors(troubles);
});

test("a banned player gets the short id to copy, also after a reload, and plays on when the ban is lifted", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  await phone.practice("plain");
  const { playerId } = phone.wire;
  await server.admin("PUT", `players/${playerId}/ban`);
  const id = phone.sheet("Account banned").getByText(`Player ${playerId.slice(0, 8).toUpperCase()}`, { exact: true });
  await id.waitFor();
  await phone.page.reload();
  await id.waitFor();
  await phone.tap("Copy", "Check again");
  await phone.page.getByText("Nothing has changed yet").waitFor();

  await phone.untilSeated(() => server.admin("DELETE", `players/${playerId}/ban`));
  await phone.move();
  phone.assertNoErrors(troubles);
});
