// Which pieces come, and from where.
import { Behavior, type Profile } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { directionOf, fitRefill, laneCount } from "../level/board_text.js";
import { type Catalog, colorLetters, colorNames, titleCase } from "../level/catalog.js";
import { child, isTable, numberAt, put, type Table, tableAt, textAt, type Value, valueAt } from "../toml/values.js";
import { box, checkbox, type Child, field, glyphButton, menu, named, type Options, select } from "../ui/controls.js";
import type { Keys } from "./form.js";
import { askForName, removeKind } from "./names.js";
import type { Section, Subject } from "./section.js";

const usual = { colors: 6, weight: 100, rareWeight: 10, countdown: 12 };

function randomColors(level: Table): string[] {
  return colorLetters.slice(0, numberAt(level, "colors") ?? usual.colors);
}

/** The kinds of block that a game of the level can meet, but for the specials that matches make. */
export function blocksInPlay({ form: { data }, grid, catalog }: Subject): Profile[] {
  const tables = [tableAt(data, "spawn"), ...Object.values(tableAt(data, "spawners"))];
  const symbols = [
    ...grid.flat().map(({ block }) => block),
    ...tables.flatMap((table) => Object.keys(tableAt(table))),
    ...randomColors(data),
  ];
  const profiles = symbols.flatMap((symbol) => catalog.find(symbol)?.profile ?? []);
  return [
    ...new Set(profiles.flatMap((profile) => [profile, catalog.profiles[(profile.emits & 0xff) - 1] ?? profile])),
  ];
}

/** With the rarest kinds first, since those are what a level is likely to add. */
export function fallingBlocks(catalog: Catalog): Options {
  const rank = ({ color, plain }: Profile): number => (plain ? 1 : color ? 2 : 0);
  const profiles = catalog.profiles.filter(({ falls }) => falls).sort((a, b) => rank(a) - rank(b));
  return profiles.map(({ token, behavior }) => [
    token + (behavior === Behavior.COUNTDOWN ? usual.countdown : ""),
    catalog.nameOf(token),
  ]);
}

/** `implied` are the symbols that come with the usual weight unless the table names them. */
function spawnList(subject: Subject, keys: Keys, implied: string[]): Child[] {
  const { form, catalog } = subject;
  const listed = Object.keys(tableAt(form.data, ...keys));
  const spelling = (symbol: string): string => listed.find((each) => each.toUpperCase() === symbol) ?? symbol;
  const symbols = [...new Set([...implied.map(spelling), ...listed])];
  const store = (data: Table, symbol: string, entry: Value | undefined): void => {
    put(data, [...keys, symbol], entry);
    // A spawner with nothing listed is still one.
    if (keys.length > 1 && valueAt(data, keys) === undefined) put(data, keys, {});
  };
  const partsOf = (data: Table, symbol: string): Table => {
    const entry = valueAt(data, [...keys, symbol]);
    return isTable(entry) ? entry : entry === undefined ? {} : { weight: entry };
  };
  const row = (symbol: string): HTMLElement => {
    const [name, block, isImplied] = [
      catalog.nameOf(symbol),
      catalog.find(symbol),
      implied.includes(symbol.toUpperCase()),
    ];
    const part = (key: string, least: number, most: number, shown: string | number): HTMLInputElement =>
      form.numberWith(child(partsOf(form.data, symbol), key), { least, most, usual: shown }, (data, value) => {
        const parts = partsOf(data, symbol);
        put(parts, [key], value);
        store(data, symbol, "most" in parts ? parts : (parts.weight ?? (isImplied ? undefined : usual.weight)));
      });
    const counts = Array.from({ length: 99 }, (_, i) => [String(i + 1), `${i + 1} moves`] as const);
    const recount = (moves: string): void =>
      form.edit((data) => {
        const entry = valueAt(data, [...keys, symbol]);
        store(data, symbol, undefined);
        store(data, `${block?.profile.token}${moves}`, entry);
      });
    const remove = glyphButton(`Remove: ${name}`, "remove", () => form.edit((data) => store(data, symbol, undefined)));
    remove.classList.toggle("unseen", isImplied);
    return box(
      "entry",
      subject.icon(symbol),
      block?.profile.behavior === Behavior.COUNTDOWN
        ? box("grow", named(`Moves: ${name}`, select(counts, String(block.counter), recount)))
        : make("span", "grow", name),
      named(`Weight: ${name}`, part("weight", 0, 1000, usual.weight)),
      named(`Most on the board: ${name}`, part("most", 1, 144, "any")),
      remove,
    );
  };
  const add = (symbol: string): void => {
    const { plain, behavior } = catalog.find(symbol)?.profile ?? {};
    const weight = plain || keys.length > 1 ? usual.weight : usual.rareWeight;
    const isLimited = behavior === Behavior.INGREDIENT || behavior === Behavior.COUNTDOWN;
    form.edit((data) => store(data, symbol, isLimited ? { weight, most: 1 } : weight));
  };
  const offered = fallingBlocks(catalog).filter(([symbol]) => !symbols.includes(spelling(symbol)));
  return [
    symbols.length > 0 &&
      box("entry heads", make("span", "grow"), make("span", "", "Weight"), make("span", "", "At most")),
    ...symbols.map(row),
    menu("Add a piece…", offered, add),
  ];
}

