// A level's own blocks, floors and covers.
import { button, make } from "../../../shared_web/src/ui/page.js";
import { colorNames, titleCase } from "../level/catalog.js";
import { numberAt, put, type Table, tableAt, textsAt, type Value, valueAt } from "../toml/values.js";
import { box, type Child, field, menu, type Options, select } from "../ui/controls.js";
import type { Range } from "./form.js";
import { askForName, removeKind } from "./names.js";
import type { Section, Subject } from "./section.js";
import { fallingBlocks } from "./supply.js";

const startingPoints: Record<string, Table> = {
  Blocker: { rules: [], layers: 2 },
  "Large blocker": { rules: [], size: [2, 2], layers: 4 },
  "Falling blocker": { rules: ["swap", "fall"], layers: 1 },
  Generator: { rules: [], layers: 3, emits: "*" },
  Special: {
    color: "R",
    areas: [
      [-11, 0, 11, 0],
      [0, -11, 0, 11],
    ],
  },
  "Piece with a reward": { color: "R", multiplier: 2 },
};

const areas: Record<string, number[][]> = {
  "Its row": [[-11, 0, 11, 0]],
  "Its column": [[0, -11, 0, 11]],
  "Row and column": [
    [-11, 0, 11, 0],
    [0, -11, 0, 11],
  ],
  "Its neighbors": [
    [-1, 0, 1, 0],
    [0, -1, 0, 1],
  ],
  "3 by 3 cells": [[-1, -1, 1, 1]],
  "5 by 5 cells": [[-2, -2, 2, 2]],
  "Three rows": [[-11, -1, 11, 1]],
  "Three columns": [[-1, -11, 1, 11]],
  "The whole board": [[-11, -11, 11, 11]],
};

const rules = { swap: "Swaps", match: "Matches", fall: "Falls" };
const parse = (text: string): Value => (text.startsWith("[") ? (JSON.parse(text) as Value) : text);

function blockCard(subject: Subject, name: string): HTMLElement {
  const { form, catalog } = subject;
  const at = (key: string): string[] => ["blocks", name, key];
  const number = (label: string, key: string, range: Range): HTMLElement =>
    field(label, form.number(at(key), { usual: "", ...range }));
  const choice = (label: string, key: string, none: string, options: Options): HTMLElement =>
    field(label, form.choice(at(key), [["", none], ...options], parse));
  const side = (label: string, place: number): HTMLElement =>
    field(
      label,
      form.numberWith(numberAt(form.data, ...at("size"), place), { least: 1, most: 12, usual: 1 }, (data, cells) => {
        const size = [0, 1].map((each) => (each === place ? cells : numberAt(data, ...at("size"), each)) ?? 1);
        put(data, at("size"), size.some((each) => each > 1) ? size : undefined);
      }),
    );
  // A block matches if it has a color, so the two change together.
  const setColor = (color: string): void =>
    form.edit((data) => {
      const old = valueAt(data, at("rules")) ? textsAt(data, ...at("rules")) : Object.keys(rules);
      const now = Object.keys(rules).filter((rule) => (rule === "match" ? color : old.includes(rule)));
      put(data, at("rules"), now.length === Object.keys(rules).length ? undefined : now);
      put(data, at("color"), color || undefined);
    });
  const color = valueAt(form.data, at("color"));
  const colors = [...colorNames];
  const behaviors = ["line", "blast", "bomb", "flyer", "growth", "countdown", "ingredient"];
  const hitters: Options = [
    ["specials", "Specials"],
    ["matches", "Matches"],
    ...colors.map(([letter, word]) => [letter, `${word} matches`] as const),
    ...colors.map(([letter, word]) => [JSON.stringify([letter, "specials"]), `${word} or specials`] as const),
  ];
  const rule = (key: keyof typeof rules): HTMLElement =>
    field(rules[key], form.member(at("rules"), key, Object.keys(rules), Object.keys(rules)));
  return box(
    "kind",
    removeKind(form, "blocks", name, subject.icon(name)),
    box(
      "row",
      rule("swap"),
      rule("fall"),
      field("Fires by a tap", form.flag(at("tap"))),
      field("Never breaks", form.flag(at("indestructible"))),
    ),
    box(
      "fields three",
      field("Color", select([["", "None"], ...colors], typeof color === "string" ? color.toUpperCase() : "", setColor)),
      number("Layers", "layers", { least: 1, most: 99 }),
      choice("Hit only by", "hit_by", "Anything", hitters),
      side("Width", 0),
      side("Height", 1),
      number("Points", "points", { least: 0, most: 10_000, usual: 10 }),
      choice(
        "Acts as",
        "behavior",
        "Nothing",
        behaviors.map((word) => [word, titleCase(word)]),
      ),
      choice(
        "Hits",
        "areas",
        "Nothing",
        Object.entries(areas).map(([label, rectangles]) => [JSON.stringify(rectangles), label]),
      ),
      number("Multiplier", "multiplier", { least: 2, most: 10 }),
      choice("Puts out", "emits", "Nothing", fallingBlocks(catalog)),
      choice("Sends to goal", "gives", "Nothing", fallingBlocks(catalog)),
      number("For each hit", "count", { least: 1, most: 8, usual: 1 }),
      number("Extra moves", "extra_moves", { least: 1, most: 10 }),
      number("Extra seconds", "extra_seconds", { least: 1, most: 60 }),
      number("Attack", "attack", { least: 1, most: 10_000 }),
    ),
  );
}

export const ownBlocks: Section = {
  title: "Own blocks",
  contents: (subject) => [
    ...Object.keys(tableAt(subject.form.data, "blocks")).map((name) => blockCard(subject, name)),
    menu(
      "New block…",
      Object.keys(startingPoints).map((kind) => [kind, kind]),
      (kind) => askForName(subject, "blocks", `New ${kind.toLowerCase()}`, structuredClone(startingPoints[kind] ?? {})),
    ),
  ],
};

export const ownLayers: Section = {
  title: "Own floors and covers",
  contents(subject): Child[] {
    const { form } = subject;
    // Each says what it does even if that is the default, since a kind with no key left would be gone.
    const card = (table: string, name: string, key: string, label: string, options: Options): HTMLElement => {
      const value = valueAt(form.data, [table, name, key]);
      const shown =
        value === undefined || typeof value === "object" ? (options[0]?.[0] ?? "") : String(value).toLowerCase();
      const set = (chosen: string): void => form.set([table, name, key], key === "hides" ? chosen === "true" : chosen);
      const icon = subject.icon(`${table === "floors" ? "_" : "B"}+${name}`);
      return box("kind", removeKind(form, table, name, icon), field(label, select(options, shown, set)));
    };
    const spreads = ["never", "with matches", "after moves"].map((way) => [way, titleCase(way)] as const);
    return [
      make("p", "quiet", "Each appears among the brushes, and can be a goal by itself."),
      ...Object.keys(tableAt(form.data, "floors")).map((name) => card("floors", name, "spreads", "Spreads", spreads)),
      ...Object.keys(tableAt(form.data, "covers")).map((name) =>
        card("covers", name, "hides", "Its block", [
          ["false", "Still matches"],
          ["true", "Is hidden"],
        ]),
      ),
      box(
        "row",
        button("", () => askForName(subject, "floors", "New floor", { spreads: "never" }), "New floor…"),
        button("", () => askForName(subject, "covers", "New cover", { hides: false }), "New cover…"),
      ),
    ];
  },
};
