// Experiments and estimates on the real server: publishing, the commands and the operations page.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk } from "./desk.js";
import { admin, adminCommand, makeGame, write } from "./studio.js";

const reds = (count, moves = 6) => `moves = ${moves}\ngoal = { collect = { R = ${count} } }\n`;
const gameWith = (tables) =>
  `name = "Frog Pond"\n[[chapters]]\nname = "First"\nlevels = ["pond", "reeds", "cave"]\n${tables}`;
const experiment = (share) => `
[experiments.easier-pond]
level = "pond"
arms.control = { share = ${share} }
arms.easier = { level = "pond-easier" }
`;
const refused = (pattern) => (failure) => pattern.test(failure.out + failure.err);

test("a designer tests a level, reads the report and the estimates, and ends the test", async (t) => {
  const folder = await makeGame(t, "", {
    "game.toml": gameWith(experiment(1)),
    "levels/pond.toml": reds(9),
    "levels/pond-easier.toml": reds(2, 8),
    "levels/reeds.toml": reds(3),
    "levels/cave.toml": reds(5),
  });
  const flags = ["--game", folder, "--detection", "off"];
  const server = await Server.for(t, { flags, testLevels: false });
  const backend = ["--admin-url", server.adminUrl, "--admin-token-file", join(server.data, "admin-token")];
  const play = (level, players, ...more) =>
    run([tool, "bot", "--url", server.url, "--mode", "campaign", "--level", level, "--players", `${players}`, ...more]);
  const report = () => admin(server, "experiment", "easier-pond");
  const like = [
    tool,
    "level",
    "rate",
    "--games",
    "200",
    "--bot",
    "greedy",
    "--like",
    server.adminUrl,
    "--data",
    server.data,
  ];

  await t.test("with no players it is too early, and nothing can be predicted", async () => {
    assert.match(await run(adminCommand(server, "experiment", "easier-pond")), /too early to tell/);
    await assert.rejects(run([...like, "classic"]), refused(/needs 3 campaign levels/));
  });

  await t.test("the report finds the easier arm", async () => {
    await play("pond", 170);
    const { experiment: about, measures, tooEarly, splitIsOff } = await report();
    assert.equal(about.arms[0].players + about.arms[1].players, 170);
    assert.equal(measures[0].arms[1].difference.comparison, "COMPARISON_HIGHER");
    assert.deepEqual([tooEarly, splitIsOff], [false, false]);
    const text = await run(adminCommand(server, "experiment", "easier-pond"));
    t.diagnostic(text);
    assert.match(text, /In "easier", the win rate is [\d.]+ to [\d.]+ points higher/);
  });

  await t.test("other shares are refused by a publish, a reload and a start", async () => {
    const moved = /game\.toml:6: players have joined "easier-pond"/;
    const before = await report();
    await write(folder, { "game.toml": gameWith(experiment(3)) });
    await assert.rejects(admin(server, "publish", folder), refused(moved));
    await assert.rejects(admin(server, "reload-levels"), refused(moved));
    await server.kill();
    const ports = ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"];
    await assert.rejects(server.runOnce(...flags, ...ports), refused(moved));
    await write(folder, { "game.toml": gameWith(experiment(1)) });
    await server.start(...flags);
    assert.deepEqual(await report(), before);
  });

  await t.test("the estimate at the level's own limit is what the control arm won", async () => {
    const control = (await report()).measures[0].arms[0];
    await eventually(async () =>
      assert.equal((await admin(server, "what-if", "pond", "--moves", "6")).games, control.players),
    );
    const { estimates, playedOn } = await admin(server, "what-if", "pond");
    const rates = estimates.map(({ winRate }) => winRate);
    assert.equal(rates[5], control.mean);
    assert.deepEqual(
      rates,
      [...rates].sort((a, b) => a - b),
    );
    assert.ok(playedOn > 0 && rates.at(-1) > 0.8);
    const text = await run(adminCommand(server, "what-if", "pond"));
    t.diagnostic(text);
    assert.match(text, /These are estimates/);
  });

  await t.test("a new level is predicted for these players, who are far weaker than greedy", async () => {
    for (const level of ["reeds", "cave"]) await play(level, 60, ...backend);
    await eventually(async () => {
      const { levels } = await server.admin("GET", "level-results");
      assert.equal(levels.filter(({ games }) => games >= 50).length, 3);
    });
    await write(server.folder, { "new.toml": reds(7) });
    const rating = JSON.parse(await run([...like, join(server.folder, "new.toml"), "--json"]));
    assert.equal(rating.like.levels, 3);
    assert.ok(rating.predicted_win_rate < rating.win_rate.greedy - 0.2, JSON.stringify(rating));
    const text = await run([...like, join(server.folder, "new.toml"), "--boosters", "hammer=2,row"]);
    t.diagnostic(text);
    assert.match(text, /only on simulated players/);
  });

  await t.test("the operations page shows the report, a player's arm and the estimates", async () => {
    const desk = await Desk.for(t, server, { at: "#/experiments" });
    await desk.page.getByRole("link", { name: "easier-pond" }).click();
    await desk.page.getByRole("region", { name: "Win rate at the first try" }).getByText("Higher").waitFor();
    await desk.check("tuning-experiment");
    await desk.page.setViewportSize({ width: 390, height: 844 });
    await desk.check("tuning-experiment-phone");
    await desk.page.setViewportSize({ width: 1280, height: 720 });

    await desk.page.getByRole("link", { name: "pond", exact: true }).click();
    await desk.press("Estimate the win rate at other move limits");
    await desk.sees(/With 6 moves, as it is/, "status");
    await desk.page.keyboard.press("ArrowRight");
    await desk.sees(/With 7 moves, players would win an estimated/, "status");
    await desk.check("tuning-what-if");

    const { playerId } = await server.admin("POST", "players", { studioId: "ada" });
    const { arms } = await admin(server, "arms", "--studio-id", "ada");
    await desk.page.goto(`${server.adminUrl}/#/player/${playerId}`);
    await desk.page
      .getByRole("region", { name: "Experiments" })
      .getByRole("cell", { name: arms[0].arm, exact: true })
      .waitFor();
  });

  await t.test("one publish ends it, and its report stays", async () => {
    const before = await report();
    await write(folder, { "game.toml": gameWith(""), "levels/pond.toml": reds(2, 8) });
    await admin(server, "publish", folder);
    await eventually(async () => assert.ok((await admin(server, "experiments")).experiments[0].ended));
    await play("pond", 2);
    assert.deepEqual((await report()).measures, before.measures);
    await run([tool, "audit", "--data", server.data]);
  });
});
