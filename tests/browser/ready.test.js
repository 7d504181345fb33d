// The ready check, calling a game off, and games that go on without their player.
import assert from "node:assert/strict";
import test from "node:test";

import { Network } from "../support/network.js";
import { soon } from "../support/wait.js";
import { arenaWithCalendar } from "./calendar.js";
import { arena, arriveAs, pair, reads, reopen, rowsOf, seatAll, skipAhead } from "./rivals.js";

async function queue(phones) {
  for (const phone of phones) await phone.tap("Duel", "Find a rival");
  for (const phone of phones) await phone.sheet("Game found!").getByText("Bob").waitFor();
}

async function getReady(phone) {
  await phone.tap("Ready");
  await soon(async () => assert.ok((await rowsOf(phone, "Players")).some((row) => row.endsWith("ready"))));
}

test("Not now calls the game off for both, after Ready too, and so does Back", async (t) => {
  const server = await arena(t);
  const [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  await bob.tap("Duel", "Find a rival");
  for (const withdraw of [
    () => getReady(ann).then(() => ann.tap("Not now")),
    () => ann.tap("Not now"),
    () => ann.page.evaluate(() => history.back()),
  ]) {
    await queue([ann]);
    await bob.sheet("Game found!").getByText("Ann").waitFor();
    assert.deepEqual((await rowsOf(bob, "Players")).sort(), ["Ann …", "Bob …"], "a rating is shown");
    const { gameId } = ann.wire.standings;
    await withdraw();
    await reads(bob, /Ann called the game off\.\s+Looking for a rival/);
    await ann.button("Duel").waitFor();
    assert.equal((await server.admin("GET", `games/${gameId}`)).state, "GAME_STATE_VOID");
  }
  assert.equal(await ann.button("Continue").count(), 0);
  for (const phone of [ann, bob]) {
    assert.equal(phone.wire.snapshots, 0);
    phone.assertNoErrors({ refusals: true });
  }
});

test("Not now without a link waits for one, and leads into the game if that has started", async (t) => {
  const server = await arena(t);
  const network = await Network.to(t, server);
  const [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"], { through: [network] });
  await queue([ann, bob]);
  await getReady(ann);
  network.cut();
  await ann.tap("Not now");
  await ann.sheet("Not called off yet").waitFor();
  network.mend();
  await reads(bob, "Ann called the game off.");

  await queue([ann]);
  await getReady(ann);
  network.swallow("up", "down");
  await bob.enter("Ready");
  network.cut();
  await ann.tap("Not now");
  await ann.sheet("Not called off yet").waitFor();
  await ann.untilSeated(() => network.mend());
  await ann.sheet("Too late").getByText("so it counts").waitFor();
  await ann.tap("Play");
  await ann.assertDraws(bob.wire.board);
  for (const phone of [ann, bob]) phone.assertNoErrors({ outage: true, refusals: true });
});

test("a player who calls a game off sees the wait run down, and is then queued with no other tap", async (t) => {
  const { server, turnTo } = await arenaWithCalendar(t, { "no-show-seconds": 600 });
  const [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  await queue([ann, bob]);
  await ann.tap("Not now", "Duel", "Find a rival");
  await reads(ann, /The search starts in\s+9:\d\d\s+Players who call off a game/);
  await turnTo(2);
  await skipAhead(ann, 600_000);
  await seatAll([ann, bob], async () => {
    for (const phone of [ann, bob]) await phone.tap("Ready");
  });
  for (const phone of [ann, bob]) phone.assertNoErrors();
});

test("opening the app finds a ready check again, and tells once of a game that was lost meanwhile", async (t) => {
  const server = await arena(t, { "grace-seconds": 1 });
  const [first, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  let ann = first;
  await queue([ann, bob]);
  ann = await reopen(ann);
  await seatAll([ann, bob], async () => {
    for (const phone of [ann, bob]) await phone.tap("Ready");
  });
  ann = await reopen(ann, () => reads(bob, "Ann forfeited while away."));
  await ann.sheet("You lost").getByText("You forfeited while away.").waitFor();
  for (const phone of [ann, bob]) await phone.tap("Done");

  await pair([ann, bob], "Duel");
  ann = await reopen(ann, () => bob.sheet("You won!").waitFor(), "?level=classic");
  await ann.settled();
  await ann.tap("Menu", "Leave for now");
  await ann.sheet("While you were away").getByText("You lost your duel.").waitFor();
  assert.match((await rowsOf(ann, "Result"))[1], /^2 Ann \d+ −\d+ 0$/);
  assert.equal(await ann.page.evaluate(() => localStorage.getItem("match3.online")), null);
  for (const phone of [ann, bob]) phone.assertNoErrors();
});
