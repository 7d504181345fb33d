// The specials that have no color and fire by a tap. None has a piece's shape, and all stand in the same ring of light.
import { type Area, Behavior } from "../../../generated/match3/v1/game_pb.js";
import { drawSpecial } from "../blocks.js";
import {
  blend,
  type Context,
  disc,
  fill,
  gem,
  halo,
  ink,
  slab,
  sparkle,
  star,
  stroke,
  withSavedState,
} from "../brush.js";
import { isLine } from "../specials.js";
import type { Theme } from "../theme.js";
import { type BlockAppearance, entry, type Paint, paintOf, visualOf } from "../visual.js";
import { placed } from "./marks.js";

const brass: Paint = { light: "#fff8c8", middle: "#ffc933", dark: "#7a4a00" };
const enamel: Paint = { light: "#ffffff", middle: "#eef0fb", dark: "#4a4670" };
const lacquer: Paint = { light: "#ffa6dc", middle: "#e5309c", dark: "#6e0d4c" };

export function isWideSquare({ left, top, right, bottom }: Area): boolean {
  return left === -2 && top === -2 && right === 2 && bottom === 2;
}

/** It has a nose at each end, and lies along its row. */
export function rocket(context: Context, paint = lacquer): void {
  for (const side of [-1, 1]) slab(context, new Path2D(`M-12 ${10 * side}L0 ${24 * side}L12 ${10 * side}Z`), brass);
  slab(context, new Path2D("M-24-10H24V10H-24Z"), enamel);
  for (const side of [-1, 1]) {
    slab(context, new Path2D(`M${25 * side}-15L${44 * side} 0L${25 * side} 15Z`), paint);
  }
  stroke(context, "M-8-6L-14 0L-8 6M8-6L14 0L8 6", paint.middle, 4.5);
}

function keg(context: Context, paint: Paint): void {
  stroke(context, "M2-28Q8-42 24-38", ink, 9);
  stroke(context, "M2-28Q8-42 24-38", "#e8d2a8", 4);
  const staves = new Path2D("M-22-26H22Q38 5 22 36H-22Q-38 5-22-26Z");
  slab(context, staves, paint);
  stroke(context, "M-9-26Q-15 5-9 36M9-26Q15 5 9 36", "#0003", 2);
  for (const hoop of ["M-27-17Q0-12 27-17", "M-27 26Q0 31 27 26"]) {
    stroke(context, hoop, brass.dark, 10);
    stroke(context, hoop, brass.middle, 6);
  }
  placed(context, 0, 7, 1, () => {
    stroke(context, star(8, 15, 8), paint.dark, 4);
    fill(context, star(8, 15, 8), "white");
  });
  sparkle(context, 28, -37, 13, "#ff9a1f");
  sparkle(context, 28, -37, 7);
}

function propeller(context: Context, paint: Paint): void {
  for (let blade = 0; blade < 3; blade++) {
    withSavedState(context, () => {
      context.rotate((2 * Math.PI * blade) / 3 + 0.2);
      slab(context, new Path2D("M-3-4C-20-18-16-40 0-40C16-40 14-18 3-4Z"), enamel);
      fill(context, "M-13-28C-12-37-6-41 0-41C7-41 12-37 12-28Q0-33-13-28Z", paint.middle);
    });
  }
  gem(context, disc(0, 0, 10), brass);
}

/** Returns false, and draws nothing, if the block does not fire by a tap. */
export function drawTapSpecial(context: Context, theme: Theme, profile: BlockAppearance): boolean {
  const { taps, behavior, areas = [], token } = profile;
  if (!taps) return false;
  const shades = entry(theme.tokens, token)?.paint;
  const paint = shades ? paintOf(shades) : lacquer;
  halo(context, "#ffe27a99", 30);
  stroke(context, disc(0, 0, 44), blend(context.createLinearGradient(0, -44, 0, 44), "white", "#ffd23f"), 3);
  if (behavior === Behavior.BOMB) {
    drawSpecial(context, theme, visualOf(theme, profile), profile);
  } else if (behavior === Behavior.FLYER) {
    propeller(context, paint);
  } else if (areas.length > 0 && areas.every(isLine)) {
    for (const { top, bottom } of areas) {
      withSavedState(context, () => {
        if (top !== bottom) context.rotate(-Math.PI / 2);
        rocket(context, paint);
      });
    }
  } else {
    keg(context, paint);
  }
  return true;
}
