// One small level for each mechanic, with the play that shows it and a sign of it in the server's update.
import assert from "node:assert/strict";

import { soon } from "../support/wait.js";

/** A level whose board is a pattern with no match, but for one legal swap in its top row and the `cells` given. */
function level(cells, keys = "", size = 7) {
  const rows = Array.from({ length: size }, (_, y) => Array.from({ length: size }, (_, x) => "GBYPO"[(x + 2 * y) % 5]));
  for (const [place, token] of Object.entries({ "0,0": "C", "1,0": "C", "3,0": "C", ...cells })) {
    const [x, y] = place.split(",");
    rows[y][x] = token;
  }
  // Listed pieces make a scene play the same way each time, but for where flyers land.
  const refill = rows.map((_, x) => Array.from({ length: 40 }, (_, i) => "WPCOBYG"[(3 * x + i) % 7]).join(" "));
  return `refill = ${JSON.stringify(refill)}\nboard = """\n${rows.map((row) => row.join(" ")).join("\n")}\n"""\nmoves = 20\n${keys}\n`;
}

const swap = { from: { x: 3, y: 3 }, to: { x: 3, y: 4 } };
/** `swap` lines up the first with the other two, which lie beside it. */
const run = (first, left = "R", right = "R") => ({ "3,3": first, "2,4": left, "4,4": right });
const pair = (from, to) => ({ "3,3": from, "3,4": to });
const shots = (kind, least) => (update) =>
  update.waves[0].shots.filter((shot) => shot.kind.case === kind).length >= least;
const changes = (count) => (update) => update.waves[0].changed.length === 2 * count;
const boosters = "boosters = { hammer = 1, free_swap = 1, shuffle = 1, extra_moves = 1, starting_specials = 1 }";
const ownBlocks = `seconds = 3000
[blocks]
CROSS = { color = "R", areas = [[-11, 0, 11, 0], [0, -11, 0, 11]] }
RING = { color = "B", areas = [[-2, -2, -1, -1], [1, 1, 2, 2]] }
TIME = { color = "R", extra_seconds = 10 }
TWICE = { color = "R", multiplier = 2 }
MORE = { color = "G", extra_moves = 3 }
ZAP = { color = "Y", attack = 50 }`;

export const scenes = {
  making: { level: level({ ...run("R"), "5,4": "R" }), swap, shows: (update) => update.waves[0].made.length === 2 },
  line: { level: level(run("R|")), swap, shows: shots("area", 1) },
  blast: { level: level(run("R*")), swap, shows: shots("area", 1) },
  flyer: { level: level(run("R^")), swap, shows: shots("landsOn", 1) },
  bomb: { level: level(pair("@", "G")), swap, shows: shots("color", 1) },
  chain: { level: level({ ...run("R-"), "6,4": "W|", "6,1": "W*", "5,0": "@" }), swap, shows: shots("color", 1) },
  "line-line": { level: level(pair("R-", "W|")), swap, shows: shots("area", 2) },
  "line-blast": { level: level(pair("R-", "W*")), swap, shows: shots("area", 2) },
  "blast-blast": { level: level(pair("R*", "W*")), swap, shows: shots("area", 1) },
  "bomb-line": { level: level(pair("@", "G-")), swap, shows: shots("area", 5) },
  "bomb-blast": { level: level(pair("G*", "@")), swap, shows: shots("area", 5) },
  "bomb-flyer": { level: level(pair("@", "G^")), swap, shows: shots("landsOn", 5) },
  "bomb-bomb": { level: level(pair("@", "@")), swap, shows: (update) => update.waves[0].cleared.length === 49 },
  "flyer-flyer": { level: level(pair("R^", "W^")), swap, shows: shots("landsOn", 3) },
  "flyer-line": { level: level(pair("R^", "W-")), swap, shows: shots("landsOn", 1) },
  crates: { level: level({ ...run("R"), "2,5": "X1", "3,5": "X2", "4,5": "X3", "5,5": "#" }), swap, shows: changes(2) },
  jelly: {
    level: level(
      { ...run("R", "R~", "R~~"), "0,6": "W~~", "1,6": "R~" },
      "goal = { jelly = true, collect = { R = 50 } }",
    ),
    swap,
    shows: (update) => update.waves[0].collected.join() === "3,2",
  },
  locks: { level: level({ ...run("R", "[R]"), "0,6": "[W]" }), swap, shows: changes(1) },
  growth: {
    level: level({ ...run("R"), "0,6": "%", "1,6": "%" }),
    swap,
    shows: (update) => update.aftermath,
  },
  countdown: { level: level({ ...run("R"), "0,6": "W!4", "6,6": "R!12" }), swap, shows: (update) => update.aftermath },
  "counted-down": { level: level({ ...run("R"), "1,6": "W!1" }), swap, shows: (update) => update.state.ending },
  ingredients: {
    level: level({ "3,5": "$", "0,2": "$", "2,6": "R", "3,6": "R", "5,6": "R" }, "goal = { ingredients = 2 }"),
    swap: { from: { x: 5, y: 6 }, to: { x: 4, y: 6 } },
    shows: (update) => update.state.targetsLeft[0] === 1,
  },
  slides: {
    level: level(
      { "2,3": "#", "3,3": "#", "4,3": "#", "2,4": "R", "3,4": "R", "5,4": "R", "6,0": "." },
      'gravity = "slide"',
    ),
    swap: { from: { x: 5, y: 4 }, to: { x: 4, y: 4 } },
    shows: (update) => update.waves[0].slides.length > 0,
  },
  "own-blocks": {
    level: level({ ...run("CROSS", "TIME", "TWICE"), "3,6": "MORE", "0,4": "ZAP", "0,6": "RING" }, ownBlocks),
    swap,
    shows: (update) => update.state.movesLeft === 22,
  },
  bonus: { level: level(run("R"), "goal = { collect = { R = 3 } }"), swap, shows: (update) => update.bonus > 0 },
  hammer: { level: level({ "3,3": "X1" }, boosters), booster: "Hammer", tap: swap.from, shows: shots("area", 1) },
  "free-swap": { level: level(pair("R", "W"), boosters), booster: "Free swap", swap, shows: (update) => update.swap },
  shuffle: { level: level({ "3,3": "#" }, boosters), booster: "Shuffle", shows: (update) => update.shuffle },
  "extra-moves": {
    level: level({}, boosters),
    booster: "Extra moves",
    shows: (update) => update.state.movesLeft === 25,
  },
  "starting-specials": {
    level: level({}, boosters),
    booster: "Starting specials",
    shows: (update) => update.aftermath,
  },
};

