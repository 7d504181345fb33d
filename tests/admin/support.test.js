// What support does at the desk, in Chromium: finding a player, reading their games, and stopping one.
import assert from "node:assert/strict";
import { test } from "node:test";

import { plainHost } from "../support/chromium.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk, shortId } from "./desk.js";
import { orderGame, playDuel, playWithHelp } from "./games.js";

const fact = ({ page }, name) => page.locator(`dt:text-is("${name}") + dd`);
const reads = (locator, text) => eventually(async () => assert.equal(await locator.textContent(), text));

/** The first row of the page's table, by its headings. */
async function firstRow({ page }, within = "body") {
  const cells = page.locator(`${within} tbody tr`).first().locator("td");
  await cells.first().waitFor();
  return Object.fromEntries(await cells.evaluateAll((all) => all.map((td) => [td.dataset.heading, td.textContent])));
}

async function checkBothWidths(desk, screen) {
  for (const width of [360, 1280]) {
    await desk.page.setViewportSize({ width, height: 800 });
    await desk.check(`${screen}-${width}`);
  }
}

const tokenOf = async (server, { playerId }) => (await server.admin("POST", `players/${playerId}/tokens`, {})).token;

/** Has every seat get ready over the JSON subprotocol, and stay connected. */
async function begin(desk, server, { gameId, seats }) {
  const page = await desk.page.context().newPage();
  await page.goto(`${server.url}/healthz`);
  const sitDown = ([token, gameId]) =>
    new Promise((seated) => {
      const socket = new WebSocket(`ws://${location.host}/ws`, "match3.json");
      const send = (message) => socket.send(JSON.stringify(message));
      socket.onopen = () => send({ hello: { protocolVersion: 1, capabilities: [1, 2, 3, 4, 5, 6], token } });
      socket.onmessage = ({ data }) => {
        const { welcome, offer, snapshot } = JSON.parse(data);
        if (welcome) send({ join: { gameId } });
        if (offer) send({ ready: { nonce: btoa("0123456789abcdef") } });
        if (snapshot) seated();
      };
    });
  await Promise.all(seats.map(async (seat) => page.evaluate(sitDown, [await tokenOf(server, seat), gameId])));
  await desk.page.bringToFront();
}

test("finds a player by anything on their screen, and copies the short id over plain http", async (t) => {
  const server = await Server.for(t);
  const { gameId, seats } = await playDuel(server);
  const [ada, namesake] = seats;
  const token = await tokenOf(server, ada);
  const sharing = { method: "POST", headers: { Authorization: `Bearer ${token}` } };
  const { code } = await (await fetch(`${server.url}/api/v1/games/${gameId}/share`, sharing)).json();
  await server.admin("PUT", `players/${ada.playerId}/name`, { name: "Aïcha" });

  const desk = await Desk.for(t, { ...server, adminUrl: server.adminUrl.replace("127.0.0.1", plainHost) });
  const { page } = desk;
  page.on("request", (request) => assert.ok(!request.url().includes(token)));
  for (const [text, id] of [
    [`Player ${shortId(ada.playerId)}`, ada.playerId],
    [`${server.url}/replay/#share=${code}`, gameId],
    ["Aïcha", ada.playerId],
    [`${server.url}/#token=${token}&game=${gameId}`, gameId],
    [`Player ${ada.playerId}`, ada.playerId],
    [shortId(gameId).toLowerCase(), gameId],
  ]) {
    await desk.lookUp(text);
    await reads(fact(desk, "Whole id"), `${id}Copy`);
  }

  await server.admin("PUT", `players/${namesake.playerId}/name`, { name: "Aïcha" });
  await desk.lookUp("Aïcha");
  await desk.sees("These match");
  await desk.hasRows(2);
  await checkBothWidths(desk, "matches");
  await page
    .getByRole("row")
    .filter({ hasText: shortId(namesake.playerId) })
    .getByRole("link")
    .click();
  for (const [what, id] of [
    ["short id", shortId(namesake.playerId)],
    ["whole id", namesake.playerId],
  ]) {
    await desk.press(`Copy the ${what}`);
    await desk.sees("Copied");
    await page.getByRole("searchbox").fill("");
    await page.keyboard.press("ControlOrMeta+V");
    assert.equal(await page.getByRole("searchbox").inputValue(), id);
  }
});

