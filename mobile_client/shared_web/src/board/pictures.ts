import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { SpriteKind } from "../core/view.js";
import { drawBlock } from "./blocks.js";
import { PictureCache, cellUnits, type Context, fill, type Picture, picture, roundedSquare } from "./brush.js";
import { drawDecoration } from "./decorations.js";
import type { Theme } from "./theme.js";
import { type Paint, visualOf } from "./visual.js";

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
    return (
      this.made.get(key) ??
      // The hammer is shown larger than a cell.
      this.made.keep(
        key,
        picture(kind === SpriteKind.Hammer ? 2 * this.cell : this.cell, (context) => {
          const profile = this.snapshot.profiles[block - 1];
          if (isBlock(kind) && profile) drawBlock(context, this.theme, profile, value);
          else drawDecoration(context, this.theme, kind, value, this.paint(block));
        }),
      )
    );
  }

  /** A picture of only the block's numbers, letters and badges. */
  marks(block: number, value: number): Picture {
    const key = this.keyOf(SpriteKind.Block, block, value);
    const profile = this.snapshot.profiles[block - 1];
    const draw = (marks: Context): void =>
      void picture(1, (unseen) => profile && drawBlock(unseen, this.theme, profile, value, marks));
    return this.madeMarks.get(key) ?? this.madeMarks.keep(key, picture(this.cell, draw));
  }

  white(kind: SpriteKind, block: number, value: number): Picture {
    const key = -this.keyOf(kind, block, value);
    return (
      this.made.get(key) ??
      this.made.keep(
        key,
        picture(this.cell, (context) => {
          context.drawImage(this.of(kind, block, value), -cellUnits / 2, -cellUnits / 2, cellUnits, cellUnits);
          context.globalCompositeOperation = "source-in";
          fill(context, roundedSquare(cellUnits, 0), "white");
        }),
      )
    );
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

  private keyOf(kind: SpriteKind, block: number, value: number): number {
    return (value << 16) | (isBlock(kind) ? block : (kind << 8) | (this.alike[block] ?? 0));
  }
}
