import assert from "node:assert/strict";
import test from "node:test";

import { Network } from "../support/network.js";
import { bestSwap, poorestSwap } from "../support/swaps.js";
import { soon } from "../support/wait.js";
import { arena, arenaFlags, arrive, mover, pair, reads, rowsOf, seatAll, verifyReplay } from "./rivals.js";

const markup = "<img src=x onerror=f()>";
const arabic = "ليلى";
const titles = { won: "You won!", lost: "You lost", drew: "A draw" };

const count = (number) => number.toLocaleString("en");
const scoreOf = ({ wire }) => wire.game.state.score;

/** The sheets, the replay and the leaderboard must all tell the same story of a first rated game. */
async function assertOutcome(server, players, onlooker, board) {
  const expected = players.map((phone, i) => {
    const lead = scoreOf(phone) - scoreOf(players[1 - i]);
    return [lead > 0 ? "won" : lead < 0 ? "lost" : "drew", scoreOf(phone)];
  });
  const ratings = [];
  for (const [i, phone] of players.entries()) {
    const [verdict] = expected[i];
    const mine = phone.sheet(titles[verdict]).locator("li[aria-current] small");
    // From 1500 with a deviation of 350 each, Glicko-2 moves both by 162.
    const rating = { won: "1662 +162", lost: "1338 −162", drew: "1500 +0" }[verdict];
    await soon(async () => assert.equal(await mine.innerText(), rating));
    ratings.push(Number.parseInt(rating));
  }
  const byPlayer = Object.fromEntries(players.map(({ wire }, i) => [wire.playerId, expected[i]]));
  assert.deepEqual(await verifyReplay(players[0], server), byPlayer);

  await onlooker.tap("Done", "Back", "Ranks");
  await onlooker.page.getByRole("combobox", { name: "Leaderboard" }).selectOption({ label: board });
  const rows = [markup, arabic].map(
    (name, i) => `${ratings[i] < 1500 ? 2 : 1} ${name} Provisional ${count(ratings[i])}`,
  );
  await soon(async () => assert.deepEqual((await rowsOf(onlooker, "Leaderboard")).sort(), rows.sort()));
  await onlooker.tap("Back");
  for (const phone of players) await phone.tap("Done");
}

test("two phones find each other and finish a race and a duel while a third watches", async (t) => {
  const server = await arena(t);
  const [ann, leila, onlooker] = await Promise.all([markup, arabic, undefined].map((name) => arrive(t, server, name)));
  const players = [ann, leila];

  await pair(players, "Race");
  assert.deepEqual(ann.wire.board, leila.wire.board);
  await onlooker.tap("Watch", /^Race /);
  await ann.move();
  for (const phone of [leila, onlooker]) {
    const row = `1 ${markup} ${count(scoreOf(ann))}`;
    await soon(async () => assert.ok((await rowsOf(phone, "Scores")).includes(row)));
  }
  assert.equal(onlooker.wire.snapshots, 0, "a watcher was sent a board of a race in play");
  await ann.move();
  await ann.page.getByText("Waiting for the others to finish").waitFor();
  // Other swaps than the best, so that the scores are likely to differ.
  for (let i = 0; i < 2; i++) await leila.move("tapTap", poorestSwap(leila.wire.board));
  await onlooker.enter(`Board of ${arabic}`);
  await onlooker.assertDraws(leila.wire.board);
  await onlooker.tap("Menu");
  await soon(() => assert.ok(ann.wire.game.state.ending));
  await assertOutcome(server, players, onlooker, "Race rating");

  await pair(players, "Duel");
  await onlooker.enter("Watch", /^Duel /);
  const first = await mover(players);
  const second = players.find((phone) => phone !== first);
  await first.page.getByText("Your turn").waitFor();
  await first.page.getByText("1 watcher").waitFor();
  for (const idle of [second, onlooker]) {
    const sent = idle.wire.swaps.length;
    await idle.swipe(bestSwap(idle.wire.board));
    await idle.settled();
    assert.equal(idle.wire.swaps.length, sent);
  }
  for (let phone = first; phone; phone = await mover(players)) await phone.move();
  await onlooker.sheet("Game over").waitFor();
  for (const phone of [...players, onlooker]) await phone.assertDraws(ann.wire.board);
  await soon(async () =>
    assert.deepEqual(await ann.page.locator(".corner .amount").allInnerTexts(), players.map(scoreOf).map(count)),
  );
  await assertOutcome(server, players, onlooker, "Duel rating");

  await leila.tap("Profile", "History");
  await soon(async () => assert.equal((await rowsOf(leila, "Games")).length, 2));
  assert.ok((await rowsOf(leila, "Games"))[0].startsWith(`Duel with ${markup}`));
  await leila.tap(/^Race with/);
  assert.equal(Object.keys(await verifyReplay(leila, server)).length, 2);
  for (const phone of [...players, onlooker]) {
    assert.equal(await phone.page.locator("img[src=x]").count(), 0);
    phone.assertNoErrors();
  }
});

