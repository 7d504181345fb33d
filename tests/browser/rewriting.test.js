// How the level editor writes a file: it says what the designer sees, and all else in it stays.
import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { build } from "esbuild";

import { checkout } from "../support/process.js";

const modules = ["files/source", "files/merge", "level/board_text", "level/cells", "level/grid", "toml/values"];
const stdin = {
  contents: modules.map((name) => `export * from "./${name}.ts";`).join("\n"),
  resolveDir: join(checkout, "mobile_client/editor/src"),
};
const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
const code = `${outputFiles[0].text}//# sourceURL=editor.js`;
const editor = await import(`data:text/javascript,${encodeURIComponent(code)}`);
const { put, readGrid, writeGrid } = editor;

const catalog = {
  find: () => undefined,
  floors: [{ token: "GRASS" }],
  covers: [{ token: "ICE" }],
  spawners: ["SPAWN"],
};
const lines = (...each) => each.map((line) => `${line}\n`).join("");

function edited(text, change, path = "levels/pond.toml") {
  const file = new editor.Source({ path, text, revision: "1" });
  assert.equal(file.problem, "");
  file.edited = structuredClone(file.saved);
  change(file.edited, file.saved);
  return file.text;
}

const painted = (text, change) =>
  edited(text, (level, saved) => {
    const grid = readGrid(level, catalog);
    writeGrid(level, saved, change(grid) ?? grid, catalog);
  });

test("a value changes where it stands, in whichever way its table is written", () => {
  const more = (level) => put(level, ["goal", "collect", "%"], 4);
  assert.equal(
    edited("moves  =  20 # tight\n", (level) => (level.moves = 21)),
    "moves  =  21 # tight\n",
  );
  assert.equal(edited("goal = {collect={R=1}} # why\n", more), 'goal = {collect={R=1, "%" = 4}} # why\n');
  assert.equal(
    edited(lines("goal.collect.R = 1", "moves = 3"), more),
    lines("goal.collect.R = 1", 'goal.collect."%" = 4', "moves = 3"),
  );
  assert.equal(
    edited(lines("[goal]", "jelly = 2", "", "[touch]"), more),
    lines("[goal]", "jelly = 2", 'collect = { "%" = 4 }', "", "[touch]"),
  );
});

test("a new key goes above the board and its comment, and a new block under a header", () => {
  const text = lines("colors = 5", "# the pond", "board = '? ? ?'", "[blocks.A]", "layers = 1");
  const changed = edited(text, (level) => {
    level.moves = 9;
    level.blocks.OVEN = { size: [2, 2] };
  });
  assert.equal(
    changed,
    lines(
      "colors = 5",
      "moves = 9",
      "# the pond",
      "board = '? ? ?'",
      "[blocks.A]",
      "layers = 1",
      "",
      "[blocks.OVEN]",
      "size = [2, 2]",
    ),
  );
});

test("what is removed leaves its comments", () => {
  const text = lines("# above", "moves = 20 # beside", "", "[goal] # header", "jelly = 2");
  assert.equal(
    edited(text, (level) => delete level.moves && delete level.goal),
    lines("# above", "# beside", "# header"),
  );
});

test("a file from Windows keeps its mark and its line ends", () => {
  const text = '\ufeffname = "Pond"\r\nboard = """\r\n? ? ?\r\n? ? ?\r\n? ? ?\r\n"""';
  assert.equal(
    painted(text, (grid) => void (grid[1][1].block = "#")),
    text.replace("? ? ?\r\n? ? ?", "? ? ?\r\n? # ?"),
  );
  assert.equal(
    edited(text, (level) => (level.moves = 3)),
    text.replace("board", "moves = 3\r\nboard"),
  );
});

test("painting changes only its row, and other cells keep their spelling", () => {
  const text = lines("board = '''", "  ?   r+lock  ?", "", "  x1  ?       ?~", "  ?   ?       ?'''");
  const paint = (grid) => void (grid[1][1].cover = { kind: "ICE", layers: 2 });
  assert.equal(painted(text, paint), text.replace("x1  ?       ?~", "x1  ?+ICE2  ?~"));
  assert.equal(
    painted(text, () => undefined),
    text,
  );
});

test("a board is written out only once something is drawn on it", () => {
  assert.equal(
    painted("moves = 5\n", (grid) => editor.resize(grid, 3, 8)),
    "width = 3\nmoves = 5\n",
  );
  const crate = (grid) => void (grid[0][1].block = "X2");
  assert.equal(
    painted("width = 3\nheight = 3\n", crate),
    lines("width = 3", "height = 3", 'board = """', "? X2 ?", "? ?  ?", "? ?  ?", '"""'),
  );
});

