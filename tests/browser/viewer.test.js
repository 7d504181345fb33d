// The replay viewer. All but the test of the service worker run on plain http, with no crypto.subtle.
import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { Phone } from "../support/phone.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { doubtfullySigned, signedByAStranger } from "./forgeries.js";
import { action, withCourse } from "./records.js";
import { playGame } from "./replays.js";
import { arena } from "./rivals.js";

const small = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1 };
const plain = (text) => text.replace(/[\u2068\u2069]/g, "");
const position = ({ page }) => page.getByRole("slider", { name: "Position" });
const played = async (phone) => Number(await position(phone).inputValue());
const caption = async ({ page }) => plain(await page.locator("#caption").textContent());
const picture = ({ page }) => page.locator(".blocks").evaluate((canvas) => canvas.toDataURL());

function showsScores({ page }, scores) {
  return soon(async () => assert.deepEqual(await page.locator(".seat-label .score").allTextContents(), scores));
}

async function choose({ page }, buffer) {
  await page.locator("#file").setInputFiles({ name: "game.m3replay", mimeType: "application/octet-stream", buffer });
}

test("a shared game plays, pauses, steps and scrubs for somebody with no account", async (t) => {
  const server = await Server.for(t, { files: { "levels/short.toml": 'name = "Short"\nmoves = 5\n' } });
  const phone = await Phone.for(t, server, small);
  const { page } = phone;
  const { link, scores } = await playGame(phone, server, "MODE_SOLO", "short", ["<b>Ann</b>"]);
  await phone.open(link);
  await phone.button("Verified. Signed by this site").waitFor();
  assert.deepEqual(await page.evaluate(() => [typeof crypto.subtle, localStorage.length]), ["undefined", 0]);
  assert.equal(await page.locator("#title").textContent(), "Practice Short");
  assert.equal(await page.locator(".who").textContent(), "<b>Ann</b>");
  await page.locator(".next").waitFor();
  await phone.drawn();
  const dealt = await picture(phone);

  await phone.tap("Step forward");
  assert.match(await caption(phone), /^Move 1, \+[\d,]+ · after [\d.]+ m?s$/);
  await showsScores(phone, [/\+([\d,]+)/.exec(await caption(phone))[1]]);
  assert.notEqual(await picture(phone), dealt);
  await phone.tap("Step back");
  await soon(async () => assert.ok((await picture(phone)) === dealt, "the deal is not shown again"));

  await page.getByLabel("Speed").selectOption("8");
  await phone.tap("Play");
  await phone.button("Play again").waitFor();
  await showsScores(phone, scores);
  assert.equal(await caption(phone), `Ended with ${scores[0]} points (out of moves)`);

  const track = await position(phone).boundingBox();
  await page.touchscreen.tap(track.x + 0.4 * track.width, track.y + track.height / 2);
  assert.equal(await played(phone), 2);
  for (const [key, expected] of Object.entries({ ArrowRight: 3, End: 5, ArrowLeft: 4, Home: 0 })) {
    await page.keyboard.press(key);
    assert.equal(await played(phone), expected, key);
  }
  await page.keyboard.press("-");
  assert.equal(await page.getByLabel("Speed").inputValue(), "4");
  await phone.withClockStopped(async () => {
    await page.keyboard.press("k");
    await phone.tap("Pause");
  });
  await phone.tap("Steps", /Move 3/);
  assert.equal(await played(phone), 3);
  phone.assertNoErrors();

  await phone.open(link.slice(0, -1));
  await page.getByText("The link is incomplete, or its game is no longer kept.").waitFor();
});

