// An operator's themes, as they type them.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { assertNear, colorAt } from "./colors.js";

const teal =
  "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path d='M0 0H9V9H0Z' fill='teal'/></svg>";
const good = JSON.stringify(
  {
    page: { "sky-top": "#123456" },
    tiles: { checker: { colors: ["#00ff00"] } },
    colors: { RED: { paint: ["#f0f", "#f0f", "#f0f"] } },
    tokens: { "#": { image: teal }, G: { image: "data:image/png;base64,AAAA" } },
    tweens: { swap: { ms: 5000 } },
  },
  undefined,
  "\t",
);

/** Each with what the player is told. */
const mistakes = {
  key: [{ colours: {} }, "colours is not a known key"],
  shade: [{ colors: { RED: { paint: ["red", "inherit", "red"] } } }, "colors.RED.paint must be three colors"],
  outline: [{ colors: { RED: { outline: "a heart" } } }, "colors.RED.outline must be an SVG path"],
  tween: [{ tweens: { swap: { ms: 1e9 } } }, "tweens.swap.ms must be a number from 1 to 5000"],
  easing: [{ tweens: { fall: { easing: "Back" } } }, "tweens.fall.easing must be one of linear, in, out, in_out"],
  table: [{ tokens: null }, "tokens must be an object"],
};

const board = 'board = """\nR G #\nG R B\nR B Y\n"""\n';

test("a theme gives only what differs, and a broken or unknown one leaves the default", async (t) => {
  const files = { "themes/good.json": `\ufeff${good.replaceAll("\n", "\r\n")}` };
  for (const [name, [theme]] of Object.entries(mistakes)) files[`themes/${name}.json`] = JSON.stringify(theme);
  for (const name of ["good", "unknown", ...Object.keys(mistakes)])
    files[`levels/${name}.toml`] = `theme = "${name}"\n${board}`;
  const server = await Server.for(t, { flags: ["--themes", "themes"], files });
  const phone = await Phone.for(t, server);
  const advice = phone.page.locator("#advice");
  const defaultRed = [0xf5, 0x33, 0x4f];

  await phone.practice("good");
  assertNear(await colorAt(phone, "blocks", { x: 0, y: 0.1 }), [255, 0, 255]);
  assertNear(await colorAt(phone, "blocks", { x: 2, y: 0 }), [0, 128, 128]);
  assertNear(await colorAt(phone, "blocks", { x: 1, y: 0.1 }), [0x39, 0xc4, 0x42]);
  assertNear(await colorAt(phone, "tiles", { x: 1, y: 0 }), [0, 255, 0]);
  assert.equal(await phone.page.locator("meta[name=theme-color]").getAttribute("content"), "#123456");
  // With reduced motion, the theme's swap takes half of its five seconds, and the default one a tenth of a second.
  await phone.stopClock();
  await phone.startMove("swipe", { from: { x: 1, y: 1 }, to: { x: 0, y: 1 } });
  const stoppedAt = await phone.page.evaluate(() => performance.now());
  await phone.page.evaluate((time) => void (performance.now = () => time), stoppedAt + 2400);
  await soon(async () => assertNear(await colorAt(phone, "blocks", { x: 0, y: 1.1 }), [255, 0, 255]));
  assert.equal(await phone.page.locator("#score").textContent(), "0");

  await phone.practice("unknown");
  assertNear(await colorAt(phone, "blocks", { x: 0, y: 0.1 }), defaultRed);
  assert.doesNotMatch(await advice.textContent(), /theme/);
  for (const [name, [, cause]] of Object.entries(mistakes)) {
    await phone.practice(name);
    assertNear(await colorAt(phone, "blocks", { x: 0, y: 0.1 }), defaultRed);
    const said = await advice.textContent();
    assert.ok(said.startsWith(`The theme "${name}" is not used: ${cause}`), said);
  }
  phone.assertNoErrors();
});
