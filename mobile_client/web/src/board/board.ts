import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { type CueKind, type Frame, type View, ViewOption } from "../core/view.js";
import { element } from "../screens/page.js";
import { contextOf } from "./brush.js";
import { listenForInput } from "./input.js";
import { type Layout, Painter } from "./painter.js";
import { themeNamed } from "./theme.js";
import { drawTiles, frameWidth } from "./tiles.js";

// In CSS pixels. Any larger, and a small board fills a desktop with a few huge blocks.
const maxCellSize = 84;
// More than this costs fill rate and shows nothing.
const maxPixelRatio = 3;
const hintAfterMs = { teaching: 1200, playing: 6000 };

export interface BoardListener {
  input(): void;
  cue(kind: CueKind, value: number): void;
  frame(frame: Frame): void;
}

/** Fits the board to the screen, and draws a frame whenever the core has a new one. */
export class Board {
  private readonly stage = element("stage", HTMLElement);
  private readonly area = element("board", HTMLElement);
  private readonly tiles = contextOf(element("tiles", HTMLCanvasElement));
  private readonly blocks = contextOf(element("blocks", HTMLCanvasElement));
  private snapshot: Snapshot | undefined;
  private painter: Painter | undefined;
  private teaching = false;
  private frameRequested = false;
  private timer: number | undefined;

  constructor(
    private readonly view: View,
    private readonly listener: BoardListener,
  ) {
    listenForInput(this.stage, view, () => {
      listener.input();
      this.wake();
    });
    new ResizeObserver(() => this.layOut()).observe(this.stage);

    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
    const followSetting = (): void => view.set(ViewOption.ReducedMotion, Number(reducedMotion.matches));
    reducedMotion.addEventListener("change", followSetting);
    followSetting();
  }

  /** Takes the level's shape and looks from a snapshot. The blocks come from the core. */
  show(snapshot: Snapshot | undefined): void {
    const sameGame = snapshot?.gameId === this.snapshot?.gameId;
    this.snapshot = snapshot;
    this.area.hidden = !snapshot;
    if (sameGame) return this.wake();
    this.layOut();
    this.area.focus();
  }

  /** While teaching, the hint comes soon, and a hand acts it out. */
  teach(teaching: boolean): void {
    this.teaching = teaching;
    this.view.set(ViewOption.HintAfterMs, teaching ? hintAfterMs.teaching : hintAfterMs.playing);
  }

  /** Call it after anything that may have changed the picture. */
  wake(): void {
    window.clearTimeout(this.timer);
    const wait = this.painter && this.view.waitForFrame();
    if (wait === undefined || this.frameRequested) return;
    if (wait > 0) {
      this.timer = window.setTimeout(() => this.wake(), wait);
      return;
    }
    this.frameRequested = true;
    requestAnimationFrame(() => {
      this.frameRequested = false;
      this.draw();
    });
  }

  private draw(): void {
    const { painter } = this;
    if (!painter) return;
    painter.showsFinger = this.teaching;
    painter.begin();
    const frame = this.view.frame(painter.draw, (kind, value) => this.listener.cue(kind, value));
    painter.end();
    this.area.setAttribute("aria-busy", String(!frame.settled));
    this.listener.frame(frame);
    this.wake();
  }

  private layOut(): void {
    const { snapshot, stage } = this;
    const ratio = Math.min(devicePixelRatio, maxPixelRatio);
    const width = Math.round(stage.clientWidth * ratio);
    const height = Math.round(stage.clientHeight * ratio);
    for (const { canvas } of [this.tiles, this.blocks]) Object.assign(canvas, { width, height });
    this.painter = undefined;
    if (!snapshot) return;

    // Whole device pixels keep a resting block sharp.
    const margins = 2 * frameWidth + 0.1;
    const cell = Math.floor(
      Math.min(width / (snapshot.width + margins), height / (snapshot.height + margins), maxCellSize * ratio),
    );
    if (cell < 1) return;
    const layout: Layout = {
      cell,
      left: Math.round((width - cell * snapshot.width) / 2),
      top: Math.round((height - cell * snapshot.height) / 2),
    };
    this.view.place(layout.left / ratio, layout.top / ratio, cell / ratio);
    Object.assign(this.area.style, {
      left: `${layout.left / ratio}px`,
      top: `${layout.top / ratio}px`,
      width: `${(cell * snapshot.width) / ratio}px`,
      height: `${(cell * snapshot.height) / ratio}px`,
    });

    const theme = themeNamed(snapshot.look?.theme);
    this.tiles.setTransform(cell, 0, 0, cell, layout.left, layout.top);
    drawTiles(this.tiles, theme, snapshot);
    this.painter = new Painter(this.blocks, theme, snapshot, layout);
    // Resizing wiped the canvas, and waiting for the next frame would show it blank.
    this.draw();
  }
}
