import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { type Sprite, SpriteKind } from "../core/view.js";
import { type Context, contextOf } from "./brush.js";
import { Captions } from "./captions.js";
import type { Flights } from "./flights.js";
import { Pictures } from "./pictures.js";
import type { Theme } from "./theme.js";
import { boardShape } from "./tiles.js";

/** Where the board lies on a canvas, in device pixels. */
export interface Layout {
  left: number;
  top: number;
  cell: number;
}

// Room for a block that swells at the board's edge.
const clipMargin = 0.06;
// In cells. A wider one would show where the canvas ends, so it ends with the board.
const widestLooseLight = 3;

/** Draws the core's sprites for one level at one size. */
export class Painter {
  showsFinger = false;
  private readonly pictures: Pictures;
  private readonly captions: Captions;
  private readonly cells: Path2D;
  private clipped = false;
  private preparing: number | undefined;

  constructor(
    private readonly context: Context,
    theme: Theme,
    snapshot: Snapshot,
    private readonly layout: Layout,
    private readonly flights: Flights,
  ) {
    this.pictures = new Pictures(theme, snapshot, layout.cell);
    this.captions = new Captions(layout.cell);
    this.cells = boardShape(snapshot, clipMargin);
    this.prepare(this.pictures.prepare(), contextOf(document.createElement("canvas")));
  }

  /** It will draw no more. */
  retire(): void {
    window.clearTimeout(this.preparing);
    this.flights.end();
  }

  begin(): void {
    const { context } = this;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  }

  readonly draw = (sprite: Sprite): void => {
    const { kind, block } = sprite;
    if (kind === SpriteKind.Finger && !this.showsFinger) return;
    if (kind === SpriteKind.Collected) return this.flights.draw(sprite);
    const { context, pictures } = this;
    const isRound = kind === SpriteKind.Ring || kind === SpriteKind.Glow;
    this.clip(kind === SpriteKind.Block || (isRound && sprite.width > widestLooseLight));
    context.globalAlpha = sprite.opacity;
    const caption = this.captions.pictureOf(sprite, pictures.paint(block));
    if (caption) return this.write(caption, sprite);

    const picture = pictures.of(kind, block, sprite.value);
    this.stamp(picture, sprite);
    if (sprite.flash > 0) {
      context.globalAlpha = sprite.opacity * sprite.flash;
      this.stamp(pictures.white(picture), sprite);
    }
  };

  end(): void {
    this.clip(false);
    this.flights.end();
  }

  private prepare(steps: Generator<HTMLCanvasElement>, scratch: Context): void {
    this.preparing = window.setTimeout(() => {
      const step = steps.next();
      if (step.done) return;
      // A browser puts off a canvas's strokes until something needs its pixels.
      scratch.clearRect(0, 0, scratch.canvas.width, scratch.canvas.height);
      scratch.drawImage(step.value, 0, 0);
      this.prepare(steps, scratch);
    });
  }

  private stamp(picture: HTMLCanvasElement, { x, y, width, height, angle }: Sprite): void {
    const { left, top, cell } = this.layout;
    const cos = cell * Math.cos(angle);
    const sin = cell * Math.sin(angle);
    this.context.setTransform(cos * width, sin * width, -sin * height, cos * height, left + x * cell, top + y * cell);
    this.context.drawImage(picture, -0.5, -0.5, 1, 1);
  }

  /** Keeps a caption on the canvas, however near to the edge it was earned. */
  private write(caption: HTMLCanvasElement, sprite: Sprite): void {
    const { context, layout } = this;
    const scale = Math.min(sprite.width, context.canvas.width / caption.width);
    const [width, height] = [scale * caption.width, scale * caption.height];
    const left = layout.left + sprite.x * layout.cell - width / 2;
    const top = layout.top + sprite.y * layout.cell - height / 2;
    context.resetTransform();
    context.drawImage(
      caption,
      Math.max(0, Math.min(left, context.canvas.width - width)),
      Math.max(0, top),
      width,
      height,
    );
  }

  private clip(wanted: boolean): void {
    if (wanted === this.clipped) return;
    this.clipped = wanted;
    const { context, layout } = this;
    if (!wanted) return context.restore();
    context.save();
    context.setTransform(layout.cell, 0, 0, layout.cell, layout.left, layout.top);
    context.clip(this.cells);
  }
}
