// The level map: its chapters and gates, and what it costs.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { soon } from "../support/wait.js";
import { mapIsDrawn, meterApi, oneSwap, serveGame, serveLongCampaign, winningSwap } from "./games.js";

const device = { deviceScaleFactor: 1, hints: false, pace: 4 };

async function assertOnScreen(stop) {
  const { x, y, width, height } = await stop.boundingBox();
  assert.ok(x >= 0 && y >= 0 && x + width <= 390 && y + height <= 844, `it is at ${x}, ${y}`);
}

async function win(phone) {
  await phone.startMove("swipe", winningSwap);
  await phone.sheet("You won!").waitFor();
}

test("chapters have their own scenery, and a gate says how many stars it lacks", async (t) => {
  const chapter = (name, more) => `[[chapters]]\nname = "${name}"\n${more}\n`;
  const server = await serveGame(t, {
    "game.toml": `name = "Pond"\ntheme = "pond"
      ${chapter("<b>Shore</b>", 'levels = ["a"]')}
      ${chapter("Reeds", 'levels = ["b"]\ngate = 2')}
      ${chapter("Cave", 'levels = ["c", "d"]\ngate = 5\ntheme = "cave"')}`,
    "themes/pond.json": JSON.stringify({ map: { ground: "#00ff00" } }),
    "themes/cave.json": JSON.stringify({ map: { ground: "#000080", image: "pictures/rock.svg" } }),
    "pictures/rock.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    ...Object.fromEntries([..."abcd"].map((id) => [`levels/${id}.toml`, oneSwap])),
  });
  const phone = await Phone.for(t, server, device);
  const { page } = phone;
  await phone.open();
  await phone.tap("Level map");
  await page.getByRole("heading", { name: "Chapter 1 <b>Shore</b> 0 of 3 stars" }).waitFor();
  const grounds = () =>
    page
      .locator(".grounds > *")
      .evaluateAll((all) => all.map(({ style }) => style.backgroundColor + /rock/.test(style.backgroundImage)));
  await soon(async () =>
    assert.deepEqual(await grounds(), ["rgb(0, 255, 0)false", "rgb(0, 255, 0)false", "rgb(0, 0, 128)true"]),
  );
  await phone.tap("Chapter 2 Reeds opens at 2 stars");
  await page.getByText("Earn 2 more stars to open this chapter.").waitFor();

  await phone.enter("OK", /^Level 1,/, "Play");
  await win(phone);
  await phone.tap("Next level");
  await phone.sheet("Level 2").waitFor();
  await phone.enter("Play");
  await win(phone);
  await phone.tap("Next level");
  await page.getByText("Earn 1 more star to open this chapter.").waitFor();
  await phone.tap("OK");
  await page.getByRole("heading", { name: "Chapter 2 Reeds 2 of 3 stars" }).waitFor();
  assert.ok(await phone.button(/^Level 3,.*locked$/).isDisabled());
  await phone.tap("Home", /^Play Level 3/);
  await phone.sheet("Star gate").waitFor();
  phone.assertNoErrors();
});

test("with 10,000 levels, no screen fetches or draws much more than with 40", async (t) => {
  const costs = {};
  let phone, server;
  for (const levels of [40, 10_000]) {
    server = await serveLongCampaign(t, levels);
    phone = await Phone.for(t, server, device);
    const { page } = phone;
    const bytes = meterApi(page);
    const cost = (costs[levels] = {});
    await phone.open();
    await phone.button(/^Play Level 1/).waitFor();
    cost.home = await bytes();
    await phone.tap("Level map");
    cost.elements = await mapIsDrawn(page);
    cost.map = await bytes();
    await phone.tap("Home", "Practice");
    await phone.button(/^l40 /).waitFor();
    cost.practice = await bytes();
    await phone.tap("Home", "Ranks");
    await page.getByText("Nobody is here").waitFor();
    cost.ranks = await bytes();
  }
  t.diagnostic(JSON.stringify(costs));
  for (const [what, few] of Object.entries(costs[40])) assert.ok(few > 0 && costs[10_000][what] <= 1.25 * few, what);

  const { page } = phone;
  await phone.tap("Back", "Practice");
  await phone.button(/^l40 /).scrollIntoViewIfNeeded();
  await phone.button(/^l80 /).waitFor();
  await phone.tap("Home", "Level map");
  await mapIsDrawn(page);
  await page.locator("#trail").evaluate((trail) => trail.scrollTo(0, 0));
  await assertOnScreen(phone.button(/^Level 10,000,/));
  assert.ok((await mapIsDrawn(page)) <= 1.25 * costs[40].elements);

  // A backend may start any level, which saves this player 4,999 wins.
  const { link } = await server.studioGame("l5000", { mode: "MODE_CAMPAIGN" });
  await phone.untilSeated(() => phone.open(link));
  await page.getByText("Level 5,000").waitFor();
  await win(phone);
  await phone.tap("Next level");
  await phone.sheet("Level 5,001").waitFor();
  await phone.tap("Close");
  await assertOnScreen(phone.button(/^Level 5,001,.*open$/));
  phone.assertNoErrors();
});
