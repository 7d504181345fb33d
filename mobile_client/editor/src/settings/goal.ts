// What wins a level.
import { Behavior, Spread } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { titleCase } from "../level/catalog.js";
import { type Cell, lock } from "../level/cells.js";
import { isTable, listAt, numberAt, put, tableAt, type Value, valueAt } from "../toml/values.js";
import { box, field, glyphButton, menu, named, select } from "../ui/controls.js";
import type { Keys } from "./form.js";
import type { Section, Subject } from "./section.js";
import { blocksInPlay } from "./supply.js";

const mostCount = 9999;
const mostScore = 2_000_000_000;

interface Part {
  /** Under `goal`. */
  keys: Keys;
  name: string;
  symbol: string;
  /** What it starts as. Nothing if the level has none to count, and so it is not offered. */
  usual: Value | undefined;
  /** The board does not tell how many there are. */
  onlyNumber?: boolean;
}

function collected(token: string, { catalog, grid }: Subject): Part {
  const keys = ["collect", token];
  const floor = catalog.floors.find((kind) => kind.token === token.toUpperCase());
  if (floor ?? catalog.covers.some((kind) => kind.token === token.toUpperCase())) {
    const spreads = floor && floor.spread !== Spread.UNSPECIFIED;
    return { keys, name: titleCase(token), symbol: `${floor ? "_" : "B"}+${token}`, usual: spreads ? "all" : true };
  }
  const profile = catalog.find(token)?.profile;
  const isDrawn = !profile?.plain && grid.flat().some(({ block }) => catalog.find(block)?.profile === profile);
  const usual = !isDrawn ? (profile?.plain ? 20 : 10) : profile?.behavior === Behavior.GROWTH ? "all" : true;
  return { keys, name: catalog.nameOf(token), symbol: token, usual, onlyNumber: !isDrawn };
}

function partsOf(subject: Subject): Part[] {
  const { grid, catalog, form } = subject;
  const cells = grid.flat();
  const ifAny = (test: (cell: Cell) => unknown): true | undefined => cells.some(test) || undefined;
  const inPlay = blocksInPlay(subject);
  const isIngredient = (symbol: string): boolean => catalog.find(symbol)?.profile.behavior === Behavior.INGREDIENT;
  const tokens = [
    ...inPlay.flatMap(({ token, behavior, indestructible, endless }) =>
      indestructible || endless || ![Behavior.UNSPECIFIED, Behavior.GROWTH].includes(behavior) ? [] : token,
    ),
    ...[...catalog.covers, ...catalog.floors].flatMap(({ token }) =>
      ifAny(({ cover, floor }) => cover?.kind === token || floor?.kind === token) ? token : [],
    ),
  ];
  // The file's own spelling of a name is the key.
  const asked = Object.keys(tableAt(form.data, "goal", "collect"));
  const others = tokens.filter((token) => !asked.some((name) => name.toUpperCase() === token));
  const specials = { line: "R-", blast: "R*", bomb: "@", flyer: "R^" };
  return [
    ...[...asked, ...others].map((token) => collected(token, subject)),
    { keys: ["jelly"], name: "Layers of jelly", symbol: "_~", usual: ifAny(({ floor }) => floor?.kind === "JELLY") },
    { keys: ["floors"], name: "Any floor", symbol: "_+GRASS", usual: ifAny(({ floor }) => floor) },
    { keys: ["locks"], name: "Locks", symbol: "[B]", usual: ifAny(({ cover }) => cover?.kind === lock) },
    { keys: ["covers"], name: "Any cover", symbol: "B+ICE", usual: ifAny(({ cover }) => cover) },
    { keys: ["treasures"], name: "Treasures", symbol: "_+T1", usual: ifAny(({ treasure }) => treasure) },
    {
      keys: ["ingredients"],
      name: "Ingredients",
      symbol: "$",
      usual:
        ifAny(({ block }) => isIngredient(block)) ?? (inPlay.some(({ token }) => isIngredient(token)) ? 3 : undefined),
    },
    ...Object.entries(specials).map(([kind, symbol]) => ({
      keys: ["specials", kind],
      name: `${titleCase(kind)}s`,
      symbol,
      usual: 3,
      onlyNumber: true,
    })),
    { keys: ["score"], name: "Score", symbol: "", usual: 2000, onlyNumber: true },
  ];
}

function row(part: Part, subject: Subject): HTMLElement {
  const { form } = subject;
  const keys = ["goal", ...part.keys];
  const amount = valueAt(form.data, keys);
  const isNumber = typeof amount === "number";
  const ways = select(
    [
      ["number", "A number"],
      ["drawn", "All drawn"],
      ["all", "None left"],
    ],
    isNumber ? "number" : amount === true ? "drawn" : "all",
    (way) => form.set(keys, way === "number" ? 5 : way === "drawn" || "all"),
  );
  return box(
    "entry",
    part.symbol ? subject.icon(part.symbol) : make("span", "points", "★"),
    make("span", "grow", part.name),
    !(part.onlyNumber && isNumber) && named(`How much: ${part.name}`, ways),
    isNumber &&
      named(`Number: ${part.name}`, form.number(keys, { least: 1, most: part.symbol ? mostCount : mostScore })),
    glyphButton(`Remove the goal: ${part.name}`, "remove", () => form.set(keys, undefined)),
  );
}

function stars({ form }: Subject): HTMLElement {
  const star = (place: number): HTMLElement =>
    field(
      "★".repeat(place + 1),
      named(
        `Score for ${place + 1} ${place === 0 ? "star" : "stars"}`,
        form.numberWith(listAt(form.data, "stars")[place], { least: 0, most: mostScore, usual: "" }, (data, score) => {
          const scores = [0, 1, 2].map((each) => (each === place ? score : numberAt(data, "stars", each)) ?? 0);
          put(data, ["stars"], scores.some(Boolean) ? scores : undefined);
        }),
      ),
    );
  return box("fields three", star(0), star(1), star(2));
}

export const goal: Section = {
  title: "Goal",
  startsOpen: true,
  contents(subject) {
    const { form } = subject;
    const parts = partsOf(subject);
    const isAsked = ({ keys }: Part): boolean => valueAt(form.data, ["goal", ...keys]) !== undefined;
    const offered = parts.filter((part) => !isAsked(part) && part.usual !== undefined);
    const add = (place: string): void => {
      const part = offered[Number(place)];
      if (part) form.set(["goal", ...part.keys], part.usual);
    };
    return [
      !isTable(form.data.goal) && make("p", "quiet", "With no goal, the level is played for its score."),
      ...parts.filter(isAsked).map((part) => row(part, subject)),
      menu(
        "Add a goal…",
        offered.map(({ name }, place) => [String(place), name]),
        add,
      ),
      box(
        "fields three",
        field("Moves", form.number(["moves"], { least: 1, most: 10_000, usual: "no limit" })),
        field("Seconds", form.number(["seconds"], { least: 1, most: 3600, usual: "no limit" })),
        field("Move bonus", form.number(["move_bonus"], { least: 0, most: 10_000, usual: 100 })),
      ),
      stars(subject),
      field("Finale: the moves left become specials and fire", form.flag(["finale"])),
    ];
  },
};
