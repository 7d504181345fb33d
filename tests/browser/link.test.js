import assert from "node:assert/strict";
import test from "node:test";

import { Network } from "../support/network.js";
import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { bestSwap } from "../support/swaps.js";
import { soon } from "../support/wait.js";

test("a reload in mid-cascade shows the board and the score after the move", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { reducedMotion: "no-preference" });
  await phone.practice("plain");
  const { wire, page } = phone;
  // With its clock stopped, the page cannot get to the end of the move before it is reloaded.
  await phone.stopClock();
  await phone.startMove();
  await page.locator("#board[aria-busy=true]").waitFor();
  const seen = () => ({ id: wire.game.gameId, board: wire.board, state: wire.game.state });
  const afterMove = seen();

  await phone.untilSeated(() => page.reload());
  assert.deepEqual(seen(), afterMove);
  await phone.assertShowsTheServersGame();
  await phone.move();
  phone.assertNoErrors();
});

test("a swap made while the server is down is played once when it is back", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  await phone.practice("plain");
  await server.kill();
  await phone.page.getByText("Reconnecting").waitFor();
  await phone.swipe(bestSwap(phone.wire.board));
  await server.start();
  await soon(() => assert.equal(phone.wire.game.state.moves, 1));
  await phone.assertShowsTheServersGame();
  assert.equal(phone.wire.swaps.length, 1);
  phone.assertNoErrors({ outage: true });
});

async function playingOverNetwork(t, options) {
  const server = await Server.for(t);
  const network = await Network.to(t, server);
  const phone = await Phone.for(t, network, options);
  await phone.practice("plain");
  return { phone, network };
}

test("a phone that goes offline says so, and plays on when it is back", async (t) => {
  const { phone, network } = await playingOverNetwork(t);
  await phone.move();
  await phone.page.context().setOffline(true);
  network.cut();
  const notice = phone.page.getByText("You are offline");
  await notice.waitFor();

  // The other way round, a retry could get in first, and a second snapshot would then cut the next swipe short.
  await phone.page.context().setOffline(false);
  await phone.untilSeated(() => network.mend());
  await notice.waitFor({ state: "detached" });
  await phone.move();
  assert.equal(phone.wire.game.state.moves, 2);
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors({ outage: true });
});

test("with 300 ms of latency, every move is played once, also from an impatient finger", async (t) => {
  const { phone, network } = await playingOverNetwork(t, { reducedMotion: "no-preference" });
  network.delayMs = 150;
  for (const gesture of ["swipe", "tapTap", "drag"]) await phone.move(gesture);
  assert.equal(phone.wire.swaps.length, 3);

  // The page's clock stands still, so the move is still resolving at the second swipe however slow this machine is.
  const swap = bestSwap(phone.wire.board);
  await phone.withClockStopped(async () => {
    await phone.swipe(swap);
    await phone.swipe(swap);
  });
  await soon(() => assert.equal(phone.wire.game.state.moves, 4));
  await phone.assertShowsTheServersGame();
  assert.equal(phone.wire.swaps.length, 4);
  assert.deepEqual(phone.wire.refusals, []);
  phone.assertNoErrors();
});

test("a link that dies in silence is noticed, and a swap whose answer it lost counts once", async (t) => {
  const { phone, network } = await playingOverNetwork(t);
  network.swallow("down");
  await phone.untilSeated(() => phone.swipe(bestSwap(phone.wire.board)));
  assert.equal(phone.wire.game.state.moves, 1);
  assert.equal(phone.wire.swaps.length, 1);
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors({ outage: true });
});

test("a page that returns to the foreground checks its link at once", async (t) => {
  const { phone } = await playingOverNetwork(t);
  // With the clock stopped, no heartbeat can be what asks.
  await phone.withClockStopped(() =>
    phone.untilSeated(() => phone.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")))),
  );
  await phone.move();
  phone.assertNoErrors();
});

test("a first visit whose sign-up fails tries again by itself", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  await phone.page.route("**/api/v1/guests", (route) => route.abort());
  await phone.open();
  await phone.page.getByText("The server cannot be reached").waitFor();
  await phone.page.unrouteAll();
  await phone.enter(/^Play Level 1/, "Play");
  phone.assertNoErrors({ outage: true });
});

test("bad bytes cost a reconnect and nothing more", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  let toPage;
  await phone.page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer();
    toPage = socket;
  });
  await phone.practice("plain");
  // A field cut short, a wire type that does not exist, and a length that is negative as a 32-bit number.
  for (const hex of ["2a7f", "2f", "2a0612faffffff0f"]) {
    await phone.untilSeated(() => toPage.send(Buffer.from(hex, "hex")));
  }
  await phone.move();
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("a second tab takes the game over, and the first says so and can take it back", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  await phone.practice("plain");
  await phone.move();
  const other = await phone.page.context().newPage();
  await other.goto(phone.url);
  await other.locator("#moves", { hasText: "39" }).waitFor();
  await phone.page.getByRole("dialog", { name: "Playing elsewhere" }).waitFor();

  await phone.page.bringToFront();
  await phone.enter("Play here");
  await other.getByRole("dialog", { name: "Playing elsewhere" }).waitFor();
  await phone.move();
  phone.assertNoErrors();
});
