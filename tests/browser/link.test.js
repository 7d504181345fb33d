import assert from "node:assert/strict";
import test from "node:test";

import { eventually, Phone } from "./phone.js";
import { bestSwap } from "./player.js";
import { Server } from "./server.js";

async function play(phone) {
  await phone.open();
  await phone.enter(phone.level("Campaign", 0));
}

test("a reload in mid-cascade shows the board and the score after the move", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { reducedMotion: "no-preference" });
  await play(phone);
  const { wire, page } = phone;
  // With its clock stopped, the page cannot get to the end of the move before it is reloaded.
  await page.evaluate(() => {
    const stopped = performance.now();
    performance.now = () => stopped;
  });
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
  await play(phone);
  await server.kill();
  await phone.page.getByText("Reconnecting").waitFor();
  await phone.swipe(bestSwap(phone.wire.board));
  await server.start();
  await eventually(() => assert.equal(phone.wire.game.state.moves, 1));
  await phone.assertShowsTheServersGame();
  assert.equal(phone.wire.swaps.length, 1);
  phone.assertNoErrors({ outage: true });
});

test("bad bytes cost a reconnect and nothing more", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  let toPage;
  await phone.page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer();
    toPage = socket;
  });
  await play(phone);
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
  await play(phone);
  await phone.move();
  const other = await phone.page.context().newPage();
  await other.goto(phone.url);
  await other.locator("#moves", { hasText: "19" }).waitFor();
  await phone.page.getByRole("dialog", { name: "Playing elsewhere" }).waitFor();

  await phone.page.bringToFront();
  await phone.enter(phone.button("Play here"));
  await other.getByRole("dialog", { name: "Playing elsewhere" }).waitFor();
  await phone.move();
  phone.assertNoErrors();
});

test("a banned player is told so, and again after a reload", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  await play(phone);
  await server.ban(phone.wire.playerId);
  const notice = phone.page.getByRole("dialog", { name: "Account banned" });
  await notice.waitFor();
  await phone.page.reload();
  await notice.waitFor();
  phone.assertNoErrors();
});

test("a guest whom the server has forgotten starts afresh", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  await play(phone);
  await server.kill();
  await server.loseData();
  await server.start();
  await phone.enter(phone.level("Campaign", 0));
  await phone.move();
  phone.assertNoErrors({ outage: true });
});
