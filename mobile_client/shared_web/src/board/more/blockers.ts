// The pictures of what stands in the player's way, and of what must be brought through it.
import {
  withSavedState,
  blend,
  type Context,
  disc,
  fill,
  ink,
  label,
  piece,
  roundedSquare,
  slab,
  sparkle,
  stroke,
} from "../brush.js";
import type { Paint, Visual } from "../visual.js";

// A countdown warns at this many moves or fewer.
const fewMoves = 3;

export function stone(context: Context, { paint }: Visual): void {
  slab(context, new Path2D("M-28-41L22-42L41-25L42 24L29 41L-26 41L-42 27L-41-24Z"), paint);
  fill(context, "M-28-41L22-42L41-25L20-24L-20-27L-27 16L-42 27L-41-24Z", "#fff3");
  fill(context, "M41-25L42 24L29 41L-26 41L-42 27L-27 16L-12 27L24 22L20-24Z", "#0003");
  stroke(context, "M20-24L6-10L9 1M6-10L-5-8M-12 27L-8 13", paint.dark, 2.5);
}

/** Each layer adds to the build, so that damage shows: planks, then braces, then iron. */
export function crate(context: Context, { paint }: Visual, layers: number): void {
  slab(context, roundedSquare(41, 4), paint);
  stroke(context, "M-14-40V40M14-40V40", paint.dark, 2.5);
  stroke(context, "M-28-20q3 12 0 26M2-6q-4 12 0 24M28-18q-3 9 0 20", "#0002", 2);
  const battens = [...(layers >= 2 ? ["M-31-31L31 31", "M31-31L-31 31"] : []), "M-35-35H35M-35 35H35"];
  for (const batten of battens) {
    stroke(context, batten, paint.dark, 17);
    stroke(context, batten, paint.light, 12);
  }
  if (layers >= 3) {
    stroke(context, roundedSquare(37, 3), "#39405a", 15);
    stroke(context, roundedSquare(37, 3), "#b4bfd9", 10);
  }
  for (const x of [-36, 36]) for (const y of [-36, 36]) fill(context, disc(x, y, 2.5), ink);
}

/** A sulking bramble. */
export function growth(context: Context, { paint }: Visual): void {
  const lobes = 9;
  const bush = disc(0, 0, 32);
  const thorns = new Path2D();
  for (let i = 0; i < lobes; i++) {
    const turn = (2 * Math.PI * i) / lobes;
    bush.addPath(disc(29 * Math.sin(turn), 29 * Math.cos(turn), 12 + (i % 2) * 2));
    thorns.addPath(new Path2D("M-6 36L0 48L6 36Z"), new DOMMatrix().rotate((360 * (i + 0.5)) / lobes));
  }
  stroke(context, thorns, paint.dark, 3);
  fill(context, thorns, paint.light);
  slab(context, bush, paint);
  stroke(context, "M-30-17q3-9 12-8M-6-31q7-6 14-1M-31 17q1 8 9 10M20 28q8-1 10-9", paint.light, 3);
  for (const side of [-1, 1]) {
    withSavedState(context, () => {
      context.scale(side, 1);
      stroke(context, "M4-3L24-11A11 11 0 1 1 4-3Z", paint.dark, 5);
      fill(context, "M4-3L24-11A11 11 0 1 1 4-3Z", "#fff8d6");
      fill(context, disc(13, 0, 4.5), ink);
    });
  }
  stroke(context, "M-9 21Q0 15 9 21", paint.dark, 4);
}

