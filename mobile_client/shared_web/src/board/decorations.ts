// The pictures of sprites that are not blocks: marks for the player, light and debris.
import { SpriteKind } from "../core/view.js";
import {
  withSavedState,
  blend,
  type Context,
  disc,
  fill,
  ink,
  paste,
  roundedSquare,
  slab,
  sparkle,
  stroke,
  unseen,
} from "./brush.js";
import { imageAt } from "./images.js";
import type { Theme } from "./theme.js";
import type { Paint } from "./visual.js";

export const hand = "M-7 2A7 7 0 0 1 7 2V17C18 14 33 19 35 25C36 36 33 42 30 47H0C-8 40-15 32-19 26C-18 20-12 21-7 27Z";

/** Upright, with its head at the top. */
export function hammer(context: Context): void {
  slab(context, new Path2D("M-4-16H4L5 42Q0 46-5 42Z"), { light: "#ffe0a8", middle: "#d9964a", dark: "#63371a" });
  const head = new Path2D("M-28-39Q0-44 28-39V-13Q0-8-28-13Z");
  slab(context, head, { light: "#ffb0c0", middle: "#f5336b", dark: "#80103a" });
  for (const x of [-32, 26]) {
    slab(context, new Path2D(`M${x}-41h6v30h-6Z`), { light: "#fff8c8", middle: "#ffd23f", dark: "#8a5a00" });
  }
  stroke(context, "M-16-34Q0-36 12-34", "#fffb", 4);
}

function bolt(context: Context, { light, middle }: Paint): void {
  const zigzag = "M-50 0L-39-15L-35 6L-20-22L-15 12L-2-8L3 24L17-12L23 10L37-14L40 5L50 0";
  context.lineJoin = "miter";
  context.globalAlpha = 0.45;
  stroke(context, zigzag, middle, 9);
  context.globalAlpha = 1;
  stroke(context, zigzag, light, 4);
  stroke(context, zigzag, "white", 2);
}

export function isFixture(kind: SpriteKind, value: number): boolean {
  if (kind === SpriteKind.Shard) return value !== Number(SpriteKind.Block);
  return (kind >= SpriteKind.Jelly && kind <= SpriteKind.Exit) || kind >= SpriteKind.Floor;
}

export function drawDecoration(context: Context, theme: Theme, kind: SpriteKind, paint: Paint): void {
  const { light, middle } = paint;
  const gone = unseen(context, middle);
  const tile = roundedSquare(46, 14);
  const round = (from: number, to: number, ...colors: string[]): CanvasGradient =>
    blend(context.createRadialGradient(0, 0, from, 0, 0, to), ...colors);
  switch (kind) {
    case SpriteKind.Selection:
      fill(context, tile, "#fff4");
      return stroke(context, tile, "white", 5);
    case SpriteKind.Hint:
      fill(context, tile, "#ffe27a40");
      return stroke(context, tile, "#ffe27a", 4);
    case SpriteKind.Cursor:
      context.setLineDash([16, 12]);
      return stroke(context, tile, "white", 5);
    case SpriteKind.Finger:
      stroke(context, hand, ink, 6);
      return fill(context, hand, "white");
    case SpriteKind.Spark:
      return sparkle(context, 0, 0, 50, round(0, 26, "white", light, middle));
    case SpriteKind.Beam:
      fill(
        context,
        "M-50-50H50V50H-50Z",
        blend(context.createLinearGradient(0, -50, 0, 50), gone, middle, light, "white", "white", light, middle, gone),
      );
      // The picture fades in from its tail, so that two which meet show no seam.
      context.globalCompositeOperation = "destination-in";
      return fill(
        context,
        "M-50-50H50V50H-50Z",
        blend(context.createLinearGradient(-50, 0, 50, 0), "#fff8", "white", "white"),
      );
    case SpriteKind.Ring:
      return fill(context, disc(0, 0, 50), round(28, 50, gone, middle, light, "white", light, gone));
    case SpriteKind.Glow:
      return fill(context, disc(0, 0, 50), round(0, 50, "white", "white", light, unseen(context, light)));
    case SpriteKind.Bolt:
      return bolt(context, paint);
    case SpriteKind.Comet:
      fill(
        context,
        "M-50 0L24-24A24 24 0 0 1 24 24Z",
        blend(context.createLinearGradient(-50, 0, 40, 0), gone, middle, light, "white"),
      );
      return sparkle(context, 24, 0, 26);
    case SpriteKind.Aim:
      return withSavedState(context, () => {
        const sight = disc(0, 0, 34);
        sight.addPath(new Path2D("M0-45V-24M0 45V24M-45 0H-24M45 0H24"));
        stroke(context, sight, ink, 10);
        stroke(context, sight, "white", 5);
      });
    case SpriteKind.Shard:
      return slab(context, new Path2D("M-42-12L12-24L42 4L20 18L-30 22Z"), paint);
    case SpriteKind.Hammer: {
      const image = imageAt(theme.images.hammer);
      return image ? paste(context, image) : hammer(context);
    }
    default:
  }
}
