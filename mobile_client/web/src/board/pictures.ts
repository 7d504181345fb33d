import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { SpriteKind } from "../core/view.js";
import { drawBlock } from "./blocks.js";
import { cellUnits, fill, picture, roundedSquare } from "./brush.js";
import { drawDecoration } from "./decorations.js";
import { type Paint, type Theme, visualOf } from "./theme.js";

const gold: Paint = { light: "#fff3b0", middle: "#ffc21f", dark: "#7a3c00" };
const lights = [SpriteKind.Spark, SpriteKind.Glow, SpriteKind.Beam, SpriteKind.Comet, SpriteKind.Ring, SpriteKind.Bolt];

/** The pictures of one level at one size. Each is made once, and then only stamped. */
export class Pictures {
  private readonly made = new Map<number, HTMLCanvasElement>();
  private readonly whitened = new Map<HTMLCanvasElement, HTMLCanvasElement>();
  private readonly paints: Paint[];
  /** For each block, the first with the same paint. They share their decorations. */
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

  of(kind: SpriteKind, block: number, value: number): HTMLCanvasElement {
    const isBlock = kind === SpriteKind.Block || kind === SpriteKind.LooseBlock;
    const key = (value << 16) | (isBlock ? block : (kind << 8) | (this.alike[block] ?? 0));
    let made = this.made.get(key);
    if (!made) {
      const profile = this.snapshot.profiles[block - 1];
      // The hammer is shown larger than a cell.
      made = picture(kind === SpriteKind.Hammer ? 2 * this.cell : this.cell, (context) => {
        if (isBlock && profile) drawBlock(context, this.theme, profile, value);
        else drawDecoration(context, this.theme, kind, value, this.paint(block));
      });
      this.made.set(key, made);
    }
    return made;
  }

  white(source: HTMLCanvasElement): HTMLCanvasElement {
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

  /** Makes, one at each step, the pictures that would otherwise stall the frame in which they first burst out. */
  *prepare(): Generator<HTMLCanvasElement> {
    for (const contents of new Set(this.snapshot.cells)) {
      yield this.white(this.of(SpriteKind.Block, contents & 0xff, (contents >> 8) & 0xff));
    }
    for (const kind of lights) for (const block of new Set(this.alike)) yield this.of(kind, block, 0);
    for (let block = 1; block < this.paints.length; block++) yield this.white(this.of(SpriteKind.Block, block, 0));
  }
}
