// A studio's game with lives, coins and a shop. With SCREENSHOTS set to a folder, it leaves pictures there.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { soon } from "../support/wait.js";
import { findInaccessible } from "./axe.js";
import { oneSwap, serveGame, winningSwap } from "./games.js";
import { findClipped } from "./legibility.js";

const game = {
  "game.toml": `name = "Frog Pond"
chapters = [{ name = "First steps", levels = ["pond"] }, { name = "Deep water", levels = ["cave"] }]
[items.lives]
start = 1
most = 5
refill_seconds = 1800
[items.coins]
start = 100
[items.flies]
start = 3
picture = "pictures/fly.svg"
[items.unlimited_lives]
unlimited = "lives"
[campaign]
cost = { lives = 1 }
[continues]
moves = 1
prices = [{ coins = 40 }, { coins = 900 }]
[rewards]
first_win = { coins = 15 }
star = { coins = 5 }
chapter = { flies = 2, shuffle = 1 }
streak = [{ coins = 10 }, { coins = 20 }, { hammer = 1 }, { flies = 4 }, { coins = 50, unlimited_lives = 60 }]
[offers.hammers]
price = { coins = 30 }
gives = { hammer = 3 }
[offers.lives]
price = { coins = 600 }
gives = { lives = 5 }
[offers.feast]
name = "Frog feast"
price = { flies = 5 }
gives = { unlimited_lives = 90, row = 1 }
`,
  "levels/pond.toml": oneSwap,
  "levels/cave.toml": "specials = []\nmoves = 1\ngoal = { score = 1000000 }\n",
  "pictures/fly.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20">
    <path d="M10 9a4 4 0 1 0-1-1M10 9a4 4 0 1 1 1-1" fill="#bde"/><circle cx="10" cy="12" r="5" fill="#475"/></svg>`,
  "languages/ar.json": JSON.stringify({ "item.flies": "ذباب", "shop.feast": "وليمة الضفدع" }),
};

async function inspect({ page }, name) {
  assert.deepEqual([...(await findInaccessible(page)), ...(await page.evaluate(findClipped))], [], name);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `wallet-${name}.png`) });
}

const sees = (phone, text) => phone.page.locator("dialog[open]").getByText(text).waitFor();

test("a player earns, shops, uses the stock, buys a continue and runs out of lives", async (t) => {
  const server = await serveGame(t, game);
  const phone = await Phone.for(t, server, { pace: 2, hints: false, deviceScaleFactor: 1 });
  const { page, wire } = phone;
  // The phone's calendar is a year ahead.
  await page.addInitScript(() => {
    const now = Date.now;
    Date.now = () => now() + 365 * 86_400_000;
    addEventListener("match3:items-wanted", ({ detail }) => (window.wanted = detail));
  });
  await phone.open();
  await phone.button("Coins × 100").waitFor();
  assert.match(await page.locator("#home [data-item=flies] img").getAttribute("src"), /pictures\/fly.svg$/);
  await inspect(phone, "home");

  await phone.tap("Daily reward, ready to collect");
  await inspect(phone, "streak");
  await phone.tap("Collect");
  await sees(phone, "Received: Coins × 10");
  await phone.tap("OK", "Shop", /^Buy Hammer × 3/);
  await sees(phone, "You have 3");
  await phone.tap(/^Buy Lives/);
  await sees(phone, "You still need: Coins × 520");
  assert.deepEqual(await page.evaluate(() => window.wanted), {
    type: "match3:items-wanted",
    item: "coins",
    count: 520,
  });
  await inspect(phone, "shop");

  await phone.tap("Close", /^Play/);
  await sees(phone, "Cost, returned if you win");
  await inspect(phone, "intro");
  await phone.enter("Play");
  await phone.move("swipe", winningSwap);
  await page.getByRole("img", { name: "Flies × 2, Shuffle × 1" }).waitFor();
  await inspect(phone, "won");

  await phone.tap("Next level");
  await phone.sheet("Level 2").waitFor();
  await phone.enter("Play");
  await phone.tap("Hammer, 3 left");
  await phone.touch("touchStart", { x: 3, y: 3 });
  await phone.touch("touchEnd");
  await soon(() => assert.equal(wire.game.state.number, 2));
  await phone.button("Hammer, 2 left").waitFor();
  await phone.settled();
  await phone.assertShowsTheServersGame();
  await inspect(phone, "game");
  await phone.move();
  await phone.button(/^\+1 move.*Coins × 40$/).waitFor();
  await inspect(phone, "continue");
  await phone.tap(/^\+1 move/);
  await phone.sheet("Keep going?").waitFor({ state: "hidden" });
  await phone.move();
  await phone.tap(/^\+1 move.*Coins × 900$/);
  await sees(phone, "You still need: Coins × 835");
  await phone.tap("End the game");
  await page.getByRole("img", { name: "Lives × 0" }).waitFor();
  await inspect(phone, "lost");

  await phone.tap("Try again");
  await phone.sheet("Out of lives").waitFor();
  assert.match(await phone.text("dialog [role=timer]"), /^2\d:\d\d$/);
  assert.ok(await phone.button("Play").isHidden());
  await inspect(phone, "out-of-lives");
  await phone.tap(/^Buy Unlimited lives × 90 minutes/);
  await phone.enter("Play");
  await phone.tap("Menu", "Leave for now");
  await phone.button("Lives without limit").waitFor();
  await inspect(phone, "map");
  phone.assertNoErrors({ refusals: true });

  const arabic = await Phone.for(t, server, {
    locale: "ar",
    viewport: { width: 320, height: 568 },
    deviceScaleFactor: 1,
  });
  const { playerId } = await server.admin("POST", "players", { studioId: "a simulated player" });
  const { token } = await server.admin("POST", `players/${playerId}/tokens`);
  await server.admin("POST", `players/${playerId}/grants`, {
    requestKey: randomUUID(),
    items: { flies: 9 },
    reason: "a test",
  });
  await arabic.open(`#token=${token}`);
  await arabic.button(/ذباب.*12/).waitFor();
  await inspect(arabic, "home-ar");
  await arabic.tap("المتجر");
  await sees(arabic, "وليمة الضفدع");
  await inspect(arabic, "shop-ar");
  arabic.assertNoErrors();
});
