import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { Verdict } from "../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { Phone } from "../support/phone.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

// The player wins the first level nearly every time, so this many losses in a row are no accident.
const maxTries = 6;

/** Plays to the last move, by swipe and by tap in turn. Returns whether the game was won. */
async function playOut(phone) {
  const state = () => phone.wire.game.state;
  while (!state().ending && !state().continueOffer) await phone.move(state().moves % 2 ? "tapTap" : "swipe");
  if (!state().ending) await phone.tap("End the game");
  await soon(() => assert.ok(state().ending));
  const won = phone.wire.game.state.ending.seats[0].verdict === Verdict.WON;
  await phone.page.getByRole("dialog", { name: won ? "You won!" : "Out of moves" }).waitFor();
  await phone.assertShowsTheServersGame();
  return won;
}

async function win(phone) {
  for (let tries = 1; !(await playOut(phone)); tries++) {
    assert.ok(tries < maxTries, `${phone.wire.game.level} was lost ${tries} times`);
    await phone.enter("Try again");
  }
}

test("a phone plays the campaign, through a crash of the server, and the replay verifies", async (t) => {
  const server = await Server.for(t);
  const phone = await Phone.for(t, server, { pace: 2 });
  const { page, wire } = phone;
  await phone.open();
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await phone.tap("Level map");
  assert.ok(await phone.button(/^Level 2,.*locked$/).isDisabled());

  await phone.enter(/^Level 1,/, "Play");
  assert.equal(wire.game.level, "level-01");
  await phone.assertShowsTheServersGame();
  await win(phone);
  const { stars } = wire.game.state.ending.seats[0];
  await phone.tap("Next level");
  await phone.sheet("Level 2").waitFor();
  await phone.enter("Play");
  assert.equal(wire.game.level, "level-02");
  for (const gesture of ["swipe", "tapTap", "swipe"]) await phone.move(gesture);
  phone.assertNoErrors();

  const seen = () => ({ id: wire.game.gameId, board: wire.board, score: wire.game.state.score });
  const beforeCrash = seen();
  await server.kill();
  await page.getByText("Reconnecting").waitFor();
  await phone.untilSeated(() => server.start());
  assert.deepEqual(seen(), beforeCrash);
  await page.getByText("Reconnecting").waitFor({ state: "detached" });
  await phone.assertShowsTheServersGame();
  await phone.move();
  await phone.tap("Menu", "Give up", "Yes, give up");

  const [download] = await Promise.all([page.waitForEvent("download"), phone.button("Download replay").tap()]);
  assert.equal(download.suggestedFilename(), `${beforeCrash.id}.m3replay`);
  const replay = join(server.folder, download.suggestedFilename());
  await download.saveAs(replay);
  const verify = ["verify", replay, "--url", server.url, "--json"];
  const { valid, invalid } = JSON.parse(await run([tool, ...verify]));
  assert.deepEqual({ valid, invalid }, { valid: 1, invalid: 0 });

  await phone.tap("Done");
  await phone.button(new RegExp(`^Level 1,.* ${stars} of 3 stars$`)).waitFor();
  assert.ok(await phone.button(/^Level 2,.*open$/).isEnabled());
  assert.ok(await phone.button(/^Level 3,.*locked$/).isDisabled());
  phone.assertNoErrors({ outage: true });
});
