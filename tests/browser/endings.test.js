// How a game with one seat ends, or goes on: continues, giving up, and the ways on from a result.
import assert from "node:assert/strict";
import test from "node:test";

import { Network } from "../support/network.js";
import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

const waiting = { continueSeconds: 600 };

async function stateOf(server, gameId) {
  return (await server.admin("GET", `games/${gameId}`)).state;
}

async function cutOff(phone, network) {
  network.cut();
  await phone.page.getByText("Reconnecting").waitFor();
}

test("a continue that is granted while the link is down outlasts a decline that is made meanwhile", async (t) => {
  const server = await Server.for(t);
  const network = await Network.to(t, server);
  const phone = await Phone.for(t, network);
  const { gameId, link } = await server.studioGame("out-of-reach", waiting);
  await phone.untilSeated(() => phone.open(link));
  await phone.move();
  await phone.sheet("Keep going?").waitFor();
  await cutOff(phone, network);
  await server.admin("POST", `games/${gameId}/continues`, { number: 1, moves: 50 });
  await phone.tap("End the game");
  await phone.untilSeated(() => network.mend());

  await phone.page.getByText("You were given 50 more moves first, so the game goes on").waitFor();
  await phone.move();
  assert.equal(phone.wire.game.state.movesLeft, 49);
  assert.equal(phone.wire.game.state.ending, undefined);
  phone.assertNoErrors({ outage: true });
});

test("a yes to a continue reaches the backend, the page that frames the game, and a wrapper", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, { secure: true });
  const { page } = phone;
  const { gameId, link } = await server.studioGame("out-of-reach", waiting);
  await page.addInitScript(() => {
    window.heard = [];
    window.addEventListener("message", ({ data }) => window.heard.push(data));
    window.addEventListener("match3:continue-requested", ({ detail }) => window.heard.push(detail));
  });
  await phone.untilSeated(() => phone.open(link));
  await phone.move();
  const frameTag = '<iframe src="/" style="position: fixed; inset: 0; width: 100%; height: 100%"></iframe>';
  const body = `<meta name="viewport" content="width=device-width">${frameTag}`;
  await page.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await phone.open("host.html");
  const game = page.frameLocator("iframe");
  await game.getByRole("button", { name: "Yes, keep going" }).tap();
  await game.getByText("Waiting for your moves").waitFor();

  for (const frame of page.frames()) {
    await frame.waitForFunction(() => window.heard.length > 0);
    const [{ timeLeftMs, ...message }, ...more] = await frame.evaluate(() => window.heard);
    assert.deepEqual([message, more], [{ type: "match3:continue-requested", gameId, number: 1 }, []]);
    assert.ok(timeLeftMs > 0 && timeLeftMs <= 600_000);
  }
  const { events } = await server.admin("GET", "events");
  const requests = events.flatMap(({ continueRequested }) => continueRequested ?? []);
  assert.deepEqual(
    requests.map(({ game, number }) => [game.gameId, number]),
    [[gameId, 1]],
  );
  await server.admin("POST", `games/${gameId}/continues`, { number: 1, moves: 1 });
  await game.getByText("1 more move!").waitFor();
  phone.assertNoErrors();
});

test("a yes to a continue reaches the page that opened the game, from any origin", async (t) => {
  const server = await Server.for(t);
  const host = await Phone.for(t, server, { secure: true });
  const { gameId, link } = await server.studioGame("out-of-reach", waiting);
  await host.open("replay/");
  const url = host.url.replace("127.0.0.1", "localhost");
  const opened = host.page.waitForEvent("popup");
  await host.page.evaluate(() => {
    window.addEventListener("message", ({ data }) => (window.heard = data));
    window.game = window.open();
  });
  const popup = await opened;
  const phone = new Phone(popup, await popup.context().newCDPSession(popup), url);
  await phone.untilSeated(() => host.page.evaluate((to) => void (window.game.location = to), url + link));
  await phone.move();
  await phone.tap("Yes, keep going");
  await soon(async () => assert.equal(await host.page.evaluate(() => window.heard?.gameId), gameId));
  phone.assertNoErrors();
});

