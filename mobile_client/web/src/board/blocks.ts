// Draws a block from its profile's data, so that one which no theme has heard of still shows what it does.
import { Behavior, type Profile } from "../../generated/match3/v1/game_pb.js";
import { aside, blend, type Context, disc, fill, gem, label, roundedSquare, slab, stroke } from "./brush.js";
import { type Theme, type Visual, visualOf } from "./theme.js";

const ink = "#1a1333";
const plate = roundedSquare(41, 9);

function piece(context: Context, { outline, paint }: Visual, size = 1): void {
  aside(context, () => {
    context.scale(size, size);
    gem(context, outline ?? disc(0, 0, 36), paint);
  });
}

function line(context: Context, visual: Visual, profile: Profile): void {
  const size = 0.84;
  piece(context, visual, size);
  for (const area of profile.areas) {
    const angle = area.right - area.left >= area.bottom - area.top ? 0 : Math.PI / 2;
    aside(context, () => {
      context.scale(size, size);
      context.clip(visual.outline ?? disc(0, 0, 36));
      context.rotate(angle);
      stroke(context, "M-50-17H50M-50 0H50M-50 17H50", "#fffe", 7);
    });
    aside(context, () => {
      context.rotate(angle);
      const arrows = "M37-10L47 0L37 10ZM-37-10L-47 0L-37 10Z";
      stroke(context, arrows, visual.paint.dark, 5);
      fill(context, arrows, "white");
    });
  }
}

function blast(context: Context, visual: Visual): void {
  const points = 24;
  const burst = new Path2D();
  for (let i = 0; i < points; i++) {
    const radius = i % 2 === 0 ? 47 : 36;
    burst.lineTo(radius * Math.sin((2 * Math.PI * i) / points), radius * Math.cos((2 * Math.PI * i) / points));
  }
  burst.closePath();
  stroke(context, burst, visual.paint.middle, 5);
  fill(context, burst, blend(context.createRadialGradient(0, 0, 24, 0, 0, 47), "white", visual.paint.light));
  piece(context, visual, 0.72);
}

function bomb(context: Context, theme: Theme): void {
  const shades = Object.values(theme.colors).map(({ paint }) => paint[1] ?? "white");
  fill(context, disc(0, 0, 50), blend(context.createRadialGradient(0, 0, 34, 0, 0, 50), "#fffc", "#fff0"));
  slab(context, disc(0, 0, 36), { light: "#6c6490", middle: "#2b2447", dark: "#0d0a1c" });
  shades.forEach((shade, i) =>
    aside(context, () => {
      context.rotate((2 * Math.PI * i) / shades.length);
      fill(context, "M0-8C-13-18-9-31 3-33C10-27 9-16 0-8Z", shade);
    }),
  );
  fill(context, "M0-13Q2-2 13 0Q2 2 0 13Q-2 2-13 0Q-2-2 0-13Z", "white");
}

function flyer(context: Context, visual: Visual): void {
  for (const side of [-1, 1]) {
    aside(context, () => {
      context.scale(side, 1);
      const wing = "M12 4C14-20 28-36 46-38C48-28 45-21 39-17C44-15 45-10 36-3C39 2 34 10 18 14Z";
      stroke(context, wing, visual.paint.dark, 5);
      fill(context, wing, blend(context.createLinearGradient(44, -36, 10, 16), "white", "white", visual.paint.light));
    });
  }
  aside(context, () => {
    context.translate(0, 9);
    piece(context, visual, 0.7);
  });
}

function stone(context: Context, { paint }: Visual): void {
  slab(context, new Path2D("M-28-41L22-42L41-25L42 24L29 41L-26 41L-42 27L-41-24Z"), paint);
  fill(context, "M-28-41L22-42L41-25L20-24L-20-27L-27 16L-42 27L-41-24Z", "#fff3");
  fill(context, "M41-25L42 24L29 41L-26 41L-42 27L-27 16L-12 27L24 22L20-24Z", "#0003");
  stroke(context, "M20-24L6-10L9 1M6-10L-5-8M-12 27L-8 13", paint.dark, 2.5);
}

/** Each layer adds to the build, so that damage shows: planks, then braces, then iron. */
function crate(context: Context, { paint }: Visual, layers: number): void {
  slab(context, roundedSquare(41, 4), paint);
  stroke(context, "M-14-40V40M14-40V40", paint.dark, 2.5);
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

/** A level's own block: a plate with its name, over its color's shape. */
function named(context: Context, visual: Visual, token: string): void {
  slab(context, plate, visual.paint);
  if (visual.outline) {
    aside(context, () => {
      context.scale(0.85, 0.85);
      fill(context, visual.outline ?? plate, visual.paint.dark);
    });
  }
  label(context, token, token.length > 2 ? 26 : 36, visual.paint.dark, 70);
}

function badge(context: Context, x: number, y: number, draw: () => void): void {
  aside(context, () => {
    context.translate(x, y);
    fill(context, disc(0, 0, 17), "white");
    fill(context, disc(0, 0, 15), ink);
    draw();
  });
}

function marks(context: Context, profile: Profile, counter: number): void {
  if (!profile.swaps) {
    badge(context, -32, 32, () => {
      stroke(context, "M-4-1V-5A4 4 0 0 1 4-5V-1", "white", 2.5);
      fill(context, "M-7-2H7V9H-7Z", "white");
    });
  }
  if (!profile.falls)
    badge(context, 32, -32, () => stroke(context, "M0-9V9M-4-5H4M-8 2Q-7 9 0 9Q7 9 8 2", "white", 2.5));
  if (counter > 0) badge(context, 32, 32, () => label(context, String(counter), 20, ink, 24));
}

export function drawBlock(context: Context, theme: Theme, profile: Profile, counter: number): void {
  const visual = visualOf(theme, profile);
  if (visual.picture === "stone") return stone(context, visual);
  if (visual.picture === "crate") return crate(context, visual, counter);

  if (profile.behavior === Behavior.LINE) line(context, visual, profile);
  else if (profile.behavior === Behavior.BLAST) blast(context, visual);
  else if (profile.behavior === Behavior.BOMB) bomb(context, theme);
  else if (profile.behavior === Behavior.FLYER) flyer(context, visual);
  else if (profile.plain && visual.outline) piece(context, visual);
  else named(context, visual, profile.token);
  marks(context, profile, counter);
}
