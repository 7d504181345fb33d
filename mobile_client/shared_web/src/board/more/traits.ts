// Draws a block from its profile's data, so that one which no theme has heard of still shows what it does.
import { type Area, Behavior } from "../../../generated/match3/v1/game_pb.js";
import { drawSpecial, isSmallSquare, overlaid } from "../blocks.js";
import {
  withSavedState,
  type Context,
  disc,
  fill,
  halo,
  ink,
  label,
  paste,
  piece,
  roundedSquare,
  slab,
  stroke,
} from "../brush.js";
import { isLine } from "../specials.js";
import type { Theme } from "../theme.js";
import { type BlockAppearance, type Visual, visualOf } from "../visual.js";
import { countdown, crate, dial, growth, ingredient, stone } from "./blockers.js";
import { badge, corner, type Surfaces, textBadge } from "./marks.js";
import { drawObstacle, isObstacle } from "./obstacles.js";
import { drawTapSpecial, isWideSquare } from "./tap_specials.js";

// A crate's picture shows this many layers by itself.
const crateLayers = 3;
// How far around a block the map of its areas reaches.
const mapReach = 2;
const tagPlaces = [
  { x: -2, y: 36, width: 44, size: 23 },
  { x: 0, y: -37, width: 38, size: 20 },
  { x: -37, y: 0, width: 26, size: 17 },
  { x: 37, y: 0, width: 26, size: 17 },
];

/** A plate with the block's name, over its color's shape. */
function named({ body: context, marks }: Surfaces, { paint, outline, face }: Visual, token: string): void {
  slab(context, roundedSquare(41, 9), paint);
  withSavedState(context, () => {
    context.scale(0.85, 0.85);
    if (face) paste(context, face);
    else if (outline) fill(context, outline, paint.dark);
  });
  label(marks, token, token.length > 2 ? 26 : 36, paint.dark, 70);
}

/** The cells that a block hits, as dots around its own. */
function areaMap(context: Context, areas: Area[]): void {
  fill(context, roundedSquare(22, 7), ink);
  for (let y = -mapReach; y <= mapReach; y++) {
    for (let x = -mapReach; x <= mapReach; x++) {
      const hit = areas.some(({ left, top, right, bottom }) => x >= left && x <= right && y >= top && y <= bottom);
      fill(context, disc(8 * x, 8 * y, hit ? 3.4 : 1.2), hit ? "white" : "#fff6");
    }
  }
}

/** What clearing it brings, in a word or two. */
function rewards({ multiplier, extraMoves, extraSeconds, attack }: BlockAppearance): { text: string; color: string }[] {
  return [
    { amount: multiplier, text: `×${multiplier}`, color: "#b56a00" },
    { amount: extraMoves, text: `+${extraMoves}⇄`, color: "#12803a" },
    { amount: extraSeconds, text: `+${extraSeconds}s`, color: "#0a6fb0" },
    { amount: attack, text: `−${attack}`, color: "#c0142e" },
  ].filter(({ amount }) => amount);
}

function tags(context: Context, profile: BlockAppearance): void {
  const all = rewards(profile);
  tagPlaces.forEach(({ x, y, width, size }, i) =>
    withSavedState(context, () => {
      const reward = all[i];
      if (!reward) return;
      const half = (width - size) / 2;
      context.translate(x, y);
      stroke(context, `M${-half} 0H${half}`, "white", size + 4);
      stroke(context, `M${-half} 0H${half}`, reward.color, size);
      label(context, reward.text, size - 1, reward.color, width - 5);
    }),
  );
}

function clockFace(context: Context): void {
  fill(context, disc(0, -4, 19), ink);
  fill(context, disc(0, -4, 16), "white");
  stroke(context, "M0-14V-4L7 1", ink, 4);
}

/** A block that the theme has no picture for. */
function fromTraits(surfaces: Surfaces, theme: Theme, visual: Visual, profile: BlockAppearance, counter: number): void {
  const { body, marks } = surfaces;
  const { behavior, areas = [] } = profile;
  if (behavior === Behavior.COUNTDOWN) {
    if (!overlaid(body, visual, theme.images.countdown)) countdown(body, visual);
    dial(marks, counter);
  } else if (drawTapSpecial(body, theme, profile) || drawSpecial(body, theme, visual, profile)) {
    const bursts = behavior !== Behavior.BOMB && behavior !== Behavior.FLYER && !areas.every(isLine);
    if (bursts && !areas.every(profile.taps ? isWideSquare : isSmallSquare)) areaMap(marks, areas);
  } else if (rewards(profile).length > 0) {
    halo(body, "#ffe9a0", 28);
    piece(body, visual, 0.92);
    if (profile.extraSeconds) clockFace(marks);
  } else if (visual.outline && (profile.plain || visual.known)) {
    piece(body, visual);
  } else {
    named(surfaces, visual, profile.token);
  }
}

function handling(context: Context, { swaps, falls }: BlockAppearance): void {
  if (swaps === false) {
    badge(context, -corner, -corner, () => {
      stroke(context, "M-4-1V-5A4 4 0 0 1 4-5V-1", "white", 2.5);
      fill(context, "M-7-2H7V9H-7Z", "white");
    });
  }
  if (falls === false)
    badge(context, corner, -corner, () => stroke(context, "M0-9V9M-4-5H4M-8 2Q-7 9 0 9Q7 9 8 2", "white", 2.5));
}

export function drawAnyBlock(surfaces: Surfaces, theme: Theme, profile: BlockAppearance, counter: number): void {
  const { body, marks } = surfaces;
  if (isObstacle(profile)) {
    drawObstacle(surfaces, theme, profile, counter);
    return tags(marks, profile);
  }
  const visual = visualOf(theme, profile, counter);
  const { picture, image } = visual;
  let showsCounter = visual.showsLayers;
  if (image) {
    paste(body, image);
  } else if (picture) {
    ({ piece, stone, crate, growth, ingredient })[picture](body, visual, picture === "crate" ? counter || 2 : 1);
    showsCounter = picture === "crate" && counter <= crateLayers;
  } else {
    fromTraits(surfaces, theme, visual, profile, counter);
    showsCounter = profile.behavior === Behavior.COUNTDOWN;
    handling(marks, profile);
  }
  // An unknown token borrows another's picture, so its name tells the two apart.
  if ((image ?? picture) && !visual.known && profile.token)
    badge(marks, -corner, -corner, () => label(marks, profile.token, 18, ink, 24));
  if (!image || !visual.known) tags(marks, profile);
  if (counter > 0 && profile.layers !== 1 && !showsCounter) textBadge(marks, corner, corner, counter);
}
