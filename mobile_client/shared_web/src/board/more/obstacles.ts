// Blocks of several cells, blocks that only some hits reach, and generators. A body says how large and how tough the
// block is, and the emblems on it say what hits it and what it gives, by their shapes and not by color alone.
import { Behavior, Color, HitBy } from "../../../generated/match3/v1/game_pb.js";
import { type Context, disc, fill, ink, label, paste, piece, slab, star, stroke } from "../brush.js";
import type { Theme } from "../theme.js";
import { type BlockAppearance, entry, footprintOf, type Paint, paintOf, type Visual, visualOf } from "../visual.js";
import { crate } from "./blockers.js";
import { badge, corner, placed, roundedRectangle, type Surfaces, textBadge } from "./marks.js";

const iron: Paint = { light: "#c9d3e6", middle: "#71809e", dark: "#272e45" };
const timber: Paint = { light: "#f0c488", middle: "#c98a48", dark: "#63371a" };
const machinery: Paint = { light: "#a8ecdf", middle: "#2f9f9a", dark: "#0f4650" };

function letter(context: Context): void {
  context.rotate(-0.15);
  slab(context, roundedRectangle(34, 23, 3), { light: "#ffffff", middle: "#fff3dc", dark: "#8a6a45" });
  stroke(context, "M-34 23L-8 0M34 23L8 0", "#d9c09a", 2.5);
  stroke(context, "M-34-23L0 6L34-23", "#8a6a45", 3);
  fill(context, disc(0, 5, 8), "#d4203f");
  context.rotate(0.15);
}

function egg(context: Context): void {
  const shell = new Path2D("M0-37C18-37 29-10 29 9A29 28 0 0 1-29 9C-29-10-18-37 0-37Z");
  slab(context, shell, { light: "#ffffff", middle: "#ffe6c2", dark: "#8a5a2b" });
  stroke(context, "M-28 4L-18-4L-9 6L0-4L9 6L18-4L28 4", "#b9772f", 4);
  for (const [x, y] of [
    [10, -19],
    [-12, 21],
    [13, 19],
    [0, 28],
  ] as const)
    fill(context, disc(x, y, 3), "#c98f4e");
  stroke(context, "M-16-14Q-13-24-6-28", "white", 4);
}

function mailbox(context: Context, paint: Paint): void {
  slab(context, new Path2D("M-37 40V-8A37 32 0 0 1 37-8V40Z"), paint);
  stroke(context, "M-28-14Q-24-29-8-33", "#fff8", 4);
  stroke(context, "M-38 33H38", paint.dark, 3);
  stroke(context, "M-24 13H24", paint.light, 15);
  stroke(context, "M-24 13H24", ink, 9);
  placed(context, 0, -3, 0.56, () => letter(context));
  stroke(context, "M-26 17H26", paint.light, 7);
}

function nest(context: Context, paint: Paint): void {
  fill(context, "M-42 2A42 16 0 0 1 42 2Z", paint.dark);
  for (const [x, y] of [
    [-16, -10],
    [16, -10],
    [0, -15],
  ] as const)
    placed(context, x, y, 0.6, () => egg(context));
  slab(context, new Path2D("M-42 0Q0 14 42 0C42 26 26 39 0 39C-26 39-42 26-42 0Z"), paint);
  stroke(context, "M-40 14Q-10 30 22 12M-24 32Q8 32 38 12M-30 6Q-4 24 30 30", paint.dark, 2.5);
  stroke(context, "M-47-3Q-24 15 4 11M10 19Q32 15 47-2M-32 22Q-16 30-2 28", paint.light, 3.5);
}

/** The built-in blocks that have a picture of their own. */
const pictures: Record<string, [draw: (context: Context, paint: Paint) => void, paint: Paint]> = {
  MAIL: [mailbox, { light: "#9cc4ff", middle: "#3a5fc4", dark: "#16245e" }],
  NEST: [nest, { light: "#e8c07a", middle: "#a06a2c", dark: "#4a2a10" }],
  EGG: [egg, timber],
  LETTER: [letter, timber],
};

function isLarge(profile: BlockAppearance): boolean {
  return footprintOf(profile).some((side) => side > 1);
}

/** A level may give a built-in name to a piece of its own. */
function pictureOf({ token, color, behavior }: BlockAppearance): (typeof pictures)[string] | undefined {
  return color === Color.UNSPECIFIED && behavior === Behavior.UNSPECIFIED ? entry(pictures, token) : undefined;
}

export function isObstacle(profile: BlockAppearance): boolean {
  return isLarge(profile) || [profile.hitBy, profile.onlyColor, profile.emitCount, pictureOf(profile)].some(Boolean);
}

function rivets(context: Context, x: number, y: number, { light, dark }: Paint): void {
  for (const across of [-x, x]) {
    for (const down of [-y, y]) {
      fill(context, disc(across, down, 4.5), dark);
      fill(context, disc(across - 0.7, down - 0.7, 2.8), light);
    }
  }
}

