// The desk's dialogs in Chromium, when the page is out of date or a request is slow.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Server } from "../support/server.js";
import { Desk } from "./desk.js";
import { orderGame } from "./games.js";

const ola = { by: "Ola", reason: "From another desk" };

async function atPlayer(t) {
  const server = await Server.for(t);
  const { playerId } = await server.admin("POST", "players", { studioId: "ada" });
  const desk = await Desk.for(t, server, { at: `#/player/${playerId}` });
  await desk.sees("May play");
  const log = async () => (await server.admin("GET", "actions")).actions.map(({ by }) => by);
  return { server, desk, playerId, log, ban: (method) => server.admin(method, `players/${playerId}/ban`, ola) };
}

/** Keeps the page's next such request on its way, and gives Playwright's route for it. */
function intercept({ page }, method, path) {
  let caught = false;
  return new Promise((resolve) => {
    page.route(path, (route) => {
      if (caught || route.request().method() !== method) return route.fallback();
      caught = true;
      resolve(route);
    });
  });
}

async function isToldOf(desk, news) {
  await desk.sees(news, "alert");
  await desk.sees("The page was out of date, so nothing was done.", "alert");
  await desk.check("stale");
  await desk.answer("Show the present state");
}

test("a decision or an undoing on a page that is out of date does nothing, and says so", async (t) => {
  const { server, desk, playerId, log, ban } = await atPlayer(t);
  await desk.decide("Ban player", "Ban", "A report");
  await desk.prepare("Lift the ban", "An appeal");
  await ban("DELETE");
  await ban("PUT");
  await desk.press("Lift it");
  await isToldOf(desk, "There is a newer decision: Banned (Ola, ");
  await desk.sees(/^Banned From another desk/, "listitem");
  assert.deepEqual(await log(), ["Ola", "Ola", "Mia"]);
  await desk.decide("Lift the ban", "Lift it", "An appeal");
  await desk.sees("May play");

  // The player may play, as the page says, but somebody has judged the case meanwhile.
  await desk.prepare("Ban player", "The same report");
  await ban("PUT");
  await ban("DELETE");
  await desk.press("Ban");
  await isToldOf(desk, "Undid “Banned” (Ola, ");
  assert.equal((await server.admin("GET", `players/${playerId}`)).banned, false);

  await desk.page.getByRole("listitem").nth(5).waitFor();
  await desk.prepare("Hide from leaderboards", "A report");
  await server.admin("DELETE", `players/${playerId}`);
  await desk.press("Hide");
  await isToldOf(desk, "This account has been deleted.");
  await desk.sees(/^Deleted$/);

  const { gameId } = await orderGame(server, ["bo"]);
  const hold = await server.admin("POST", "actions", { kind: "ACTION_KIND_HOLD", gameId, ...ola });
  await desk.page.getByRole("link", { name: "Action log" }).click();
  await desk.prepare("Undo", "No appeal came");
  await server.admin("POST", `actions/${hold.actionId}/undo`, ola);
  await desk.press("Release");
  await isToldOf(desk, "Undid “Held” (Ola, ");

  await desk.lookUp(gameId);
  await desk.press("End game");
  await server.admin("POST", `games/${gameId}/cancel`);
  await desk.press("End the game");
  await isToldOf(desk, "The game's state is now “void: cancelled”.");
  await desk.sees(/^void: cancelled$/);
});

test("somebody who decides while the request is on its way is not taken for oneself", async (t) => {
  const { desk, log, ban } = await atPlayer(t);
  const request = intercept(desk, "POST", /actions$/);
  await desk.prepare("Ban player", "A report");
  await desk.press("Ban");
  const route = await request;
  await ban("PUT");
  await route.continue();
  await isToldOf(desk, "Banned (Ola, ");
  assert.deepEqual(await log(), ["Ola"]);
});

test("Cancel cancels until the request is sent, and from then on nothing hides the outcome", async (t) => {
  const { server, desk, log } = await atPlayer(t);
  const { page } = desk;
  const sent = [];
  page.on("request", (request) => request.method() === "POST" && sent.push(request.postDataJSON().reason));

  const checking = intercept(desk, "GET", /evidence$/);
  await desk.prepare("Ban player", "Cancelled in time");
  await desk.press("Ban");
  const check = await checking;
  await desk.answer("Cancel");
  await check.continue();
  await (await check.request().response()).finished();

  const sending = intercept(desk, "POST", /actions$/);
  await desk.prepare("Hide from leaderboards", "Too late to cancel");
  await desk.press("Hide");
  const request = await sending;
  await desk.sees("too late to cancel", "status");
  await desk.check("sending");
  const cancel = page.getByRole("button", { name: "Cancel" });
  assert.ok(await cancel.isDisabled());
  await cancel.click({ force: true });
  for (const key of ["Enter", "Escape", "Escape", "Escape"]) await page.keyboard.press(key);
  await page.evaluate(() => location.assign("#/log"));
  await desk.sees("Nothing has been decided.");
  await server.stop();
  await request.continue();
  await desk.sees("The server does not answer. It may have been done all the same.", "alert");
  await desk.answer("Close");
  await server.start();
  assert.deepEqual([sent, await log()], [["Too late to cancel"], []]);
});

test("a decision whose answer is lost is not reported as undone, nor taken twice", async (t) => {
  const { desk, log } = await atPlayer(t);
  const sending = intercept(desk, "POST", /actions$/);
  await desk.prepare("Ban player", "A report");
  await desk.press("Ban");
  const request = await sending;
  await request.fetch();
  await request.abort();
  await desk.sees("It may have been done all the same.", "alert");
  await desk.check("unanswered");
  await desk.press("Ban");
  await desk.sees(/Banned \(Mia, .* may be the work of your request/, "alert");
  await desk.answer("Show the present state");

  // This one is answered, but the page cannot be drawn again.
  await desk.prepare("Lift the ban", "An appeal");
  const undoing = intercept(desk, "POST", /undo$/);
  await desk.press("Lift it");
  const undo = await undoing;
  await desk.page.route(/evidence$/, (route) => route.abort());
  await undo.continue();
  await desk.sees("It was done, but this page is out of date.", "alert");
  assert.deepEqual(await log(), ["Mia", "Mia"]);
});
