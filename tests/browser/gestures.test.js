import assert from "node:assert/strict";
import test from "node:test";

import { RefusalReason } from "../../mobile_client/web/generated/match3/v1/play_pb.js";
import { eventually, Phone } from "./phone.js";
import { bestSwap, swapped, uselessSwap } from "./player.js";
import { Server } from "./server.js";

async function playing(t, options) {
  const phone = await Phone.for(t, await Server.for(t), { reducedMotion: "no-preference", ...options });
  await phone.open();
  await phone.untilSeated(() => phone.level("Campaign", 0).click());
  return phone;
}

test("a swap is shown before its answer, and swings back when refused", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { reducedMotion: "no-preference" });
  // The server's frames wait here for as long as the test likes.
  let gate = Promise.resolve();
  await phone.page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((frame) => gate.then(() => socket.send(frame)));
  });
  await phone.open();
  await phone.enter(phone.level("Campaign", 0));
  await phone.assertShowsTheServersGame();

  const swap = uselessSwap(phone.wire.board);
  let openGate;
  gate = new Promise((resolve) => (openGate = resolve));
  await phone.swipe(swap);
  await eventually(async () => assert.deepEqual(await phone.drawnBoard(), swapped(phone.wire.board, swap)));
  openGate();
  await phone.assertShowsTheServersGame();
  assert.equal(phone.wire.refusals[0], RefusalReason.NO_MATCH);
  assert.equal(phone.wire.game.state.moves, 0);
  phone.assertNoErrors();
});

test("a diagonal, a cancelled touch, a second finger and a touch off the board send nothing", async (t) => {
  const phone = await playing(t);
  await phone.swipe({ from: { x: 3, y: 3 }, to: { x: 5, y: 5 } });
  await phone.swipe({ from: { x: 3, y: 7.6 }, to: { x: 3, y: 5 } });
  await phone.touch("touchStart", { x: 1, y: 1 });
  await phone.touch("touchStart", { x: 1, y: 1 }, { x: 5, y: 5 });
  await phone.touch("touchMove", { x: 1, y: 1 }, { x: 7, y: 5 });
  await phone.touch("touchCancel");

  // Frames keep their order, so once this one is answered any other would have been seen.
  await phone.move("tapTap");
  assert.equal(phone.wire.swaps.length, 1);
  assert.deepEqual(await phone.page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("swipes find their cells after the phone is turned, at an odd pixel ratio", async (t) => {
  const phone = await playing(t, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2.625 });
  await phone.move("swipe");
  await phone.page.setViewportSize({ width: 640, height: 360 });
  await phone.settled();
  await phone.move("swipe");
  const box = await phone.page.locator("#board").boundingBox();
  assert.ok(box.y >= 0 && box.y + box.height <= 360 && box.x + box.width <= 640);
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("the mouse and the keyboard play too", async (t) => {
  const phone = await playing(t, { viewport: { width: 1280, height: 800 }, isMobile: false, hasTouch: false });
  const { mouse, keyboard } = phone.page;
  const dragged = bestSwap(phone.wire.board);
  await mouse.move(...Object.values(await phone.spot(dragged.from)));
  await mouse.down();
  await mouse.move(...Object.values(await phone.spot(dragged.to)), { steps: 4 });
  await mouse.up();
  await eventually(() => assert.equal(phone.wire.game.state.moves, 1));
  await phone.settled();

  const { from, to } = bestSwap(phone.wire.board);
  const times = (count, key) => Array(count).fill(key);
  const toCorner = [...times(9, "ArrowLeft"), ...times(8, "ArrowUp")];
  const toCell = [...times(from.x, "ArrowRight"), ...times(from.y, "ArrowDown")];
  for (const key of [...toCorner, ...toCell, "Space", to.x > from.x ? "ArrowRight" : "ArrowDown"])
    await keyboard.press(key);
  await eventually(() => assert.equal(phone.wire.game.state.moves, 2));
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});