function gravity({ form }: Subject): Child[] {
  const [slides, direction] = [/slide/i.test(textAt(form.data, "gravity")), directionOf(form.data)];
  const set = (sliding: boolean, toward: string): void =>
    form.edit((data) => {
      put(data, ["gravity"], [sliding && "slide", toward !== "down" && toward].filter(Boolean).join(" ") || undefined);
      fitRefill(data);
    });
  const directions = ["down", "up", "left", "right"].map((word) => [word, titleCase(word)] as const);
  const colors = [usual.colors, 3, 4, 5, 7, 8].map((count) => [String(count), String(count)] as const);
  return [
    box(
      "fields three",
      field("Colors", sorted(form.choice(["colors"], colors, Number))),
      field(
        "Pieces fall",
        select(directions, direction, (toward) => set(slides, toward)),
      ),
      field(
        "Exits take",
        form.choice(
          ["exits"],
          [
            ["rest", "At rest"],
            ["catch", "Passing"],
          ],
        ),
      ),
    ),
    field(
      "Blockers hold pieces up, and others slide in beneath",
      checkbox(slides, (sliding) => set(sliding, direction)),
    ),
  ];
}

function sorted(list: HTMLSelectElement): HTMLSelectElement {
  const { value } = list;
  list.append(...[...list.options].sort((a, b) => a.value.localeCompare(b.value)));
  return Object.assign(list, { value });
}

export const pieces: Section = {
  title: "Pieces and gravity",
  contents(subject) {
    const { form } = subject;
    const specials = ["line", "blast", "bomb", "flyer"];
    const dealt = (color: string): HTMLElement =>
      make(
        "label",
        "flag",
        named(`Deal ${colorNames.get(color)}`, form.member(["deal"], color, colorLetters, randomColors(form.data))),
        subject.icon(color),
      );
    return [
      ...gravity(subject),
      make("h3", "", "Matches make"),
      box(
        "row",
        ...specials.map((kind) => field(`${titleCase(kind)}s`, form.member(["specials"], kind, specials, specials))),
      ),
      field("With no color, to be fired by a tap", form.flag(["tap"])),
      make("h3", "", "New pieces"),
      ...spawnList(subject, ["spawn"], randomColors(form.data)),
      make("h3", "", "Colors of the first board"),
      box("row", ...colorLetters.map(dealt)),
    ];
  },
};

export const spawners: Section = {
  title: "Spawners",
  contents(subject) {
    const { form } = subject;
    const card = (name: string): HTMLElement =>
      box("kind", removeKind(form, "spawners", name), ...spawnList(subject, ["spawners", name], []));
    return [
      make("p", "quiet", "A spawner of your own brings only what it lists. Paint it from “Edges and flow”."),
      ...Object.keys(tableAt(form.data, "spawners")).map(card),
      button("", () => askForName(subject, "spawners", "New spawner", {}), "New spawner…"),
    ];
  },
};

export const firstPieces: Section = {
  title: "First pieces to enter",
  contents(subject) {
    const { form, catalog } = subject;
    const noun = ["left", "right"].includes(directionOf(form.data)) ? "Row" : "Column";
    const queues = Array.from(
      { length: laneCount(form.data) },
      (_, lane) => textAt(form.data, "refill", lane).match(/\S+/g) ?? [],
    );
    const set = (lane: number, symbols: string[]): void =>
      form.edit((data) => {
        data.refill = queues.map((_, each) => (each === lane ? symbols.join(" ") : textAt(data, "refill", each)));
        fitRefill(data);
      });
    const lanes = queues.map((queue, lane) => {
      const piece = (symbol: string, place: number): HTMLElement =>
        named(
          `Remove: ${catalog.nameOf(symbol)}`,
          button(
            "swatch",
            () =>
              set(
                lane,
                queue.filter((_, each) => each !== place),
              ),
            subject.icon(symbol),
          ),
        );
      const add = menu(`${noun} ${lane + 1}: add…`, fallingBlocks(catalog), (symbol) => set(lane, [...queue, symbol]));
      return box("row", add, ...queue.map(piece));
    });
    return [
      make("p", "quiet", "These enter before random pieces do, in every game. Click one to remove it."),
      ...lanes,
    ];
  },
};
