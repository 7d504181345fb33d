// Tournaments, leagues and seasons, as a player and a member of staff meet them.
import assert from "node:assert/strict";
import test from "node:test";

import { newContext } from "../support/chromium.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { findInaccessible } from "./axe.js";
import { arenaFlags, arriveAs, reads, rowsOf } from "./rivals.js";

const files = {
  "game/levels/sprint.toml": 'name = "Sprint"\nspecials = []\nmoves = 1\ngoal = { score = 10 }\nstars = [10, 20, 30]\n',
  "game/levels/table.toml": 'name = "Table"\nspecials = []\n',
  "game/languages/de.json": JSON.stringify({ "tournament.cup.name": "Teichpokal" }),
  "game/game.toml": `
    name = "Frog Pond"
    chapters = [{ name = "All", levels = ["sprint"] }]
    items.coins.start = 30

    [tournaments.cup]
    name = "Pond Cup"
    starts = 2020-01-01
    every = "10 years"
    levels = ["sprint"]
    tally = "wins"
    tries = 2
    cost = { coins = 20 }
    prizes = [{ top = 1, gives = { coins = 70 } }, { top = 3, gives = { coins = 5 } }]

    [tournaments.dear]
    name = "Royal Cup"
    starts = 2020-01-01
    every = "hour"
    levels = ["sprint"]
    cost = { coins = 5000 }

    [leagues.stars]
    name = "Star League"
    starts = 2020-01-01
    every = "10 years"
    counts = ["campaign"]
    tally = "stars"
    tiers = [{ name = "Tadpole" }, { name = "Frog" }]

    [seasons.duel]
    name = "Duel Season"
    starts = 2020-01-01
    every = "10 years"
    prizes = [{ top = 1, gives = { coins = 9 } }, { rating = 1600, gives = { coins = 2 } }]
  `,
};

test("events", async (t) => {
  const server = await Server.for(t, { files, flags: ["--game", "game", ...arenaFlags()], testLevels: false });
  const [ann] = await arriveAs(t, server, ["Ann"]);
  const admin = (...words) =>
    run([tool, "admin", ...words, "--url", server.adminUrl], { env: { MATCH3_ADMIN_TOKEN: server.token } });
  const isAccessible = async () => assert.deepEqual(await findInaccessible(ann.page), []);
  const rival = await (await server.api(undefined, "POST", "guests", {})).json();

  await t.test("the list counts down by the server's clock, whatever the phone's says", async () => {
    await ann.page.evaluate(() => void (Date.now = () => 0));
    await ann.tap("Events");
    await reads(ann, /Royal Cup\s+Tournament\s+Ends in (\d+:\d\d|1h 0m)/);
    await isAccessible();
  });

  await t.test("a join that the player cannot pay is refused", async () => {
    await ann.tap(/^Royal Cup/, /^Join/);
    await ann.sheet("You have not joined").waitFor();
    await ann.tap("OK", "Back");
  });

  await t.test("a player joins, has their tries, and gets the prize", async () => {
    await server.api(rival.token, "POST", "competitions/tournament.cup.1/join");
    await ann.tap(/^Pond Cup/);
    await reads(ann, "2nd – 3rd");
    await ann.tap(/^Join/);
    await ann.untilSeated(() => ann.tap("Play"));
    await ann.page.getByRole("heading", { name: /^Pond Cup/ }).waitFor();
    await ann.move();
    await reads(ann, /Place\s+1st\s+Wins\s+1\s+Tries left\s+1/);
    await ann.untilSeated(() => ann.tap("Next try"));
    await ann.tap("Menu", "Leave for now");
    await ann.untilSeated(() => ann.tap("Continue"));
    await ann.move();
    await ann.tap("Standings");
    await reads(ann, "You have used all your tries.");
    assert.match((await rowsOf(ann, "Standings"))[0], /^1 Ann .*70.* 2$/);
    await isAccessible();

    await admin("end-competition", "tournament.cup.1", "--reason", "a test");
    await soon(async () => assert.match(await admin("competition", "tournament.cup.1"), /70 coins +paid +Ann/));
    await ann.tap("Back");
    await reads(ann, /Your results\s+Pond Cup\s+You finished 1st\.\s+70/);
  });

  await t.test("a league counts the campaign's stars, and shows who would go up", async () => {
    await server.api(rival.token, "POST", "competitions/league.stars.1/join");
    await ann.tap(/^Star League/, "Join", "Play", /^Level 1/);
    await ann.untilSeated(() => ann.tap("Play"));
    await ann.move();
    await ann.tap("Done", "Home", "Events", /^Star League/);
    await reads(ann, /Promotion zone\s+1\s+Ann\s+3\s+Safe zone/);
    await isAccessible();
  });

  await t.test("a season says what a prize takes", async () => {
    await ann.tap("Back", /^Duel Season 1/);
    await reads(ann, "Rated games to go before you can win a prize: 5");
    await reads(ann, "Rating 1,600 or more");
    ann.assertNoErrors({ refusals: true });
  });

  await t.test("staff see the standings, and withhold a prize", async () => {
    const page = await (await newContext(t, {})).newPage();
    await page.addInitScript((token) => sessionStorage.setItem("admin-token", token), server.token);
    await page.goto(`${server.adminUrl}/#/competitions`);
    await page.getByRole("link", { name: "tournament.cup.1" }).click();
    await page.getByRole("link", { name: "Ann" }).click();
    await page.getByRole("button", { name: "Withhold" }).click();
    await page.getByLabel("Reason").fill("a test");
    await page.getByRole("dialog").getByRole("button", { name: "Withhold" }).click();
    await page.getByRole("button", { name: "Release" }).waitFor();
    assert.match(await admin("results", ann.wire.playerId), /tournament\.cup\.1 .* withheld/);
  });
});