test("shows how a player's games went, and tells the truth about their account", async (t) => {
  const server = await Server.for(t);
  const duel = await playDuel(server);
  const [winner, loser] = duel.seats.sort((a, b) => b.ratingChange - a.ratingChange);
  const desk = await Desk.for(t, server);
  for (const [seat, rival, result, change] of [
    [loser, winner, "lost", String(loser.ratingChange)],
    [winner, loser, "won", `+${winner.ratingChange}`],
  ]) {
    await desk.lookUp(seat.playerId);
    await desk.sees(seat.playerId);
    const row = await firstRow(desk, "[aria-label=Games]");
    assert.deepEqual(
      [row.Game, row.Result, row.Rival, row["Rating change"]],
      [shortId(duel.gameId), result, `Player ${shortId(rival.playerId)}`, change],
    );
  }
  await reads(fact(desk, "Standing"), "May playNot listed yet");
  await desk.sees("before others see them on leaderboards: 5");
  await checkBothWidths(desk, "new-guest");

  await server.admin("POST", "actions", { kind: "ACTION_KIND_VOID", gameId: duel.gameId, by: "Ola", reason: "Fixed" });
  await server.admin("DELETE", `players/${winner.playerId}`);
  await desk.page.reload();
  await reads(fact(desk, "Standing"), "Deleted");
  const row = await firstRow(desk, "[aria-label=Games]");
  assert.deepEqual([row.Result, row["Rating change"]], ["won, void", undefined]);
  assert.doesNotMatch(await desk.page.getByRole("region", { name: "Account" }).textContent(), /guest|Ban player/);
  await desk.check("deleted");

  await desk.lookUp((await playWithHelp(server)).gameId);
  await desk.sees("hopeless");
  const seat = await firstRow(desk);
  assert.match(seat["Boosters used"], /^hammer × 1free swap × 1/);
  assert.equal(seat.Continues, "1");
  assert.equal(await desk.page.getByRole("region", { name: "Unfinished" }).count(), 0);
  await checkBothWidths(desk, "helped-game");
});

test("ends and cancels games, and follows one to a leaderboard that becomes final", async (t) => {
  const server = await Server.for(t);
  const cup = { title: "Spring Cup", ends: "2099-01-01T00:00:00Z", graceSeconds: 90 };
  await server.admin("PUT", "leaderboards/named.cup", cup);
  const desk = await Desk.for(t, server);
  const open = async (studioIds, order) => {
    const game = await orderGame(server, studioIds, order);
    await begin(desk, server, game);
    await desk.lookUp(game.gameId);
    await desk.sees(game.gameId);
    return game.seats.map(({ playerId }) => `Player ${shortId(playerId)}`);
  };

  const [, , third] = await open(["cy", "di", "ed"], { mode: "MODE_RACE" });
  await checkBothWidths(desk, "unfinished");
  await desk.press(`End game for ${third}`);
  await desk.answer("End the game");
  await desk.sees(`Play is over for ${third}.`, "status");
  await desk.press("Cancel game");
  await desk.answer("Keep the game");
  await reads(fact(desk, "State"), "unfinished");
  await desk.press("Cancel game");
  await desk.check("cancel-game");
  await desk.answer("Cancel the game");
  await reads(fact(desk, "State"), "void: cancelled");

  const [, bo] = await open(["ada", "bo"], { mode: "MODE_DUEL", leaderboard: "named.cup" });
  await desk.press(`End game for ${bo}`);
  await desk.answer("End the game");
  await desk.sees(`${bo} has forfeited`, "status");
  await reads(fact(desk, "State"), "abandoned");
  const ada = await firstRow(desk);
  assert.deepEqual([ada["Studio id"], ada.Result, ada["Counted for"]], ["ada", "won", "named.cup"]);
  await desk.check("ended");

  await desk.page.getByRole("cell").getByRole("link", { name: "named.cup" }).first().click();
  await reads(fact(desk, "Closes"), "2099-01-01 00:01:30 UTC ");
  await server.admin("PUT", "leaderboards/named.cup", { ...cup, ends: "2020-01-01T00:00:00Z" });
  await eventually(async () => assert.ok((await server.admin("GET", "leaderboards/named.cup")).leaderboard.final));
  await desk.page.reload();
  await reads(fact(desk, "Closed"), "2020-01-01 00:01:30 UTC Final");
  await desk.check("final");
  await desk.page.getByRole("link", { name: "Leaderboards" }).click();
  await desk.sees(/named.cup.*Final/, "row");
  await checkBothWidths(desk, "closing");
});
