// The board's pictures, for menus and goals.
import { create } from "@bufbuild/protobuf";

import {
  AreaSchema,
  Behavior,
  Booster,
  Color,
  type Profile,
  ProfileSchema,
  type Target,
} from "../../generated/match3/v1/game_pb.js";
import { drawBlock } from "./blocks.js";
import {
  withSavedState,
  type Context,
  disc,
  fill,
  gem,
  ink,
  label,
  paste,
  picture,
  pixelRatio,
  sparkle,
  star,
  stroke,
} from "./brush.js";
import { hammer } from "./decorations.js";
import { imageAt } from "./images.js";
import { drawWithMoreArt, moreArt } from "./more_art.js";
import type { Theme } from "./theme.js";
import type { Shades, ThemeFile } from "./theme_file.js";
import { type BlockAppearance, footprintOf, type LevelLook } from "./visual.js";

export function icon(cssPixels: number, draw: (context: Context) => void): HTMLCanvasElement {
  const canvas = picture(Math.ceil(cssPixels * pixelRatio()), (context) =>
    drawWithMoreArt(() => withSavedState(context, () => draw(context))),
  );
  canvas.style.width = canvas.style.height = `${cssPixels}px`;
  canvas.setAttribute("aria-hidden", "true");
  return canvas;
}

export function blockIcon(theme: Theme, profile: BlockAppearance, cssPixels: number): HTMLCanvasElement {
  const scale = 1 / Math.max(...footprintOf(profile));
  return icon(cssPixels, (context) => {
    context.scale(scale, scale);
    drawBlock(context, theme, profile, 0);
  });
}

/** A block that stands for all those that a target counts. */
function blockForTarget({ kind }: Target, profiles: Profile[]): BlockAppearance {
  const blank = { token: "", color: Color.UNSPECIFIED, behavior: Behavior.UNSPECIFIED };
  switch (kind.case) {
    case "color":
      return { ...blank, token: Color[kind.value]?.[0] ?? "", color: kind.value, plain: true };
    case "block":
      return profiles[kind.value - 1] ?? { ...blank, token: "?" };
    case "behavior": {
      const tokens: Partial<Record<Behavior, string>> = {
        [Behavior.GROWTH]: "%",
        [Behavior.INGREDIENT]: "$",
        [Behavior.BOMB]: "@",
      };
      const areas = kind.value === Behavior.LINE ? [create(AreaSchema, { left: -1, right: 1 })] : [];
      const tapped = profiles.find(({ taps, behavior }) => taps && behavior === kind.value);
      return tapped ?? { ...blank, token: tokens[kind.value] ?? "", behavior: kind.value, areas };
    }
    default:
      return { ...blank, token: "?" };
  }
}

export function targetIcon(theme: Theme, target: Target, level: LevelLook, cssPixels: number): HTMLCanvasElement {
  const kind = target.kind.case;
  if (kind && !["color", "block", "behavior"].includes(kind)) {
    return icon(cssPixels, (context) => moreArt()?.drawTarget(context, theme, level, target));
  }
  // A special of any color has one that no piece has.
  const colorless: Shades = kind === "behavior" ? ["#ffd3f2", "#f055bd", "#86145f"] : theme.colorless;
  return blockIcon({ ...theme, colorless }, blockForTarget(target, level.profiles), cssPixels);
}

function arrows(context: Context, path: string, color: string): void {
  stroke(context, path, ink, 19);
  stroke(context, path, color, 11);
}

function drawBooster(context: Context, booster: Booster): void {
  switch (booster) {
    case Booster.HAMMER:
      context.rotate(-0.6);
      context.scale(0.92, 0.92);
      return hammer(context);
    case Booster.FREE_SWAP:
      arrows(context, "M-32-10C-24-32 10-36 30-16M33-35L32-14L11-13", "#ffd23f");
      return arrows(context, "M32 10C24 32-10 36-30 16M-33 35L-32 14L-11 13", "#5fe0ff");
    case Booster.SHUFFLE:
      arrows(context, "M-38 20C-4 20-8-20 36-20M24-33L37-20L24-7", "#ff8ad8");
      return arrows(context, "M-38-20C-4-20-8 20 36 20M24 7L37 20L24 33", "#8bf06a");
    case Booster.EXTRA_MOVES:
      gem(context, disc(0, 0, 40), { light: "#b4f78a", middle: "#2fb53c", dark: "#12702f" });
      return label(context, "+5", 42, "#12702f");
    case Booster.ROW:
    case Booster.COLUMN:
      return moreArt()?.drawLineBooster(context, booster === Booster.COLUMN);
    default:
      withSavedState(context, () => {
        context.rotate(Math.PI);
        gem(context, star(5, 40, 22), { light: "#f6c9ff", middle: "#b545f2", dark: "#5f18a3" });
      });
      sparkle(context, 32, -30, 16, "#ffe27a");
      sparkle(context, -36, 28, 11, "#ffe27a");
      return fill(context, disc(-28, -32, 4), "white");
  }
}

export function boosterIcon({ images }: Theme, booster: Booster, cssPixels: number): HTMLCanvasElement {
  // The keys `row` and `column` are those of the specials' marks.
  const key = Booster[booster].toLowerCase() + (booster >= Booster.ROW ? "_booster" : "");
  const image = imageAt(images[key as keyof ThemeFile["images"]]);
  return icon(cssPixels, (context) => (image ? paste(context, image) : drawBooster(context, booster)));
}

const jewelPixels = 96;
export const jewelColors = [Color.GREEN, Color.RED, Color.YELLOW, Color.BLUE, Color.PURPLE];

/** A plain piece, as an ornament. Any number gives one of the colors. */
export function jewel(theme: Theme, place: number): HTMLCanvasElement {
  const color = jewelColors[place % jewelColors.length];
  return blockIcon(theme, create(ProfileSchema, { color, plain: true, swaps: true, falls: true }), jewelPixels);
}