test("a give-up that is confirmed offline is delivered after leaving and reloading", async (t) => {
  const server = await Server.for(t);
  const network = await Network.to(t, server);
  const phone = await Phone.for(t, network, { secure: true });
  await phone.practice("plain");
  await phone.move();
  await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  const { gameId } = phone.wire.game;
  await cutOff(phone, network);
  await phone.tap("Menu", "Give up", "Yes, give up", "Leave");
  await phone.page.reload();
  assert.notEqual(await stateOf(server, gameId), "GAME_STATE_FINISHED");

  network.mend();
  await phone.button("Level map").waitFor();
  assert.equal(await phone.button("Continue").count(), 0);
  await soon(async () => assert.equal(await stateOf(server, gameId), "GAME_STATE_FINISHED"));
  phone.assertNoErrors({ outage: true });
});

test("Play here after a finished game brings its result back", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  await phone.practice("out-of-reach");
  await phone.move();
  await phone.sheet("Out of moves").waitFor();
  await (await phone.page.context().newPage()).goto(phone.url);
  await phone.page.bringToFront();
  await phone.tap("Play here");
  await phone.sheet("Out of moves").waitFor();
  await phone.enter("Try again");
  phone.assertNoErrors();
});

test("a backend's game offers another try only of a level that the player can start", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  for (const [level, offers] of [
    ["level-09", 0],
    ["level-01", 1],
  ]) {
    const { link } = await server.studioGame(level, { mode: "MODE_CAMPAIGN" });
    await phone.untilSeated(() => phone.open(link));
    await phone.page.locator("#level-mode", { hasText: "Level" }).waitFor();
    await phone.tap("Menu", "Give up", "Yes, give up");
    await phone.sheet("You gave up").waitFor();
    assert.equal(await phone.button("Try again").count(), offers, level);
  }
  await phone.enter("Try again");
  phone.assertNoErrors();
});

test("home and results offer exactly the modes that the server lets a player start", async (t) => {
  const server = await Server.for(t, { flags: ["--client-games", "solo,duel"] });
  const phone = await Phone.for(t, server);
  const offered = async () => {
    await phone.button("Ranks").waitFor();
    return (await phone.page.locator(".ways button:visible").allInnerTexts()).map((label) => label.trim());
  };
  const { link } = await server.studioGame("level-01", { mode: "MODE_CAMPAIGN" });
  await phone.untilSeated(() => phone.open(link));
  await phone.tap("Menu", "Give up", "Yes, give up");
  await phone.sheet("You gave up").waitFor();
  assert.equal(await phone.button("Try again").count(), 0);
  await phone.tap("Done");
  assert.deepEqual(await offered(), ["Duel", "Practice", "Watch", "Ranks", "Events", "Friends", "Inbox"]);

  await phone.tap("Practice");
  await server.kill();
  await server.start("--client-games", "campaign,daily");
  assert.deepEqual((await offered()).slice(1), ["Daily", "Level map", "Watch", "Ranks", "Events", "Friends", "Inbox"]);
  await phone.enter(/^Play Level 1/, "Play");
  phone.assertNoErrors({ outage: true });
});

test("a start that is over the limit says how long to wait, and can be tried again", async (t) => {
  const server = await Server.for(t, { flags: ["--limits", "on", "--max-starts-per-minute", "1"] });
  const phone = await Phone.for(t, server);
  await phone.practice("out-of-reach");
  await phone.move();
  await phone.tap("Try again");
  const refusal = phone.sheet("Game not started");
  await refusal.getByText(/^Too many games have just been started.* Try again in \d+ seconds?\.$/).waitFor();
  await server.kill();
  await server.start();
  await phone.enter("Try again");
  assert.equal(phone.wire.game.level, "out-of-reach");
  phone.assertNoErrors({ outage: true });
});
