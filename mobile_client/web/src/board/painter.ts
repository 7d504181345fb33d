import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { type Sprite, SpriteKind } from "../core/view.js";
import { drawBlock } from "./blocks.js";
import { blend, cellUnits, type Context, disc, fill, label, picture, roundedSquare, stroke } from "./brush.js";
import { type Paint, type Theme, visualOf } from "./theme.js";
import { boardShape } from "./tiles.js";

/** Where the board lies on a canvas, in device pixels. */
export interface Layout {
  left: number;
  top: number;
  cell: number;
}

/** All that decides a sprite's picture. */
type Motif = Pick<Sprite, "kind" | "block" | "value">;

// Room for a block that swells at the board's edge.
const clipMargin = 0.06;
const hand = "M-7 2A7 7 0 0 1 7 2V17C18 14 33 19 35 25C36 36 33 42 30 47H0C-8 40-15 32-19 26C-18 20-12 21-7 27Z";

function drawDecoration(context: Context, kind: SpriteKind, { light, middle }: Paint): void {
  const tile = roundedSquare(46, 14);
  switch (kind) {
    case SpriteKind.Selection:
      fill(context, tile, "#fff4");
      return stroke(context, tile, "white", 5);
    case SpriteKind.Hint:
      fill(context, tile, "#ffe27a40");
      return stroke(context, tile, "#ffe27a", 4);
    case SpriteKind.Cursor:
      context.setLineDash([16, 12]);
      return stroke(context, tile, "white", 5);
    case SpriteKind.Finger:
      stroke(context, hand, "#1a1333", 6);
      return fill(context, hand, "white");
    case SpriteKind.Spark:
      return fill(
        context,
        "M0-50Q10-10 50 0Q10 10 0 50Q-10 10-50 0Q-10-10 0-50Z",
        blend(context.createRadialGradient(0, 0, 0, 0, 0, 26), "white", light, middle),
      );
    case SpriteKind.Beam:
      return fill(
        context,
        "M-50-50H50V50H-50Z",
        blend(context.createLinearGradient(0, -50, 0, 50), "#fff0", middle, "white", "white", middle, "#fff0"),
      );
    case SpriteKind.Ring:
      return fill(
        context,
        disc(0, 0, 50),
        blend(context.createRadialGradient(0, 0, 28, 0, 0, 50), "#fff0", middle, "white", "#fff0"),
      );
    default:
  }
}

/** Draws the core's sprites for one level at one size. Each picture is made once, and then only stamped. */
export class Painter {
  showsFinger = false;
  private readonly pictures = new Map<number, HTMLCanvasElement>();
  private readonly whitened = new Map<HTMLCanvasElement, HTMLCanvasElement>();
  private readonly paints: Paint[];
  private readonly cells: Path2D;
  private clipped = false;

  constructor(
    private readonly context: Context,
    private readonly theme: Theme,
    private readonly snapshot: Snapshot,
    private readonly layout: Layout,
  ) {
    this.paints = snapshot.profiles.map((profile) => visualOf(theme, profile).paint);
    this.cells = boardShape(snapshot, clipMargin);
    // Made at first use instead, these would stall the frame in which a board's first match bursts.
    for (const contents of new Set(snapshot.cells)) {
      const block = contents & 0xff;
      this.whiten(this.pictureOf({ kind: SpriteKind.Block, block, value: (contents >> 8) & 0xff }));
      for (const kind of [SpriteKind.Spark, SpriteKind.Beam]) this.pictureOf({ kind, block, value: 0 });
    }
  }

  begin(): void {
    const { context } = this;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  }

  readonly draw = (sprite: Sprite): void => {
    if (sprite.kind === SpriteKind.Finger && !this.showsFinger) return;
    const { context, layout } = this;
    this.clip(sprite.kind === SpriteKind.Block);
    const cos = Math.cos(sprite.angle);
    const sin = Math.sin(sprite.angle);
    const width = (sprite.width * layout.cell) / cellUnits;
    const height = (sprite.height * layout.cell) / cellUnits;
    // Points earned at the board's edge would be cut off by the screen's.
    const x =
      sprite.kind === SpriteKind.Points ? Math.min(Math.max(sprite.x, 0.8), this.snapshot.width - 0.8) : sprite.x;
    const y = sprite.kind === SpriteKind.Points ? Math.max(sprite.y, 0.15) : sprite.y;
    context.setTransform(
      cos * width,
      sin * width,
      -sin * height,
      cos * height,
      layout.left + x * layout.cell,
      layout.top + y * layout.cell,
    );
    context.globalAlpha = sprite.opacity;
    if (sprite.kind === SpriteKind.Points) return label(context, `+${sprite.value}`, 52, this.paintOf(sprite).dark);

    const stamp = this.pictureOf(sprite);
    this.stamp(stamp);
    if (sprite.flash > 0) {
      context.globalAlpha = sprite.opacity * sprite.flash;
      this.stamp(this.whiten(stamp));
    }
  };

  end(): void {
    this.clip(false);
  }

  private stamp(image: HTMLCanvasElement): void {
    this.context.drawImage(image, -cellUnits / 2, -cellUnits / 2, cellUnits, cellUnits);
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

  private paintOf({ block }: Motif): Paint {
    return this.paints[block - 1] ?? { light: "white", middle: "white", dark: "black" };
  }

  private pictureOf(sprite: Motif): HTMLCanvasElement {
    const key = (sprite.kind << 16) | (sprite.value << 8) | sprite.block;
    let made = this.pictures.get(key);
    if (!made) {
      const profile = this.snapshot.profiles[sprite.block - 1];
      made = picture(this.layout.cell, (context) => {
        if (sprite.kind === SpriteKind.Block && profile) drawBlock(context, this.theme, profile, sprite.value);
        else drawDecoration(context, sprite.kind, this.paintOf(sprite));
      });
      this.pictures.set(key, made);
    }
    return made;
  }

  private whiten(source: HTMLCanvasElement): HTMLCanvasElement {
    let made = this.whitened.get(source);
    if (!made) {
      made = picture(source.width, (context) => {
        context.drawImage(source, -cellUnits / 2, -cellUnits / 2, cellUnits, cellUnits);
        context.globalCompositeOperation = "source-in";
        fill(context, roundedSquare(cellUnits, 0), "white");
      });
      this.whitened.set(source, made);
    }
    return made;
  }
}
