// The pictures of blocks that fire. They follow the profile's areas, so a level's own special shows what it hits.
import type { Area } from "../../generated/match3/v1/game_pb.js";
import {
  withSavedState,
  blend,
  type Context,
  disc,
  fill,
  halo,
  paste,
  piece,
  slab,
  sparkle,
  star,
  stroke,
} from "./brush.js";
import type { Theme } from "./theme.js";
import { faceOf, type Visual } from "./visual.js";

/** A row or a column through the block itself. */
export function isLine({ left, top, right, bottom }: Area): boolean {
  return (top === 0 && bottom === 0) !== (left === 0 && right === 0);
}

export function line(context: Context, visual: Visual, areas: Area[]): void {
  const size = 0.82;
  piece(context, visual, size);
  const stripes = areas.length > 1 ? "M-50-7H50M-50 7H50" : "M-50-17H50M-50 0H50M-50 17H50";
  for (const { left, top, right, bottom } of areas) {
    withSavedState(context, () => {
      context.scale(size, size);
      // A picture has no outline to clip to, but is so far all that the canvas holds. It should show through.
      if (visual.face) context.globalCompositeOperation = "source-atop";
      else context.clip(visual.outline ?? disc(0, 0, 36));
      if (top !== bottom) context.rotate(Math.PI / 2);
      stroke(context, stripes, visual.face ? "#fffc" : "#fffe", visual.face ? 5.5 : 7);
    });
    [right, bottom, -left, -top].forEach((reach, quarter) =>
      withSavedState(context, () => {
        if (reach <= 0) return;
        context.rotate((quarter * Math.PI) / 2);
        stroke(context, "M36-11L47 0L36 11Z", visual.paint.dark, 5);
        fill(context, "M36-11L47 0L36 11Z", "white");
      }),
    );
  }
  withSavedState(context, () => {
    context.globalCompositeOperation = "destination-over";
    halo(context, visual.paint.middle, 24);
  });
}

export function blast(context: Context, visual: Visual): void {
  const burst = star(12, 47, 36);
  stroke(context, burst, visual.paint.middle, 5);
  fill(context, burst, blend(context.createRadialGradient(0, 0, 24, 0, 0, 47), "white", visual.paint.light));
  piece(context, visual, 0.72);
}

export function bomb(context: Context, theme: Theme): void {
  const faces = Object.keys(theme.colors).flatMap((color) => faceOf(theme, color) ?? []);
  const shades = Object.values(theme.colors).map(({ paint }) => paint);
  halo(context, "#ffd86b", 36);
  slab(context, disc(0, 0, 36), { light: "#6c6490", middle: "#2b2447", dark: "#0d0a1c" });
  faces.forEach((face, i) =>
    withSavedState(context, () => {
      const turn = (2 * Math.PI * i) / faces.length;
      context.transform(0.27, 0, 0, 0.27, 23 * Math.sin(turn), -23 * Math.cos(turn));
      paste(context, face);
    }),
  );
  (faces.length > 0 ? [] : shades).forEach(([light, middle], i) =>
    withSavedState(context, () => {
      context.rotate((2 * Math.PI * i) / shades.length);
      const petal = "M0-6C-15-16-13-32 2-34C12-27 10-15 0-6Z";
      fill(context, petal, blend(context.createLinearGradient(0, -6, 0, -34), light, middle, middle));
    }),
  );
  fill(context, "M-32-10A34 34 0 0 1 26-22Q-6-22-32-10Z", "#fff5");
  sparkle(context, 0, 0, 15);
}

export function flyer(context: Context, visual: Visual): void {
  for (const side of [-1, 1]) {
    withSavedState(context, () => {
      context.scale(side, 1);
      const wing = "M12 4C14-20 28-36 46-38C48-28 45-21 39-17C44-15 45-10 36-3C39 2 34 10 18 14Z";
      stroke(context, wing, visual.paint.dark, 5);
      fill(context, wing, blend(context.createLinearGradient(44, -36, 10, 16), "white", "white", visual.paint.light));
      stroke(context, "M39-17L27-11M36-3L26 0", visual.paint.light, 2.5);
    });
  }
  withSavedState(context, () => {
    context.translate(0, 9);
    piece(context, visual, 0.7);
  });
}
