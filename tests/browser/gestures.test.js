import assert from "node:assert/strict";
import test from "node:test";

import { RefusalReason } from "../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { bestSwap, swapped, uselessSwap } from "../support/swaps.js";
import { soon } from "../support/wait.js";

async function playing(t, options) {
  const phone = await Phone.for(t, await Server.for(t), { reducedMotion: "no-preference", ...options });
  await phone.practice("plain");
  return phone;
}

test("a swap is shown before its answer, and swings back when refused", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { reducedMotion: "no-preference" });
  // The server's frames wait here for as long as the test likes.
  let gate = Promise.resolve();
  await phone.page.routeWebSocket(/\/ws$/, (socket) => {
    socket.connectToServer().onMessage((frame) => gate.then(() => socket.send(frame)));
  });
  await phone.practice("plain");
  await phone.assertShowsTheServersGame();

  const swap = uselessSwap(phone.wire.board);
  let openGate;
  gate = new Promise((resolve) => (openGate = resolve));
  await phone.swipe(swap);
  await phone.assertDraws(swapped(phone.wire.board, swap));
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

test("a swipe fires before the finger lifts, and a piece dropped short springs back", async (t) => {
  const phone = await playing(t);
  const { from, to } = bestSwap(phone.wire.board);
  const along = (part) => ({ x: from.x + part * (to.x - from.x), y: from.y + part * (to.y - from.y) });
  const picture = () => phone.page.evaluate(() => document.getElementById("blocks").toDataURL());
  // With the clock stopped, only the finger can change the picture.
  await phone.withClockStopped(async () => {
    await phone.touch("touchStart", from);
    await phone.settled();
    const held = await picture();
    await phone.touch("touchMove", along(0.13));
    await soon(async () => assert.notEqual(await picture(), held));
    await phone.touch("touchEnd");
  });
  await phone.assertShowsTheServersGame();
  assert.equal(phone.wire.swaps.length, 0);

  await phone.touch("touchStart", from);
  await phone.touch("touchMove", along(0.35));
  await soon(() => assert.equal(phone.wire.game.state.moves, 1));
  await phone.touch("touchEnd");
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("a second tap reaches a little beyond the neighbor, any other clears, and a stone sends nothing", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  await phone.practice("one-swap");
  await phone.swipe({ from: { x: 0, y: 2 }, to: { x: 1, y: 2 } });
  await phone.tapTap({ from: { x: 2, y: 0 }, to: { x: 2, y: 2 } });
  await phone.move("tapTap", { from: { x: 2, y: 0 }, to: { x: 2, y: 1.8 } });
  assert.equal(phone.wire.swaps.length, 1);
  assert.equal(phone.wire.swaps[0].toY, 1);
  phone.assertNoErrors();
});

test("the drawn board is the server's all through a long game", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { pace: 4, deviceScaleFactor: 1 });
  await phone.practice("classic");
  for (let move = 1; move <= 100; move++) {
    await phone.move(move % 10 === 0 ? "tapTap" : "swipe");
    if (move % 20 === 0) await phone.assertShowsTheServersGame();
  }
  phone.assertNoErrors();
});

test("swipes find their cells after the phone is turned, at an odd pixel ratio", async (t) => {
  const phone = await playing(t, { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2.625 });
  await phone.move("swipe");
  await phone.page.setViewportSize({ width: 640, height: 360 });
  await soon(async () => {
    const box = await phone.page.locator("#board").boundingBox();
    assert.ok(box.y >= 0 && box.y + box.height <= 360 && box.x + box.width <= 640);
  });
  await phone.settled();
  await phone.move("swipe");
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
  await soon(() => assert.equal(phone.wire.game.state.moves, 1));
  await phone.settled();

  const { from, to } = bestSwap(phone.wire.board);
  const times = (count, key) => Array(count).fill(key);
  const toCorner = [...times(9, "ArrowLeft"), ...times(8, "ArrowUp")];
  const toCell = [...times(from.x, "ArrowRight"), ...times(from.y, "ArrowDown")];
  for (const key of [...toCorner, ...toCell, "Space", to.x > from.x ? "ArrowRight" : "ArrowDown"])
    await keyboard.press(key);
  await soon(() => assert.equal(phone.wire.game.state.moves, 2));
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});
