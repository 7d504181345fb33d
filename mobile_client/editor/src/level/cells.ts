// One cell of a board, and its symbol in a level file. docs/levels.md has the syntax.
import { type Catalog, titleCase } from "./catalog.js";

export interface Layers {
  kind: string;
  layers: number;
}

export interface Cell {
  /** In upper case, with its number. */
  block: string;
  cover?: Layers;
  floor?: Layers;
  exit?: boolean;
  treasure?: number;
  wallRight?: boolean;
  wallBelow?: boolean;
  portalIn?: number;
  portalOut?: number;
  spawner?: string;
  dry?: boolean;
  /** Marks that mean nothing in this level. They are kept, for the check to name. */
  unknown?: string[];
}

export const [anyPiece, hole, empty] = ["?", ".", "_"];
export const [lock, jelly] = ["LOCK", "JELLY"];

function readMark(cell: Cell, mark: string, catalog: Catalog): void {
  const [, kind = "", digits = ""] = /^(.*?)(\d*)$/.exec(mark) ?? [];
  const number = Number(digits) || 1;
  const isAmong = (kinds: { token: string }[]): boolean => kinds.some(({ token }) => token === kind);
  if (mark === "|") cell.wallRight = true;
  else if (mark === "_") cell.wallBelow = true;
  else if (mark === "DRY") cell.dry = true;
  else if (catalog.spawners.includes(mark)) cell.spawner = mark;
  else if (kind === lock || isAmong(catalog.covers)) cell.cover = { kind, layers: number };
  else if (kind === jelly || isAmong(catalog.floors)) cell.floor = { kind, layers: number };
  else if (kind === "T") cell.treasure = number;
  else if (kind === "IN") cell.portalIn = number;
  else if (kind === "OUT") cell.portalOut = number;
  else (cell.unknown ??= []).push(mark);
}

export function readCell(symbol: string, catalog: Catalog): Cell {
  const parts = symbol.toUpperCase().replace(/[~=]/g, "").split("+");
  const bare = (count: number): string =>
    parts
      .slice(0, count)
      .join("+")
      .replace(/^\[(.+)\]$/, "$1");
  // The name of a level's own block may have a plus in it.
  let count = parts.length;
  while (count > 1 && !catalog.find(bare(count))) count--;
  const cell: Cell = { block: bare(count) };
  if (cell.block !== parts.slice(0, count).join("+")) cell.cover = { kind: lock, layers: 1 };
  if (symbol.includes("~")) cell.floor = { kind: jelly, layers: symbol.split("~").length - 1 };
  if (symbol.includes("=")) cell.exit = true;
  for (const mark of parts.slice(count)) readMark(cell, mark, catalog);
  return cell;
}

/** In the first rules version's signs wherever they do, so that a level needs no later one than it must. */
export function writeCell(cell: Cell): string {
  const { block, cover, floor } = cell;
  const layered = ({ kind, layers }: Layers): string => (layers > 1 ? `${kind}${layers}` : kind);
  const isLocked = cover?.kind === lock && cover.layers === 1;
  const marks = [
    cover && !isLocked && layered(cover),
    floor && floor.kind !== jelly && layered(floor),
    cell.treasure && `T${cell.treasure}`,
    cell.portalIn && `IN${cell.portalIn}`,
    cell.portalOut && `OUT${cell.portalOut}`,
    cell.spawner,
    cell.dry && "DRY",
    cell.wallRight && "|",
    cell.wallBelow && "_",
    ...(cell.unknown ?? []),
  ].filter(Boolean);
  const signs = "~".repeat(floor?.kind === jelly ? floor.layers : 0) + (cell.exit ? "=" : "");
  return [(isLocked ? `[${block}]` : block) + signs, ...marks].join("+");
}

export function describeCell(cell: Cell, catalog: Catalog): string {
  const layered = ({ kind, layers }: Layers): string => titleCase(kind) + (layers > 1 ? ` ×${layers}` : "");
  const counter = catalog.find(cell.block)?.counter ?? 0;
  return [
    catalog.nameOf(cell.block) + (counter > 1 ? ` ×${counter}` : ""),
    cell.cover && `under ${layered(cell.cover)}`,
    cell.floor && `on ${layered(cell.floor)}`,
    cell.treasure && `treasure ${cell.treasure}`,
    cell.exit && "exit",
    cell.portalIn && `into portal ${cell.portalIn}`,
    cell.portalOut && `out of portal ${cell.portalOut}`,
    cell.spawner && (cell.spawner === "SPAWN" ? "spawner" : `spawner ${cell.spawner}`),
    cell.dry && "no new pieces",
    cell.wallRight && "wall on the right",
    cell.wallBelow && "wall below",
  ]
    .filter(Boolean)
    .join(", ");
}
