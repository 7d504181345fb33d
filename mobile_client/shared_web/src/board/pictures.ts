import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { SpriteKind } from "../core/view.js";
import { drawBlock } from "./blocks.js";
import { PictureCache, type Context, type Picture, picture } from "./brush.js";
import { drawDecoration, isFixture } from "./decorations.js";
import { moreArt } from "./more_art.js";
import type { Theme } from "./theme.js";
import { footprintOf, type Paint, visualOf } from "./visual.js";

const gold: Paint = { light: "#fff3b0", middle: "#ffc21f", dark: "#7a3c00" };
const lights = [SpriteKind.Spark, SpriteKind.Glow, SpriteKind.Beam, SpriteKind.Comet, SpriteKind.Ring, SpriteKind.Bolt];

function isBlock(kind: SpriteKind): boolean {
  return kind === SpriteKind.Block || kind === SpriteKind.LooseBlock;
}

/** The pictures of one level at one size. Each is made once, and then only stamped. */
export class Pictures {
  private readonly made = new PictureCache<number>();
  private readonly madeMarks = new PictureCache<number>();
  /** The paint of each block, after one for no block. */
  readonly paints: Paint[];
  /** The first block with the same paint, for each block. Such blocks share their decorations. */
  private readonly alike: number[];

  constructor(
    private readonly theme: Theme,
    private readonly snapshot: Snapshot,
    private readonly cell: number,
  ) {
    // What has no color of its own, such as a color bomb, gives off gold.
    const paints = snapshot.profiles.map((profile) => {
      const { paint, outline, picture } = visualOf(theme, profile);
      return (outline ?? picture) ? paint : gold;
    });
    this.paints = [gold, ...paints];
    this.alike = this.paints.map((paint) => this.paints.findIndex(({ middle }) => middle === paint.middle));
  }

  paint(block: number): Paint {
    return this.paints[block] ?? gold;
  }

  of(kind: SpriteKind, block: number, value: number): Picture {
    const key = this.keyOf(kind, block, value);
    return this.made.get(key) ?? this.made.keep(key, this.make(kind, block, value));
  }

  /** A picture of only the block's numbers, letters and badges. */
  marks(block: number, value: number): Picture {
    const key = this.keyOf(SpriteKind.Block, block, value);
    const profile = this.snapshot.profiles[block - 1];
    const draw = (marks: Context): void =>
      void picture(1, (unseen) => profile && drawBlock(unseen, this.theme, profile, value, marks));
    return this.madeMarks.get(key) ?? this.madeMarks.keep(key, picture(this.cell, draw, ...footprintOf(profile)));
  }

  white(kind: SpriteKind, block: number, value: number): Picture {
    const key = -this.keyOf(kind, block, value);
    const kept = this.made.get(key);
    if (kept) return kept;
    const draw = (context: Context): void => {
      const { width, height } = context.canvas;
      context.resetTransform();
      context.drawImage(this.of(kind, block, value), 0, 0, width, height);
      context.globalCompositeOperation = "source-in";
      context.fillStyle = "white";
      context.fillRect(0, 0, width, height);
    };
    return this.made.keep(key, picture(this.cell, draw, ...footprintOf(this.snapshot.profiles[block - 1])));
  }

  /** Makes, one at each step, the pictures that would otherwise stall the frame in which they first burst out. */
  *prepare(): Generator<unknown> {
    const { cells, profiles } = this.snapshot;
    for (const contents of new Set(cells)) {
      if (contents & 0xff) yield this.white(SpriteKind.Block, contents & 0xff, (contents >> 8) & 0xff);
    }
    for (const kind of lights) for (const block of new Set(this.alike)) yield this.of(kind, block, 0);
    for (let block = 1; block <= profiles.length; block++) yield this.white(SpriteKind.Block, block, 0);
  }

  clear(): void {
    this.made.clear();
    this.madeMarks.clear();
  }

  private make(kind: SpriteKind, block: number, value: number): HTMLCanvasElement {
    const { theme, snapshot, cell } = this;
    const profile = snapshot.profiles[block - 1];
    if (isBlock(kind) && profile) {
      return picture(cell, (context) => drawBlock(context, theme, profile, value), ...footprintOf(profile));
    }
    // These are shown larger than a cell.
    const pixels = kind === SpriteKind.Hammer || kind === SpriteKind.Flow ? 2 * cell : cell;
    if (!isFixture(kind, value))
      return picture(pixels, (context) => drawDecoration(context, theme, kind, this.paint(block)));
    const size = this.sizeOf(kind, value);
    return picture(pixels, (context) => moreArt()?.drawFixture(context, theme, snapshot, kind, value, size), ...size);
  }

  private sizeOf(kind: SpriteKind, value: number): [number, number] {
    if (kind !== SpriteKind.Treasure) return [1, 1];
    const { terrain, width } = this.snapshot;
    const [first = 0, last = 0] = terrain?.treasures.slice(2 * value) ?? [];
    return footprintOf({
      width: (last % width) - (first % width) + 1,
      height: Math.floor(last / width) - Math.floor(first / width) + 1,
    });
  }

  private keyOf(kind: SpriteKind, block: number, value: number): number {
    return (value << 16) | (isBlock(kind) ? block : (kind << 8) | (this.alike[block] ?? 0));
  }
}
