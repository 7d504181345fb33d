// The mechanics of rules version 2, played in full motion through the real server, explained, themed and replayed.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { assertNear, colorAt } from "./colors.js";
import { playScene, sceneFiles, secondScenes } from "./scenes.js";

const square = (color) =>
  `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9V9H0Z" fill="rgb(${color})"/></svg>`;
const [magenta, navy, olive] = [
  [255, 0, 255],
  [0, 0, 128],
  [128, 128, 0],
];
const theme = {
  floors: { GRASS2: { image: square(magenta) } },
  covers: { ICE: { image: square(navy) } },
  tokens: { BOX: { image: square(olive) } },
};
const files = {
  ...sceneFiles(secondScenes),
  "levels/last.toml": secondScenes.tap.level.replace("moves = 20", "moves = 1\ngoal = { collect = { W = 50 } }"),
  "levels/themed.toml": 'theme = "own"\nboard = """\n_+GRASS2 R+ICE ? ?\nBOX BOX ? ?\nBOX BOX ? ?\n? ? ? -\n"""\n',
  "themes/own.json": JSON.stringify(theme),
};

const canvasOf = ({ page }) => page.evaluate(() => document.getElementById("blocks").toDataURL());

/** What the animation ends on is what a fresh snapshot draws, and the goals show the server's numbers. */
async function assertShowsTheServersGame(phone) {
  await phone.settled();
  let animated;
  await soon(async () => {
    const before = await canvasOf(phone);
    await phone.drawn();
    animated = await canvasOf(phone);
    assert.ok(animated === before, "the board still moves");
    const shown = await phone.page.locator("#goals b").allTextContents();
    assert.deepEqual(shown.map(Number), phone.wire.game.state.targetsLeft);
  });
  if (phone.wire.game.state.ending) return;
  await phone.untilSeated(() => phone.page.evaluate(() => window.dispatchEvent(new Event("online"))));
  await soon(async () => assert.ok((await canvasOf(phone)) === animated, "a snapshot draws another board"));
}

async function press(phone, cell) {
  await phone.touch("touchStart", cell);
  await phone.touch("touchEnd");
}

test("rules version 2", async (t) => {
  const server = await Server.for(t, { files, flags: ["--themes", "themes"] });
  const phone = await Phone.for(t, server, {
    reducedMotion: "no-preference",
    pace: 3,
    deviceScaleFactor: 1,
    hints: false,
  });
  const { page } = phone;
  const says = (selector, words) => soon(async () => assert.match(await phone.text(selector), words));
  const scene = (name, play) =>
    t.test(name, async () => {
      await play();
      phone.assertNoErrors();
      // A player may have only so many games unfinished, so each scene has a new guest.
      await page.evaluate(() => localStorage.clear());
      await page.context().clearCookies();
    });

  for (const [name, played] of Object.entries(secondScenes)) {
    await scene(name, async () => {
      await phone.practice(name);
      await playScene(phone, played);
      assert.ok(played.shows(phone.wire.update), "the scene did not play as written");
      await assertShowsTheServersGame(phone);
    });
  }

  await scene("a cell is explained to a finger, to the keyboard and in the menu", async () => {
    await phone.practice("obstacles");
    await page.locator(".explanation").waitFor({ state: "attached" });
    await press(phone, { x: 4, y: 5 });
    await says(".explanation", /Only a match of this color beside it counts: red\..*Layers left: 2/);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.locator("#board").press(key);
    await soon(async () =>
      assert.match(await page.locator("#stage .unseen").textContent(), /^Row 4, column 6: block\. All its cells/),
    );
    await page.keyboard.press("i");
    await says(".explanation", /Layers left: 4/);
    await phone.tap("Menu", "Goals");
    await says("#sheet", /On this board[^]*Only specials and boosters hit it/);
  });

  await scene(
    "a theme replaces a floor, a cover and a large block, and holding a tap special does not fire it",
    async () => {
      await phone.practice("themed");
      assertNear(await colorAt(phone, "blocks", { x: 0, y: 0 }), magenta);
      assertNear(await colorAt(phone, "blocks", { x: 1, y: 0 }), navy);
      for (const cell of [
        { x: 0, y: 1 },
        { x: 0.8, y: 1.8 },
      ])
        assertNear(await colorAt(phone, "blocks", cell), olive);
      const sent = phone.wire.swaps.length;
      await page.locator(".explanation").waitFor({ state: "attached" });
      await phone.touch("touchStart", { x: 3, y: 3 });
      await says(".explanation", /Clears its row\. Tap it/);
      await phone.touch("touchEnd");
      await phone.drawn();
      assert.equal(phone.wire.swaps.length, sent);
    },
  );

  await scene(
    "extra moves that are granted in play are used with no moves left, and the viewer tells of it",
    async () => {
      await phone.practice("last");
      const grant = { requestKey: randomUUID(), booster: "BOOSTER_EXTRA_MOVES", count: 1 };
      await server.admin("POST", `games/${phone.wire.game.gameId}/boosters`, grant);
      await says("#advice", /New booster: Extra moves/);
      await press(phone, secondScenes.tap.tap);
      await phone.sheet("Keep going?").waitFor();
      assert.deepEqual(await page.locator("#sheet-actions button").allTextContents(), [
        "Use +5 moves, 1 left",
        "End the game",
      ]);
      await phone.tap("Use +5 moves, 1 left");
      await says("#moves", /^5$/);
      await phone.tap("Menu", "Give up", "Yes, give up", "Watch replay");
      await page.locator(".cells[aria-busy=false]").waitFor();
      await soon(async () =>
        assert.match(
          await page.locator("#log").textContent(),
          /Was given Extra moves ×1.*Move 1, a tap.*Used extra moves/,
        ),
      );
    },
  );
});
