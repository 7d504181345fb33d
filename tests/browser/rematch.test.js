import assert from "node:assert/strict";
import test from "node:test";

import { arena, arriveAs, gather, reads, seatAll, skipAhead } from "./rivals.js";

const resign = (phone) => phone.tap("Menu", "Resign", "Yes, resign");

async function raceOfThree(t) {
  const server = await arena(t);
  const all = await arriveAs(t, server, ["Ann", "Bob", "Cat"]);
  await gather(all);
  await seatAll(all, () => all[0].tap("Start"));
  return [...all, server];
}

test("those who remain play again, and one who is left alone is told so and can open a new room", async (t) => {
  const [ann, bob, cat] = await raceOfThree(t);
  await resign(cat);
  await cat.tap("Leave");
  await resign(bob);
  await reads(ann, "Cat has left.");
  await seatAll([ann, bob], async () => {
    await ann.tap("Rematch");
    await reads(ann, "Waiting for Bob to agree.");
    await bob.tap("Rematch");
  });

  await resign(bob);
  await ann.tap("Rematch");
  await bob.tap("Done");
  await reads(ann, "Bob has left, so there is no rematch.");
  assert.ok(await ann.button("No rematch").isDisabled());
  await ann.tap("New room");
  await ann.page.getByLabel("Room code").waitFor();

  await cat.page.reload();
  await cat
    .sheet("While you were away")
    .getByText(/You came \d.. in your race/)
    .waitFor();
  for (const phone of [ann, bob, cat]) phone.assertNoErrors();
});

test("a player who does not answer holds up a rematch for half a minute at most", async (t) => {
  const [ann, bob, cat, server] = await raceOfThree(t);
  await server.admin("POST", `games/${cat.wire.game.gameId}/end`, { playerId: cat.wire.playerId });
  await cat.sheet("You are out").getByText("The organizer ended your race.").waitFor();
  await resign(bob);
  for (const phone of [ann, bob]) await phone.tap("Rematch");
  await reads(cat, "wants a rematch!");
  await reads(bob, "Waiting for Cat to agree.");
  await seatAll([ann, bob], () => skipAhead(cat, 30_000));
  await reads(cat, "You did not answer in time");
  await cat.tap("Done");
  for (const phone of [ann, bob, cat]) phone.assertNoErrors();
});
