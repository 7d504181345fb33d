// The ways into the page other than its menus: a studio's link, and a designer's.
import assert from "node:assert/strict";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { start, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

const studioOnly = { flags: ["--guests", "off", "--client-games", "off"] };

test("a level's link goes on with its unfinished game, and an unknown level is named as such", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  await phone.practice("plain");
  await phone.move();
  await phone.practice("plain");
  assert.equal(phone.wire.game.state.moves, 1);
  await phone.open("?level=nowhere");
  await phone.sheet("Game not started").getByText("The server does not have it").waitFor();
  await phone.enter("OK", "Continue");
  phone.assertNoErrors();
});

test("a studio's link signs its player in and seats them, and leaves no token in the address", async (t) => {
  const server = await Server.for(t, studioOnly);
  const phone = await Phone.for(t, server);
  const { page, wire } = phone;
  const first = await server.studioGame("out-of-reach");
  await phone.untilSeated(() => phone.open(first.link));
  assert.deepEqual([wire.playerId, wire.game.gameId, page.url()], [first.playerId, first.gameId, phone.url]);
  await phone.untilSeated(() => page.reload());
  await phone.move();

  // Nothing offers a game that the server would refuse.
  await phone.sheet("Out of moves").waitFor();
  assert.equal(await phone.button("Try again").count(), 0);
  await phone.tap("Done");
  await page.getByText("Games here are started from the app").waitFor();
  await page.getByRole("button").filter({ hasText: "Shop" }).waitFor();
  const labels = await page.getByRole("button").allTextContents();
  assert.deepEqual(labels.map((label) => label.trim()).filter(Boolean), [
    "200",
    "Shop",
    "Watch",
    "Ranks",
    "Events",
    "Friends",
    "Inbox",
  ]);

  // The same page, with only its fragment changed.
  const second = await server.studioGame("plain");
  await phone.untilSeated(() => phone.open(second.link));
  assert.deepEqual([wire.game.gameId, page.url()], [second.gameId, phone.url]);
  const { entries } = await phone.devtools.send("Page.getNavigationHistory");
  assert.deepEqual(
    entries.filter(({ url }) => url.includes("token")),
    [],
  );
  phone.assertNoErrors();
});

test("a game waits for the studio's continue, goes on with it, and ends when the next is declined", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { gameId, link } = await server.studioGame("out-of-reach", { continueSeconds: 600 });
  await phone.untilSeated(() => phone.open(link));
  await phone.move();
  const offer = phone.sheet("Keep going?");
  const shown = await offer.getByRole("timer").textContent();
  assert.match(shown, /^(10:00|9:\d\d)$/);
  await soon(async () => assert.notEqual(await offer.getByRole("timer").textContent(), shown));
  await phone.untilSeated(() => phone.page.reload());
  await offer.waitFor();

  await server.admin("POST", `games/${gameId}/continues`, { number: 1, moves: 2 });
  await phone.page.getByText("2 more moves!").waitFor();
  await phone.settled();
  await phone.move();
  await phone.move();
  await phone.tap("End the game");
  await phone.sheet("Out of moves").waitFor();
  phone.assertNoErrors();
});

test("a continue that never comes ends the game", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server);
  const { link } = await server.studioGame("out-of-reach", { continueSeconds: 2 });
  await phone.untilSeated(() => phone.open(link));
  await phone.move();
  await phone.sheet("Out of moves").waitFor();
  phone.assertNoErrors();
});

test("a mangled link gets an answer, however long it is", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  for (const [start, title] of [
    ["#token=", "Sign-in expired"],
    ["?level=", "Game not started"],
    ["#game=", "Game not opened"],
  ]) {
    await phone.open(start + "a".repeat(6000));
    await phone.sheet(title).waitFor();
    if (title !== "Sign-in expired") continue;
    await phone.tap("Play as a guest instead");
    await phone.button("Level map").waitFor();
  }
  phone.assertNoErrors({ refusals: true });
});

test("a browser that forbids storage can still play", async (t) => {
  const phone = await Phone.for(t, await Server.for(t));
  await phone.page.addInitScript(() => Object.defineProperty(window, "localStorage", { value: null }));
  await phone.practice("plain");
  await phone.move();
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});

test("with guests switched off, the page says where to sign in", async (t) => {
  const phone = await Phone.for(t, await Server.for(t, studioOnly));
  await phone.open();
  await phone.sheet("Sign in to play").waitFor();
  assert.match(phone.errors.join(), /^Failed to load resource: .* 403 [^,]*$/);
});

test("level play starts again at each save, with its tip, and shows a mistake or a lost file over the last good level", async (t) => {
  const folder = await tempFolder(t);
  const file = join(folder, "draft.toml");
  await writeFile(file, "moves = 7\ntip = 'Start low.'\n");
  const playing = start([tool, "level", "play", file, "--no-browser", "--json"]);
  t.after(() => playing.kill("SIGTERM"));
  const [line] = await playing.printed(/.*\n/);
  const { port, search } = new URL(JSON.parse(line).url);
  const phone = await Phone.for(t, { port });
  await phone.untilSeated(() => phone.open(search));
  await phone.page.locator("#advice", { hasText: "Start low." }).waitFor();
  await phone.move();
  await phone.untilSeated(() => phone.page.reload());
  assert.equal(phone.wire.game.state.moves, 1);

  await writeFile(file, "moves = 7\nmovse = 9\n");
  await phone.page
    .getByRole("alert")
    .getByText(/draft\.toml:2: .*movse/)
    .waitFor();
  await phone.move();
  await rm(file);
  await phone.page.getByRole("alert").getByText("draft.toml: the file is gone").waitFor();
  await writeFile(file, "moves = 9\ntip = 'Start high.'\n");
  await phone.page.locator("#advice", { hasText: "Start high." }).waitFor();
  await phone.page.locator("#moves", { hasText: "9" }).waitFor();
  await phone.page.getByRole("alert").waitFor({ state: "hidden" });
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
});
