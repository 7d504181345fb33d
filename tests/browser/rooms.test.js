import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { soon } from "../support/wait.js";
import { arena, arrive, arriveAs, gather, reads, reopen, rowsOf, seatAll } from "./rivals.js";

const shows = (phone, rows) => soon(async () => assert.deepEqual(await rowsOf(phone, "Players"), rows));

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

  const field = typist.page.getByRole("textbox", { name: "Room code" });
  await typist.tap("Duel", "Enter a code");
  await field.fill("no such");
  await typist.tap("Join");
  await typist.sheet("Join a room").getByText("That code is wrong, or has expired.").waitFor();
  assert.equal(await field.inputValue(), "no such");
  await field.fill(` ${code.toLowerCase()} `);
  await typist.tap("Join");
  await typist.page.getByText(/Host. starts the game/).waitFor();
  await typist.tap("Back", "Race", "Enter a code");
  await field.fill(`Play match3 with me ${await host.page.getByRole("textbox", { name: "Link" }).inputValue()}`);
  await typist.tap("Join");
  await typist.page.getByText(/Host. starts the game/).waitFor();
  await soon(async () => assert.equal((await rowsOf(host, "Players")).length, 3));
  assert.equal(await typist.button("Start").count(), 0);

  const all = [host, guest, typist];
  await seatAll(all, () => host.tap("Start"));
  await typist.tap("Menu", "Resign", "Yes, resign");
  await typist.sheet("You are out").getByText("You resigned. The others race on").waitFor();
  await typist.tap("Watch the scores");
  await reads(typist, "You are out. The others race on");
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

test("a room shows who is away, and leads them back", async (t) => {
  const server = await arena(t);
  let [ann, bob] = await arriveAs(t, server, ["Ann", "Bob"]);
  await gather([ann, bob]);

  bob = await reopen(bob, async () => {
    await shows(ann, ["Ann Host", "Bob Away"]);
    assert.ok(await ann.button("Start").isDisabled());
  });
  await shows(bob, ["Ann Host", "Bob"]);

  ann = await reopen(ann, async () => {
    await shows(bob, ["Ann Host, away", "Bob"]);
    await reads(bob, /The host is away\. You become the host in 4:\d\d/);
  });
  await shows(bob, ["Ann Host", "Bob"]);
  assert.ok(await ann.button("Start").isEnabled());

  await server.admin("PUT", `players/${bob.wire.playerId}/name`, { name: "" });
  await shows(ann, ["Ann Host", `Player ${bob.wire.playerId.slice(0, 8).toUpperCase()}`]);

  await bob.tap("Back");
  await shows(ann, ["Ann Host"]);
  assert.equal(await bob.page.evaluate(() => localStorage.getItem("match3.online")), null, "he would be led back");
  for (const phone of [ann, bob]) phone.assertNoErrors();
});

test("the host passes on after the grace period, and the old one returns as a member", async (t) => {
  const [first, bob] = await arriveAs(t, await arena(t, { "grace-seconds": 1 }), ["Ann", "Bob"]);
  await gather([first, bob]);
  const ann = await reopen(first, () => shows(bob, ["Bob Host", "Ann Away"]));
  await reads(ann, "Bob starts the game.");
  await soon(async () => assert.ok(await bob.button("Start").isEnabled()));
  for (const phone of [ann, bob]) phone.assertNoErrors();
});

test("everybody returns to a room whose game is called off, and its link still works", async (t) => {
  const server = await arena(t);
  const [ann, bob, cat] = await arriveAs(t, server, ["Ann", "Bob", "Cat"]);
  const link = await gather([ann, bob]);
  await bob.page.evaluate(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  await ann.tap("Start");
  await bob.sheet("Game found!").waitFor();
  await bob.page.evaluate(() => delete document.hidden);
  await bob.tap("Not now");
  await reads(ann, "Bob called the game off.");
  await reads(bob, "You called the game off.");

  await cat.page.goto(link);
  await shows(ann, ["Ann Host", "Bob", "Cat"]);
  await seatAll([ann, bob, cat], () => ann.tap("Start"));
  for (const phone of [ann, bob, cat]) phone.assertNoErrors({ refusals: true });
});

test("a member who was away when the game began is told so, and a bad link leads to the form", async (t) => {
  const server = await arena(t);
  const [ann, bob, cat] = await arriveAs(t, server, ["Ann", "Bob", "Cat"]);
  await gather([ann, bob, cat]);
  const late = await reopen(cat, async () => {
    await reads(ann, "Whoever is away will be left out.");
    await seatAll([ann, bob], () => ann.tap("Start"));
  });
  await late.sheet("Room closed").getByText("its game has begun without you").waitFor();
  await late.open("#room=ZZZZZZ");
  await late.sheet("Room not opened").waitFor();
  await late.tap("Enter a code");
  await late.sheet("Join a room").waitFor();
  late.assertNoErrors();
});
