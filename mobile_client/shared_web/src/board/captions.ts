// The words and numbers that float over the board.
import { Banner, SpriteKind } from "../core/view.js";
import { type MessageKey, t } from "../text/messages.js";
import {
  PictureCache,
  withSavedState,
  blend,
  boldFont,
  cellUnits,
  type Context,
  contextOf,
  label,
  type Picture,
} from "./brush.js";
import type { Paint } from "./visual.js";

// A level's blocks may give any amount, so unlike other pictures these cannot all be kept.
const maxKept = 24;
// Every wave has points, so they are set from ready figures. Drawing text in a frame would stall it.
const figures = "0123456789+";
// The digits' size, how far apart they stand, and the side of each one's picture, in hundredths of a cell.
const figure = { size: 54, advance: 39, side: 72 };

const banners: Record<Banner, MessageKey> = {
  [Banner.Good]: "banner.good",
  [Banner.Great]: "banner.great",
  [Banner.Amazing]: "banner.amazing",
  [Banner.Shuffle]: "banner.shuffle",
  [Banner.Bonus]: "banner.bonus",
  [Banner.Finale]: "banner.finale",
};

interface Caption {
  text: string;
  /** The size, in hundredths of a cell. */
  size: number;
  edge: string;
  face: string;
}

function captionOf(kind: SpriteKind, value: number): Caption | undefined {
  switch (kind) {
    case SpriteKind.Multiplier:
      return { text: `×${value}`, size: 80, edge: "#7a3c00", face: "#ffd23f" };
    case SpriteKind.ExtraMoves:
      return { text: t("banner.extraMoves", { count: value }), size: 52, edge: "#0d5a28", face: "#9cf57a" };
    case SpriteKind.ExtraSeconds:
      return { text: t("banner.extraSeconds", { seconds: value }), size: 60, edge: "#083f75", face: "#8fe3ff" };
    case SpriteKind.Attack:
      return { text: t("banner.attack", { points: value }), size: 52, edge: "#70081c", face: "#ff9a8a" };
    case SpriteKind.Banner:
      return { text: t(banners[value as Banner]), size: 84, edge: "#5a1670", face: "#ffc93a" };
    default:
      return undefined;
  }
}

function lettering(context: Context, { text, size, edge, face }: Caption, maxWidth?: number): void {
  withSavedState(context, () => {
    context.translate(0, size / 14);
    label(context, text, size, edge, maxWidth);
  });
  label(context, text, size, edge, maxWidth);
  context.fillStyle = blend(context.createLinearGradient(0, -size / 2, 0, size / 3), "white", face);
  context.fillText(text, 0, 0, maxWidth);
}

export class Captions {
  private readonly kept = new PictureCache<string>();

  private readonly figureStrips = new PictureCache<string>();

  constructor(private readonly cell: number) {}

  /** A caption's picture, at the board's scale, or undefined for a sprite that is no caption. */
  pictureOf(kind: SpriteKind, value: number): Picture | undefined {
    const caption = captionOf(kind, value);
    if (!caption) return undefined;
    const key = caption.text + caption.edge;
    return this.kept.get(key) ?? this.kept.keep(key, this.make(caption));
  }

  /** Writes "+" and the points around a middle on the canvas, or as near to it as keeps them on it. */
  writePoints(context: Context, points: number, paint: Paint, x: number, y: number, scale: number): void {
    const strip = this.figuresIn(paint);
    const text = `+${points}`;
    const side = scale * strip.height;
    const advance = (side * figure.advance) / figure.side;
    const width = side + (text.length - 1) * advance;
    const left = Math.max(0, Math.min(x - width / 2, context.canvas.width - width));
    const top = Math.max(0, y - side / 2);
    for (let i = text.length - 1; i >= 0; i--) {
      const from = figures.indexOf(text.charAt(i)) * strip.height;
      context.drawImage(strip, from, 0, strip.height, strip.height, left + i * advance, top, side, side);
    }
  }

  *prepare(paints: Paint[]): Generator<unknown> {
    for (const paint of paints) yield this.figuresIn(paint);
    for (const banner of [Banner.Good, Banner.Great, Banner.Amazing]) yield this.pictureOf(SpriteKind.Banner, banner);
  }

  clear(): void {
    this.kept.clear();
    this.figureStrips.clear();
  }

  private figuresIn({ dark }: Paint): Picture {
    const kept = this.figureStrips.get(dark);
    if (kept) return kept;
    const canvas = document.createElement("canvas");
    const side = Math.ceil((figure.side * this.cell) / cellUnits);
    Object.assign(canvas, { width: figures.length * side, height: side });
    const context = contextOf(canvas);
    [...figures].forEach((text, i) => {
      context.setTransform(side / figure.side, 0, 0, side / figure.side, (i + 0.5) * side, side / 2);
      lettering(context, { text, size: figure.size, edge: dark, face: "#fff6d8" }, figure.advance);
    });
    return this.figureStrips.keep(dark, canvas);
  }

  private make(caption: Caption): HTMLCanvasElement {
    const { text, size } = caption;
    if (this.kept.size >= maxKept) this.kept.clear();
    const canvas = document.createElement("canvas");
    const context = contextOf(canvas);
    const scale = this.cell / cellUnits;
    context.font = `900 ${size}px ${boldFont}`;
    canvas.width = Math.ceil((context.measureText(text).width + size / 2) * scale);
    canvas.height = Math.ceil(1.5 * size * scale);
    context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
    lettering(context, caption);
    return canvas;
  }
}
