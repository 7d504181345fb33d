// The numbers and badges on a cell. Each has a place of its own: a block's badges in three corners, its cover's in the
// fourth, and tags along the edges.
import { type Context, disc, fill, ink, label, withSavedState } from "../brush.js";

export const corner = 34;

export interface Surfaces {
  body: Context;
  marks: Context;
}

export function badge(context: Context, x: number, y: number, draw: () => void, color = ink): void {
  withSavedState(context, () => {
    context.translate(x, y);
    fill(context, disc(0, 0, 16), "white");
    fill(context, disc(0, 0, 14), color);
    draw();
  });
}

export function textBadge(context: Context, x: number, y: number, text: string | number, color = ink): void {
  badge(context, x, y, () => label(context, String(text), 20, color, 24), color);
}

/** Draws with the origin moved and the size changed. */
export function placed(context: Context, x: number, y: number, size: number, draw: () => void): void {
  withSavedState(context, () => {
    context.transform(size, 0, 0, size, x, y);
    draw();
  });
}

/** Draws four times, each a quarter turn further. */
export function onAllSides(context: Context, draw: () => void): void {
  for (let quarter = 0; quarter < 4; quarter++) {
    withSavedState(context, () => {
      context.rotate((quarter * Math.PI) / 2);
      draw();
    });
  }
}

export function roundedRectangle(halfWidth: number, halfHeight: number, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(-halfWidth, -halfHeight, 2 * halfWidth, 2 * halfHeight, radius);
  return path;
}
