// Several phones at one server, in games that end by their moves and never by a clock that a busy machine could miss.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { eventually, Phone } from "./phone.js";
import { program, Server } from "./server.js";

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
};

export function arenaFlags(settings = {}) {
  return Object.entries({ ...usual, ...settings }).flatMap(([name, value]) => [`--${name}`, String(value)]);
}

export function arena(test, settings) {
  return Server.for(test, { files, flags: arenaFlags(settings) });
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

/** Does something after which all of them are at a new board. */
export async function seatAll(phones, act) {
  const before = phones.map(({ wire }) => wire.game?.gameId);
  await act();
  for (const [i, phone] of phones.entries()) {
    await eventually(() => assert.notEqual(phone.wire.game?.gameId, before[i], "no game came"));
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
  await eventually(() => assert.equal(new Set(numbers()).size, 1));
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
  const report = execFileSync(program("TESTED_TOOL"), ["verify", await download(phone, server, "Download replay")]);
  const lines = [...String(report).matchAll(/^Player (\w+) (\w+) with (\d+) points/gm)];
  return Object.fromEntries(lines.map(([, id, verdict, score]) => [id, [verdict, Number(score)]]));
}
