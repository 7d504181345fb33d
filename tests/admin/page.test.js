// The operations page in Chromium.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk, shortId } from "./desk.js";
import { awkwardId, finishGames, goodLevel, seatPlayers } from "./games.js";

test("shows nothing without the token, and keeps it only until signing out", async (t) => {
  const server = await Server.for(t);
  const desk = await Desk.for(t, server, { token: "wrong" });
  await desk.sees("not this server's admin token", "alert");
  await desk.check("sign-in");
  await desk.signIn(` ${server.token} `);
  await desk.sees(/^Ready$/);
  await desk.page.reload();
  await desk.sees(/^Ready$/);
  assert.ok(!desk.page.url().includes(server.token));
  await desk.press("Sign out");
  await desk.sees("Admin token");
  await desk.page.reload();
  await desk.sees("Admin token");
  assert.equal((await fetch(`${server.url}/page.js`)).status, 404);
});

test("marks its figures as old in an outage, and asks again for a token that has changed", async (t) => {
  const server = await Server.for(t);
  const desk = await Desk.for(t, server);
  await desk.sees(/^Ready$/);
  await server.stop();
  await desk.sees(/does not answer\. What is shown is from \d\d:\d\d:\d\d UTC/, "alert");
  await desk.check("outage");
  await server.start();
  await desk.page.getByRole("alert").waitFor({ state: "hidden" });
  await server.stop();
  await run(["rm", join(server.data, "admin-token")]);
  await server.start();
  await desk.sees("no longer accepts that token", "alert");
});

test("follows live games without taking the focus, a page at a time", async (t) => {
  const server = await Server.for(t);
  const desk = await Desk.for(t, server);
  await seatPlayers(t, server, 105);
  await desk.sees("Connections105", "group");
  await desk.sees(/Moves a second[1-9]/, "group");
  await desk.check("overview");
  assert.match(
    await desk.page.getByRole("region", { name: "Server" }).textContent(),
    /Database[\d.]+ [kM]BLast backupnever/,
  );
  assert.doesNotMatch(await desk.page.locator("main").textContent(), /node/i);
  await desk.page.getByRole("link", { name: "Live games" }).click();
  await desk.hasRows(100);
  const link = desk.page.locator("tbody a").first();
  await link.focus();
  const before = await desk.page.locator("tbody").textContent();
  await eventually(async () => assert.notEqual(await desk.page.locator("tbody").textContent(), before));
  assert.ok(await link.evaluate((element) => element === document.activeElement));
  await desk.check("live-games");
  await desk.page.getByRole("link", { name: "Next page" }).click();
  await desk.hasRows(5);
});

test("bans a connected player from a phone, after asking", async (t) => {
  const server = await Server.for(t);
  await seatPlayers(t, server, 1);
  const desk = await Desk.for(t, server, { at: "#/live", viewport: { width: 360, height: 740 }, colorScheme: "dark" });
  const link = desk.page.locator("a[href^='#/player/']");
  const id = await link.getAttribute("title");
  await link.click();
  const banned = async () => (await server.admin("GET", `players/${id}`)).banned;

  await desk.press("Ban player");
  await desk.check("phone-ban");
  await desk.page.keyboard.press("Enter");
  await desk.press("Cancel");
  await desk.page.getByRole("dialog").waitFor({ state: "hidden" });
  assert.equal(await banned(), false);

  await desk.decide("Ban player", "Ban", "A report");
  await desk.sees(/^Banned$/);
  await desk.check("phone-banned");
  assert.equal(await banned(), true);
  await eventually(async () => assert.equal((await server.admin("GET", "status")).connections, 0));
  await desk.decide("Lift the ban", "Lift it", "A mistake");
  await desk.sees("May play");
  assert.equal(await banned(), false);
});

test("finds players and games, pages through a history, and saves a replay", async (t) => {
  const server = await Server.for(t);
  const playerId = await finishGames(server, 52);
  const desk = await Desk.for(t, server);
  const games = "[aria-label=Games]";
  await desk.lookUp(` ${playerId.toUpperCase()} `);
  await desk.hasRows(50, games);
  await desk.check("player");
  await desk.press("Older games");
  await desk.hasRows(52, games);

  const gameId = await desk.page.locator(`${games} tbody a`).last().getAttribute("title");
  await desk.lookUp(gameId);
  const [download] = await Promise.all([desk.page.waitForEvent("download"), desk.press("Save the replay")]);
  assert.match(await run([tool, "verify", "--any-signer", await download.path()]), new RegExp(`^Game ${gameId} `));
  await desk.check("game");

  // A studio's id that is also one of the server's.
  const twin = await server.admin("POST", "players", { studioId: gameId });
  await desk.lookUp(gameId);
  await desk.sees(shortId(twin.playerId), "row");
  await desk.sees(shortId(gameId), "link");
  await desk.page.goto(`${server.adminUrl}/#/player/nobody`);
  await desk.sees("no such player", "alert");
});

test("shows other people's text as text", async (t) => {
  const server = await Server.for(t);
  const desk = await Desk.for(t, server);
  await desk.lookUp(awkwardId);
  await desk.sees(`No player or game matches “${awkwardId}”`);
  const { playerId } = await server.admin("POST", "players", { studioId: awkwardId });
  await desk.lookUp(awkwardId);
  await desk.sees(playerId);
  await desk.sees(awkwardId);
  assert.equal(await desk.page.locator("main img").count(), 0);
  await desk.check("awkward");
  const markUp = desk.page.evaluate(() => document.body.insertAdjacentHTML("beforeend", "<b></b>"));
  await assert.rejects(markUp, /TrustedHTML/);
});

test("reloads levels, and goes on showing a mistake", async (t) => {
  const server = await Server.for(t);
  const desk = await Desk.for(t, server);
  await server.write("levels/fresh.toml", goodLevel);
  await desk.press("Reload levels");
  await desk.sees("Added: fresh.", "status");
  await server.write("levels/fresh.toml", `"<b>" = 1\n${goodLevel}`);
  await desk.press("Reload levels");
  await desk.sees(/the old levels stay: .*fresh.toml:1: .*<b>/, "alert");
  assert.equal(await desk.page.getByRole("alert").count(), 1);
  await desk.check("bad-level");
});
