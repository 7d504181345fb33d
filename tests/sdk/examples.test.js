// The guide's code and the examples, as a developer gets them in the package.
import assert from "node:assert/strict";
import { cp } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { build } from "esbuild";

import { program, run } from "../support/process.js";
import { soon } from "../support/wait.js";
import { ExamplePage, playPhaser, smallServer } from "./pages.js";
import { codeInGuide, newProject } from "./project.js";

const built = program("TESTED_NPM_PACKAGE");

function bundle(folder) {
  return build({ absWorkingDir: folder, entryPoints: ["main.js"], bundle: true, format: "esm", outfile: "bundle.js" });
}

async function pointOnCanvas(page, x, y, cellSize) {
  const box = await page.locator("canvas").boundingBox();
  const size = cellSize ?? box.width / 6;
  return { x: box.x + (x + 0.5) * size, y: box.y + (y + 0.5) * size };
}

test("the SDK's guide and examples", async (t) => {
  const server = await smallServer(t);
  const [guidePage, guideBackend] = await codeInGuide("js", server);

  await t.test("the guide's page wins a level, which outlasts a reload", async (t) => {
    const [html] = await codeInGuide("html", server);
    assert.ok(`${html}${guidePage}`.split("\n").length <= 35, "the guide has outgrown about 30 lines");
    const folder = await newProject(t, { "index.html": html, "main.js": guidePage });
    await bundle(folder);
    const example = await ExamplePage.open(t, folder, "index.html", server);
    const { page, wiretap } = example;
    const status = () => page.locator("#status").textContent();
    const screen = {
      isReady: async () => (await status()).includes(`${wiretap.game.state.movesLeft} moves left`),
      pointOf: (x, y) => pointOnCanvas(page, x, y, 40),
    };
    await example.move(screen);
    const { gameId } = wiretap.game;
    await page.reload();
    await soon(() => assert.equal(wiretap.snapshots, 2));
    assert.equal(wiretap.game.gameId, gameId);
    while (!wiretap.game.state.ending) await example.move(screen);
    await soon(async () => assert.equal(await status(), "You won"));
  });

  await t.test("the guide's backend verifies a replay", async (t) => {
    const cwd = await newProject(t, { "backend.js": guideBackend });
    const printed = await run([process.execPath, "backend.js"], { cwd, env: { MATCH3_ADMIN_TOKEN: server.token } });
    assert.equal(printed, "Verified, with 0 points");
  });

  await t.test("the Phaser game's sprites follow the board, and come from a pool", async (t) => {
    const folder = await newProject(t);
    await cp(join(built, "examples/phaser"), folder, { recursive: true });
    await bundle(folder);
    const { page, scene, wiretap } = await playPhaser(t, folder, server);

    const pooled = () => scene.evaluate(({ board }) => board.pool.getLength());
    const before = await pooled();
    await page.mouse.click(250, 50);
    await soon(async () => assert.match(await scene.evaluate(({ status }) => status.text), /0 points, 3 moves left/));
    assert.equal(wiretap.game.level, "cave");
    assert.equal(await pooled(), before, "a new board made sprites, though the pool had enough");
  });

  await t.test("the page with a script tag wins a level", async (t) => {
    const example = await ExamplePage.open(t, built, "examples/script-tag/index.html", server);
    const { page, wiretap } = example;
    const isReady = async () =>
      (await page.getByRole("status").textContent()).includes(`${wiretap.game.state.movesLeft} moves left`) &&
      (await page.locator("canvas").getAttribute("aria-busy")) === "false";
    do await example.move({ isReady, pointOf: (x, y) => pointOnCanvas(page, x, y) });
    while (!wiretap.game.state.ending);
    await page.getByText(`Won with ${wiretap.game.state.score} points`).waitFor();
    assert.deepEqual(example.errors, []);
  });

  await t.test("the simulated player in Node wins a level, and verifies it", async () => {
    const printed = await run([process.execPath, join(built, "examples/node/play.js"), server.url]);
    assert.match(printed, /^pond: WON with (\d+) points, and the seed was fair\nThe replay gives \1 points too$/);
  });
});
