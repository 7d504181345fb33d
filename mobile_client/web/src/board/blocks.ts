// Draws a block from its profile's data, so that one which no theme has heard of still shows what it does.
import { type Area, Behavior } from "../../generated/match3/v1/game_pb.js";
import { countdown, crate, growth, ingredient, stone } from "./blockers.js";
import {
  aside,
  cellUnits,
  type Context,
  disc,
  fill,
  halo,
  ink,
  label,
  piece,
  roundedSquare,
  slab,
  stroke,
} from "./brush.js";
import { blast, bomb, flyer, isLine, line } from "./specials.js";
import { type Theme, type Traits, type Visual, visualOf } from "./theme.js";

// A crate's picture shows this many layers by itself.
const crateLayers = 3;
// How far around a block the map of its areas reaches.
const mapReach = 2;

function badge(context: Context, x: number, y: number, draw: () => void): void {
  aside(context, () => {
    context.translate(x, y);
    fill(context, disc(0, 0, 17), "white");
    fill(context, disc(0, 0, 15), ink);
    draw();
  });
}

/** A plate with the block's name, over its color's shape. */
function named(context: Context, { paint, outline }: Visual, token: string): void {
  slab(context, roundedSquare(41, 9), paint);
  aside(context, () => {
    context.scale(0.85, 0.85);
    if (outline) fill(context, outline, paint.dark);
  });
  label(context, token, token.length > 2 ? 26 : 36, paint.dark, 70);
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
function rewards({ multiplier, extraMoves, extraSeconds, attack }: Traits): { text: string; color: string }[] {
  return [
    { amount: multiplier, text: `×${multiplier}`, color: "#b56a00" },
    { amount: extraMoves, text: `+${extraMoves}⇄`, color: "#12803a" },
    { amount: extraSeconds, text: `+${extraSeconds}s`, color: "#0a6fb0" },
    { amount: attack, text: `−${attack}`, color: "#c0142e" },
  ].filter(({ amount }) => amount);
}

function tags(context: Context, profile: Traits): void {
  rewards(profile).forEach(({ text, color }, i) =>
    aside(context, () => {
      context.translate(0, 31 - 22 * i);
      stroke(context, "M-20 0H20", "white", 31);
      stroke(context, "M-20 0H20", color, 26);
      label(context, text, 24, color, 54);
    }),
  );
}

function clockFace(context: Context): void {
  fill(context, disc(0, -4, 19), ink);
  fill(context, disc(0, -4, 16), "white");
  stroke(context, "M0-14V-4L7 1", ink, 4);
}

function isSmallSquare({ left, top, right, bottom }: Area): boolean {
  return left === -1 && top === -1 && right === 1 && bottom === 1;
}

/** A block that the theme has no picture for. */
function fromTraits(context: Context, theme: Theme, visual: Visual, profile: Traits, counter: number): void {
  const { behavior, areas = [] } = profile;
  if (behavior === Behavior.BOMB) return bomb(context, theme);
  if (behavior === Behavior.FLYER) return flyer(context, visual);
  if (behavior === Behavior.COUNTDOWN) return countdown(context, visual, counter);
  if (areas.length > 0 && areas.every(isLine)) return line(context, visual, areas);
  if (areas.length > 0 || behavior === Behavior.BLAST) {
    blast(context, visual);
    if (!areas.every(isSmallSquare)) areaMap(context, areas);
  } else if (rewards(profile).length > 0) {
    halo(context, "#ffe9a0", 28);
    piece(context, visual, 0.92);
    if (profile.extraSeconds) clockFace(context);
  } else if (visual.outline && (profile.plain || visual.known)) {
    piece(context, visual);
  } else {
    named(context, visual, profile.token);
  }
}

function handling(context: Context, { swaps, falls }: Traits): void {
  if (swaps === false) {
    badge(context, -32, -32, () => {
      stroke(context, "M-4-1V-5A4 4 0 0 1 4-5V-1", "white", 2.5);
      fill(context, "M-7-2H7V9H-7Z", "white");
    });
  }
  if (falls === false)
    badge(context, 32, -32, () => stroke(context, "M0-9V9M-4-5H4M-8 2Q-7 9 0 9Q7 9 8 2", "white", 2.5));
}

export function drawBlock(context: Context, theme: Theme, profile: Traits, counter: number): void {
  const visual = visualOf(theme, profile, counter);
  const { picture, image } = visual;
  let showsCounter = false;
  if (image) {
    context.drawImage(image, -cellUnits / 2, -cellUnits / 2, cellUnits, cellUnits);
    showsCounter = theme.images.has(`${profile.token}${counter}`);
  } else if (picture) {
    ({ piece, stone, crate, growth, ingredient })[picture](context, visual, picture === "crate" ? counter || 2 : 1);
    showsCounter = picture === "crate" && counter <= crateLayers;
    // It has borrowed the picture, so its name tells it from the lender.
    if (!visual.known && profile.token) badge(context, -32, -32, () => label(context, profile.token, 18, ink, 24));
  } else {
    fromTraits(context, theme, visual, profile, counter);
    showsCounter = profile.behavior === Behavior.COUNTDOWN;
    handling(context, profile);
  }
  if (!image) tags(context, profile);
  if (counter > 0 && profile.layers !== 1 && !showsCounter)
    badge(context, 32, 32, () => label(context, String(counter), 20, ink, 24));
}
