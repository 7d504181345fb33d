import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { Sprite, SpriteKind } from "../core/view.js";
import { type Context, type Picture } from "./brush.js";
import { Captions } from "./captions.js";
import type { Flights } from "./flights.js";
import { Pictures } from "./pictures.js";
import type { Theme } from "./theme.js";
import { boardShape } from "./tiles.js";
import { footprintOf } from "./visual.js";

/** Where the board lies on a canvas, in device pixels. */
export interface Layout {
  left: number;
  top: number;
  cell: number;
}

// Room for a block that swells at the board's edge.
const clipMargin = 0.06;
// A light of more cells than this would show where the canvas ends, so it ends with the board.
const widestLooseLight = 3;

/** Draws the core's sprites for one level at one size. */
export class Painter {
  showsFinger = false;
  private readonly pictures: Pictures;
  private readonly captions: Captions;
  private readonly cells = new Path2D();
  /** This frame's blocks that may have a cover or an exit drawn over them, by their last cells. */
  private readonly covered = new Map<number, Sprite>();
  // What the context is set to. Each change is a call into the browser, and most sprites need none.
  private clipped = false;
  private turned = false;
  private opacity = 1;
  private preparing: number | undefined;

  constructor(
    private readonly context: Context,
    theme: Theme,
    private readonly snapshot: Snapshot,
    private readonly layout: Layout,
    private readonly flights: Flights,
  ) {
    this.pictures = new Pictures(theme, snapshot, layout.cell);
    this.captions = new Captions(layout.cell);
    this.cells.addPath(
      boardShape(snapshot, clipMargin),
      new DOMMatrix([layout.cell, 0, 0, layout.cell, layout.left, layout.top]),
    );
    this.prepare([this.captions.prepare(this.pictures.paints), flights.prepare(), this.pictures.prepare()]);
  }

  /** Marks a painter that will draw no more. */
  retire(): void {
    window.clearTimeout(this.preparing);
    this.flights.end();
    this.pictures.clear();
    this.captions.clear();
  }

  begin(): void {
    const { context } = this;
    this.covered.clear();
    this.straighten();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
  }

  readonly draw = (sprite: Sprite): void => {
    const { kind, block, value } = sprite;
    if (kind === SpriteKind.Finger && !this.showsFinger) return;
    if (kind === SpriteKind.Collected) return this.flights.draw(sprite);
    const { pictures } = this;
    const isRound = kind === SpriteKind.Ring || kind === SpriteKind.Glow;
    this.clip(kind === SpriteKind.Block || (isRound && sprite.width > widestLooseLight));
    this.fade(sprite.opacity);
    if (kind === SpriteKind.Points) {
      const { left, top, cell } = this.layout;
      this.straighten();
      return this.captions.writePoints(
        this.context,
        value,
        pictures.paint(block),
        left + sprite.x * cell,
        top + sprite.y * cell,
        sprite.width,
      );
    }
    const caption = this.captions.pictureOf(kind, value);
    if (caption) return this.write(caption, sprite);

    this.stamp(pictures.of(kind, block, value), sprite);
    if (sprite.flash > 0) {
      this.fade(sprite.opacity * sprite.flash);
      this.stamp(pictures.white(kind, block, value), sprite);
    }
    if (kind === SpriteKind.Block) this.note(sprite);
    else if (kind === SpriteKind.Lock || kind === SpriteKind.Cover) this.uncover(this.cellAt(sprite.x, sprite.y));
    else if (kind === SpriteKind.Exit) {
      // It lies on the edge by which blocks leave its cell.
      this.uncover(this.cellAt(sprite.x + Math.sin(sprite.angle) / 2, sprite.y - Math.cos(sprite.angle) / 2));
    }
  };

  end(): void {
    this.clip(false);
    this.flights.end();
  }

  private cellAt(x: number, y: number): number {
    return Math.floor(y) * this.snapshot.width + Math.floor(x);
  }

  private note(block: Sprite): void {
    const [width, height] = footprintOf(this.snapshot.profiles[block.block - 1]);
    const cell = this.cellAt(block.x + (width - 1) / 2, block.y + (height - 1) / 2);
    // A cell's floor and cover are above its block and counter, and no cell gains a cover or an exit during a game.
    if ((this.snapshot.cells[cell] ?? 0) > 0xffff) this.covered.set(cell, Object.assign(new Sprite(), block));
  }

  /** Draws a block's marks again, over what has just been drawn on it. */
  private uncover(cell: number): void {
    const sprite = this.covered.get(cell);
    if (!sprite) return;
    this.fade(sprite.opacity);
    this.stamp(this.pictures.marks(sprite.block, sprite.value), sprite);
  }

  /** Works one step at a time, so that frames and touches get in between. */
  private prepare(chores: Generator<unknown>[]): void {
    this.preparing = window.setTimeout(() => {
      if (chores.some((chore) => !chore.next().done)) this.prepare(chores);
    });
  }

  private fade(opacity: number): void {
    if (opacity !== this.opacity) this.context.globalAlpha = this.opacity = opacity;
  }

  private straighten(): void {
    if (this.turned) this.context.resetTransform();
    this.turned = false;
  }

  private stamp(picture: Picture, { x, y, width, height, angle }: Sprite): void {
    const { left, top, cell } = this.layout;
    if (angle === 0) {
      this.straighten();
      const across = width * cell;
      const down = height * cell;
      return this.context.drawImage(picture, left + x * cell - across / 2, top + y * cell - down / 2, across, down);
    }
    const cos = cell * Math.cos(angle);
    const sin = cell * Math.sin(angle);
    this.turned = true;
    this.context.setTransform(cos * width, sin * width, -sin * height, cos * height, left + x * cell, top + y * cell);
    this.context.drawImage(picture, -0.5, -0.5, 1, 1);
  }

  /** Keeps a caption on the canvas, however near to the edge it was earned. */
  private write(caption: Picture, sprite: Sprite): void {
    const { context, layout } = this;
    const scale = Math.min(sprite.width, context.canvas.width / caption.width);
    const [width, height] = [scale * caption.width, scale * caption.height];
    const left = layout.left + sprite.x * layout.cell - width / 2;
    const top = layout.top + sprite.y * layout.cell - height / 2;
    this.straighten();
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
    const { context } = this;
    // Saved in this state, the context comes back in it.
    this.straighten();
    this.fade(1);
    if (!wanted) return context.restore();
    context.save();
    context.clip(this.cells);
  }
}
