// The review desk in Chromium, with "match3 bot" as the cheat.
import assert from "node:assert/strict";
import { test } from "node:test";

import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk, shortId } from "./desk.js";
import { awkwardId, flagPlayer } from "./games.js";

const name = "<img src=x onerror=alert(1)>";

test("leads from a leaderboard entry to its replay, the evidence, a decision and its undoing", async (t) => {
  const server = await Server.for(t, { flags: ["--guest-trial-games", "0"] });
  await run([tool, "bot", "--url", server.url, "--mode", "campaign", "--players", "3"]);
  const playerId = await flagPlayer(server);
  await server.admin("PUT", `players/${playerId}/name`, { name });
  const entries = async () => (await server.admin("GET", "leaderboards/level.level-01")).entries;
  const before = await entries();
  const entry = before.find(({ person }) => person.playerId === playerId);
  const evidence = () => server.admin("GET", `players/${playerId}/evidence`);
  await eventually(async () => assert.equal((await evidence()).games, 10));
  const { signals } = await evidence();
  const { sentence, points } = signals.find(({ flag }) => flag);

  const desk = await Desk.for(t, server);
  const { page } = desk;
  const follow = (text) => page.getByRole("link", { name: text, exact: true }).first().click();
  const check = async (screen) => {
    for (const [kind, width] of Object.entries({ narrow: 360, wide: 1280 })) {
      await page.setViewportSize({ width, height: 800 });
      await desk.check(`${screen}-${kind}`);
    }
    assert.equal(await page.locator("main img").count(), 0);
  };

  await follow("Leaderboards");
  await desk.sees("level.level-01", "link");
  await check("leaderboards");
  await follow("level.level-01");
  await desk.hasRows(before.length);
  await check("leaderboard");
  await page
    .getByRole("row")
    .filter({ hasText: "Flagged" })
    .getByRole("link", { name: shortId(entry.gameId) })
    .click();

  const viewer = page.frameLocator("iframe");
  await viewer.getByRole("button", { name: "Verified. Signed by this site" }).waitFor();
  await viewer.getByText(name).waitFor();
  await desk.decide("Hold game", "Hold", "In case of an appeal");
  await desk.sees("On hold");
  await desk.decide("Void game", "Void", awkwardId);
  await desk.sees("voided by staff");
  await desk.sees(awkwardId, "listitem");
  assert.ok((await entries()).every(({ gameId }) => gameId !== entry.gameId));
  await check("game");

  await follow(name);
  const automation = page.getByRole("region", { name: "Automation" });
  await automation.getByText(sentence).first().waitFor();
  assert.equal(await automation.locator("circle").count(), 2 * points.length);
  await check("player");
  await automation.locator("circle").last().click();
  await desk.sees(points.at(-1).gameId);
  await page.goBack();

  // A decision that fails keeps what was typed.
  await desk.press("Hide from leaderboards");
  await page.getByLabel("Reason").fill("Moves faster than a hand can");
  await server.stop();
  await desk.press("Hide");
  await desk.sees("does not answer", "alert");
  await check("dialog");
  await server.start();
  await desk.press("Hide");
  await desk.sees("Moves faster than a hand can", "listitem");
  assert.ok((await entries()).every(({ person }) => person.playerId !== playerId));

  const admin = (...words) => run([tool, "admin", ...words, "--url", server.adminUrl, "--data", server.data]);
  assert.match(await admin("flagged"), new RegExp(`\n${playerId} +automation .* hidden `));
  assert.ok((await admin("evidence", playerId)).includes(sentence));
  await follow("Flagged");
  await page.getByRole("region", { name: "Hidden or banned" }).getByText(name).waitFor();
  await check("flagged");
  await follow(name);
  await desk.decide("Clear player", "Clear", "Our own test account");
  await desk.sees("No game has been examined since they were cleared");
  assert.deepEqual((await server.admin("GET", "flags")).players, []);

  await run([tool, "audit", "--data", server.data]);

  await follow("Action log");
  await desk.sees(awkwardId, "listitem");
  for (const [i, verb] of ["Undo it", "Show", "Undo it", "Release"].entries()) {
    await desk.decide("Undo", verb, "Decided too soon");
    await page.getByText("undone", { exact: true }).nth(i).waitFor();
    if (i === 1) await check("log");
  }
  assert.deepEqual(await entries(), before);
  await follow("Flagged");
  await page.getByRole("region", { name: "Awaiting a decision" }).getByText(name).waitFor();
});
