// What the palette offers, and what each brush does to a board.
import { Spread } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { blockNames, type Catalog, colorLetters, titleCase } from "./catalog.js";
import { anyPiece, type Cell, empty, hole, jelly, lock } from "./cells.js";
import { blockAt, cellAt, freeNumber, type Grid, type Place, placesIn } from "./grid.js";

/** A cell, or for a wall one of its sides. */
export interface Spot extends Place {
  side?: "wallRight" | "wallBelow";
}

/** What the designer has chosen for a brush. */
export interface Choice {
  color: string;
  number: number;
}

export interface Brush {
  name: string;
  hint: string;
  /** A link and an area go from one cell to another. The others paint wherever the pointer goes. */
  gesture?: "edge" | "link" | "area";
  colors?: string[];
  number?: { label: string; most: number; usual: number };
  footprint?: [number, number];
  /** The symbol of its picture. */
  sample(choice: Choice): string;
  put(grid: Grid, from: Spot, to: Spot, choice: Choice): void;
  /** Takes away only what brushes of its kind put. */
  erase(grid: Grid, at: Spot): void;
}

const mostLayers = { floor: 3, cover: 9 };
const mostCountdown = 99;

function layers(most: number): Brush["number"] {
  return most > 1 ? { label: "Layers", most, usual: 1 } : undefined;
}

function removePortals(grid: Grid, ...numbers: (number | undefined)[]): void {
  for (const cell of grid.flat()) {
    if (numbers.includes(cell.portalIn)) delete cell.portalIn;
    if (numbers.includes(cell.portalOut)) delete cell.portalOut;
  }
}

function removeTreasure(grid: Grid, number: number | undefined): void {
  for (const cell of grid.flat()) if (cell.treasure === number) delete cell.treasure;
}

class Brushes {
  constructor(private readonly catalog: Catalog) {}

  /** All of a large block goes if any of it does. */
  private removeBlock(grid: Grid, at: Place): void {
    for (const cell of blockAt(grid, at, this.catalog)) cell.block = anyPiece;
  }

  private reset(grid: Grid, at: Place, block: string): void {
    const [row, cell] = [grid[at.y], cellAt(grid, at)];
    if (!row || !cell) return;
    this.removeBlock(grid, at);
    removePortals(grid, cell.portalIn, cell.portalOut);
    removeTreasure(grid, cell.treasure);
    row[at.x] = { block };
  }

  block(symbolOf: string | ((choice: Choice) => string), hint: string, more: Partial<Brush> = {}): Brush {
    const base = typeof symbolOf === "string" ? (): string => symbolOf : symbolOf;
    const first = base({ color: "R", number: 1 });
    const number = layers(this.catalog.find(first)?.profile.layers ?? 0);
    const sample = (choice: Choice): string => base(choice) + ((more.number ?? number) ? choice.number : "");
    const [width, height] = this.catalog.footprint(first);
    const put = (grid: Grid, at: Spot, _: Spot, choice: Choice): void => {
      if (first === hole) return this.reset(grid, at, hole);
      const places = placesIn(at, { x: at.x + width - 1, y: at.y + height - 1 });
      const cells = places.flatMap((place) => cellAt(grid, place) ?? []);
      if (cells.length < places.length) return;
      for (const place of places) this.removeBlock(grid, place);
      const cover = first === empty || cells.length > 1 ? undefined : cells[0]?.cover;
      for (const cell of cells) Object.assign(cell, { block: sample(choice), cover });
    };
    const erase = (grid: Grid, at: Spot): void => this.removeBlock(grid, at);
    return { name: this.catalog.nameOf(first), hint, number, footprint: [width, height], sample, put, erase, ...more };
  }

  eraser(): Brush {
    const erase = (grid: Grid, at: Spot): void => this.reset(grid, at, anyPiece);
    return { name: "Eraser", hint: "Leaves a random piece, and nothing else.", sample: () => "", put: erase, erase };
  }

  /** A hole takes no mark. */
  mark<Key extends keyof Cell>(
    key: Key,
    value: (choice: Choice) => Cell[Key],
    about: Omit<Brush, "put" | "erase">,
  ): Brush {
    const cellsAt = (grid: Grid, at: Spot): Cell[] =>
      (key === "cover" ? blockAt(grid, at, this.catalog) : [cellAt(grid, at) ?? []].flat()).filter(
        ({ block }) => block !== hole && (key !== "cover" || block !== empty),
      );
    return {
      ...about,
      put: (grid, at, _, choice) => cellsAt(grid, at).forEach((cell) => (cell[key] = value(choice))),
      erase: (grid, at) => cellsAt(grid, at).forEach((cell) => delete cell[key]),
    };
  }

  layered(key: "floor" | "cover", kind: string, hint: string, most = mostLayers[key]): Brush {
    const sample = ({ number }: Choice): string => `${key === "cover" ? "B" : empty}+${kind}${number}`;
    return this.mark(key, ({ number }) => ({ kind, layers: number }), {
      name: titleCase(kind),
      hint,
      number: layers(most),
      sample,
    });
  }

  treasure(): Brush {
    return {
      name: "Treasure",
      hint: "Drag over its cells. It is found once the grass or jelly on all of them is gone.",
      gesture: "area",
      sample: () => `${empty}+T1`,
      put: (grid, from, to): void => {
        const cells = placesIn(from, to).flatMap((place) => cellAt(grid, place) ?? []);
        if (cells.some(({ block }) => block === hole)) return;
        for (const cell of cells) removeTreasure(grid, cell.treasure);
        const treasure = freeNumber(grid, "treasure");
        for (const cell of cells) Object.assign(cell, { treasure, floor: cell.floor ?? { kind: "GRASS", layers: 1 } });
      },
      erase: (grid, at) => removeTreasure(grid, cellAt(grid, at)?.treasure),
    };
  }

