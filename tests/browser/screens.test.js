import assert from "node:assert/strict";
import test from "node:test";

import { eventually, Phone } from "./phone.js";
import { Server } from "./server.js";

async function practicing(t, title, options) {
  const phone = await Phone.for(t, await Server.for(t), options);
  await phone.open();
  await phone.enter(phone.level("Practice", title));
  return phone;
}

test("a lost level offers another try, and its title stays text", async (t) => {
  const phone = await practicing(t, "Out of reach");
  assert.equal(await phone.page.locator("#level-title").textContent(), "<i>Out of reach</i>");
  const lost = phone.wire.game.gameId;
  await phone.move();
  await phone.page.getByRole("dialog", { name: "Out of moves" }).waitFor();
  assert.equal(await phone.button("Next level").count(), 0);

  await phone.enter(phone.button("Try again"));
  assert.notEqual(phone.wire.game.gameId, lost);
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("a game can be left, continued and given up", async (t) => {
  const phone = await practicing(t, "Classic");
  await phone.move();
  const left = phone.wire.game.gameId;
  await phone.button("Menu").tap();
  await phone.button("All levels").tap();
  await phone.page.reload();
  await phone.enter(phone.level("Practice", "Continue"));
  assert.equal(phone.wire.game.gameId, left);

  for (const name of ["Menu", "Give up", "Yes, give up"]) await phone.button(name).tap();
  await phone.page.getByRole("dialog", { name: "You gave up" }).waitFor();
  await phone.button("All levels").tap();
  assert.equal(await phone.level("Practice", "Continue").count(), 0);
  phone.assertNoErrors();
});

test("a countdown ends the game by itself", async (t) => {
  const phone = await practicing(t, "In a hurry");
  await phone.page.getByRole("dialog", { name: "Out of time" }).waitFor();
  assert.equal(await phone.page.locator("#time").textContent(), "0:00");
  phone.assertNoErrors();
});

test("every kind of block has a picture of its own, and a hole has none", async (t) => {
  const phone = await practicing(t, "Gallery");
  const { board } = phone.wire;
  const pictures = await phone.page.evaluate((width) => {
    const canvas = document.getElementById("blocks");
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = document.getElementById("board");
    const cell = offsetWidth / width;
    // Coarse enough that the same picture reads the same in any cell.
    return Array.from({ length: width * Math.round(offsetHeight / cell) }, (_, i) => {
      const [x, y] = [offsetLeft + (i % width) * cell, offsetTop + Math.floor(i / width) * cell];
      const inner = [x + 4, y + 4, cell - 8, cell - 8].map((length) => Math.round(length * devicePixelRatio));
      return canvas
        .getContext("2d")
        .getImageData(...inner)
        .data.reduce((sum, byte) => sum + byte, 0);
    });
  }, board[0].length);

  const { cells } = phone.wire.game;
  board.flat().forEach((token, i) => assert.equal(pictures[i] === 0, token === "", `cell ${i}, "${token}"`));
  assert.equal(new Set(pictures).size, new Set(cells).size);
  phone.assertNoErrors();
});

test("an idle board draws no frames", async (t) => {
  const phone = await practicing(t, "Classic", { reducedMotion: "no-preference" });
  await phone.move();
  const framesAskedFor = () =>
    phone.page.evaluate(async () => {
      const request = window.requestAnimationFrame;
      let asked = 0;
      window.requestAnimationFrame = (callback) => (asked++, request(callback));
      for (let frame = 0; frame < 30; frame++) await new Promise(request);
      window.requestAnimationFrame = request;
      return asked;
    });
  await eventually(async () => assert.equal(await framesAskedFor(), 0));
  phone.assertNoErrors();
});