test("a duel shows whose move it is, and a race every board, with links that were lost", async (t) => {
  const server = await arena(t);
  const phone = await Phone.for(t, server, small);
  const { page } = phone;
  const names = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"];
  const race = await playGame(phone, server, "MODE_RACE", "sprint", names);
  const duel = await playGame(phone, server, "MODE_DUEL", "table", names.slice(0, 2));

  await phone.open(duel.link);
  await page.locator(".seat-label.lit").waitFor();
  const movers = new Set();
  while (!(await phone.button("Play again").count())) {
    const toMove = await page.locator(".seat-label.lit .who").textContent();
    await page.keyboard.press("ArrowRight");
    await phone.drawn();
    const [, mover] = /^(\w+): Move/.exec(await caption(phone)) ?? [];
    if (mover) assert.equal(mover, toMove);
    if (mover) movers.add(mover);
  }
  assert.equal(movers.size, 2);
  await showsScores(phone, duel.scores);

  await phone.open(race.link);
  await soon(async () => assert.deepEqual(await page.locator(".pane .who").allTextContents(), names));
  await phone.drawn();
  for (const pane of await page.locator(".pane").all()) {
    const { x, y, width, height } = await pane.boundingBox();
    assert.ok(width >= 80 && x >= 0 && x + width <= 360 && y + height <= 640, "a board is too small, or out of sight");
  }
  await phone.tap("Steps", /Hal.: Disconnected/, "Steps");
  await soon(async () => assert.match(await page.locator(".seat-label.away").innerText(), /^Hal\s+Disconnected/));
  assert.match(await caption(phone), /^Hal: Disconnected · the link ended · \d\d:\d\d:\d\d UTC$/);
  assert.match(await page.locator("#log").textContent(), /lag credit \d+ ms/);
  await phone.tap(/^Cy/);
  assert.equal(await page.locator(".pane:visible").count(), 1);
  await phone.tap(/^Cy/, "Play");
  await phone.button("Play again").waitFor();
  // The race is so short that it could be over again before the second tap.
  await phone.withClockStopped(() => phone.tap("Play again", "Pause"));
  await page.keyboard.press("End");
  await showsScores(phone, race.scores);
  phone.assertNoErrors();
});

test("the client core can follow every mechanic of the golden games", async (t) => {
  const phone = await Phone.for(t, await Server.for(t), small);
  const { page } = phone;
  await phone.open("replay");
  const folder = new URL("../golden/", import.meta.url);
  const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".m3replay"));
  assert.ok(names.length > 0);
  for (const name of names) {
    await page.locator("#trust").evaluate((badge) => badge.replaceChildren());
    await choose(phone, await readFile(new URL(name, folder)));
    await phone.button("Follows the rules. Not signed by this site").waitFor();
    // An update that misses its checksum is an error on the console.
    await position(phone).evaluate(({ max }) => {
      for (let step = 0; step < max; step++) document.getElementById("later").click();
    });
    assert.match(await caption(phone), /^((Won|Lost|Ended) with|Player \w+ won|A draw)\b/, name);
  }
  phone.assertNoErrors();
});

