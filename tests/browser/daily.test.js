// The daily level across midnight.
import assert from "node:assert/strict";
import test from "node:test";

import { soon } from "../support/wait.js";
import { arenaWithCalendar } from "./calendar.js";
import { arena, arriveAs, reads, rowsOf, skipAhead } from "./rivals.js";

const dayMs = 86_400_000;

const giveUp = (phone) => phone.tap("Menu", "Give up", "Yes, give up");
const chosenBoard = ({ page }) => page.getByRole("combobox", { name: "Leaderboard" }).inputValue();

test("a sheet left open past midnight spends no ranked try, and a ranked try says what it is", async (t) => {
  const { server, turnTo } = await arenaWithCalendar(t);
  const [ann] = await arriveAs(t, server, ["Ann"]);
  await ann.enter("Daily", "Play ranked");
  await ann.move();
  await ann.untilSeated(() => ann.page.reload());
  await ann.page.getByRole("heading", { name: /Daily\s+Ranked try/ }).waitFor();
  await ann.tap("Menu", "Give up");
  await reads(ann, "This is your one ranked try of the day.");
  await ann.tap("Yes, give up");
  await ann.enter("Play unranked");
  await ann.page.getByRole("heading", { name: /Daily\s+Unranked/ }).waitFor();
  await giveUp(ann);
  await ann.sheet("You gave up").waitFor();
  await ann.tap("Close", "Daily");
  await ann.button("Play unranked").waitFor();

  await turnTo(2);
  await ann.tap("Play unranked");
  await ann.sheet("Daily").getByText("That try is no longer on offer, so nothing was started.").waitFor();
  await ann.button("Play ranked").waitFor();

  await turnTo(3);
  await skipAhead(ann, dayMs);
  await ann.sheet("Daily").getByText("A new day has begun.").waitFor();
  await ann.enter("Play ranked");
  assert.equal(ann.wire.game.level, "daily-2020-03-03");

  await ann.tap("Menu", "Leave for now", "Profile", "History");
  const expected = [
    /^Daily, Mar 3, 2020 .*Ranked try, unfinished$/,
    /Mar 1, 2020 .* Unranked$/,
    /Mar 1, 2020 .* Ranked try$/,
  ];
  await soon(async () => {
    const rows = await rowsOf(ann, "Games");
    assert.equal(rows.length, expected.length);
    rows.forEach((row, i) => assert.match(row, expected[i]));
  });
  ann.assertNoErrors({ refusals: true });
});

test("a past day's leaderboard opens from its result, from History and from the leaderboards", async (t) => {
  const { server, turnTo } = await arenaWithCalendar(t);
  const [ann] = await arriveAs(t, server, ["Ann"]);
  await ann.enter("Daily", "Play ranked");
  await ann.move();
  const showsTheFirstDay = () =>
    soon(async () => {
      assert.equal(await chosenBoard(ann), "daily.2020-03-01");
      assert.deepEqual(await rowsOf(ann, "Leaderboard"), [`1 Ann ${ann.wire.game.state.score.toLocaleString("en")}`]);
    });
  await turnTo(2);
  await giveUp(ann);
  await ann.tap("Leaderboard");
  await showsTheFirstDay();

  await ann.tap("Back", "Ranks");
  await ann.page.getByRole("combobox", { name: "Leaderboard" }).selectOption({ label: "Daily, Mar 1, 2020" });
  await showsTheFirstDay();

  await turnTo(28);
  await ann.tap("Back", "Profile", "History", /^Daily, Mar 1, 2020/, "Leaderboard");
  await showsTheFirstDay();
  await reads(ann, "Final standings. You are 1st of 1.");
  ann.assertNoErrors();
});

test("an account that is not ranked is offered only an unranked try, and gets it", async (t) => {
  const [ann] = await arriveAs(t, await arena(t, { "ranked-guests": "off" }), ["Ann"]);
  await ann.enter("Daily", "Play unranked");
  await ann.page.getByRole("heading", { name: /Daily\s+Unranked/ }).waitFor();
  ann.assertNoErrors();
});
