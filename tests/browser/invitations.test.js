// What a player sees of the games that a studio's backend makes, ends and cancels, and of the modes that it allows.
import assert from "node:assert/strict";
import test from "node:test";

import { soon } from "../support/wait.js";
import { arena, arenaFlags, arriveAs, order, pair, reads, reopen, seatAll } from "./rivals.js";

const title = "Duel invitation";

test("an invitation opens between games, keeps clear of one in play, and is found again", async (t) => {
  const server = await arena(t);
  const [first, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  let ann = first;
  await bob.practice("plain");
  const gameId = await order(server, [ann, bob], "MODE_DUEL", { rated: true });
  await ann.sheet(title).getByText("Bob").waitFor();
  await reads(ann, /Answer within \d+:\d\d\s+This game is rated/);

  await bob.button(title).waitFor();
  const [notice, hud] = await Promise.all([bob.button(title).boundingBox(), bob.page.locator("#hud").boundingBox()]);
  assert.ok(notice.y + notice.height <= hud.y, "the invitation covers a part of the game");
  await bob.move();

  ann = await reopen(ann);
  await ann.sheet(title).waitFor();
  await ann.tap("Close", "Race", "Find a rival", "Go to that game");
  await ann.sheet("Game found!").getByText("Bob").waitFor();
  await seatAll([ann, bob], async () => {
    await ann.tap("Ready");
    await bob.tap(title, "Accept");
  });
  assert.equal(bob.wire.game.gameId, gameId);

  await server.admin("POST", `games/${gameId}/end`, { playerId: ann.wire.playerId });
  await ann.sheet("You lost").getByText("The organizer ended the game as a forfeit by you.").waitFor();
  await reads(bob, "The organizer ended the game as a forfeit by Ann.");
  assert.equal(await bob.button("Rematch").count(), 0);
  await bob.tap("Done");
  assert.equal(await bob.button(title).count(), 0);
  for (const phone of [ann, bob]) phone.assertNoErrors({ refusals: true });
});

test("declining calls the game off for the other, whether or not they have answered, and frees both", async (t) => {
  const server = await arena(t);
  const [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  await order(server, [ann, bob], "MODE_DUEL");
  await bob.tap("Accept");
  await bob.sheet("Almost there").waitFor();
  await ann.tap("Close", title, "Decline");
  await reads(bob, "Ann called the game off. It counts for nothing.");
  await bob.tap("OK");

  await order(server, [ann, bob], "MODE_DUEL");
  await bob.sheet(title).waitFor();
  await ann.tap("Decline");
  await bob.sheet("Game called off").waitFor();
  await bob.tap("OK");
  await pair([ann, bob], "Race");
  for (const phone of [ann, bob]) phone.assertNoErrors({ refusals: true });
});

test("a game that the backend cancels or ends in play says so", async (t) => {
  const server = await arena(t);
  const [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  const act = (phone, verb, body) => server.admin("POST", `games/${phone.wire.game.gameId}/${verb}`, body);
  await pair([ann, bob], "Duel");
  await act(ann, "cancel");
  for (const phone of [ann, bob]) {
    await phone.sheet("Game cancelled").getByText("It counts for nothing.").waitFor();
    await phone.tap("OK");
    assert.equal(await phone.button("Continue").count(), 0);
  }

  await Promise.all([ann.practice("plain"), bob.enter("Timed", "Play")]);
  for (const phone of [ann, bob]) {
    await act(phone, "end", {});
    await phone.sheet("Game ended").getByText("The organizer ended it").waitFor();
    phone.assertNoErrors({ outage: true, refusals: true });
  }
});

test("only the modes that the server lets players start are offered", async (t) => {
  const server = await arena(t, { "client-games": "duel,daily" });
  const [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  const offered = () => ann.page.getByRole("navigation", { name: "Ways to play" }).getByRole("button").allInnerTexts();
  await soon(async () =>
    assert.deepEqual(await offered(), ["Duel", "Daily", "Watch", "Ranks", "Events", "Friends", "Inbox"]),
  );

  await pair([ann, bob], "Duel");
  await ann.untilSeated(async () => {
    await server.kill();
    await server.start(...arenaFlags({ "client-games": "timed" }));
  });
  await ann.tap("Menu", "Resign", "Yes, resign");
  await ann.sheet("You lost").waitFor();
  assert.deepEqual(await ann.page.locator("#sheet-actions button").allInnerTexts(), ["Done"]);
  await ann.tap("Done");
  assert.deepEqual(await offered(), ["Timed", "Watch", "Ranks", "Events", "Friends", "Inbox"]);
  ann.assertNoErrors({ outage: true });
});
