// The strokes that all pictures are made of. A cell runs from -50 to 50 on both axes.
import type { Image } from "./images.js";
import type { Paint, Visual } from "./visual.js";

export type Context = CanvasRenderingContext2D;

export const cellUnits = 100;
export const boldFont = `ui-rounded, "SF Pro Rounded", system-ui, sans-serif`;
export const ink = "#1a1333";
// More than this costs fill rate and shows nothing.
const maxPixelRatio = 3;

export function pixelRatio(): number {
  return Math.min(devicePixelRatio, maxPixelRatio);
}

export function contextOf(canvas: HTMLCanvasElement): Context {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser gives no 2D canvas");
  return context;
}

/** A picture of one cell, or of several, each `pixels` wide. The origin is in its middle. */
export function picture(pixels: number, draw: (context: Context) => void, width = 1, height = 1): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: width * pixels, height: height * pixels });
  const context = contextOf(canvas);
  context.setTransform(pixels / cellUnits, 0, 0, pixels / cellUnits, canvas.width / 2, canvas.height / 2);
  context.lineJoin = context.lineCap = "round";
  draw(context);
  return canvas;
}

export type Picture = HTMLCanvasElement | ImageBitmap;

/** Pictures that are made once and stamped often. Each soon becomes a bitmap, which is quicker to stamp than a canvas. */
export class PictureCache<Key> extends Map<Key, Picture> {
  keep(key: Key, canvas: HTMLCanvasElement): Picture {
    this.set(key, canvas);
    // The canvas serves if no bitmap can be made.
    void createImageBitmap(canvas).then(
      (bitmap) => (this.get(key) === canvas ? this.set(key, bitmap) : bitmap.close()),
      () => undefined,
    );
    return canvas;
  }

  /** A bitmap's pixels are not on the script's heap, so the garbage collector is in no hurry to free them. */
  override clear(): void {
    for (const each of this.values()) if (each instanceof ImageBitmap) each.close();
    super.clear();
  }
}

/** Runs `draw`, and undoes the transform and the clip that it sets. */
export function withSavedState(context: Context, draw: () => void): void {
  context.save();
  draw();
  context.restore();
}

export function disc(x: number, y: number, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

export function roundedSquare(half: number, radius: number): Path2D {
  const side = 2 * (half - radius);
  const arc = `a${radius} ${radius} 0 0 1`;
  const [r, s] = [radius, side];
  return new Path2D(
    `M${r - half} ${-half}h${s}${arc} ${r} ${r}v${s}${arc} ${-r} ${r}h${-s}${arc} ${-r} ${-r}v${-s}${arc} ${r} ${-r}Z`,
  );
}

/** A star whose first point is straight down. */
export function star(points: number, outer: number, inner: number): Path2D {
  const path = new Path2D();
  for (let i = 0; i < 2 * points; i++) {
    const radius = i % 2 === 0 ? outer : inner;
    path.lineTo(radius * Math.sin((Math.PI * i) / points), radius * Math.cos((Math.PI * i) / points));
  }
  path.closePath();
  return path;
}

export function fill(context: Context, path: Path2D | string, style: string | CanvasGradient): void {
  context.fillStyle = style;
  context.fill(new Path2D(path));
}

export function stroke(context: Context, path: Path2D | string, style: string | CanvasGradient, width: number): void {
  context.strokeStyle = style;
  context.lineWidth = width;
  context.stroke(new Path2D(path));
}

/** Spreads the colors evenly along a gradient. */
export function blend(gradient: CanvasGradient, ...colors: string[]): CanvasGradient {
  colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), color));
  return gradient;
}

export function sparkle(
  context: Context,
  x: number,
  y: number,
  size: number,
  style: string | CanvasGradient = "white",
): void {
  const [waist, tip] = [size / 5, size];
  const points = `Q${x + waist} ${y - waist} ${x + tip} ${y}Q${x + waist} ${y + waist} ${x} ${y + tip}`;
  const back = `Q${x - waist} ${y + waist} ${x - tip} ${y}Q${x - waist} ${y - waist} ${x} ${y - tip}`;
  fill(context, `M${x} ${y - tip}${points}${back}Z`, style);
}

/** The same color with no opacity. A gradient that fades to any other turns gray on the way. */
export function unseen(context: Context, color: string): string {
  context.fillStyle = color;
  return /^#\w{6}$/.test(context.fillStyle) ? `${context.fillStyle}00` : "#fff0";
}

/** Light behind a block, which fades from `radius` to the cell's edge. */
export function halo(context: Context, color: string, radius: number): void {
  fill(
    context,
    disc(0, 0, 50),
    blend(context.createRadialGradient(0, 0, radius, 0, 0, 50), color, unseen(context, color)),
  );
}

/** A shape with thickness: a shadow, a dark edge, and a face lit from the top left. */
export function slab(context: Context, shape: Path2D, { light, middle, dark }: Paint): void {
  withSavedState(context, () => {
    context.translate(0, 3);
    stroke(context, shape, "rgb(0 0 0 / 30%)", 9);
  });
  stroke(context, shape, dark, 9);
  const face = blend(context.createLinearGradient(-22, -50, 26, 66), light, middle, middle, dark);
  stroke(context, shape, face, 4);
  fill(context, shape, face);
}

/** A polished slab, with a raised middle and a glint. */
export function gem(context: Context, shape: Path2D, paint: Paint): void {
  slab(context, shape, paint);
  withSavedState(context, () => {
    context.scale(0.62, 0.62);
    stroke(context, shape, blend(context.createLinearGradient(-20, -40, 20, 40), "#fff9", "#fff1", "#0003"), 7);
    fill(
      context,
      shape,
      blend(context.createLinearGradient(-30, -70, 30, 70), paint.light, paint.middle, paint.middle),
    );
  });
  withSavedState(context, () => {
    context.clip(shape);
    fill(
      context,
      "M-60-60H60V-22C30-20-20-10-60 16Z",
      blend(context.createLinearGradient(-10, -42, 0, 0), "#fff7", "#fff1"),
    );
    context.translate(-13, -17);
    context.rotate(-0.7);
    context.scale(1, 0.5);
    fill(context, disc(0, 0, 7), "#fffd");
  });
}

/** Fits a picture into the cell, or into several, and keeps its proportions. */
export function paste(context: Context, image: Image, across = 1, down = 1): void {
  const { naturalWidth, naturalHeight } = image;
  // An SVG file may have no size.
  const aspect = naturalWidth / naturalHeight || 1;
  const height = cellUnits * Math.min(down, across / aspect);
  const width = height * aspect;
  context.imageSmoothingQuality = "high";
  context.drawImage(image, -width / 2, -height / 2, width, height);
}

/** Its color's picture, or else a gem in that color's shape, or a round one. */
export function piece(context: Context, { outline, paint, face }: Visual, size = 1): void {
  withSavedState(context, () => {
    context.scale(size, size);
    if (face) paste(context, face);
    else gem(context, outline ?? disc(0, 0, 36), paint);
  });
}

/** White letters with an edge, which can be read on anything. */
export function label(context: Context, text: string, size: number, edge: string, maxWidth?: number): void {
  context.font = `900 ${size}px ${boldFont}`;
  context.textAlign = "center";
  context.textBaseline = "middle";
  context.lineJoin = "round";
  context.lineWidth = size / 4;
  context.strokeStyle = edge;
  context.strokeText(text, 0, 0, maxWidth);
  context.fillStyle = "white";
  context.fillText(text, 0, 0, maxWidth);
}
