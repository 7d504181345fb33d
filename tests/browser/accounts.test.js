import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import test from "node:test";

import { run, tool } from "../support/process.js";
import { soon } from "../support/wait.js";
import { arena, arrive, download, rowsOf, verifyReplay } from "./rivals.js";

async function playTimed(phone) {
  await phone.enter("Timed", "Play");
  for (let i = 0; i < 2; i++) await phone.move();
  await phone.page.getByText("Timed, all time").waitFor();
  return phone.wire.game.state.score;
}

async function becomesAnotherPlayer(phone, act) {
  const before = phone.wire.playerId;
  await act();
  await soon(() => assert.notEqual(phone.wire.playerId, before));
}

test("the online screens are not loaded until one is opened", async (t) => {
  const phone = await arrive(t, await arena(t));
  const loaded = () =>
    phone.page.evaluate(
      () => performance.getEntriesByType("resource").filter(({ name }) => /online-/.test(name)).length,
    );
  await phone.button("Race").waitFor();
  assert.equal(await loaded(), 0);
  await phone.tap("Race");
  await phone.sheet("Race").getByText("600 seconds").waitFor();
  assert.equal(await loaded(), 2);
});

test("a timed game ends on the server's clock, and only the first daily try is ranked", async (t) => {
  const server = await arena(t, { "timed-seconds": 1 });
  const phone = await arrive(t, server, "Ann");
  await phone.tap("Timed", "Play");
  await phone.sheet("Time's up!").waitFor();
  await phone.tap("Close");

  await phone.enter("Daily", "Play ranked");
  const ranked = phone.wire.game.gameId;
  assert.equal(phone.wire.game.state.hint, undefined);
  await phone.tap("Menu", "Leave for now");
  await phone.tap("Daily");
  // The home screen has a Continue of its own until the sheet covers it.
  await phone.sheet("Daily").waitFor();
  await phone.enter("Continue");
  assert.equal(phone.wire.game.gameId, ranked);
  while (!phone.wire.game.state.ending && phone.wire.game.state.moves < 2) await phone.move();
  await phone.tap("Menu", "Give up", "Yes, give up");
  await phone.page.getByText("1st of 1").waitFor();
  const { score } = phone.wire.game.state;
  assert.equal((await verifyReplay(phone, server))[phone.wire.playerId][1], score);

  await phone.enter("Play unranked");
  await phone.tap("Menu", "Give up", "Yes, give up");
  await phone.page.getByText("This game was not ranked.").waitFor();
  await phone.tap("Leaderboard");
  await soon(async () => assert.deepEqual(await rowsOf(phone, "Leaderboard"), [`1 Ann ${score.toLocaleString("en")}`]));
  phone.assertNoErrors();
});

test("a long leaderboard is paged from its top, and both ways from the player's own place", async (t) => {
  const server = await arena(t);
  const simulated = 59;
  const flags = ["--url", server.url, "--mode", "timed", "--players", String(simulated)];
  await run([tool, "bot", ...flags]);
  const phone = await arrive(t, server, "Ann");
  await playTimed(phone);
  await phone.tap("Leaderboard");

  const pageThrough = async () => {
    await soon(async () => assert.equal((await rowsOf(phone, "Leaderboard")).length, 25));
    for (const name of ["Higher", "More"]) {
      while (await phone.button(name).isVisible()) {
        const before = (await rowsOf(phone, "Leaderboard")).length;
        await phone.tap(name);
        await soon(async () => assert.ok((await rowsOf(phone, "Leaderboard")).length > before));
      }
    }
    return rowsOf(phone, "Leaderboard");
  };
  const rows = await pageThrough();
  const scores = rows.map((row) => Number(row.split(" ").at(-1).replaceAll(",", "")));
  assert.equal(rows.length, simulated + 1);
  assert.deepEqual(
    rows.map((row) => Number.parseInt(row)),
    scores.map((own) => 1 + scores.filter((other) => other > own).length),
  );
  await phone.tap("Around me");
  await phone.page.getByText("Ann", { exact: true }).waitFor();
  assert.deepEqual(await pageThrough(), rows);
  phone.assertNoErrors();
});

test("a transfer code moves an account, which can be exported and deleted, and a guest can sign out", async (t) => {
  const server = await arena(t);
  const [old, fresh] = await Promise.all([arrive(t, server, "Zoë"), arrive(t, server)]);
  const score = await playTimed(old);
  const account = old.wire.playerId;
  await old.tap("Close", "Profile", "Change name");
  await old.page.getByRole("textbox", { name: "Name" }).fill("x".repeat(33));
  await old.tap("Save");
  await old.page.getByText("Try another name: this one is too long.").waitFor();
  await old.tap("Close", "Move to a new phone", "Get a code");
  const code = await old.page.locator("output.code").innerText();

  await fresh.tap("Profile", "Enter a transfer code");
  const field = fresh.page.getByRole("textbox", { name: "Transfer code" });
  await field.fill("AAAA-BBBB-CCCC");
  await fresh.tap("Move my account");
  await fresh.page.getByText("That code is wrong, or has expired.").waitFor();
  await field.fill(code.toLowerCase());
  await becomesAnotherPlayer(fresh, () => field.press("Enter"));
  assert.equal(fresh.wire.playerId, account);
  await fresh.page.getByRole("heading", { name: "Zoë" }).waitFor();
  await old.sheet("Signed out").waitFor();
  await becomesAnotherPlayer(old, () => old.tap("Play as a new guest"));

  await fresh.tap("Export my data");
  const { me, games } = JSON.parse(await readFile(await download(fresh, server, "Download")));
  assert.deepEqual([me.person.name, games.map(({ result }) => result.score)], ["Zoë", [score]]);

  await old.tap("Timed", "Leaderboard");
  await old.page.getByText("Zoë").waitFor();
  await fresh.tap("Delete my account", "Cancel", "Delete my account");
  await becomesAnotherPlayer(fresh, () => fresh.tap("Yes, delete for good"));
  await old.page.reload();
  await old.page.getByText("Nobody is here yet").waitFor();

  await old.tap("Back", "Profile", "Sign out");
  await becomesAnotherPlayer(old, () => old.tap("Yes, sign out"));
  for (const phone of [old, fresh]) phone.assertNoErrors({ refusals: true });
});
