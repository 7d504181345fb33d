// Several phones at one server, in games that end by their moves and never by a clock that a busy machine could miss.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { join } from "node:path";

import { Phone } from "../support/phone.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

const files = {
  "levels/sprint.toml": 'name = "Sprint"\nspecials = []\nmoves = 2\n',
  "levels/table.toml": 'name = "Table"\nspecials = []\n',
};
const usual = {
  "timed-level": "sprint",
  "race-level": "sprint",
  "duel-level": "table",
  "duel-rounds": 1,
  "timed-seconds": 600,
  "race-seconds": 600,
  "duel-turn-seconds": 600,
  "grace-seconds": 300,
  "ready-seconds": 120,
  "bot-wait-seconds": 600,
  "no-show-seconds": 0,
  "guest-trial-games": 0,
};

export function arenaFlags(settings = {}) {
  return Object.entries({ ...usual, ...settings }).flatMap(([name, value]) => [`--${name}`, String(value)]);
}

export function arena(test, settings, options) {
  return Server.for(test, { files, flags: arenaFlags(settings), ...options });
}

/** A phone at home. With a name, it has chosen that in its profile. */
export async function arrive(test, server, name, options) {
  const phone = await Phone.for(test, server, {
    viewport: { width: 360, height: 640 },
    deviceScaleFactor: 1,
    ...options,
  });
  await phone.open();
  if (name === undefined) return phone;
  await phone.tap("Profile", "Choose a name");
  await phone.page.getByRole("textbox", { name: "Name" }).fill(name);
  await phone.tap("Save", "Change name", "Close", "Back");
  return phone;
}

/** Phones at home, whose players have these names. It is quicker than typing them. */
export function arriveAs(test, server, names, { through = [], ...options } = {}) {
  return Promise.all(
    names.map(async (name, i) => {
      const phone = await arrive(test, through[i] ?? server, undefined, options);
      await soon(() => assert.ok(phone.wire.playerId));
      if (name) await server.admin("PUT", `players/${phone.wire.playerId}/name`, { name });
      return phone;
    }),
  );
}

/** Closes the tab, and after `meanwhile` opens the app in a new one. */
export async function reopen(phone, meanwhile, entry) {
  const context = phone.page.context();
  await phone.page.close();
  await meanwhile?.();
  const page = await context.newPage();
  const again = new Phone(page, await context.newCDPSession(page), phone.url);
  await again.open(entry);
  return again;
}

/** Moves the phone's calendar on, and with it every countdown that it shows. */
export function skipAhead({ page }, ms) {
  return page.evaluate((ms) => {
    const now = Date.now;
    Date.now = () => now() + ms;
  }, ms);
}

/** The id of a game that a studio's backend makes for them. */
export async function order(server, phones, mode, more) {
  const seats = phones.map(({ wire: { playerId } }) => ({ playerId }));
  return (await server.admin("POST", "games", { requestKey: randomUUID(), mode, seats, ...more })).gameId;
}

/** The first opens a race's room, and the others come by its link, which is returned. */
export async function gather([host, ...friends]) {
  await host.tap("Race", "Invite friends");
  const link = await host.page.getByRole("textbox", { name: "Link" }).inputValue();
  for (const friend of friends) {
    await friend.page.goto(link);
    await friend.page.getByLabel("Room code").waitFor();
  }
  await soon(async () => assert.equal((await rowsOf(host, "Players")).length, friends.length + 1));
  return link;
}

/** Waits for a sentence, whatever marks stand around the names in it. */
export function reads({ page }, sentence) {
  return soon(async () => {
    const text = (await page.locator("body").innerText()).replace(/[\u2068\u2069]/g, "");
    if (sentence instanceof RegExp) assert.match(text, sentence);
    else assert.ok(text.includes(sentence), `"${sentence}" is not in:\n${text}`);
  });
}

/** Does something after which all of them are at a new board. */
export async function seatAll(phones, act) {
  const before = phones.map(({ wire }) => wire.game?.gameId);
  await act();
  for (const [i, phone] of phones.entries()) {
    await soon(() => assert.notEqual(phone.wire.game?.gameId, before[i], "no game came"));
    await phone.settled();
  }
}

/** Through the queue and the ready check. */
export function pair(phones, mode) {
  return seatAll(phones, async () => {
    for (const phone of phones) await phone.tap(mode, "Find a rival");
    for (const phone of phones) await phone.tap("Ready");
  });
}

/** Waits until all have heard of the same board, and returns the one whose turn it is, unless the duel is over. */
export async function mover(phones) {
  const numbers = () => phones.map(({ wire }) => wire.game.state.number);
  await soon(() => assert.equal(new Set(numbers()).size, 1));
  const phone = phones.find(({ wire: { game } }) => !game.state.ending && game.state.turn.seat === game.seat);
  await phone?.settled();
  return phone;
}

/** The rows of a list of players, without the marks that keep a name's direction to itself. */
export async function rowsOf(phone, label) {
  const rows = await phone.page.getByRole("list", { name: label, exact: true }).getByRole("listitem").allInnerTexts();
  return rows.map((row) =>
    row
      .replace(/[\u2068\u2069]/g, "")
      .replace(/\s+/g, " ")
      .trim(),
  );
}

/** Taps a button, and returns where the file that it brings has been saved. */
export async function download(phone, server, name) {
  const [file] = await Promise.all([phone.page.waitForEvent("download"), phone.tap(name)]);
  const path = join(server.folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** What `match3 verify` finds in the replay on the open sheet: each player's verdict and score, by their id. */
export async function verifyReplay(phone, server) {
  const file = await download(phone, server, "Download replay");
  const report = await run([tool, "verify", file, "--url", server.url]);
  const lines = [...report.matchAll(/^Player (\w+) (\w+) with (\d+) points/gm)];
  return Object.fromEntries(lines.map(([, id, verdict, score]) => [id, [verdict, Number(score)]]));
}
