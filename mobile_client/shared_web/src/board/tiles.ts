// The board under the blocks. It changes only with the level or the layout, so it has a canvas of its own.
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { withSavedState, blend, cellUnits, type Context, fill, paste, roundedSquare, stroke } from "./brush.js";
import { imageAt } from "./images.js";
import type { Theme } from "./theme.js";
import type { Tile } from "./theme_file.js";
import { entry } from "./visual.js";

/** The frame's reach beyond the cells, in cells. */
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
    // A cell reaches into its neighbors, or a negative margin would leave notches between them.
    add(x, y, isCell(x + 1, y) ? 2 : 1, 1);
    add(x, y, 1, isCell(x, y + 1) ? 2 : 1);
  }
  return shape;
}

/** What a stroke cannot do: rounds the corners where three cells meet round a hole, `margin` out from the cells. */
function fillets(snapshot: Snapshot, margin: number): Path2D {
  const radius = 0.3;
  const cells = cellsOf(snapshot);
  const isCell = (x: number, y: number): boolean => cells.some((cell) => cell.x === x && cell.y === y);
  const path = new Path2D();
  for (const cell of cells) {
    for (const dx of [-1, 1]) {
      for (const dy of [-1, 1]) {
        if (!isCell(cell.x + dx, cell.y) || !isCell(cell.x, cell.y + dy) || isCell(cell.x + dx, cell.y + dy)) continue;
        const corner = new Path2D(`M0 0V${radius}H${margin}Q${margin} ${margin} ${radius} ${margin}V0Z`);
        path.addPath(corner, new DOMMatrix([dx, 0, 0, dy, cell.x + (1 + dx) / 2, cell.y + (1 + dy) / 2]));
      }
    }
  }
  return path;
}

function drawTile(context: Context, color: string, { motif, ink = "#fff2", image }: Tile): void {
  const tile = roundedSquare(48, 12);
  fill(context, tile, color);
  // Lit from above, like the blocks, it reads as a shallow well.
  fill(context, tile, blend(context.createLinearGradient(0, -48, 0, 48), "#0000001c", "#0000", "#ffffff0c"));
  const own = imageAt(image);
  if (own) paste(context, own);
  else if (motif) fill(context, motif, ink);
}

/** The context's unit is one cell. */
export function drawTiles(context: Context, theme: Theme, snapshot: Snapshot): void {
  const { rim, frame } = theme.board;
  const shape = boardShape(snapshot, -0.1);
  context.lineJoin = "round";
  withSavedState(context, () => {
    context.translate(0, 0.05);
    stroke(context, shape, "#0005", 2 * (frameWidth + 0.1));
  });
  stroke(context, shape, rim, 2 * (frameWidth + 0.1));
  fill(context, fillets(snapshot, frameWidth), rim);
  fill(context, fillets(snapshot, frameWidth - 0.06), frame);
  stroke(context, shape, frame, 2 * (frameWidth + 0.04));
  fill(context, shape, frame);

  const tile = entry(theme.tiles, snapshot.look?.tile ?? "") ?? theme.tiles.checker ?? {};
  const { colors = [frame] } = tile;
  for (const { x, y } of cellsOf(snapshot)) {
    withSavedState(context, () => {
      context.transform(1 / cellUnits, 0, 0, 1 / cellUnits, x + 0.5, y + 0.5);
      drawTile(context, colors[(x + y) % colors.length] ?? frame, tile);
    });
  }
}