test("a mirror image has its walls on the other side, and portals and treasures of its own", () => {
  const grid = (...rows) => readGrid({ board: rows.join("\n") }, catalog);
  const shown = (cells) => cells.map((row) => row.map(editor.writeCell).join(" "));
  const half = grid("?+IN1+| ? ? ? ?", "?~+T1 ?+| ? ? #", "?+OUT1 ?~+T2 ?~+T2 ? ?");
  assert.deepEqual(shown(editor.mirror(half, "x")), [
    "?+IN1+| ? ? ?+| ?+IN2",
    "?~+T1 ?+| ?+| ? ?~+T3",
    "?+OUT1 ?~+T2 ?~+T2 ?~+T2 ?+OUT2",
  ]);
  assert.deepEqual(shown(editor.flip(editor.flip(half, "x"), "x")), shown(half));
});

test("a chapter moves with its comments, and a level moves without disturbing other lines", () => {
  const first = lines("# easy", "[[chapters]]", 'name = "A"', "levels = [", '  "a", # teaches', '  "b",', "]");
  const second = lines("[[chapters]]", 'name = "B"', 'levels = ["c", "d"] # hard');
  const text = `name = "G"\n\n${first}\n${second}\n[race]\nlevel = "r"\n`;
  const game = (change) => edited(text, change, "game.toml");
  assert.equal(
    game(({ chapters }) => chapters.reverse()),
    `name = "G"\n\n${second}\n${first}\n[race]\nlevel = "r"\n`,
  );
  assert.equal(
    game(({ chapters: [a, b] }) => a.levels.splice(1, 0, b.levels.pop())),
    text.replace('  "b",', '  "d",\n  "b",').replace('["c", "d"]', '["c"]'),
  );
  assert.equal(
    game(({ chapters }) => chapters.push({ name: "C", levels: ["e"] })),
    text.replace("\n[race]", '\n[[chapters]]\nname = "C"\nlevels = ["e"]\n\n[race]'),
  );
});

test("two people's changes are combined unless they are to the same thing", () => {
  const level = (moves, top) => ({ moves, board: `${top}\n? ? ?\n? ? ?\n` });
  assert.deepEqual(editor.merge(level(1, "? ? ?"), level(2, "# ? ?"), level(1, "? ? R")), level(2, "# ? R"));
  assert.equal(editor.merge(level(1, "? ? ?"), level(2, "? ? ?"), level(3, "? ? ?")), undefined);
  assert.equal(editor.merge(level(1, "? ? ?"), level(1, "# ? ?"), level(1, "R ? ?")), undefined);
});

test("after any edits, a file says what was wanted and has all of its comments", async () => {
  let seed = 1;
  const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
  const oneOf = (choices) => choices[below(choices.length)];
  const anyValue = () =>
    structuredClone(oneOf([7, 0.5, true, 'a "b" \\ é', "x\ny\n", [], [1, 2], { a: 1 }, { b: { c: [] } }, [{ d: 1 }]]));
  const change = (holder) => {
    const key = oneOf([...Object.keys(holder), "new", "$ 1"]);
    if (typeof holder[key] === "object" && !(holder[key] instanceof Date) && below(4) > 0) change(holder[key]);
    else if (!Array.isArray(holder)) below(3) === 0 ? delete holder[key] : (holder[key] = anyValue());
    else
      holder.splice(
        below(holder.length + 1),
        0,
        ...oneOf([() => [anyValue()], () => holder.splice(below(holder.length + 1), 1), () => (holder.shift(), [])])(),
      );
  };
  const awkward = lines(
    "# 1",
    "a.b.c = 1 # 2",
    "list = [ # 3",
    "  1, 2, # 4",
    "  { x = [3] }",
    "  , 4 # 5",
    "]",
    "a.d = {}",
    "[blocks.A.deep] # 6",
    "[goal]",
    "collect.R = 2",
    "[[chapters]] # 7",
    "[chapters.more]",
    "e = 1",
    "[other]",
    "# 8",
    "[[chapters]]",
    "f = 2 # 9",
  );
  const starter = join(checkout, "tools/starter_game");
  const paths = ["game.toml", ...(await readdir(join(starter, "levels"))).map((name) => `levels/${name}`)];
  const texts = await Promise.all(paths.map((path) => readFile(join(starter, path), "utf8")));
  const comments = (text) => text.match(/# [^?X\n][^\n]*/g)?.sort() ?? [];
  for (let round = 0; round < 600; round++) {
    const text = oneOf([awkward, awkward, texts[0], oneOf(texts)]);
    let wanted;
    const written = edited(text, (data) => {
      for (let edits = 1 + below(4); edits > 0; edits--) change(data);
      wanted = data;
    });
    assert.deepEqual(new editor.Source({ path: "", text: written, revision: "" }).saved, wanted, written);
    assert.deepEqual(comments(written), comments(text), written);
  }
});