test("a reload, a lost link and a crash cost no place in a queue or a duel, which is drawn, replayed and resigned", async (t) => {
  const server = await arena(t, { "duel-rounds": 5 });
  const network = await Network.to(t, server);
  const players = await Promise.all([arrive(t, network, "Ann"), arrive(t, server)]);
  const [ann, bob] = players;
  await ann.tap("Duel", "Find a rival");
  await ann.page.reload();
  await ann.page.getByText(/^Within \d+ points/).waitFor();
  network.cut();
  await bob.tap("Duel", "Find a rival");
  network.mend();
  await seatAll(players, async () => {
    await bob.tap("Ready");
    await ann.button("Ready").waitFor();
    await ann.page.reload();
    await ann.tap("Ready");
  });

  network.cut();
  await bob.page.getByText(/Ann. is away, and forfeits in \d:\d\d/).waitFor();
  await ann.untilSeated(() => network.mend());
  await bob.page.getByText(/is away/).waitFor({ state: "detached" });
  await (await mover(players)).move();
  await ann.untilSeated(() =>
    bob.untilSeated(async () => {
      await server.kill();
      await server.start(...arenaFlags({ "duel-rounds": 5 }));
    }),
  );
  await bob.untilSeated(() => bob.page.reload());
  await (await mover(players)).move();

  await ann.tap("Menu", "Offer a draw");
  await bob.tap("Decline");
  await ann.page.getByText("There is no draw").waitFor();
  await bob.tap("Menu", "Offer a draw");
  await ann.tap("Accept draw");
  await bob.sheet("A draw").getByText("The draw was agreed.").waitFor();

  await seatAll(players, async () => {
    await ann.tap("Rematch");
    await bob.page.getByText(/Ann. wants a rematch/).waitFor();
    await bob.tap("Rematch");
  });
  await ann.tap("Menu", "Resign", "Yes, resign");
  await bob
    .sheet("You won!")
    .getByText(/Ann. resigned/)
    .waitFor();
  await ann.sheet("You lost").waitFor();
  for (const phone of players) phone.assertNoErrors({ outage: true });
});

test("a rival who never gets ready costs nothing, and a long wait brings a bot that says what it is", async (t) => {
  const server = await arena(t, { "ready-seconds": 12, "bot-wait-seconds": 1 });
  const [ann, bob] = await Promise.all([arrive(t, server), arrive(t, server)]);
  await ann.tap("Duel", "Find a rival", "Cancel");
  for (const phone of [bob, ann]) await phone.tap("Duel", "Find a rival");
  await ann.tap("Ready");
  await bob.sheet("Game called off").waitFor();
  await reads(ann, `Player ${bob.wire.playerId.slice(0, 8).toUpperCase()} did not get ready in time.`);

  await ann.enter("Play a bot");
  await ann.page.locator(".corner .badge").getByText("Bot").waitFor();
  const { wire } = ann;
  const mineOrOver = () => assert.ok(wire.game.state.ending || wire.game.state.turn.seat === wire.game.seat);
  for (await soon(mineOrOver); !wire.game.state.ending; await soon(mineOrOver)) {
    await ann.settled();
    await ann.move();
  }
  await ann.page.getByText("This game was unrated.").waitFor();
  await ann.assertDraws(wire.board);
  // The page asks for a recorded player too, and there is none.
  for (const phone of [ann, bob]) phone.assertNoErrors({ refusals: true });
});
