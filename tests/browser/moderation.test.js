// From a player's report to staff's decision and back. With SCREENSHOTS set to a folder, it leaves pictures there.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { Desk } from "../admin/desk.js";
import { run, tool } from "../support/process.js";
import { findInaccessible } from "./axe.js";
import { arena, arriveAs, pair, reads } from "./rivals.js";

async function check({ page }, name) {
  assert.deepEqual(await findInaccessible(page), []);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
}

test("a player reports and blocks another, staff decide, and the ban ends by itself", async (t) => {
  const server = await arena(t);
  const admin = (...words) => run([tool, "admin", ...words, "--url", server.adminUrl, "--data", server.data]);
  const [ann, toad] = await arriveAs(t, server, ["Ann", "Evil Toad"]);
  const { playerId } = toad.wire;
  await pair([ann, toad], "Duel");
  await ann.tap("Menu", "Resign", "Yes, resign");
  await ann.button("Report or block").waitFor();
  await check(ann, "result");
  await ann.tap("Report or block", "Report unfair play");
  await reads(ann, "Staff will look at this game.");
  await ann.tap("Block");
  await reads(ann, "You have blocked Evil Toad.");
  await check(ann, "report");
  await ann.tap("Close", "Rematch");
  await toad.tap("Rematch");
  await reads(toad, "Some of these players cannot play together.");
  await toad.tap("Done");

  await ann.tap("Watch replay");
  await ann.button(/^Verified/).waitFor();
  await check(ann, "viewer");
  await ann.tap("Report or block", "Report their name");
  await reads(ann, "Staff will look at this name.");

  await ann.open();
  await ann.tap("Done", "Profile", "Blocked players");
  await reads(ann, "Evil Toad");
  await check(ann, "blocks");
  await ann.tap(/^Unblock/);
  await reads(ann, "You have blocked nobody.");

  await toad.tap("Profile", /^Duel/);
  await toad.button(/^Report or block .?Ann/).waitFor();
  await check(toad, "leaderboard");
  await toad.tap(/^Report or block .?Ann/, "Report unfair play");
  await reads(toad, "Staff will look at this game.");
  await toad.tap("Close", "Back");

  const desk = await Desk.for(t, server, { at: "#/reports" });
  await desk.sees("2 open, from 1 player");
  await desk.check("desk-reports");
  assert.match(await admin("dismiss", ann.wire.playerId), /dismiss_reports/);
  assert.match(await admin("reports"), RegExp(`${playerId} +1 +2 .*Evil Toad$`));
  assert.match(await admin("progress", playerId), /^At level 1 of/);
  await desk.lookUp("TÖAD");
  await desk.press("Show the levels");
  await desk.sees("unlocked");
  await desk.decide("Clear name", "Clear it", "It is rude");
  await desk.sees("Name cleared");

  await toad.tap("Profile", "Choose a name");
  const refusals = {
    "3vil t0ad": "staff have barred",
    "M0D Bob": "taken for staff",
    "$h!t": "word that is not allowed",
  };
  for (const [name, refusal] of Object.entries(refusals)) {
    await toad.page.getByRole("textbox", { name: "Name" }).fill(name);
    await toad.tap("Save");
    await reads(toad, refusal);
  }

  await desk.prepare("Ban player", "A private remark");
  await desk.page.getByLabel("Length").selectOption("7 days");
  await desk.page.getByLabel("Cause").selectOption("Cheating");
  await desk.page.getByLabel("Message").fill("<b>A program</b> made your moves.");
  await desk.check("desk-ban");
  await desk.answer("Ban");
  await desk.sees("Cause told: cheating.");
  await desk.check("desk-player");
  await reads(toad, /for cheating\. It lasts until .*20\d\d[^]*<b>A program<\/b> made your moves\./);
  assert.doesNotMatch(await toad.text(), /private/);
  await check(toad, "banned");
  assert.match(await admin("reports"), /No report is open/);

  assert.match(await admin("ban", playerId, "--hours", "1", "--cause", "name"), /Cause told +name/);
  await server.admin("PUT", `players/${playerId}/ban`, { ban: { ends: new Date(Date.now() + 5000) } });
  await toad.sheet("Account banned").waitFor({ state: "hidden" });
  for (const phone of [ann, toad]) phone.assertNoErrors({ refusals: true });
});
