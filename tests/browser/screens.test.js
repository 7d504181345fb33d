import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { uselessSwap } from "../support/swaps.js";
import { soon } from "../support/wait.js";

async function practicing(t, levelId, options) {
  const phone = await Phone.for(t, await Server.for(t), options);
  await phone.practice(levelId);
  return phone;
}

test("a lost level offers another try, and its title stays text", async (t) => {
  const phone = await practicing(t, "out-of-reach");
  assert.equal(await phone.page.locator("#level-title").textContent(), "<i>Out of reach</i>");
  const lost = phone.wire.game.gameId;
  await phone.move();
  await phone.page.getByRole("dialog", { name: "Out of moves" }).waitFor();
  assert.equal(await phone.button("Next level").count(), 0);

  await phone.enter("Try again");
  assert.notEqual(phone.wire.game.gameId, lost);
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("a game can be left, continued and, being endless, finished with no defeat", async (t) => {
  const phone = await practicing(t, "classic");
  await phone.move();
  const left = phone.wire.game.gameId;
  await phone.tap("Menu", "Leave for now");
  await phone.page.reload();
  await phone.enter("Practice", /^Classic .* Continue$/, "Continue");
  assert.equal(phone.wire.game.gameId, left);

  await phone.tap("Menu", "Finish", "Yes, finish");
  await phone.sheet("Well played!").waitFor();
  await phone.tap("Done", "Home");
  await phone.button("Practice").waitFor();
  assert.equal(await phone.button("Continue").count(), 0);
  phone.assertNoErrors();
});

test("the goals and the tip come before a level, and a win shows its stars and its bonus", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  const { page, wire } = phone;
  await phone.open();
  await phone.tap("Practice", /^One swap/);
  assert.match(await phone.sheet("Practice").innerText(), /3\s+red\s+in 3 moves\s+Bring the <b>red<\/b> one down/);
  await phone.enter("Play");
  assert.equal(await page.locator("#goals").textContent(), "3 red");

  await phone.move("swipe", { from: { x: 2, y: 0 }, to: { x: 2, y: 1 } });
  await phone.sheet("You won!").getByRole("img", { name: "2 of 3 stars" }).waitFor();
  const score = wire.game.state.score.toLocaleString("en");
  assert.match(await phone.sheet("You won!").innerText(), new RegExp(`${score}\\s+Bonus for moves left: 200`));
  assert.equal(await page.locator("#goals").textContent(), "0 red");
  assert.equal(await page.locator("#meter").getAttribute("aria-valuenow"), "2");
  phone.assertNoErrors();
});

test("each booster works from its button, and costs no move", async (t) => {
  const phone = await practicing(t, "boosted");
  const { wire } = phone;
  const use = async (name, aim) => {
    const { number } = wire.game.state;
    await phone.tap(name);
    await aim?.();
    await soon(() => assert.equal(wire.game.state.number, number + 1));
    await phone.settled();
  };
  await use("Starting specials, 1 left");
  await use("Hammer, 2 left", async () => {
    await phone.page.getByRole("button", { name: "Hammer", pressed: true }).waitFor();
    await phone.touch("touchStart", { x: 0, y: 0 });
    await phone.touch("touchEnd");
  });
  await use("Free swap, 1 left", () => phone.swipe(uselessSwap(wire.board)));
  await use("Shuffle, 1 left");
  await use("Extra moves, 1 left");

  assert.equal(wire.game.state.moves, 0);
  await phone.page.locator("#moves", { hasText: "15" }).waitFor();
  assert.ok(await phone.button("Hammer, 1 left").isEnabled());
  assert.ok(await phone.button("Shuffle, 0 left").isDisabled());
  const [red, blue] = wire.game.state.targetsLeft;
  await soon(async () =>
    assert.match(await phone.page.locator("#goals").textContent(), new RegExp(`^${red} red${blue} blue`)),
  );
  phone.assertNoErrors();
});

test("the swipe is taught until the first move, and never again", async (t) => {
  const phone = await practicing(t, "plain");
  const lesson = phone.page.getByText("Swipe a piece");
  await lesson.waitFor();
  await phone.move();
  await lesson.waitFor({ state: "detached" });
  await phone.practice("classic");
  assert.equal(await lesson.count(), 0);
  phone.assertNoErrors();
});

test("settings take effect at once, and outlive a reload", async (t) => {
  const phone = await practicing(t, "plain", { reducedMotion: "no-preference" });
  const { page } = phone;
  await page.evaluate(() => {
    window.felt = { notes: 0, buzzes: 0 };
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (when) {
      window.felt.notes++;
      start.call(this, when);
    };
    navigator.vibrate = () => window.felt.buzzes++;
  });
  const felt = () => page.evaluate(() => window.felt);
  const sky = () => page.locator("meta[name=theme-color]").getAttribute("content");
  await phone.tap("Menu", "Keep playing");
  // A cue is dropped if its frame comes late, as it may on a busy machine.
  await soon(async () => {
    await phone.move();
    assert.ok(Object.values(await felt()).every((times) => times > 0));
  });

  const duskSky = await sky();
  await phone.tap("Menu", "Settings");
  for (const name of ["Sound", "Vibration", "Hints"]) await page.getByRole("switch", { name }).tap();
  await page.getByLabel("Motion").selectOption("Reduced");
  await page.getByLabel("Theme").selectOption("Meadow");
  await soon(async () => assert.notEqual(await sky(), duskSky));
  await phone.tap("Done");
  const before = await felt();
  await phone.move();
  assert.deepEqual(await felt(), before);

  await phone.untilSeated(() => page.reload());
  await phone.tap("Menu", "Settings");
  assert.equal(await page.evaluate(() => document.getAnimations().filter((one) => one.animationName).length), 0);
  assert.equal(await page.getByRole("switch", { checked: false }).count(), 3);
  assert.equal(await page.getByLabel("Theme").inputValue(), "meadow");
  phone.assertNoErrors();
});

test("the keyboard alone gets from home into a game and out, and back goes up one screen", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { isMobile: false, hasTouch: false });
  const { page } = phone;
  const choose = async (name) => {
    await phone.button(name).waitFor();
    const focused = () => phone.button(name).evaluate((button) => button === document.activeElement);
    for (let tabs = 0; !(await focused()); tabs++) {
      assert.ok(tabs < 8, `Tab does not reach ${name}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  await phone.open();
  await phone.untilSeated(async () => {
    for (const name of ["Level map", /^Level 1,/, "Play"]) await choose(name);
  });
  await choose("Menu");
  await page.keyboard.press("Escape");
  await page.locator("#board:focus").waitFor();

  await page.evaluate(() => history.back());
  await choose("Leave for now");
  await phone.button(/^Level 1,.*unfinished$/).waitFor();
  await page.evaluate(() => history.back());
  await phone.button("Level map").waitFor();
  phone.assertNoErrors();
});

test("at every size, clear of a notch, all of the game is on the screen and nothing covers the board", async (t) => {
  const phone = await practicing(t, "boosted", { deviceScaleFactor: 1 });
  for (const [width, height, insets] of [
    [360, 640, {}],
    [390, 844, { top: 47, bottom: 34 }],
    [640, 360, {}],
    [844, 390, { left: 47, right: 47, bottom: 21 }],
    [1280, 800, {}],
  ]) {
    const { top = 0, bottom = 0, left = 0, right = 0 } = insets;
    await phone.page.setViewportSize({ width, height });
    await phone.devtools.send("Emulation.setSafeAreaInsetsOverride", { insets: { top, bottom, left, right } });
    await soon(async () => {
      const parts = await phone.page.locator("#board, #hud, #game h1, #game button:not([hidden])").all();
      const boxes = await Promise.all(parts.map((part) => part.boundingBox()));
      boxes.forEach((a, i) => {
        const where = `part ${i} at ${width}×${height}`;
        assert.ok(a.x >= left && a.x + a.width <= width - right, where);
        assert.ok(a.y >= top && a.y + a.height <= height - bottom, where);
        const meets = (b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
        assert.equal(boxes.filter(meets).length, 1, where);
      });
    });
  }
  phone.assertNoErrors();
});

test("on the smallest phone on its side, the home screen's tiles stay clear of the bottom edge", async (t) => {
  const viewport = { width: 568, height: 320 };
  const phone = await Phone.for(t, await Server.for(t), { viewport });
  await phone.open();
  const { y, height } = await phone.button("Ranks").boundingBox();
  assert.ok(y + height <= viewport.height - 12, `the last tile ends at ${y + height}`);
});

test("a time limit ends the game by itself", async (t) => {
  const phone = await practicing(t, "hurry");
  await phone.page.getByRole("dialog", { name: "Out of time" }).waitFor();
  assert.equal(await phone.page.locator("#time").textContent(), "0:00");
  phone.assertNoErrors();
});

test("every kind of block has a picture of its own, and a hole has none", async (t) => {
  const phone = await practicing(t, "gallery", { hints: false });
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
  const phone = await practicing(t, "classic", { reducedMotion: "no-preference" });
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
  await soon(async () => assert.equal(await framesAskedFor(), 0));
  phone.assertNoErrors();
});
