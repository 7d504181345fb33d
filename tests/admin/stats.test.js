// The statistics of the real server: counted through crashes and among nodes, and read in a terminal and a browser.
import assert from "node:assert/strict";
import { cp, mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { startCluster } from "../support/cluster.js";
import { checkout, run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk } from "./desk.js";

const files = {
  "game/game.toml": 'name = "Frog Pond"\n[[chapters]]\nname = "First steps"\nlevels = ["pond", "cave", "reeds"]\n',
  "game/levels/pond.toml": "moves = 1\ngoal = { score = 10 }\n",
  "game/levels/cave.toml":
    'moves = 1\ngoal = { jelly = true }\nboard = """\n? ? ? ? .\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n?~~ ? ? ? ?~~\n"""\n',
  "game/levels/reeds.toml": "moves = 1\n",
};
const admin = (server, ...words) => run([tool, "admin", ...words, "--url", server.adminUrl, "--data", server.data]);

/** Each new guest wins the first level, and then tries the second. */
function play(server, players, games) {
  const many = ["--players", String(players), "--games", String(games)];
  return run([tool, "bot", "--url", server.url, "--mode", "campaign", ...many]);
}

async function inBrief(server) {
  const { levels } = await server.admin("GET", "level-stats");
  return levels.map(({ level, players, games, wins }) => `${level} ${players} ${games} ${wins}`).join(", ");
}

const counts = (server, expected) => eventually(async () => assert.equal(await inBrief(server), expected));

function rowsOf(csv) {
  const [names, ...lines] = csv
    .trimEnd()
    .split("\n")
    .map((line) => line.split(","));
  return lines.map((fields) => Object.fromEntries(names.map((name, i) => [name, fields[i]])));
}

async function exported(folder) {
  const days = await readdir(folder);
  return (await Promise.all(days.map((day) => readFile(join(folder, day), "utf8")))).flatMap(rowsOf);
}

test("counts each game once across kill -9, with detection off, and shows the figures", async (t) => {
  const flags = ["--game", "game", "--detection", "off"];
  const server = await Server.for(t, { files, flags, testLevels: false });
  for (let round = 0; round < 2; round++) {
    await play(server, 10, 3);
    await server.kill();
    await server.start(...flags);
  }
  await counts(server, "pond 20 20 20, cave 20 40 0, reeds 0 0 0");
  assert.ok((await server.metric("match3_counting_lag_seconds")) >= 0);

  await t.test("in a terminal", async () => {
    assert.match(await admin(server, "level-stats"), /\npond +20 +20 +100% \(84-100\) .*\ncave +20 +40 +0% \(0-9\) /);
    assert.match(await admin(server, "level-stats", "cave"), /jelly +short in 40 of 40[^]*\n +0 +0 +0 +0 +\.\n/);
    assert.deepEqual(
      JSON.parse(await admin(server, "level-stats", "--json")),
      await server.admin("GET", "level-stats"),
    );
    const rows = rowsOf(await admin(server, "level-stats", "--csv"));
    assert.deepEqual(
      rows.map((row) => [row.level, row.current, row.games, row.win_rate_low].join()),
      ["pond,false,20,0.8389", "pond,true,20,0.8389", "cave,false,40,0.0000", "cave,true,40,0.0000", "reeds,false,0,"],
    );
    const days = rowsOf(await admin(server, "daily-stats", "--csv"));
    assert.equal(
      days.reduce((sum, day) => sum + Number(day.new_players), 0),
      20,
    );
    await assert.rejects(admin(server, "level-stats", "nowhere"), { status: 1, err: /no such level/ });
  });

  await t.test("as daily files, which a later export never makes smaller", async () => {
    const folder = join(server.folder, "export");
    assert.equal(JSON.parse(await admin(server, "export-games", folder, "--json")).games, 60);
    const [games, moves] = [await exported(join(folder, "games")), await exported(join(folder, "moves"))];
    assert.equal(games.filter((game) => game.level === "cave" && game.outcome === "lost").length, 40);
    assert.deepEqual(
      moves.map((move) => [move.game_id, move.score, move.goal_left]),
      games.map((game) => [game.game_id, game.score, game.goal_left]),
    );
    const latest = join(folder, "moves", (await readdir(join(folder, "moves"))).at(-1));
    const withDeletedGame = `${await readFile(latest, "utf8")}a move that retention has deleted since\n`;
    await writeFile(latest, withDeletedGame);
    assert.equal(JSON.parse(await admin(server, "export-games", folder, "--json")).days, 0);
    assert.equal(await readFile(latest, "utf8"), withDeletedGame);
    await assert.rejects(admin(server, "export-games", folder, "--from", "today"), { status: 2, err: /must be a day/ });
  });

  await t.test("to a designer, on a phone", async (t) => {
    const member = { login: "ola", password: "a long enough password" };
    await server.admin("POST", "staff", { ...member, roles: ["ROLE_DESIGNER"] });
    const { token } = await server.admin("POST", "sessions", member);
    const desk = await Desk.for(t, server, { token, viewport: { width: 390, height: 800 } });
    const { page } = desk;
    await page.getByRole("link", { name: "Activity" }).click();
    await page.getByRole("img", { name: "Those who started a game, in any mode" }).waitFor();
    await desk.check("activity");

    await page.getByRole("link", { name: "Levels" }).click();
    await page.getByRole("img", { name: "Win rate" }).waitFor();
    const levels = page.locator("tbody a");
    assert.deepEqual(await levels.allTextContents(), ["cave", "pond"], "the worst comes first");
    await desk.check("levels");
    const [download] = await Promise.all([page.waitForEvent("download"), desk.press("Save as CSV")]);
    assert.equal((await text(await download.createReadStream())).trim(), await admin(server, "level-stats", "--csv"));

    await levels.first().click();
    const cells = page.getByRole("table", { name: "Part of the goal, in % of losses" }).getByRole("cell");
    await cells.first().waitFor();
    const heat = await cells.allTextContents();
    assert.deepEqual([heat[0], heat[4], heat[20], heat[24]], ["0", "", "100", "100"]);
    await desk.check("level");
    await page.getByRole("region", { name: "Sample replays" }).getByRole("link").first().click();
    await page.getByTitle("Replay viewer").waitFor();
    await desk.sees(/jelly: \d of 4/);
  });

  await t.test("without an account that staff mark as a test", async () => {
    const { events } = await server.admin("GET", "events?limit=1");
    const { playerId } = events[0].gameStarted.seats[0];
    await admin(server, "mark-test", playerId, "--by", "Mia");
    assert.match(await admin(server, "player", playerId), /Test account +yes/);
    await counts(server, "pond 19 19 19, cave 19 38 0, reeds 0 0 0");
  });
});

test("counts the games that release 0.1 stored", async (t) => {
  const server = await Server.for(t);
  await server.stop();
  await server.loseData();
  await mkdir(server.data);
  await cp(join(checkout, "tests/release/0.1/match3.db"), join(server.data, "match3.db"));
  await server.start();
  await eventually(async () => assert.equal((await server.admin("GET", "level-stats")).catchingUp, false));
  await admin(server, "export-games", join(server.folder, "export"));
  const finished = (await exported(join(server.folder, "export/games"))).filter(
    (game) => game.mode === "campaign" && game.counts === "true",
  );
  const { levels } = await server.admin("GET", "level-stats");
  const total = (figure) => levels.reduce((sum, level) => sum + level[figure], 0);
  assert.ok(finished.length > 0);
  assert.equal(total("wins"), finished.filter((game) => game.outcome === "won").length);
  assert.equal(total("losses"), finished.filter((game) => game.outcome === "lost").length);
  assert.ok(total("games") >= finished.length);
});

test("one node counts for all, and another goes on when it is killed", async (t) => {
  const flags = ["--max-stall-ms", "2000"];
  const { nodes } = await startCluster(t, flags, flags);
  const playFirstLevel = (node) => run([tool, "bot", "--url", node.url, "--mode", "campaign", "--players", "5"]);
  await Promise.all(nodes.map(playFirstLevel));
  await nodes[0].kill();
  await playFirstLevel(nodes[1]);
  await eventually(async () => assert.match(await inBrief(nodes[1]), /^level-01 15 15 /));
});