test("each deadline and forfeit is told of the player whom it befell, here and by match3 replay show", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, small);
  const { page } = phone;
  await phone.open("replay/");
  const stored = (name) => readFile(new URL(`../golden/contests/${name}.m3replay`, import.meta.url));
  // Seat 1 starts the duel. Its turns and both games' grace periods last 4 s, and the race 12 s.
  const [duel, race] = [await stored("duel-abandoned"), await stored("race-abandoned")];
  const [first, second, shared] = [
    ["won", 1],
    ["lost", 2],
    ["drawn", 1],
  ];
  // A server gives seat 0 as the seat of every deadline in a duel.
  const passes = (timeMs, seat = 0) => action(seat, timeMs, "time passed");
  const games = [
    {
      file: withCourse(duel, [action(1, 1000, "left"), passes(4000), passes(5000)], "abandoned", [first, second]),
      steps: ["B: Disconnected", "B: The turn’s time ran out", "B: Did not come back in time"],
      ending: "A won: B did not come back in time",
      printed: /seat 1, the turn's time ran out[^]*seat 1, the time to come back ran out[^]*Seat 1: lost.*, forfeited/,
    },
    {
      file: withCourse(duel, [passes(4000), passes(8000), passes(12000)], "missed turns", [first, second]),
      steps: ["B: The turn’s time ran out", "A: The turn’s time ran out", "B: The turn’s time ran out"],
      ending: "A won: B missed too many turns",
      printed: /8.000 s {2}seat 0, the turn's[^]*12.000 s {2}seat 1, the turn's/,
    },
    {
      file: withCourse(duel, [action(0, 1000, "outage"), passes(4000), passes(5000)], "abandoned", [shared, shared]),
      steps: [
        "The server was down, and the clock stood still",
        "B: The turn’s time ran out",
        "A and B: Did not come back in time",
      ],
      ending: "A draw: A and B did not come back in time",
      printed: /both seats, the time to come back ran out/,
    },
    {
      file: withCourse(duel, [action(0, 1000, "resign")], "resigned", [second, first]),
      steps: ["A: Resigned"],
      ending: "B won: A resigned",
      printed: /Seat 0: lost.*, forfeited/,
    },
    {
      file: withCourse(duel, [action(0, 1000, "abandon")], "abandoned", [second, first]),
      steps: ["A: Play was ended, by the organizer or for being away too long"],
      ending: "B won: A had their play ended",
      printed: /Seat 0: lost.*, forfeited/,
    },
    {
      file: withCourse(duel, [action(0, 1000, "offer draw"), action(1, 2000, "offer draw")], "agreed", [
        shared,
        shared,
      ]),
      steps: ["A: Said yes to a draw", "B: Said yes to a draw"],
      ending: "A draw by agreement",
      printed: /Ended: draw_agreed/,
    },
    {
      file: withCourse(race, [action(2, 500, "resign"), action(0, 1000, "left"), passes(5000)], "abandoned", [
        second,
        first,
        second,
      ]),
      steps: ["C: Resigned", "A: Disconnected", "A: Did not come back in time"],
      ending: "B won: C resigned; A did not come back in time",
      printed: /seat 0, the time to come back ran out/,
    },
    {
      file: withCourse(race, [passes(12000), passes(12000, 1)], "time", [shared, shared]),
      steps: ["A: Time ran out", "B: Time ran out"],
      ending: "A draw on points between A and B",
      printed: /seat 1, time ran out/,
    },
    {
      file: await stored("race-outage"),
      ending: "B won on points",
      printed: /Seat 1: won, 1980 points in 13 moves, place 1/,
    },
  ];
  for (const { file, steps, ending, printed } of games) {
    await page.locator("#trust").evaluate((badge) => badge.replaceChildren());
    await choose(phone, file);
    await phone.button("Follows the rules. Not signed by this site").waitFor();
    const names = await page.locator(".seat-label .who").allTextContents();
    const lettered = (text) =>
      names.reduce((short, name, seat) => short.replaceAll(name, "ABC"[seat]), plain(text)).trim();
    await position(phone).fill(await position(phone).getAttribute("max"));
    assert.equal(lettered(await caption(phone)), ending);
    const told = await page
      .locator("#log button > span")
      .evaluateAll((lines) => lines.map((line) => line.firstChild.data));
    if (steps) assert.deepEqual(told.map(lettered), steps);
    await server.write("game.m3replay", file);
    const show = ["replay", "show", "--any-signer", join(server.folder, "game.m3replay")];
    assert.match(await run([tool, ...show]), printed);
  }

  const continues = { "blocks-104": "Declined the continue", "blocks-63": "The wait for a continue ran out" };
  for (const [name, told] of Object.entries(continues)) {
    const path = fileURLToPath(new URL(`../golden/games/${name}.m3replay`, import.meta.url));
    await choose(phone, await readFile(path));
    await page.locator("#log li:last-child", { hasText: told }).waitFor({ state: "attached" });
    assert.match(await run([tool, "replay", "show", "--any-signer", path]), RegExp(told, "i"));
  }
  phone.assertNoErrors();
});

test("a long game is the same wherever it is entered", async (t) => {
  const server = await Server.for(t, { files: { "levels/long.toml": "moves = 1030\n" } });
  const folder = join(server.folder, "replays");
  await run([tool, "bot", "--url", server.url, "--mode", "solo", "--level", "long", "--save", folder]);
  const phone = await Phone.for(t, server, small);
  await phone.open("replay/");
  await choose(phone, await readFile(join(folder, (await readdir(folder))[0])));
  await position(phone).fill("1030");
  const [, score] = /^Ended with ([\d,]+) points/.exec(await caption(phone));
  await showsScores(phone, [score]);
  await phone.tap("Steps", "Earlier");
  assert.match(await caption(phone), /^Move 1000,/);
  phone.assertNoErrors();
});

