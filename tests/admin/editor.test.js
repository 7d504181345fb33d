// A designer in the level editor, on their own files and on a server. With SCREENSHOTS set, it leaves pictures there.
import assert from "node:assert/strict";
import { appendFile, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { findInaccessible } from "../browser/axe.js";
import { newContext } from "../support/chromium.js";
import { daemon, run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

class Designer {
  /** `within` gives the editor's frame, if it is in one. */
  static async at(t, url, within = (page) => page) {
    const page = await (await newContext(t, { viewport: { width: 1440, height: 860 } })).newPage();
    page.setDefaultTimeout(60_000);
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on(
      "console",
      (line) => line.type() === "error" && !/^Failed to load/.test(line.text()) && errors.push(line.text()),
    );
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(url);
    return Object.assign(new Designer(), { page, errors, root: await within(page) });
  }

  press(name) {
    return this.root.getByRole("button", { name, exact: true }).first().click();
  }

  choose(name, label) {
    return this.root.getByRole("combobox", { name, exact: true }).selectOption({ label });
  }

  sees(text) {
    return this.root.getByText(text).first().waitFor();
  }

  /** Both count from 0. */
  cell(x, y) {
    return this.root.getByRole("row").nth(y).getByRole("gridcell").nth(x);
  }

  /** A stroke through places that are given in cells, so that [0.5, 0] is the line between the first two. */
  async paint(brush, ...places) {
    if (brush) await this.press(brush);
    const { x, y, width } = await this.cell(0, 0).boundingBox();
    const { mouse } = this.page;
    for (const [i, place] of places.entries()) {
      await mouse.move(x + (place[0] + 0.5) * width, y + (place[1] + 0.5) * width);
      if (i === 0) await mouse.down();
    }
    await mouse.up();
  }

  async picture(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}

async function edit(t, path) {
  const editor = daemon(t, [tool, "level", "edit", path, "--no-browser"]);
  return (await editor.printed(/Edit at (\S+)/))[1];
}

test("a designer draws, plays and rates a level of a game, and arranges its chapters", async (t) => {
  const game = join(await tempFolder(t), "game");
  await run([tool, "new", game]);
  const read = (path) => readFile(join(game, path), "utf8");
  const [cave, chapters] = [await read("levels/cave.toml"), await read("game.toml")];
  const designer = await Designer.at(t, await edit(t, join(game, "levels/cave.toml")));
  const { page } = designer;
  const save = async () => {
    await designer.press("Save");
    await page.locator(".state", { hasText: "Saved" }).waitFor();
  };

  await t.test("a stroke and a setting change their own lines, and an undone one changes none", async () => {
    await designer.press("Mirror left and right");
    await designer.paint("Stone", [0, 0], [0, 3]);
    await page.keyboard.press("Control+z");
    await designer.paint("Jelly", [1, 5], [2, 5]);
    await designer.press("Mirror left and right");
    await page.getByLabel("Moves", { exact: true }).fill("9");
    await save();
    const painted = cave.replace("moves = 20", "moves = 9").replace("? ?  ?  ?  ?  ?  ?\n#", "? ?~ ?~ ?  ?~ ?~ ?\n#");
    assert.equal(await read("levels/cave.toml"), painted);
  });

  await t.test("the rating is that of the command, and a difficulty sets the moves", async () => {
    const rated = run([tool, "level", "rate", join(game, "levels/cave.toml"), "--bot", "greedy", "--json"]);
    const greedy = page.locator(".bar[title*='1000 games']", { hasText: "Greedy bot" });
    assert.equal(
      await greedy.locator("b").textContent(),
      `${Math.round(100 * JSON.parse(await rated).win_rate.greedy)}%`,
    );
    await designer.sees("Out of moves");
    await designer.press("Easy");
    await designer.sees(/^Set \d+ moves, and stars at \d+, \d+, \d+\./);
    await soon(async () => assert.ok(Math.abs(parseInt(await greedy.locator("b").textContent()) - 87) < 7));
  });

  await t.test("a file that has changed under the editor is not overwritten", async () => {
    await appendFile(join(game, "levels/cave.toml"), 'tile = "plain" # by hand\n');
    const theirs = await read("levels/cave.toml");
    await designer.press("Save");
    await designer.sees("was changed elsewhere");
    assert.equal(await read("levels/cave.toml"), theirs);
    await designer.press("Combine both");
    await save();
    assert.match(await read("levels/cave.toml"), /moves = (?!9\n)[^]*# by hand/);
  });

  await t.test("chapters are arranged, and a new level joins one", async () => {
    await page.getByRole("link", { name: "All levels" }).click();
    await designer.sees(/\d+% wins/);
    await page
      .locator("[data-id=lily-pads]")
      .dragTo(page.locator("[data-id=cave]"), { targetPosition: { x: 9, y: 50 } });
    await designer.picture("chapters");
    assert.deepEqual(await findInaccessible(page), []);
    await designer.press("New level…");
    await page.getByLabel("Id", { exact: true }).fill("all");
    await designer.press("Make it");
    await save();
    const moved = chapters.replace('"reeds", "lily-pads"', '"reeds", "all"').replace('["cave"', '["lily-pads", "cave"');
    assert.equal(await read("game.toml"), moved);
  });

  await t.test("every kind of mechanic can be drawn", async () => {
    await designer.paint("Box", [3, 3]);
    await designer.press("Ice");
    await designer.press("2 layers");
    await designer.paint("", [4, 4]);
    await designer.paint("Treasure", [0, 6], [1, 7]);
    await designer.paint("Carpet", [2, 7]);
    await designer.paint("Wall", [6.5, 0], [6.5, 1]);
    await designer.paint("Portal", [5, 7], [7, 0]);
    await designer.paint("Tap blast", [1, 1]);
    await designer.paint("Blast", [2, 1]);
    await designer.paint("Nest", [6, 5]);
    await designer.paint("Empty at first", [5, 1]);
    await page.locator("summary", { hasText: "Spawners" }).click();
    await designer.press("New spawner…");
    await page.getByRole("dialog").getByLabel("Name").fill("cannon");
    await designer.press("Add");
    await designer.choose("Add a piece…", "Ingredient");
    await designer.paint("Spawner CANNON", [0, 0]);
    for (const part of ["Treasures", "Box", "Ingredients"]) await designer.choose("Add a goal…", part);
    await save();
    assert.equal(
      (await read("levels/all.toml")).replace(/ +/g, " "),
      `colors = 5
moves = 20
goal = { treasures = true, collect = { BOX = true }, ingredients = 3 }
board = """
?+CANNON ? ? ? ? ? ?+| ?+OUT1
? * ?* ? ? _ ?+| ?
? ? ? ? ? ? ? ?
? ? ? BOX1+ICE2 BOX1+ICE2 ? ? ?
? ? ? BOX1+ICE2 BOX1+ICE2 ? ? ?
? ? ? ? ? ? NEST ?
?+GRASS+T1 ?+GRASS+T1 ? ? ? ? ? ?
?+GRASS+T1 ?+GRASS+T1 ?+CARPET ? ? ?+IN1 ? ?
"""

[spawners.CANNON]
"$" = { weight = 100, most = 1 }
`,
    );
    await run([tool, "check", game]);
    await designer.picture("mechanics");
    assert.deepEqual(await findInaccessible(page), []);
  });

  await t.test("pasted cells have their mistakes marked, and the mended level is played", async () => {
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", "A title\r\n*\tx1\t?\t?\r\n?\t?\t?\t?\r\n?\t?\tZ\t?\r\n?\t?\t?\t\r\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await soon(async () => assert.match(await designer.cell(2, 2).getAttribute("class"), /mistake/));
    await designer.picture("mistake");
    await designer.press("Random piece");
    await designer.cell(2, 2).focus();
    await page.keyboard.press("Enter");
    for (const part of ["Treasures", "Box", "Ingredients"]) await designer.press(`Remove the goal: ${part}`);
    await designer.choose("Add a goal…", "Crate");
    await page.reload();
    await designer.press("Play");
    const board = page.locator("[aria-label='Board in play'][aria-busy=false]");
    await board.click({ position: { x: 30, y: 30 } });
    await designer.sees("Won in 1 move");
    await designer.picture("playing");
  });
  assert.deepEqual(designer.errors, []);
});

test("only the printed address reads or writes, and only the file that was opened", async (t) => {
  const folder = await tempFolder(t);
  const url = await edit(t, join(folder, "new.toml"));
  const post = async (address, path, revision = "") => {
    const body = JSON.stringify({ files: [{ path, text: `# ${revision}\n`, revision }] });
    return (await fetch(address, { method: "POST", body })).status;
  };
  const files = new URL("../admin/v1/source-files", url);
  for (const path of ["/admin/v1/source-files", `/${"0".repeat(32)}/admin/v1/source-files`, "/editor/"]) {
    assert.equal((await fetch(new URL(path, url))).status, 403);
    assert.equal(await post(new URL(path, url), "new.toml"), 403);
  }
  assert.equal(await post(files, "other.toml"), 400);
  await assert.rejects(readFile(join(folder, "new.toml")));
  assert.equal(await post(files, "new.toml"), 200);
  assert.equal(await post(files, "new.toml", "older"), 409);

  const inFolder = new URL("../admin/v1/source-files", await edit(t, join(folder, ".")));
  for (const path of ["../out.toml", join(folder, "absolute.toml"), ".git/a.toml", "notes.txt"]) {
    assert.equal(await post(inFolder, path), 400, path);
  }
});

test("an imported grid becomes a level, and overwrites none", async (t) => {
  const folder = await tempFolder(t);
  const [grid, level] = [join(folder, "grid.csv"), join(folder, "level.toml")];
  await writeFile(grid, "moves;5\n?;?;?;?\n?;x2;;?\n?;?;?;?\n");
  await run([tool, "level", "import", grid, "--out", level]);
  assert.equal(await readFile(level, "utf8"), 'moves = 5\nboard = """\n? ?  ? ?\n? X2 . ?\n? ?  ? ?\n"""\n');
  await assert.rejects(run([tool, "level", "import", grid, "--out", level, "--blank", "?"]), {
    status: 2,
    err: /--force/,
  });
});

test("on the operations page, saving publishes a version, and another designer's work stays", async (t) => {
  const game = join(await tempFolder(t), "game");
  await run([tool, "new", game]);
  const server = await Server.for(t, { flags: ["--game", game], testLevels: false });
  const designer = await Designer.at(t, `${server.adminUrl}/#/editor`, async (page) => {
    await page.getByLabel("Admin token").fill(server.token);
    await page.keyboard.press("Enter");
    return page.frameLocator("iframe");
  });
  const fileAt = async (path) => (await server.admin("GET", "source-files")).files.find((file) => file.path === path);
  const publish = (file, text) =>
    server.admin("POST", "source-files", { files: [{ ...file, text }], by: "Noor", reason: "a test" });

  await designer.root.getByRole("link", { name: /Cave mouth/ }).click();
  await designer.paint("Stone", [0, 0]);
  const pond = await fileAt("levels/pond.toml");
  assert.equal((await publish(pond, `${"# by Noor\n".repeat(3000)}${pond.text}`)).number, 1);
  await designer.picture("operations");
  await designer.press("Publish…");
  await designer.root.getByLabel("Your name").fill("Mia");
  await designer.root.getByLabel("What has changed").fill("a stone");
  await designer.press("Publish");
  await designer.sees("Published as version 2.");

  const [{ by, changes }] = (await server.admin("GET", "versions")).versions;
  assert.deepEqual([by, changes.edited.paths], ["Mia", ["levels/cave.toml"]]);
  assert.equal((await server.admin("GET", "status")).gameVersion, 2);
  assert.match((await fileAt("levels/cave.toml")).text, /"""\n# \? /);
  await assert.rejects(publish(pond, "moves = 3"), /409[^]*ERROR_CODE_CONFLICT/);
  await assert.rejects(publish(await fileAt("levels/pond.toml"), "moves = 0"), /ERROR_CODE_BAD_LEVEL/);
  await assert.rejects(publish({ path: "themes/pond.json" }, "{}"), /ERROR_CODE_MALFORMED/);
  assert.equal((await fetch(`${server.url}/editor/`)).status, 404);
  assert.deepEqual(designer.errors, []);
});