  wall(): Brush {
    const set = (grid: Grid, { x, y, side = "wallRight" }: Spot, wanted: boolean): void => {
      const cells = [grid[y]?.[x], side === "wallRight" ? grid[y]?.[x + 1] : grid[y + 1]?.[x]];
      if (cells[0]) cells[0][side] = wanted && cells.every((cell) => cell && cell.block !== hole);
    };
    return {
      name: "Wall",
      hint: "Draw along the line between cells. Nothing is swapped or falls across it.",
      gesture: "edge",
      sample: () => `${empty}+|+_`,
      put: (grid, at) => set(grid, at, true),
      erase: (grid, at) => set(grid, at, false),
    };
  }

  portal(): Brush {
    return {
      name: "Portal",
      hint: "Choose the cell that pieces fall out of, and then the one in which they go on.",
      gesture: "link",
      sample: () => `${empty}+IN1+OUT1`,
      put: (grid, from, to): void => {
        const [entry, exit] = [cellAt(grid, from), cellAt(grid, to)];
        if (!entry || !exit || entry === exit || entry.block === hole || exit.block === hole) return;
        removePortals(grid, entry.portalIn, exit.portalOut);
        entry.portalIn = exit.portalOut = freeNumber(grid, "portalIn", "portalOut");
      },
      erase: (grid, at) => removePortals(grid, cellAt(grid, at)?.portalIn, cellAt(grid, at)?.portalOut),
    };
  }
}

const specialHints = new Map([
  ["-", "Clears its row."],
  ["|", "Clears its column."],
  ["*", "Clears the cells around it."],
  ["^", "Flies to a useful cell."],
]);

const floorHints: Record<Spread, string> = {
  [Spread.UNSPECIFIED]: "Each clearing on it takes a layer off.",
  [Spread.WITH_MATCHES]: "Spreads to the cells of every match that is partly on it.",
  [Spread.AFTER_MOVES]: "Wears as jelly does, and spreads after each move that wears none.",
};

/** By the titles of their groups. No two have the same name. */
export function brushesFor(catalog: Catalog): Map<string, Brush[]> {
  const make = new Brushes(catalog);
  const anyColor = [anyPiece, ...colorLetters];
  const colored = (sign: string, name: string, hint: string, more: Partial<Brush> = {}): Brush =>
    make.block(({ color }) => color + sign, hint, { name, colors: anyColor, ...more });
  const specials = [...specialHints];
  const groups = {
    Cells: [
      make.block(anyPiece, "The deal chooses its color."),
      make.block(hole, "No cell at all. Pieces fall past it."),
      make.block(empty, "Starts with no piece, and fills when one can fall into it."),
      make.eraser(),
    ],
    Pieces: colorLetters.map((color) => make.block(color, "The same in every deal.")),
    Specials: [
      ...specials.map(([sign, hint]) => colored(sign, blockNames.get(sign) ?? sign, hint)),
      make.block("@", "Clears every piece of the color that it is swapped with."),
      ...specials.map(([sign, hint]) => make.block(sign, `${hint} It has no color, and fires by a tap or any swap.`)),
      colored("!", "Countdown", "The game is lost if it reaches 0.", {
        number: { label: "Moves", most: mostCountdown, usual: 12 },
      }),
    ],
    Blockers: [
      make.block("X", "Each match beside it takes a layer off."),
      make.block(({ color }) => `X${color}`, "Only matches of its color, and specials, hit it.", {
        name: "Colored crate",
        colors: colorLetters,
      }),
      make.block("X*", "Only specials and boosters hit it."),
      make.block("BOX", "Takes 2 by 2 cells, which share its layers."),
      make.block("#", "Never moves or breaks."),
      make.block("%", "Spreads after each move that clears none."),
      make.block("$", "Must be brought to an exit."),
      make.block("MAIL", "Each hit sends a letter to the goal."),
      make.block("NEST", "Each hit puts an egg on the board."),
      make.block("EGG", "Falls, and breaks by a match beside it."),
    ].filter(({ name }) => !catalog.ownBlocks.includes(name)),
    "This level's blocks": catalog.ownBlocks.map((name) => make.block(name, "Change it under “Own blocks”.")),
    Covers: [
      make.layered("cover", lock, "Holds its block, which still matches."),
      ...catalog.covers.map(({ token, hides }) =>
        make.layered(
          "cover",
          token,
          hides ? "Hides its block. A match beside it takes a layer off." : "Holds its block, which still matches.",
        ),
      ),
    ],
    Floors: [
      make.layered("floor", jelly, floorHints[Spread.UNSPECIFIED]),
      ...catalog.floors.map(({ token, spread }) =>
        make.layered("floor", token, floorHints[spread], spread === Spread.WITH_MATCHES ? 1 : undefined),
      ),
      make.treasure(),
    ],
    "Edges and flow": [
      make.wall(),
      make.portal(),
      make.mark("exit", () => true, {
        name: "Exit",
        hint: "Ingredients leave here. With none drawn, every column has one at its foot.",
        sample: () => `${empty}=`,
      }),
      make.mark("dry", () => true, {
        name: "No new pieces",
        hint: "Nothing enters this cell's column from the edge of the board.",
        sample: () => `${empty}+DRY`,
      }),
      ...catalog.spawners.map((spawner) =>
        make.mark("spawner", () => spawner, {
          name: spawner === "SPAWN" ? "Spawner" : `Spawner ${spawner}`,
          hint: "New pieces enter here. Under “Spawners” you can make one that brings others.",
          sample: () => `${empty}+${spawner}`,
        }),
      ),
    ],
  };
  return new Map(Object.entries(groups).filter(([, brushes]) => brushes.length > 0));
}
