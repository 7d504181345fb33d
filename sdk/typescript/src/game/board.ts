// A game as an app sees it: the server's packed numbers, taken apart.
import type { Profile } from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import type { CellPair, Snapshot, State } from "../../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";

/** x counts from the left and y from the top, both from 0. */
export interface Position {
  readonly x: number;
  readonly y: number;
}

export interface Swap {
  readonly from: Position;
  readonly to: Position;
}

export interface Layers {
  /** Its name in level files: "JELLY", "LOCK", "ICE" and so on. */
  readonly token: string;
  readonly layers: number;
}

export interface Cell extends Position {
  /** y * width + x. */
  readonly index: number;
  /** The kind of block that is in it. Choose the picture by its `token`. */
  readonly block: Profile | undefined;
  /** The layers or the moves that the block has left. */
  readonly counter: number;
  /** It is no part of the board. */
  readonly hole: boolean;
  readonly exit: boolean;
  readonly floor: Layers | undefined;
  readonly cover: Layers | undefined;
  /** All of that in one number, as the protocol has it. */
  readonly contents: number;
}

/** A game at one moment. Each update makes a new one, so an animation can keep the one that it leads to. */
export interface Game extends Readonly<Omit<Snapshot, "$typeName" | "$unknown" | "cells" | "state">> {
  /** In reading order. */
  readonly cells: readonly Cell[];
  /** The cells in which a block stands. Of a block of several cells, only the top left one is listed. */
  readonly blocks: readonly Cell[];
  /** The score, the moves left, the boosters, whose turn it is, and so on. */
  readonly state: State;
  /** Some legal swap or tap, in the campaign and in practice. */
  readonly hint: Swap | undefined;
}

type Layout = Pick<Snapshot, "width" | "profiles" | "terrain">;

export function positionOf({ width }: Layout, index: number): Position {
  return { x: index % width, y: Math.floor(index / width) };
}

export function swapOf({ fromX, fromY, toX, toY }: CellPair): Swap {
  return { from: { x: fromX, y: fromY }, to: { x: toX, y: toY } };
}

function layersOf(layers: number, kind: number, usual: string, kinds: { token: string }[] = []): Layers | undefined {
  return layers > 0 ? { token: kinds[kind - 1]?.token ?? usual, layers } : undefined;
}

export function cellOf(layout: Layout, index: number, contents: number): Cell {
  const floor = (contents >>> 16) & 0xff;
  const cover = contents >>> 24;
  return {
    ...positionOf(layout, index),
    index,
    block: layout.profiles[(contents & 0xff) - 1],
    counter: (contents >>> 8) & 0xff,
    hole: (floor & 1) !== 0,
    exit: (floor & 2) !== 0,
    floor: layersOf((floor >> 2) & 3, floor >> 4, "JELLY", layout.terrain?.floors),
    cover: layersOf(cover & 15, cover >> 4, "LOCK", layout.terrain?.covers),
    contents,
  };
}

function blocksAmong(cells: Cell[], width: number): Cell[] {
  const taken = new Set<number>();
  return cells.filter(({ index, block }) => {
    if (!block || taken.has(index)) return false;
    for (let y = 0; y < Math.max(block.height, 1); y++) {
      for (let x = 0; x < Math.max(block.width, 1); x++) taken.add(index + y * width + x);
    }
    return true;
  });
}

/** `fixed` has what no update changes. */
export function gameOf(fixed: Omit<Game, "cells" | "blocks" | "state" | "hint">, mirror: number[], state: State): Game {
  const cells = mirror.map((contents, index) => cellOf(fixed, index, contents));
  return { ...fixed, cells, blocks: blocksAmong(cells, fixed.width), state, hint: state.hint && swapOf(state.hint) };
}
