// A board's cells, and what can be done to them all at once.
import type { Catalog } from "./catalog.js";
import { anyPiece, type Cell } from "./cells.js";

export type Grid = Cell[][];
export interface Place {
  x: number;
  y: number;
}
/** Across a vertical line, or across a horizontal one. */
export type Axis = "x" | "y";

export const [leastSide, mostSide] = [3, 12];

export function sizeOf(grid: Grid): { width: number; height: number } {
  return { width: grid[0]?.length ?? 0, height: grid.length };
}

export function cellAt(grid: Grid, { x, y }: Place): Cell | undefined {
  return grid[y]?.[x];
}

/** The rectangle that has these two corners, in reading order. */
export function placesIn(a: Place, b: Place): Place[] {
  const places = [];
  for (let y = Math.min(a.y, b.y); y <= Math.max(a.y, b.y); y++) {
    for (let x = Math.min(a.x, b.x); x <= Math.max(a.x, b.x); x++) places.push({ x, y });
  }
  return places;
}

export function placesWith(grid: Grid, test: (cell: Cell) => unknown): Place[] {
  return grid.flatMap((row, y) => row.flatMap((cell, x) => (test(cell) ? [{ x, y }] : [])));
}

export function isAt(a: Place, b: Place): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The cells of the block that stands at a place, as the rules tell large ones apart. */
export function blockAt(grid: Grid, place: Place, catalog: Catalog): Cell[] {
  const cell = cellAt(grid, place);
  if (!cell) return [];
  const [width, height] = catalog.footprint(cell.block);
  let free = placesWith(grid, ({ block }) => block === cell.block);
  for (let [corner] = free; corner && width * height > 1; [corner] = free) {
    const footprint = placesIn(corner, { x: corner.x + width - 1, y: corner.y + height - 1 });
    const taken = free.filter((each) => footprint.some((inside) => isAt(each, inside)));
    if (taken.some((each) => isAt(each, place))) return taken.flatMap((each) => cellAt(grid, each) ?? []);
    free = free.filter((each) => !taken.includes(each));
  }
  return [cell];
}

export function freeNumber(grid: Grid, ...keys: ("treasure" | "portalIn" | "portalOut")[]): number {
  const used = new Set(grid.flat().flatMap((cell) => keys.map((key) => cell[key])));
  let number = 1;
  while (used.has(number)) number++;
  return number;
}

/** With no wall on the board's edge, and no portal that has only one end. */
function tidy(grid: Grid): Grid {
  const cells = grid.flat();
  for (const row of grid) delete row.at(-1)?.wallRight;
  for (const cell of grid.at(-1) ?? []) delete cell.wallBelow;
  for (const cell of cells) {
    if (!cells.some(({ portalOut }) => portalOut === cell.portalIn)) delete cell.portalIn;
    if (!cells.some(({ portalIn }) => portalIn === cell.portalOut)) delete cell.portalOut;
  }
  return grid;
}

function build(width: number, height: number, cellFor: (place: Place) => Cell | undefined): Grid {
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => structuredClone(cellFor({ x, y })) ?? { block: anyPiece }),
  );
}

export function resize(grid: Grid, width: number, height: number): Grid {
  return tidy(build(width, height, (place) => cellAt(grid, place)));
}

/** What leaves on one side comes back on the other. */
export function shift(grid: Grid, right: number, down: number): Grid {
  const { width, height } = sizeOf(grid);
  return tidy(build(width, height, ({ x, y }) => grid.at((y - down) % height)?.at((x - right) % width)));
}

function sideOf(grid: Grid, axis: Axis): number {
  return axis === "x" ? sizeOf(grid).width : sizeOf(grid).height;
}

const wallKeys = { x: "wallRight", y: "wallBelow" } as const;

export function flip(grid: Grid, axis: Axis): Grid {
  const { width, height } = sizeOf(grid);
  const opposite = (place: Place, back: number): Cell | undefined =>
    cellAt(grid, { ...place, [axis]: sideOf(grid, axis) - back - place[axis] });
  const wall = wallKeys[axis];
  return build(width, height, (place) => ({
    block: anyPiece,
    ...opposite(place, 1),
    [wall]: opposite(place, 2)?.[wall],
  }));
}

/** Copies the left half onto the right, or the top onto the bottom. Portals and treasures get twins of their own. */
export function mirror(grid: Grid, axis: Axis): Grid {
  const { width, height } = sizeOf(grid);
  const middle = (sideOf(grid, axis) - 1) / 2;
  const flipped = flip(grid, axis);
  const made = build(width, height, (place) => cellAt(place[axis] > middle ? flipped : grid, place));
  const cellsWhere = (test: (along: number) => boolean): Cell[] =>
    placesWith(made, () => true).flatMap((place) => (test(place[axis]) ? (cellAt(made, place) ?? []) : []));
  const copies = cellsWhere((along) => along > middle);
  for (const place of placesWith(made, () => true).filter((each) => each[axis] === middle)) {
    Object.assign(cellAt(made, place) ?? {}, { [wallKeys[axis]]: cellAt(flipped, place)?.[wallKeys[axis]] });
  }

  // A treasure that reaches the middle grows across it.
  const joined = cellsWhere((along) => along === Math.floor(middle)).map(({ treasure }) => treasure);
  for (const keys of [["treasure"], ["portalIn", "portalOut"]] as const) {
    const marked = copies.flatMap((cell) => keys.map((key) => ({ cell, key, number: cell[key] })));
    for (const number of new Set(marked.map((mark) => mark.number))) {
      if (number === undefined || (keys[0] === "treasure" && joined.includes(number))) continue;
      const twin = freeNumber(made, ...keys);
      for (const mark of marked) if (mark.number === number) mark.cell[mark.key] = twin;
    }
  }
  return tidy(made);
}

/** Lays cells over the board from a corner, which grows to take them if it can. Where there is none, the old one stays. */
export function overlay(grid: Grid, corner: Place, cells: (Cell | undefined)[][]): Grid {
  const side = (old: number, needed: number): number => Math.min(Math.max(old, needed), mostSide);
  const width = side(sizeOf(grid).width, corner.x + (cells[0]?.length ?? 0));
  const height = side(grid.length, corner.y + cells.length);
  return build(width, height, ({ x, y }) => cells[y - corner.y]?.[x - corner.x] ?? grid[y]?.[x]);
}
