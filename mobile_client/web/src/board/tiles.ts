// The board under the blocks. It changes only with the level or the layout, so it has a canvas of its own.
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { type Context, fill, stroke } from "./brush.js";
import type { Theme } from "./theme.js";

/** In cells: how far the frame reaches beyond them. */
export const frameWidth = 0.14;

const holeFloor = 1;

function cellsOf({ cells, width }: Snapshot): { x: number; y: number }[] {
  return cells.flatMap((contents, i) =>
    ((contents >> 16) & 0xff) === holeFloor ? [] : [{ x: i % width, y: Math.floor(i / width) }],
  );
}

/** The level's cells, with their outer edges moved out by `margin`. */
export function boardShape(snapshot: Snapshot, margin: number): Path2D {
  const shape = new Path2D();
  const add = (x: number, y: number, width: number, height: number): void =>
    shape.rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
  const cells = cellsOf(snapshot);
  // One rectangle is much the cheaper clip.
  if (cells.length === snapshot.cells.length) {
    add(0, 0, snapshot.width, snapshot.height);
    return shape;
  }
  const isCell = (x: number, y: number): boolean => cells.some((cell) => cell.x === x && cell.y === y);
  for (const { x, y } of cells) {
    // Each reaches into its neighbors, or a negative margin would leave notches between them.
    add(x, y, isCell(x + 1, y) ? 2 : 1, 1);
    add(x, y, 1, isCell(x, y + 1) ? 2 : 1);
  }
  return shape;
}

/** The context's unit is one cell. */
export function drawTiles(context: Context, theme: Theme, snapshot: Snapshot): void {
  const { rim, frame, tiles } = theme.board;
  const shape = boardShape(snapshot, -0.1);
  context.lineJoin = "round";
  stroke(context, shape, rim, 2 * (frameWidth + 0.1));
  stroke(context, shape, frame, 2 * (frameWidth + 0.05));
  fill(context, shape, frame);

  const checkered = snapshot.look?.tile !== "plain";
  for (const { x, y } of cellsOf(snapshot)) {
    const tile = `M${x + 0.14} ${y + 0.14}h.72v.72h-.72Z`;
    const shade = tiles[checkered ? (x + y) % tiles.length : 0] ?? frame;
    stroke(context, tile, shade, 0.24);
    fill(context, tile, shade);
  }
}