/** An acorn. */
export function ingredient(context: Context, { paint }: Visual): void {
  context.rotate(0.25);
  stroke(context, "M0-28Q0-38 6-42", "#4a2a10", 7);
  slab(context, new Path2D("M-25-10H25C28 16 16 32 0 41C-16 32-28 16-25-10Z"), paint);
  stroke(context, "M-16 3Q-15 16-8 24", "#fffa", 5);
  const cap = new Path2D("M-32-7C-34-38 34-38 32-7Q0 2-32-7Z");
  slab(context, cap, { light: "#c08a55", middle: "#8a5426", dark: "#4a2a10" });
  stroke(context, "M-24-13q6 7 12 0q6 7 12 0q6 7 12 0q6 7 12 0M-17-23q6 6 11 0q6 6 12 0q5 6 11 0", "#4a2a10", 2);
  const leaf = "M-3-33C-10-48-28-47-36-39C-28-29-13-27-3-33Z";
  stroke(context, leaf, "#1d5c1a", 4);
  fill(context, leaf, "#6fd243");
  context.rotate(-0.25);
}

/** The piece keeps its color's shape, with a fuse. */
export function countdown(context: Context, visual: Visual): void {
  stroke(context, "M12-18Q20-38 34-36", ink, 9);
  stroke(context, "M12-18Q20-38 34-36", "#e8d2a8", 4);
  piece(context, visual, 0.95);
  sparkle(context, 36, -36, 14, "#ff9a1f");
  sparkle(context, 36, -36, 8);
}

export function dial(context: Context, movesLeft: number): void {
  const urgent = movesLeft <= fewMoves;
  fill(context, disc(0, 0, 23), "white");
  fill(context, disc(0, 0, 20), urgent ? "#d4102c" : ink);
  label(context, movesLeft > 0 ? String(movesLeft) : "!", 28, urgent ? "#d4102c" : ink, 34);
}

/** One layer is a see-through film. Two are a thick cushion with a second rim, which needs no color to tell. */
export function jelly(context: Context, { light, middle, dark }: Paint, layers: number): void {
  const pad = roundedSquare(46, 15);
  const body = blend(context.createRadialGradient(0, -6, 10, 0, 0, 66), dark, middle, light);
  context.globalAlpha = layers > 1 ? 1 : 0.5;
  fill(context, pad, body);
  context.globalAlpha = 1;
  stroke(context, pad, layers > 1 ? "white" : light, layers > 1 ? 5 : 2.5);
  if (layers > 1) stroke(context, roundedSquare(39, 10), light, 2);
  stroke(context, "M-39-22Q-39-39-22-39M39 30Q38 38 30 39", "#fffc", 4.5);
}

/** Chains from corner to corner, which leave the piece in sight. The padlock is in the corner that no mark uses. */
export function lock(context: Context, paint: Paint): void {
  for (const angle of [Math.PI / 4, -Math.PI / 4]) {
    withSavedState(context, () => {
      context.rotate(angle);
      const rings = [-48, -26, 26, 48].map((x) => `M${x - 3}-4.5h6a4.5 4.5 0 0 1 0 9h-6a4.5 4.5 0 0 1 0-9Z`).join("");
      for (const links of [rings, "M-61 0h6M-42 0h10M-20 0H20M32 0h10M55 0h6"]) {
        stroke(context, links, paint.dark, 6);
        stroke(context, links, paint.middle, 2.8);
      }
    });
  }
  context.translate(-35, 32);
  context.scale(0.95, 0.95);
  const shackle = "M-7-3V-9A7 7 0 0 1 7-9V-3";
  stroke(context, shackle, paint.dark, 8);
  stroke(context, shackle, paint.light, 3.5);
  slab(context, new Path2D("M-10-2H10V12H-10Z"), paint);
  stroke(context, "M0 3V8", paint.dark, 4);
}

/** One that catches what passes has a net from side to side. */
export function exit(context: Context, paint: Paint, catches = false): void {
  if (catches) {
    const net = "M-44-10Q0 22 44-10M-44-10Q0 4 44-10M-30-6L-22 2L-13-3L-4 6M30-6L22 2L13-3L4 6";
    stroke(context, net, paint.dark, 7);
    stroke(context, net, paint.light, 3);
  }
  slab(context, new Path2D("M-19-9Q0-3 19-9L0 8Z"), paint);
}
