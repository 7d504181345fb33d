// What the screen says is true, and can be read.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

/** Each of the elements is wholly on the screen, shows all of its contents, and has nothing lying over it. */
function assertWhole({ page }, selector) {
  const faultsOf = (parts) =>
    parts.flatMap((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      const name = part.id || part.ariaLabel || part.textContent;
      if (left < 0 || top < 0 || right > innerWidth || bottom > innerHeight) return `${name} is off the screen`;
      const clips = getComputedStyle(part).overflowY !== "visible";
      if (clips && part.scrollHeight > part.clientHeight + 1) return `${name} is cut off`;
      const meets = (other) => {
        const box = other.getBoundingClientRect();
        const apart = box.left >= right || box.right <= left || box.top >= bottom - 1 || box.bottom <= top + 1;
        return !apart && !other.contains(part) && !part.contains(other);
      };
      return parts.some(meets) ? `${name} overlaps another` : [];
    });
  return soon(async () => {
    assert.ok((await page.locator(selector).count()) > 0);
    assert.deepEqual(await page.locator(selector).evaluateAll(faultsOf), []);
  });
}

test("on the smallest phone, either way up, the tip, the boosters, the menu and every sheet are whole", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { deviceScaleFactor: 1 });
  const assertFits = async (selector = ".card, .card button:visible") => {
    for (const [width, height] of [
      [320, 568],
      [568, 320],
    ]) {
      await phone.page.setViewportSize({ width, height });
      await assertWhole(phone, selector);
    }
  };
  await phone.open();
  await phone.tap("Practice", /^Crowded/);
  await assertFits();
  await phone.enter("Play");
  await assertFits("#board, #hud, #advice, #game button");
  for (const name of ["Menu", "Goals and tip"]) {
    await phone.tap(name);
    await assertFits();
  }
  await phone.tap("Keep playing", "Menu", "Settings");
  await phone.page.getByLabel("Theme").waitFor();
  await assertFits();
  await phone.tap("Done", "Menu", "Give up", "Yes, give up");
  await phone.page.getByText("Fair seed").waitFor();
  await assertFits();
  phone.assertNoErrors();
});

test("no lock, jelly or exit hides a block's number, letter or badge", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), { hints: false });
  await phone.practice("marks");
  // The cell of the bare block, and the middle and the half width of a mark in hundredths of a cell.
  const marks = {
    countdown: [0, 0, 0, 0, 14],
    "urgent countdown": [1, 0, 0, 0, 14],
    layers: [0, 1, 34, 34, 9],
    "extra moves beside layers": [0, 1, -2, 36, 9],
    areas: [1, 1, 0, 0, 17],
    multiplier: [1, 1, -2, 36, 9],
    clock: [2, 1, 0, -4, 11],
    "extra seconds": [2, 1, -2, 36, 9],
    "countdown between effects": [4, 1, 0, 0, 14],
    name: [5, 1, -4, 0, 3],
    "cannot be swapped": [5, 1, -34, -34, 9],
    "does not fall": [6, 1, 34, -34, 9],
  };
  const pixelsOf = ([column, row, x, y, half]) => {
    const { style } = document.getElementById("board");
    const [left, top, width] = [style.left, style.top, style.width].map((px) => parseFloat(px) * devicePixelRatio);
    const cell = Math.round(width / 9);
    const from = (start, index, offset) =>
      Math.round(start) + index * cell + Math.round(((50 + offset - half) * cell) / 100);
    const side = Math.round((half * cell) / 50);
    const copy = new OffscreenCanvas(side, side).getContext("2d");
    copy.drawImage(document.getElementById("blocks"), -from(left, column, x), -from(top, row, y));
    return [...copy.getImageData(0, 0, side, side).data];
  };
  for (const [name, [column, row, ...place]] of Object.entries(marks)) {
    const [bare, ...covered] = await Promise.all(
      [0, 2, 4, 6].map((down) => phone.page.evaluate(pixelsOf, [column, row + down, ...place])),
    );
    assert.ok(new Set(bare).size > 2, `there is no ${name}`);
    for (const pixels of covered)
      assert.ok(
        pixels.every((byte, i) => Math.abs(byte - bare[i]) < 32),
        name,
      );
  }
  phone.assertNoErrors();
});

test("a player who comes by a link sees the tip, and the menu has it again with the goals' names", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  const tip = /Match four to make a line piece/;
  await phone.practice("level-04");
  assert.match(await phone.page.locator("#advice").textContent(), tip);
  await phone.tap("Menu", "Goals and tip");
  await phone.sheet("Goals").waitFor();
  assert.match(await phone.sheet("Goals").innerText(), /25\s+red\s+1\s+line\s+still to go/);
  await phone.tap("Keep playing");
  await phone.move();
  assert.doesNotMatch(await phone.page.locator("#advice").textContent(), tip);
  await phone.tap("Menu", "Goals and tip");
  await phone.sheet("Goals").getByText(tip).waitFor();
  phone.assertNoErrors();
});

test("a goal of growth does not read as all of it, and one of anything is singular", async (t) => {
  const board = 'board = """\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n?~ ? ? ? X1\n% % ? ? ?\n"""';
  const goal = 'goal = { collect = { "%" = true, X = 1 }, jelly = 1, specials = { bomb = 1 }, score = 1 }';
  const files = { "levels/ones.toml": `name = "Ones"\nmoves = 1\n${goal}\n${board}\n` };
  const phone = await Phone.for(t, await Server.for(t, { files }));
  await phone.open();
  await phone.tap("Practice", /^Ones .* 1 point in 1 move Play$/);
  const names = await soon(async () => {
    const items = await phone.sheet("Practice").locator(".goals li").allTextContents();
    assert.notDeepEqual(items, []);
    return items;
  });
  assert.deepEqual(names.sort(), ["1 bomb", "1 crate", "1 jelly layer", "1 point", "2 growths"]);
  await phone.page.getByText("Clear any 2: new growth counts too, and some may be left.").waitFor();
  phone.assertNoErrors();
});

test("the chosen theme outlasts a start with no network", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, { secure: true });
  const { page } = phone;
  const sky = () => page.locator("meta[name=theme-color]").getAttribute("content");
  await phone.open();
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const dusk = await sky();
  await phone.tap("Settings");
  await page.getByLabel("Theme").selectOption("Meadow");
  await soon(async () => assert.notEqual(await sky(), dusk));
  const meadow = await sky();

  await server.kill();
  await page.reload();
  await soon(async () => assert.equal(await sky(), meadow));
  await phone.tap("Settings");
  assert.equal(await page.getByLabel("Theme").inputValue(), "meadow");
  await phone.tap("Done");
  await server.start();
  await phone.button("Level map").waitFor();
  assert.equal(await sky(), meadow);
  phone.assertNoErrors({ outage: true });
});

test("Settings shows the short id, and copies it even on plain http", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  const { page, wire } = phone;
  await phone.open();
  await phone.button("Level map").waitFor();
  const id = wire.playerId.slice(0, 8).toUpperCase();
  await phone.tap("Settings", "Copy");
  await phone.button("Copied").waitFor();
  await page.getByText(`Player ${id}`, { exact: true }).waitFor();
  await phone.tap("Done");
  await page.evaluate(() => document.body.appendChild(document.createElement("textarea")).focus());
  await page.keyboard.press("Control+V");
  assert.equal(await page.locator("textarea").inputValue(), id);
  phone.assertNoErrors();
});