function plate(context: Context, x: number, y: number, paint: Paint): void {
  slab(context, roundedRectangle(x, y, 7), paint);
  stroke(context, roundedRectangle(x - 15, y - 15, 4), paint.dark, 2.5);
  stroke(context, `M${14 - x} ${2 - y}H${x - 14}`, "#fff7", 3);
  rivets(context, x - 7, y - 7, paint);
}

function planks(context: Context, x: number, y: number, paint: Paint): void {
  slab(context, roundedRectangle(x, y, 6), paint);
  const boards = Math.round(x / 15);
  for (let i = 1; i < boards; i++) {
    const seam = (2 * x * i) / boards - x;
    stroke(context, `M${seam} ${-y}V${y}`, paint.dark, 2.5);
    stroke(context, `M${seam - 14} ${(i % 2 ? -0.5 : 0.2) * y}q4 14 0 28`, "#0002", 2);
  }
  for (const batten of [`M${9 - x} ${y - 9}L${x - 9} ${9 - y}`, roundedRectangle(x - 7, y - 7, 2)]) {
    stroke(context, batten, paint.dark, 19);
    stroke(context, batten, paint.light, 14);
  }
  rivets(context, x - 7, y - 7, iron);
}

function visualOfColor(theme: Theme, color: Color): Visual {
  return visualOf(theme, { token: "", color, behavior: Behavior.UNSPECIFIED });
}

function drawBody(context: Context, theme: Theme, profile: BlockAppearance, visual: Visual, counter: number): void {
  const { onlyColor, hitBy, emitCount, indestructible } = profile;
  const [width, height] = footprintOf(profile);
  const [x, y] = [50 * width - 9, 50 * height - 9];
  const own = visual.known ? visual.paint : undefined;
  const colored = onlyColor ? visualOfColor(theme, onlyColor).paint : undefined;
  if (hitBy === HitBy.SPECIALS || indestructible) plate(context, x, y, own ?? iron);
  else if (emitCount) plate(context, x, y, own ?? colored ?? machinery);
  else if (isLarge(profile)) planks(context, x, y, own ?? colored ?? paintOf(theme.tokens.X?.paint ?? theme.colorless));
  else crate(context, { ...visual, paint: own ?? colored ?? timber }, Math.min(counter || 1, 2));
}

/** What hits it: a color's piece, a burst for specials, or three in a row for any match. */
function guardEmblem(context: Context, theme: Theme, { onlyColor, hitBy }: BlockAppearance): void {
  fill(context, disc(0, 0, 31), ink);
  fill(context, disc(0, 0, 28), hitBy === HitBy.SPECIALS ? "#2b2447" : "#fff6e2");
  if (onlyColor) return piece(context, visualOfColor(theme, onlyColor), 0.5);
  if (hitBy === HitBy.MATCHES) return [-14, 0, 14].forEach((x) => fill(context, disc(x, 0, 6), ink));
  fill(context, star(8, 22, 10), "#ffb01f");
  fill(context, star(8, 13, 6), "white");
}

/** A hatch, with an arrow out of it. */
function generatorEmblem(context: Context): void {
  fill(context, disc(0, 0, 27), "#ffd23f");
  fill(context, disc(0, 0, 23), ink);
  stroke(context, "M0 12V-12M-11-2L0-13L11-2", "white", 6.5);
}

export function drawObstacle({ body, marks }: Surfaces, theme: Theme, profile: BlockAppearance, counter: number): void {
  const { onlyColor, hitBy, emitCount, endless, layers } = profile;
  const visual = visualOf(theme, profile, counter);
  const [width, height] = footprintOf(profile);
  const [x, y, size] = [50 * (width - 1) + corner, 50 * (height - 1) + corner, Math.min(width, height)];
  const image = visual.known ? visual.image : undefined;
  const picture = pictureOf(profile);
  const emblems: (() => void)[] = [];
  if (image) {
    paste(body, image, width, height);
  } else {
    if (picture) placed(body, 0, 0, size, () => picture[0](body, visual.known ? visual.paint : picture[1]));
    else drawBody(body, theme, profile, visual, counter);
    if (emitCount && !picture) emblems.push(() => generatorEmblem(marks));
    if (onlyColor || hitBy) emblems.push(() => guardEmblem(marks, theme, profile));
  }

  // The first emblem has the middle, unless a picture does. A large block with none shows its layers there.
  const main = picture ? undefined : emblems.shift();
  const showsLayers = counter > 0 && layers !== 1 && !endless && !(image && visual.showsLayers);
  if (main) placed(marks, 0, 0, size > 1 ? 1.6 : 1, main);
  if (emblems[0]) {
    const inset = size > 1 ? 22 : 1;
    placed(marks, inset - x, inset - y, size > 1 ? 1 : 0.6, emblems[0]);
  }
  if (showsLayers && size > 1 && !(main ?? image ?? picture)) {
    placed(marks, 0, 0, 2.2, () => badge(marks, 0, 0, () => label(marks, String(counter), 20, ink, 24)));
  } else if (showsLayers) {
    textBadge(marks, x, y, counter);
  }
}
