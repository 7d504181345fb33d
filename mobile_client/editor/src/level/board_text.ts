// The keys of a level that give its board.
import { listAt, numberAt, put, type Table, textAt } from "../toml/values.js";
import type { Catalog } from "./catalog.js";
import { anyPiece, readCell, writeCell } from "./cells.js";
import { type Grid, leastSide, mostSide, sizeOf } from "./grid.js";

const usualSide = 8;

function symbolsIn(line: string): RegExpMatchArray[] {
  return [...line.matchAll(/\S+/g)];
}

/** A board that has no usable size is filled out or cut, so that there is something to draw on. */
export function readSymbols(level: Table): string[][] {
  const rows = textAt(level, "board")
    .split("\n")
    .map(symbolsIn)
    .filter((row) => row.length > 0);
  const side = (drawn: number, key: string): number =>
    Math.min(Math.max(drawn || (numberAt(level, key) ?? usualSide), leastSide), mostSide);
  const width = side(Math.max(0, ...rows.map((row) => row.length)), "width");
  return Array.from({ length: side(rows.length, "height") }, (_, y) =>
    Array.from({ length: width }, (_, x) => rows[y]?.[x]?.[0] ?? anyPiece),
  );
}

export function readGrid(level: Table, catalog: Catalog): Grid {
  return readSymbols(level).map((row) => row.map((symbol) => readCell(symbol, catalog)));
}

function lineOf(symbols: string[], starts: number[], indent: string): string {
  return symbols.reduce((line, symbol, x) => (x === 0 ? indent : `${line} `.padEnd(starts[x] ?? 0)) + symbol, "");
}

/** A row that has not changed keeps its line, and one that has keeps to its columns as far as it can. */
export function redraw(saved: string, rows: string[][]): string {
  const lines = saved.split("\n");
  const places = lines.flatMap((line, place) => (line.trim() ? [place] : []));
  const old = places.map((place) => lines[place] ?? "");
  const isKept = (row: string[], y: number): boolean => symbolsIn(old[y] ?? "").join(" ") === row.join(" ");
  const indent = /^\s*/.exec(old[0] ?? "")?.[0] ?? "";
  const aligned = [indent.length];
  rows[0]?.forEach((_, x) => aligned.push((aligned[x] ?? 0) + Math.max(...rows.map((row) => row[x]?.length ?? 0)) + 1));

  const keepsAny = rows.some(isKept);
  const made = rows.map((row, y) => {
    if (isKept(row, y)) return old[y] ?? "";
    const starts = symbolsIn(old[y] ?? old.at(-1) ?? "").map(({ index }) => index ?? 0);
    return lineOf(row, keepsAny ? starts : aligned, indent);
  });
  if (places.length === 0) return `${made.join("\n")}\n`;
  const linesAt = (place: number): string[] => {
    const y = places.indexOf(place);
    return y < 0 ? [lines[place] ?? ""] : made.slice(y, y === places.length - 1 ? undefined : y + 1);
  };
  return lines.flatMap((_, place) => linesAt(place)).join("\n");
}

export function directionOf(level: Table): string {
  return /up|left|right/.exec(textAt(level, "gravity").toLowerCase())?.[0] ?? "down";
}

/** The number of columns, or of rows where pieces fall sideways. */
export function laneCount(level: Table): number {
  const rows = readSymbols(level);
  return ["left", "right"].includes(directionOf(level)) ? rows.length : (rows[0]?.length ?? 0);
}

/** A level that lists the first pieces of any lane must list them for each. */
export function fitRefill(level: Table): void {
  const lanes = Array.from({ length: laneCount(level) }, (_, lane) => textAt(level, "refill", lane));
  if (listAt(level, "refill").length > 0) put(level, ["refill"], lanes.some(Boolean) ? lanes : undefined);
}

/** `saved` is the level as its file has it, whose spelling is kept wherever a cell is the same. */
export function writeGrid(level: Table, saved: Table, grid: Grid, catalog: Catalog): void {
  const old = readSymbols(saved);
  const rows = grid.map((row, y) =>
    row.map((cell, x) => {
      const was = old[y]?.[x];
      return was && writeCell(readCell(was, catalog)) === writeCell(cell) ? was : writeCell(cell);
    }),
  );
  const isDrawn = "board" in saved || rows.flat().some((symbol) => symbol !== anyPiece);
  put(level, ["board"], isDrawn ? redraw(textAt(saved, "board"), rows) : undefined);
  for (const [key, side] of Object.entries(sizeOf(grid))) {
    put(level, [key], key in saved || (!isDrawn && side !== usualSide) ? side : undefined);
  }
  fitRefill(level);
}
