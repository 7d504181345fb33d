// A tap acts once, and only on what the player has seen.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

async function middleOf(button) {
  await button.tap({ trial: true });
  const { x, y, width, height } = await button.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Moves the page's stopped clock on. */
function pass({ page }, ms) {
  return page.evaluate((ms) => {
    const then = performance.now() + ms;
    performance.now = () => then;
  }, ms);
}

/** By the page's clock the taps are 300 ms apart, however long `between` takes. */
async function doubleTap(phone, name, between) {
  const { x, y } = await middleOf(phone.button(name));
  await phone.stopClock();
  await phone.page.touchscreen.tap(x, y);
  await between();
  await pass(phone, 300);
  await phone.drawn();
  await phone.page.touchscreen.tap(x, y);
  await pass(phone, 5000);
  await phone.drawn();
  // Time must not run backwards.
  await phone.page.evaluate(() => {
    const ahead = performance.now() - Performance.prototype.now.call(performance);
    performance.now = () => Performance.prototype.now.call(performance) + ahead;
  });
}

test("a double tap spends one booster, and leaves a hammer in the hand", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { wire } = phone;
  const { link } = await server.studioGame("plain", { boosters: { shuffle: 3, extraMoves: 3, hammer: 3 } });
  await phone.untilSeated(() => phone.open(link));
  for (const name of ["Shuffle", "Extra moves"]) {
    const { number } = wire.game.state;
    await doubleTap(phone, `${name}, 3 left`, () => phone.button(`${name}, 2 left`).waitFor());
    await phone.settled();
    assert.equal(wire.swaps.length, number + 1, name);
  }
  await doubleTap(phone, "Hammer, 3 left", () => phone.drawn());
  await phone.page.getByRole("button", { name: "Hammer", pressed: true }).waitFor();

  // The second tap of a double one on "Keep playing" falls on the board.
  await doubleTap(phone, "Menu", () => phone.sheet("Menu").waitFor());
  await doubleTap(phone, "Keep playing", () => phone.drawn());
  await phone.settled();
  assert.equal(wire.swaps.length, 2);
  phone.assertNoErrors();
});

test("the second tap of a double one misses the button that the first has put under the finger", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { viewport: { width: 640, height: 360 } });
  await phone.practice("plain");
  await phone.tap("Menu");
  const { x, y } = await middleOf(phone.button("Give up"));
  await doubleTap(phone, "Give up", async () => {
    const beneath = await phone.page.evaluate(([x, y]) => document.elementFromPoint(x, y).textContent, [x, y]);
    assert.equal(beneath, "Yes, give up");
  });
  await phone.tap("Keep playing");
  await phone.move();
  phone.assertNoErrors();
});

test("no tap or key that was meant for the board lands on a sheet that has just appeared", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { page } = phone;
  // The clock stops as each sheet opens, so the sheet stays new for as long as the test needs.
  await page.addInitScript(() => {
    const showModal = HTMLDialogElement.prototype.showModal;
    HTMLDialogElement.prototype.showModal = function () {
      const openedAt = performance.now();
      performance.now = () => openedAt;
      showModal.call(this);
    };
  });
  const assertUntouchable = async (title) => {
    await phone.sheet(title).waitFor();
    const before = await phone.sheet(title).locator("#sheet-text").textContent();
    for (const button of await phone.sheet(title).getByRole("button").all()) await button.tap({ force: true });
    for (const key of ["Enter", " ", "Escape"]) await page.keyboard.press(key);
    await phone.drawn();
    assert.ok(await phone.sheet(title).isVisible(), title);
    assert.equal(await phone.sheet(title).locator("#sheet-text").textContent(), before);
  };

  await phone.practice("out-of-reach");
  await phone.move();
  await assertUntouchable("Out of moves");
  await phone.practice("crowded");
  await phone.startMove();
  await assertUntouchable("Last move!");
  const { link } = await server.studioGame("out-of-reach", { continueSeconds: 600 });
  await phone.untilSeated(() => phone.open(link));
  await phone.move();
  await assertUntouchable("Keep going?");
  await (await page.context().newPage()).goto(phone.url);
  await page.bringToFront();
  await assertUntouchable("Playing elsewhere");

  await pass(phone, 1000);
  const { snapshots } = phone.wire;
  await phone.tap("Play here");
  await soon(() => assert.ok(phone.wire.snapshots > snapshots));
  phone.assertNoErrors();
});

test("a player who holds extra moves is offered them before the last move, each time", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { link } = await server.studioGame("crowded", { boosters: { extraMoves: 1 } });
  await phone.untilSeated(() => phone.open(link));
  await phone.move();
  await phone.sheet("Last move!").getByText("You have 2 boosters").waitFor();
  await phone.tap("Use +5 moves");
  await phone.page.locator("#moves", { hasText: "6" }).waitFor();
  await phone.settled();
  while (phone.wire.game.state.movesLeft > 1) await phone.move();
  await phone.sheet("Last move!").getByText("You have 1 booster ").waitFor();
  await phone.tap("Play the last move");
  await phone.move();
  await phone.sheet("Out of moves").waitFor();
  phone.assertNoErrors();
});
