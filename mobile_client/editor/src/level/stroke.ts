// One press and drag of a brush, with its mirror images.
import type { Brush, Choice, Spot } from "./brushes.js";
import { type Axis, type Grid, isAt, placesIn, sizeOf } from "./grid.js";

export interface Stroke {
  brush: Brush;
  choice: Choice;
  /** Where the pointer has been. */
  spots: [Spot, ...Spot[]];
  /** It fills the rectangle from the first spot to the last. */
  fills: boolean;
  erases: boolean;
  mirrors: Axis[];
}

/** One use of the brush. */
interface Dab {
  from: Spot;
  to: Spot;
}

function footprintOf({ brush, erases }: Stroke): [number, number] {
  return (!erases && brush.footprint) || [1, 1];
}

function reflect(spot: Spot, axis: Axis, grid: Grid, stroke: Stroke): Spot {
  const { width, height } = sizeOf(grid);
  const [across, down] = footprintOf(stroke);
  return axis === "x"
    ? { ...spot, x: width - across - spot.x - Number(spot.side === "wallRight") }
    : { ...spot, y: height - down - spot.y - Number(spot.side === "wallBelow") };
}

function spotsOf({ from, to }: Dab, stroke: Stroke): Spot[] {
  if (stroke.brush.gesture === "link") return [from, to];
  const [across, down] = footprintOf(stroke);
  return placesIn(from, { x: to.x + across - 1, y: to.y + down - 1 }).map((place) => ({ ...place, side: from.side }));
}

function dabsOf(grid: Grid, stroke: Stroke): Dab[] {
  const { brush, spots, erases } = stroke;
  const [first, last = first] = [spots[0], spots.at(-1)];
  const path = stroke.fills ? placesIn(first, last).map((place) => ({ ...place, side: first.side })) : spots;
  const joinsTwo = !erases && (brush.gesture === "link" || brush.gesture === "area");
  const drawn = joinsTwo ? [{ from: first, to: last }] : path.map((spot) => ({ from: spot, to: spot }));
  const withImages = (dab: Dab): Dab[] =>
    stroke.mirrors.reduce(
      (all, axis) => [
        ...all,
        ...all.map(({ from, to }) => ({
          from: reflect(from, axis, grid, stroke),
          to: reflect(to, axis, grid, stroke),
        })),
      ],
      [dab],
    );
  // No dab spoils an earlier one, so a drag lays large blocks side by side.
  const taken: Spot[] = [];
  return drawn.flatMap(withImages).filter((dab) => {
    const own = spotsOf(dab, stroke);
    const isFree = !own.some((spot) => taken.some((other) => isAt(spot, other)));
    if (isFree) taken.push(...own);
    return isFree;
  });
}

/** What the stroke would paint on. */
export function aimOf(grid: Grid, stroke: Stroke): Spot[] {
  return dabsOf(grid, stroke).flatMap((dab) => spotsOf(dab, stroke));
}

export function paint(grid: Grid, stroke: Stroke): Grid {
  const painted = structuredClone(grid);
  for (const { from, to } of dabsOf(grid, stroke)) {
    if (stroke.erases) stroke.brush.erase(painted, from);
    else stroke.brush.put(painted, from, to, stroke.choice);
  }
  return painted;
}