test("a file gets the verdict and the reason that match3 verify gives", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, small);
  const { page } = phone;
  const { file } = await playGame(phone, server, "MODE_SOLO", "one-swap", ["Ann"]);
  await phone.open("replay/");
  const changed = (at) => Buffer.from(file).fill(file.at(at) ^ 1, file.length + at, file.length + at + 1);
  const files = {
    empty: Buffer.alloc(0),
    foreign: Buffer.from("<html>no replay</html>"),
    stub: file.subarray(0, 50),
    truncated: file.subarray(0, -1),
    changed: changed(-70),
    "a false result": signedByAStranger(changed(-65)),
    garbled: signedByAStranger(Buffer.from(file).fill(0xff, 60)),
    "a varint of 2^64": withCourse(file, [[0x08, ...Array(9).fill(0x80), 0x02, 0x20, 0x01]], "resigned", [["lost", 0]]),
    ...doubtfullySigned(file),
  };
  for (const [name, bytes] of Object.entries(files)) await server.write(`bad/${name}.m3replay`, bytes);
  const report = await run([tool, "verify", "--any-signer", join(server.folder, "bad"), "--json"]).catch(
    ({ out }) => out,
  );
  const { problems } = JSON.parse(report);
  const verdicts = {
    empty: "The file is empty or cut short.",
    foreign: "This file is no replay.",
    changed: "The signature does not match: the file was changed or cut short.",
    "a false result": "The recorded game does not follow the rules.",
    garbled: "Its record of the game is damaged.",
  };
  for (const [name, bytes] of Object.entries(files)) {
    const { reason } = problems.find((problem) => problem.file.endsWith(`/${name}.m3replay`));
    await page.locator("#start-reason").evaluate((text) => text.replaceChildren());
    await choose(phone, bytes);
    await soon(async () => assert.equal(await page.locator("#start-reason").textContent(), reason, name));
    if (name in verdicts) assert.equal(await page.locator("#start-text").textContent(), verdicts[name], name);
  }

  await server.write("huge.m3replay", Buffer.concat([file, Buffer.alloc(5 * 1024 * 1024)]));
  await page.locator("#file").setInputFiles(join(server.folder, "huge.m3replay"));
  await page.getByText("The file is larger than any replay.", { exact: true }).waitFor();

  await choose(phone, signedByAStranger(file));
  await phone.tap("Follows the rules. Not signed by this site");
  await phone.sheet("Proof").getByText("Anybody can sign a made-up game").waitFor();
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.m3replay"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...file],
  );
  await phone.button("Verified. Signed by this site").waitFor();
  phone.assertNoErrors();
});

test("a page on the admin port can frame the viewer and hand it replays, whatever client is served", async (t) => {
  const server = await Server.for(t, { files: { "other/index.html": "<p>Another client" }, flags: ["--web", "other"] });
  const phone = await Phone.for(t, server, small);
  const { page } = phone;
  const { file } = await playGame(phone, server, "MODE_SOLO", "one-swap", ["Ann"]);
  const { publicKeys } = await (await fetch(`${server.url}/api/v1/keys`)).json();
  await page.goto(`${server.adminUrl}/readyz`);
  await page.evaluate(async () => {
    const frame = Object.assign(document.createElement("iframe"), { src: "/replay/#embed", width: 340, height: 600 });
    document.body.append(frame);
    await new Promise((ready) =>
      addEventListener("message", ({ data }) => data.type === "match3-viewer-ready" && ready()),
    );
  });
  const hand = (keys) =>
    page.evaluate(
      ([bytes, keys]) =>
        frames[0].postMessage({ type: "match3-replay", file: new Uint8Array(bytes).buffer, keys, names: ["Zoë"] }),
      [[...file], keys],
    );
  const frame = page.frameLocator("iframe");
  await hand(publicKeys);
  await frame.getByRole("button", { name: "Verified. Signed by this site" }).waitFor();
  await frame.getByText("Zoë").waitFor();
  await frame.locator(".next").waitFor();
  await hand([]);
  await frame.getByRole("button", { name: "Follows the rules. Signer not checked" }).waitFor();
  assert.equal(await frame.getByRole("button", { name: "Choose a file" }).count(), 0);
});

test("play never loads the verifier, and nor does its service worker", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, { ...small, secure: true });
  const { page } = phone;
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await phone.practice("out-of-reach");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await phone.move();
  await page.getByText("Fair seed").waitFor();
  const cached = await page.evaluate(async () => {
    const kept = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return kept.flat().map(({ url }) => url);
  });

  // The rules' own words are in the verifier, and must be in nothing else.
  const hasRules = async (url) => (await (await fetch(url)).text()).includes("not_swappable");
  for (const urls of [asked, cached]) {
    assert.ok(urls.some((url) => url.endsWith(".wasm")));
    for (const url of urls) assert.ok(!url.includes("/replay/") && !(await hasRules(url)), url);
  }
  await phone.tap("Watch replay");
  await phone.button("Verified. Signed by this site").waitFor();
  assert.ok(await hasRules(asked.find((url) => url.includes("verifier"))));
  phone.assertNoErrors();
});
