// The main jobs in each browser engine. `./dev deep browsers` sets MATCH3_ALL_JOBS, and so adds the long ones.
import assert from "node:assert/strict";
import test from "node:test";

import { DrivenPhone } from "../support/driven_phone.js";
import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { whyNot } from "../support/webdriver.js";
import { arena, mover, pair } from "./rivals.js";
import { playScene, sceneFiles, scenes } from "./scenes.js";

const allJobs = process.env.MATCH3_ALL_JOBS !== undefined;
const files = { "levels/pair.toml": "specials = []\nmoves = 2\n" };

const shows = (phone, pattern, selector) => soon(async () => assert.match(await phone.text(selector), pattern));
const scoreOf = ({ wire }) => wire.game.state.score.toLocaleString("en");

async function visitAndReconnectAndWatch(t, newPhone) {
  const server = await Server.for(t, { files });
  const phone = await newPhone(server);
  await phone.open();
  await phone.enter(/^Play Level 1/, "Play");
  await phone.move("swipe");
  const { playerId } = phone.wire;

  await phone.practice("pair");
  assert.equal(phone.wire.playerId, playerId);
  await phone.move("swipe");
  // The first move fetches the code for the result, and a browser never tries a failed import again.
  const hasCheck = () => performance.getEntriesByType("resource").some(({ name }) => name.includes("/commitment-"));
  await soon(async () => assert.ok(await phone.page.evaluate(hasCheck)));
  await server.kill();
  await shows(phone, /Reconnecting/);
  await phone.untilSeated(() => server.start());
  await phone.assertShowsTheServersGame();
  await phone.move("tapTap");
  await shows(phone, /Fair seed/, "dialog");
  await phone.assertNoErrors({ outage: true });

  await phone.tap("Watch replay");
  await shows(phone, /Verified\. Signed by this site/);
}

async function playTheFirstLevel(t, newPhone) {
  const phone = await newPhone(await Server.for(t));
  await phone.open();
  await phone.enter("Level map", /^Level 1,/, "Play");
  await phone.move("swipe");
  await phone.untilSeated(() => phone.page.reload());
  while (!phone.wire.game.state.ending) await phone.move("swipe");
  await shows(phone, /You won!|Out of moves/, "dialog");
  await shows(phone, RegExp(`^${scoreOf(phone)}$`), "#score");
  await phone.assertNoErrors();
}

async function duelAndItsReplay(t, newPhone) {
  const server = await arena(t);
  const phones = [await newPhone(server), await Phone.for(t, server)];
  for (const phone of phones) await phone.open();
  await pair(phones, "Duel");
  for (let phone = await mover(phones); phone; phone = await mover(phones)) await phone.move("swipe");
  const [phone] = phones;
  await shows(phone, /You won!|You lost|A draw/, "dialog");
  await phone.assertDraws(phone.wire.board);
  await phone.assertNoErrors();

  await phone.tap("Watch replay");
  await shows(phone, /Verified\. Signed by this site/);
  await phone.tap("Play again", "Pause");
  await phone.assertNoErrors();
}

async function everyMechanic(t, newPhone) {
  const phone = await newPhone(await Server.for(t, { files: sceneFiles() }));
  for (const [name, scene] of Object.entries(scenes).filter(([, { tap }]) => !tap)) {
    await phone.practice(name);
    await playScene(phone, scene);
    await phone.settled();
    assert.ok(scene.shows(phone.wire.update), name);
    await phone.assertNoErrors();
    // A player may have only so many unfinished games.
    if (!phone.wire.game.state.ending) await phone.tap("Menu", "Give up", "Yes, give up");
    await shows(phone, /seed/, "dialog");
  }
}

/** With no GPU, full animations take most of a run's time, so only the long one has them. */
function phoneOf(t, server, engine) {
  if (engine === "Chromium") return Phone.for(t, server, { reducedMotion: "no-preference", deviceScaleFactor: 1 });
  return DrivenPhone.for(t, server, engine, { animated: allJobs });
}

const short = { "a first visit, a crash of the server and a replay": visitAndReconnectAndWatch };
const long = {
  "the first level by swipes": playTheFirstLevel,
  "a duel with Chromium, and its replay": duelAndItsReplay,
  "every mechanic": everyMechanic,
};

// The other tests do all of this in Chromium.
for (const engine of ["Firefox", "WebKit", ...(allJobs ? ["Chromium"] : [])]) {
  const lack = engine !== "Chromium" && whyNot(engine);
  for (const [job, run] of Object.entries({ ...short, ...(allJobs && long) })) {
    test(`${engine}: ${job}`, { skip: !allJobs && lack }, (t) => {
      assert.ok(!lack, lack);
      return run(t, (server) => phoneOf(t, server, engine));
    });
  }
}
