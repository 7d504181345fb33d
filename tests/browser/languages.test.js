// A studio's game in the player's language, and a pseudo-language on every screen.
import assert from "node:assert/strict";
import { appendFile, cp, mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { checkout, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { findInaccessible } from "./axe.js";
import { findClipped, findUntranslated } from "./legibility.js";
import { pseudoMessages } from "./pseudo.js";
import { arenaFlags, reads } from "./rivals.js";
import { Tour, tourGame } from "./tour.js";

async function gameFolder(t, files = {}) {
  const folder = await tempFolder(t);
  await cp(join(checkout, "tests/support/levels"), join(folder, "levels"), { recursive: true });
  for (const [path, contents] of Object.entries({ ...tourGame, ...files })) {
    await mkdir(dirname(join(folder, path)), { recursive: true });
    await writeFile(join(folder, path), typeof contents === "string" ? contents : JSON.stringify(contents));
  }
  return folder;
}

async function serve(t, files) {
  return Server.for(t, { flags: ["--game", await gameFolder(t, files), ...arenaFlags()], testLevels: false });
}

async function translate(...words) {
  return JSON.parse(await run([tool, "translate", "--json", ...words]));
}

test("in a stretched pseudo-language, no screen has text that is clipped or English at 320 pixels, or fails axe-core", async (t) => {
  // Greek has English's plural forms, and its dates and lists have no Latin letter.
  const folder = await gameFolder(t);
  const messages = pseudoMessages(await translate(folder, "el"));
  await writeFile(join(folder, "translated.json"), JSON.stringify(messages));
  const { untranslated } = await translate(folder, "el", "--add", join(folder, "translated.json"));
  assert.equal(untranslated.el, undefined);

  const server = await Server.for(t, { flags: ["--game", folder, ...arenaFlags()], testLevels: false });
  const faults = new Map();
  const tour = await Tour.for(t, server, { locale: "el", messages }, async (screen, page) => {
    // The same font on every machine, and a wider one than any phone's.
    await page.evaluate(() => (document.documentElement.style.fontFamily = '"DejaVu Sans"'));
    const found = [...(await page.evaluate(findClipped)), ...(await page.evaluate(findUntranslated))];
    // One walk serves both checks.
    found.push(...(await findInaccessible(page)));
    for (const fault of found) faults.set(fault, faults.get(fault) ?? screen);
  });
  await tour.all();
  const client =
    '[client]\noldest = "7.7"\napp_store = "https://ios.example/"\nplay_store = "https://android.example/"\n';
  await appendFile(join(folder, "game.toml"), client);
  await server.admin("POST", "levels/reload");
  // A served page is always of the game's version, so this one is made to read an older one in its data.
  await tour.page.addInitScript(() => {
    const { parse } = JSON;
    JSON.parse = (text) => parse(text.replace('"version":"7.7"', '"version":"7.6"'));
  });
  await tour.phone.open();
  await tour.see("update.text");
  assert.deepEqual(Object.fromEntries(faults), {});

  await tour.page.locator("#sheet-title").evaluate((title) => {
    Object.assign(title.style, { whiteSpace: "nowrap", overflow: "hidden" });
    title.textContent = "A title that is far too long for its ribbon";
  });
  assert.match((await tour.page.evaluate(findClipped)).join(), /too long for its ribbon" is/);
  assert.match((await tour.page.evaluate(findUntranslated)).join(), /too long for its ribbon" is English/);
  await tour.page.locator("#sheet-title").evaluate((title) => title.after(document.createElement("input")));
  assert.match((await findInaccessible(tour.page)).join(), /^label at/);
});

test("the page fetches only the phone's language, and keeps a choice from Settings", async (t) => {
  const german = { "level.one-swap.name": "Ein Tausch", "level.one-swap.tip": "Hol den roten herunter." };
  const server = await serve(t, { "languages/de.json": { ...german, "mode.race": "Wettlauf" } });
  const phone = await Phone.for(t, server, { locale: "de-AT" });
  const { page } = phone;
  const fetched = [];
  page.on("request", (request) => fetched.push(...(/languages\/(.*)\.json/.exec(request.url())?.slice(1) ?? [])));
  await phone.open();
  await phone.button("Wettlauf").waitFor();
  assert.deepEqual(fetched, ["de.first"]);

  // By a link, the level is known only from its snapshot.
  await phone.practice("one-swap");
  await reads(phone, /Ein Tausch[^]*Hol den roten herunter\./);
  await phone.tap("Menü", "Optionen");
  await phone.untilSeated(() => page.getByLabel("Sprache").selectOption("العربية"));
  await page.locator("html[lang=ar][dir=rtl]").waitFor();
  await reads(phone, /One swap[^]*Bring the <b>red<\/b> one down\./);
  // The board is not mirrored. Its stone has no piece's color.
  await phone.assertDraws(phone.wire.board.map((row) => row.map((token) => token.replace("#", ""))));
  await phone.move("swipe", { from: { x: 2, y: 0 }, to: { x: 2, y: 1 } });
  await phone.sheet("فزت!").waitFor();
  assert.deepEqual(new Set(fetched.map((name) => name.split(".")[0])), new Set(["de", "ar"]));

  await phone.open("replay/?language=ja");
  await page.getByRole("heading", { name: "شاهد تسجيلًا" }).waitFor();
  phone.assertNoErrors();
});

test("what a studio's language lacks is in English, with English's plurals", async (t) => {
  const russian = { "mode.practice": "Тренировка", "goal.within": "за {{limits}}", "level.long.name": "Долгий" };
  const server = await serve(t, {
    "game.toml": `languages = ["ja", "ru", "zh-Hans"]\n${tourGame["game.toml"].replace('"crowded"', '"long"')}`,
    "levels/long.toml": "moves = 21\ngoal = { score = 12000 }\n",
    "languages/ru.json": russian,
    "languages/zh-Hans.json": {},
  });
  const phone = await Phone.for(t, server, { locale: "ru-RU" });
  await phone.open();
  await phone.tap("Тренировка");
  await reads(phone, /Долгий\s+12\s000 points за 21 moves/);

  for (const [locale, entry, expected] of [
    ["de", "", "ja"],
    ["zh-CN", "", "zh-Hans"],
    ["zh-TW", "", "ja"],
    ["ja", "?language=RU", "ru"],
    ["ru", "?language=no%20tag", "ru"],
  ]) {
    const other = await Phone.for(t, server, { locale });
    await other.open(entry);
    await soon(async () => assert.equal(await other.page.locator("html").getAttribute("lang"), expected));
    await other.page.close();
  }
});

test("match3 translate lists what is left to do, and never loses a translator's work", async (t) => {
  const folder = await gameFolder(t, { "languages/PL.json": "\ufeff" + '{"action": {"ok": "Dobrze"}}' });
  const [list, own] = [join(folder, "list.json"), join(folder, "languages/PL.json")];
  assert.equal((await translate(folder))["action.ok"], "OK");
  assert.equal((await translate(folder, "pl"))["goal.moves_few"], "{{count}} moves");
  assert.equal((await translate(folder, "de"))["level.one-swap.name"], "One swap");
  assert.equal((await translate(folder, "de"))["action.ok"], undefined);
  assert.ok((await translate(folder, "pl", "--out", list)).texts > 0);
  await assert.rejects(translate(folder, "pl", "--out", list), /exists already/);
  await assert.rejects(translate(folder, "polish"), /not a language's tag/);

  await writeFile(list, '{\n"action.play": "Graj",\n"action.done": 1\n}');
  await assert.rejects(translate(folder, "pl", "--add", list), /list\.json:3: .*must be text/);
  await writeFile(list, '\ufeff{\r\n"action.play": "Graj",\r\n"action.ok": ""\r\n}');
  await translate(folder, "pl", "--add", list);
  assert.deepEqual(JSON.parse(await readFile(own, "utf8")), { "action.ok": "Dobrze", "action.play": "Graj" });
});

test("our own game has every text in every language", async () => {
  const { untranslated, warnings } = JSON.parse(await run([tool, "check", "--json", join(checkout, "game")]));
  assert.deepEqual({ untranslated, warnings }, { untranslated: {}, warnings: [] });
});
