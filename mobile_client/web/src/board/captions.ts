// The words and numbers that float over the board.
import { Banner, type Sprite, SpriteKind } from "../core/view.js";
import { aside, blend, boldFont, cellUnits, contextOf, label } from "./brush.js";
import type { Paint } from "./theme.js";

// Scores take any value, so unlike other pictures these cannot all be kept.
const maxKept = 24;

const banners: Record<Banner, string> = {
  [Banner.Good]: "Nice!",
  [Banner.Great]: "Great!",
  [Banner.Amazing]: "Amazing!",
  [Banner.Shuffle]: "No swaps left",
  [Banner.Bonus]: "Moves bonus!",
};

interface Caption {
  text: string;
  /** Of a cell, in hundredths. */
  size: number;
  edge: string;
  face?: string;
}

function captionOf({ kind, value }: Sprite, paint: Paint): Caption | undefined {
  switch (kind) {
    case SpriteKind.Points:
      return { text: `+${value}`, size: 52, edge: paint.dark };
    case SpriteKind.Multiplier:
      return { text: `×${value}`, size: 80, edge: "#7a3c00", face: "#ffd23f" };
    case SpriteKind.ExtraMoves:
      return { text: `+${value} ${value === 1 ? "move" : "moves"}`, size: 52, edge: "#0d5a28", face: "#9cf57a" };
    case SpriteKind.ExtraSeconds:
      return { text: `+${value} s`, size: 60, edge: "#083f75", face: "#8fe3ff" };
    case SpriteKind.Attack:
      return { text: `Attack ${value}`, size: 52, edge: "#70081c", face: "#ff9a8a" };
    case SpriteKind.Banner:
      return { text: banners[value as Banner], size: 84, edge: "#5a1670", face: "#ffc93a" };
    default:
      return undefined;
  }
}

export class Captions {
  private readonly kept = new Map<string, HTMLCanvasElement>();

  constructor(private readonly cell: number) {}

  /** Undefined for a sprite that is no caption. A cell of the picture has as many pixels as one of the board. */
  pictureOf(sprite: Sprite, paint: Paint): HTMLCanvasElement | undefined {
    const caption = captionOf(sprite, paint);
    if (!caption) return undefined;
    const key = caption.text + caption.edge;
    const made = this.kept.get(key) ?? this.make(caption);
    this.kept.set(key, made);
    return made;
  }

  private make({ text, size, edge, face = "white" }: Caption): HTMLCanvasElement {
    if (this.kept.size >= maxKept) this.kept.clear();
    const canvas = document.createElement("canvas");
    const context = contextOf(canvas);
    const scale = this.cell / cellUnits;
    context.font = `900 ${size}px ${boldFont}`;
    canvas.width = Math.ceil((context.measureText(text).width + size / 2) * scale);
    canvas.height = Math.ceil(1.5 * size * scale);
    context.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
    aside(context, () => {
      context.translate(0, size / 14);
      label(context, text, size, edge);
    });
    label(context, text, size, edge);
    context.fillStyle = blend(context.createLinearGradient(0, -size / 2, 0, size / 3), "white", face);
    context.fillText(text, 0, 0);
    return canvas;
  }
}
