// Leaderboards, and how players are named on them and in results.
import assert from "node:assert/strict";
import test from "node:test";

import { poorestSwap } from "../support/swaps.js";
import { soon } from "../support/wait.js";
import { arena, arriveAs, order, pair, reads, rowsOf } from "./rivals.js";

const nameless = ({ wire }) => `Player ${wire.playerId.slice(0, 8).toUpperCase()}`;
const scoreOf = ({ wire }) => wire.game.state.score;

async function playOut(phone) {
  while (phone.wire.game.state.movesLeft > 0) await phone.move();
}

test("a newcomer sees their own place, and is told why others do not and for how long", async (t) => {
  const server = await arena(t, { "guest-trial-games": 2 });
  const [ann, bob] = await arriveAs(t, server, ["Ann", ""]);
  // A token from the backend lists a guest at once.
  await server.admin("POST", `players/${ann.wire.playerId}/tokens`, {});
  for (const phone of [ann, bob]) {
    await phone.enter("Timed", "Play");
    await playOut(phone);
  }
  const why = "You are new, so others will see you on leaderboards after 2 more games";
  const place = scoreOf(bob) >= scoreOf(ann) ? "1st" : "2nd";
  await reads(bob, `${place} of 2`);
  await reads(bob, why);

  for (const phone of [ann, bob]) await phone.tap("Leaderboard");
  await reads(ann, "You are 1st of 1.");
  assert.equal((await rowsOf(ann, "Leaderboard")).length, 1);
  await reads(bob, `You are ${place} of 2.`);
  await reads(bob, why);
  const own = `${place[0]} ${nameless(bob)} Only you see this ${scoreOf(bob).toLocaleString("en")}`;
  assert.equal((await rowsOf(bob, "Leaderboard"))[scoreOf(bob) > scoreOf(ann) ? 0 : 1], own);

  await bob.tap("Back", "Daily");
  await reads(bob, "Only you will see its place");
  await bob.enter("Play ranked");
  for (let i = 0; i < 5; i++) await bob.move();
  await bob.tap("Menu", "Give up", "Yes, give up");
  await reads(bob, /1st of 1\s+Only you see this place, because you were new when the try began\. Later tries/);

  await bob.tap("Close", "Profile");
  assert.equal(await bob.page.locator("#panel .id-line span").innerText(), nameless(bob));
  await bob.tap("Copy");
  await bob.button("Copied").waitFor();
  for (const phone of [ann, bob]) phone.assertNoErrors();
});

test("a leaderboard that is final says so", async (t) => {
  const server = await arena(t);
  const [ann] = await arriveAs(t, server, ["Ann"]);
  const gameId = await order(server, [ann], "MODE_TIMED", { leaderboard: "named.cup" });
  await ann.untilSeated(() => ann.open(`#game=${gameId}`));
  await playOut(ann);
  await ann.tap("Leaderboard");
  await ann.page.getByRole("combobox", { name: "Leaderboard" }).selectOption("named.cup");
  await ann.page.getByText("You are 1st of 1.", { exact: true }).waitFor();

  await server.admin("PUT", "leaderboards/named.cup", { title: "Cup", ends: new Date().toISOString() });
  await soon(async () => assert.ok((await server.admin("GET", "leaderboards/named.cup")).leaderboard.final));
  await ann.page.reload();
  await reads(ann, "Final standings. You are 1st of 1.");
  ann.assertNoErrors();
});

test("on the smallest phone, either way up, names can be read whole and each way on is on the screen", async (t) => {
  const server = await arena(t);
  const [ann, bob, watcher] = await arriveAs(t, server, ["Wilhelmina Montgomery", "", ""]);
  const assertFits = async (phone, names, buttons) => {
    for (const [width, height] of [
      [568, 320],
      [320, 568],
    ]) {
      await phone.page.setViewportSize({ width, height });
      for (const name of names) {
        const tag = phone.page.locator(".people bdi:visible", { hasText: name });
        const isWhole = (tag) =>
          tag.clientWidth > 0 && tag.scrollWidth <= tag.clientWidth && tag.scrollHeight <= tag.clientHeight + 1;
        assert.ok(await tag.evaluate(isWhole), `${name} is cut short at ${width}×${height}`);
      }
      for (const name of buttons) {
        const box = await phone.button(name).boundingBox();
        assert.ok(box.x + box.width <= width && box.y + box.height <= height, `${name} at ${width}×${height}`);
      }
    }
  };
  const names = ["Wilhelmina Montgomery", nameless(bob)];
  await pair([ann, bob], "Race");
  await watcher.tap("Watch", /^Race /);
  await reads(watcher, "The boards stay hidden");
  await playOut(ann);
  for (let i = 0; i < 2; i++) await bob.move("swipe", poorestSwap(bob.wire.board));
  await assertFits(watcher, names, [`Board of ${names[0]}`, "Done"]);
  await assertFits(ann, names, ["Rematch", "New rival", "Done"]);
  await ann.tap("Done", "Ranks");
  await assertFits(ann, names, ["Around me"]);
});
