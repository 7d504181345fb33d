// Walls, portals, spawners, treasures and the arrows of gravity. Those on an edge are drawn for blocks that fall down.
import { Direction, type Profile, type Terrain } from "../../../generated/match3/v1/game_pb.js";
import { drawBlock } from "../blocks.js";
import { blend, type Context, disc, fill, ink, label, slab, sparkle, stroke, withSavedState } from "../brush.js";
import type { Theme } from "../theme.js";
import type { Paint } from "../visual.js";
import { placed, roundedRectangle } from "./marks.js";

// A spawner shows this many of the pieces that it lists.
const shownSpawns = 3;
const numbersPerSpawn = 3;

const quarterTurns = { [Direction.UNSPECIFIED]: 0, [Direction.LEFT]: 1, [Direction.UP]: 2, [Direction.RIGHT]: 3 };

/** Draws what must stay upright when its picture is turned to the level's direction. */
function upright(context: Context, terrain: Terrain | undefined, x: number, y: number, draw: () => void): void {
  withSavedState(context, () => {
    context.translate(x, y);
    context.rotate((-Math.PI / 2) * quarterTurns[terrain?.direction ?? Direction.UNSPECIFIED]);
    draw();
  });
}

export function wall(context: Context, { light, middle, dark }: Paint): void {
  stroke(context, "M-41 0H41", dark, 18);
  stroke(context, "M-41 0H41", blend(context.createLinearGradient(0, -7, 0, 7), light, middle, middle), 13);
  stroke(context, "M-46 0H46M-28-6V0M0-6V0M28-6V0M-14 0V6M14 0V6", dark, 1.6);
}

export function flow(context: Context, { light, dark }: Paint): void {
  stroke(context, "M-14-9L0 4L14-9", dark, 13);
  stroke(context, "M-14-9L0 4L14-9", light, 7);
}

/** The end that takes blocks is dark within, and the one that gives them is bright. */
export function portal(context: Context, { light, middle, dark }: Paint, takes: boolean): void {
  const towardsCell = takes ? -1 : 1;
  const glow = blend(context.createLinearGradient(0, 0, 0, 34 * towardsCell), "#fff7", "#fff0");
  fill(context, `M-40 0H40L44 ${34 * towardsCell}H-44Z`, glow);
  const mouth = "M-43 0A43 10 0 0 1 43 0A43 10 0 0 1-43 0Z";
  stroke(context, mouth, dark, 11);
  fill(context, mouth, takes ? ink : "white");
  stroke(context, mouth, blend(context.createLinearGradient(0, -12, 0, 12), light, middle), 6);
  stroke(context, "M-29-3L-23 3L-17-3M17-3L23 3L29-3", takes ? "white" : dark, 3);
}

/** It is the same at both ends. */
export function portalNumber(context: Context, terrain: Terrain | undefined, { dark }: Paint, index: number): void {
  upright(context, terrain, 0, 0, () => {
    fill(context, disc(0, 0, 14), "white");
    fill(context, disc(0, 0, 12), dark);
    label(context, String(index + 1), 19, dark, 20);
  });
}

export function spawner(context: Context, paint: Paint): void {
  slab(context, new Path2D("M-40-12H40L31 6H-31Z"), paint);
  stroke(context, "M-28 8H28", ink, 6);
}

/** What a spawner lists, or an arrow if it brings what the level does. */
export function spawns(
  context: Context,
  theme: Theme,
  terrain: Terrain | undefined,
  profiles: Profile[],
  index: number,
): void {
  const listed = (terrain?.spawners[index]?.spawns ?? []).filter((_, i) => i % numbersPerSpawn === 0);
  const shown = listed.flatMap((contents) => profiles[(contents & 0xff) - 1] ?? []).slice(0, shownSpawns);
  if (shown.length === 0) return stroke(context, "M-9-8L0 0L9-8", "white", 5);
  shown.forEach((profile, i) =>
    upright(context, terrain, 27 * (i - (shown.length - 1) / 2), -2, () => {
      fill(context, disc(0, 0, 15), ink);
      placed(context, 0, 0, 0.29, () => drawBlock(context, theme, profile, 0));
    }),
  );
}

/** A chest in a bed of gold, whose rim shows between the pieces as the floor over it goes. */
export function treasure(context: Context, paint: Paint, width: number, height: number): void {
  const [x, y] = [50 * width - 7, 50 * height - 7];
  slab(context, roundedRectangle(x, y, 12), paint);
  const wood = blend(context.createLinearGradient(0, -y, 0, y), "#b9573a", "#7c2a22", "#56181a");
  fill(context, roundedRectangle(x - 8, y - 8, 7), wood);
  const lid = -y / 4;
  const bands = `M${-x / 2} ${6 - y}V${y - 6}M${x / 2} ${6 - y}V${y - 6}M${6 - x} ${lid}H${x - 6}`;
  stroke(context, bands, paint.dark, 13);
  stroke(context, bands, paint.middle, 9);
  placed(context, 0, lid, Math.min(width, height, 2) * 0.4 + 0.6, () => {
    slab(context, new Path2D("M-11-9H11V8L0 17L-11 8Z"), paint);
    stroke(context, "M0-1V7", paint.dark, 5);
  });
  sparkle(context, 10 - x, 10 - y, 13);
  sparkle(context, x - 10, y - 12, 9);
}
