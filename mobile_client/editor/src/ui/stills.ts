// Boards at rest, drawn by the code that draws them for players.
import {
  boldFont,
  type Context,
  contextOf,
  disc,
  fill,
  ink,
  label,
  picture,
  pixelRatio,
  stroke,
} from "../../../shared_web/src/board/brush.js";
import { moreArt } from "../../../shared_web/src/board/more_art.js";
import type { Layout } from "../../../shared_web/src/board/painter.js";
import type { StillBoard } from "../../../shared_web/src/board/still.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { SpriteKind } from "../../../shared_web/src/core/view.js";
import type { Catalog } from "../level/catalog.js";
import { anyPiece, type Cell, empty, readCell } from "../level/cells.js";
import { type Grid, placesWith, sizeOf } from "../level/grid.js";
import { sketch } from "../level/sketch.js";

/** All that decides how a cell looks. */
export interface Look {
  theme: Theme;
  catalog: Catalog;
  tile: string;
  direction: string;
}

const mostIconsKept = 500;

/** It is faint, so that what the designer has drawn stands out, and the floor shows through. */
function randomPiece(context: Context): void {
  fill(context, disc(0, 0, 24), "#ffffff26");
  Object.assign(context, {
    font: `700 32px ${boldFont}`,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#ffffffb0",
  });
  context.fillText("?", 0, 2);
}

function anyColorBadge(context: Context): void {
  ["#f33", "#fc2", "#3c4", "#39f"].forEach((color, i) => {
    const slice = new Path2D("M-29 29");
    slice.arc(-29, 29, 18, (i * Math.PI) / 2, ((i + 1) * Math.PI) / 2);
    fill(context, slice, color);
  });
  context.translate(-29, 29);
  label(context, "?", 26, ink, 30);
}

/** These lie on a cell's edge or under its floor, where an icon would not show them. */
function fixtureOf({ treasure, portalIn, spawner, dry, exit, wallRight }: Cell): SpriteKind | undefined {
  if (treasure) return SpriteKind.Treasure;
  if (portalIn) return SpriteKind.PortalIn;
  if (spawner ?? dry) return SpriteKind.Spawner;
  return exit ? SpriteKind.Exit : wallRight ? SpriteKind.Wall : undefined;
}

export class Stills {
  private readonly scratch = document.createElement("canvas");
  private readonly icons = new Map<string, HTMLCanvasElement>();

  constructor(private readonly board: StillBoard) {}

  draw(canvas: HTMLCanvasElement, grid: Grid, look: Look, { left, top, cell }: Layout): void {
    const drawn = this.board.draw(this.scratch, look.theme, sketch(grid, look.catalog, look), cell);
    const context = contextOf(canvas);
    context.drawImage(this.scratch, left - drawn.left, top - drawn.top);
    const stamp = (mark: HTMLCanvasElement, test: (block: string) => unknown): void => {
      for (const { x, y } of placesWith(grid, ({ block }) => test(block)))
        context.drawImage(mark, left + x * cell, top + y * cell);
    };
    stamp(picture(cell, randomPiece), (block) => block === anyPiece);
    stamp(picture(cell, anyColorBadge), (block) => look.catalog.find(block)?.anyColor);
  }

  /** A whole board in a square. */
  thumbnail(grid: Grid, look: Look, cssPixels: number): HTMLCanvasElement {
    const canvas = this.square(cssPixels);
    const { width, height } = sizeOf(grid);
    const cell = Math.floor(canvas.width / (Math.max(width, height) + 0.4));
    const margin = (cells: number): number => Math.round((canvas.width - cells * cell) / 2);
    this.draw(canvas, grid, look, { cell, left: margin(width), top: margin(height) });
    return canvas;
  }

  /** One cell with this symbol, or all the cells of a large block. */
  icon(symbol: string, look: Look, cssPixels: number): HTMLCanvasElement {
    const key = JSON.stringify([symbol, look.theme.source?.name, look.catalog.key, look.direction, cssPixels]);
    if (this.icons.size > mostIconsKept) this.icons.clear();
    const made = this.icons.get(key) ?? this.makeIcon(symbol, look, cssPixels);
    this.icons.set(key, made);
    const copy = this.square(cssPixels);
    contextOf(copy).drawImage(made, 0, 0);
    return copy;
  }

  /** Call it when a theme's pictures have come. */
  forgetIcons(): void {
    this.icons.clear();
  }

  private makeIcon(symbol: string, look: Look, cssPixels: number): HTMLCanvasElement {
    const canvas = this.square(cssPixels);
    const sample = readCell(symbol, look.catalog);
    const [width, height] = look.catalog.footprint(sample.block);
    // Cells around it keep the board's frame out of the picture.
    const margin = Math.max(width, height) > 10 ? 0 : 1;
    const side = Math.max(Math.max(width, height) + 2 * margin, 3);
    const isInside = (at: number, span: number): boolean => at >= margin && at < margin + span;
    const fixture = fixtureOf(sample);
    const grid = Array.from({ length: side }, (_, y) =>
      Array.from({ length: side }, (_, x) =>
        isInside(x, width) && isInside(y, height) && !fixture ? sample : { block: empty },
      ),
    );
    const cell = Math.floor(canvas.width / (Math.max(width, height) + 0.12));
    const start = (span: number): number => Math.round((canvas.width - span * cell) / 2) - margin * cell;
    this.draw(canvas, grid, { ...look, tile: "plain" }, { cell, left: start(width), top: start(height) });
    const drawFixture = (context: Context): void => {
      if (fixture) moreArt()?.drawFixture(context, look.theme, { profiles: [] }, fixture, 0);
      if (sample.dry) stroke(context, "M-30-30L30 30M30-30L-30 30", "#ff3b4e", 11);
    };
    contextOf(canvas).drawImage(picture(canvas.width, drawFixture), 0, 0);
    return canvas;
  }

  private square(cssPixels: number): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = Math.ceil(cssPixels * pixelRatio());
    canvas.style.width = canvas.style.height = `${cssPixels}px`;
    canvas.setAttribute("aria-hidden", "true");
    return canvas;
  }
}