const fourCells = (token, x, y) =>
  Object.fromEntries([0, 1, 2, 3].map((i) => [`${x + (i % 2)},${y + (i >> 1)}`, token]));
const has = (list) => (update) => update.waves.some((wave) => wave[list].length > 0);

/** Those of rules version 2. */
export const secondScenes = {
  tap: { level: level({ "3,3": "-", "3,1": "^", "5,3": "|" }), tap: swap.from, shows: shots("area", 2) },
  "bomb-tap": { level: level(pair("@", "|"), "tap = true"), swap, shows: shots("area", 5) },
  obstacles: {
    level: level(
      { ...run("R"), ...fourCells("BOX1", 2, 5), ...fourCells("BOX4", 5, 3), "4,5": "XR2", "1,4": "X*1", "2,3": "XB1" },
      "goal = { collect = { BOX = 2, XR = 1 } }",
    ),
    swap,
    shows: (update) => update.waves[0].cleared.length === 7 && update.waves[0].collected.includes(1),
  },
  generators: {
    level: level({ ...run("R"), "2,5": "MAIL", "4,5": "NEST" }, "goal = { collect = { LETTER = 5, EGG = 5 } }"),
    swap,
    shows: (update) => update.waves[0].emitted.length === 4,
  },
  covers: {
    level: level({ ...run("R", "R+LOCK3"), "3,5": "W+ICE", "4,5": "X2+ICE2" }, "goal = { covers = true }"),
    swap,
    shows: changes(3),
  },
  treasures: {
    level: level(
      { ...run("R", "R+GRASS+T1", "R+GRASS2"), "3,4": "B+GRASS+T1", "0,6": "W~+T2", "1,6": "R+GRASS+T2" },
      "goal = { treasures = true, floors = true }",
    ),
    swap,
    shows: has("found"),
  },
  spreading: {
    level: level({ ...run("R", "R+CARPET"), "0,6": "W+MOSS" }, 'goal = { collect = { CARPET = 20, MOSS = "all" } }'),
    swap,
    shows: (update) => update.state.targetsLeft.at(-1) === 2,
  },
  paths: {
    level: level({ ...run("R"), "3,0": "C+OUT1", "6,6": "W+IN1", "2,2": "W+SPAWN", "4,0": "W+DRY", "5,2": "R+|+_" }),
    swap,
    shows: (update) => has("slides")(update) && has("sources")(update),
  },
  left: {
    level: level(
      { ...run("R"), "5,4": "$", "4,4": "R=" },
      'gravity = "left"\nexits = "catch"\ngoal = { ingredients = 1, collect = { R = 99 } }',
    ),
    swap,
    shows: (update) => update.state.targetsLeft.includes(0),
  },
  up: { level: level({ ...run("R"), "3,5": "#" }, 'gravity = "slide up"'), swap, shows: has("slides") },
  finale: {
    level: level(run("R"), "goal = { collect = { R = 3 } }\nfinale = true").replace("moves = 20", "moves = 4"),
    swap,
    shows: (update) => update.finale.length > 1,
  },
  row: {
    level: level({}, "boosters = { row = 1, column = 1 }"),
    booster: "Row rocket",
    tap: swap.from,
    shows: shots("area", 1),
  },
};

export function sceneFiles(listed = scenes) {
  return Object.fromEntries(Object.entries(listed).map(([name, scene]) => [`levels/${name}.toml`, scene.level]));
}

/** Makes the scene's play, and waits for its update. */
export async function playScene(phone, { booster, tap, swap }) {
  if (booster) await phone.tap(`${booster}, 1 left`);
  if (swap) await phone.swipe(swap);
  if (tap) {
    await phone.touch("touchStart", tap);
    await phone.touch("touchEnd");
  }
  await soon(() => assert.equal(phone.wire.game.state.number, 1));
}
