import assert from "node:assert/strict";
import test from "node:test";

import { eventually, Phone } from "./phone.js";
import { arena, arrive, rowsOf, seatAll } from "./rivals.js";

test("friends come to a room by its link and by its code, through reloads, and race", async (t) => {
  const server = await arena(t);
  const [host, typist] = await Promise.all([arrive(t, server, "Host"), arrive(t, server, "花子")]);
  await host.tap("Race", "Invite friends");
  const code = await host.page.getByLabel("Room code").innerText();
  assert.ok(await host.button("Start").isDisabled());
  await host.page.reload();
  assert.equal(await host.page.getByLabel("Room code").innerText(), code);

  const guest = await Phone.for(t, server, { deviceScaleFactor: 1 });
  await guest.page.goto(await host.page.getByRole("textbox", { name: "Link" }).inputValue());
  await guest.page.getByText(/Host. starts the game/).waitFor();
  await guest.page.reload();
  await guest.page.getByText(/Host. starts the game/).waitFor();

  const enter = async (typed) => {
    await typist.tap("Duel", "Enter a code");
    await typist.page.getByRole("textbox", { name: "Room code" }).fill(typed);
    await typist.tap("Join");
  };
  await enter("no such");
  await typist.sheet("Room not opened").getByText("That code is wrong, or has expired.").waitFor();
  await typist.tap("OK");
  await enter(` ${code.toLowerCase()} `);
  await eventually(async () => assert.equal((await rowsOf(host, "Players")).length, 3));
  assert.equal(await typist.button("Start").count(), 0);

  const all = [host, guest, typist];
  await seatAll(all, () => host.tap("Start"));
  await typist.tap("Menu", "Resign", "Yes, resign");
  for (const phone of [host, guest, host, guest]) await phone.move();
  await typist.sheet("3rd place").waitFor();
  // The same swaps on the same board.
  await host.sheet("A draw").getByText("This game was unrated.").waitFor();
  assert.equal((await rowsOf(host, "Result"))[2], "3 花子 Forfeited 0");
  for (const phone of all) phone.assertNoErrors();
});

test("a room whose code has expired says so", async (t) => {
  const phone = await arrive(t, await arena(t, { "room-seconds": 1 }));
  await phone.tap("Duel", "Invite a friend");
  await phone.sheet("Room closed").waitFor();
  phone.assertNoErrors();
});
