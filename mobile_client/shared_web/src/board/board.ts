import { Booster } from "../../generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { type CueKind, Easing, type Frame, Tween, type View, ViewOption } from "../core/view.js";
import { isBasic } from "./blocks.js";
import { type Context, contextOf, pixelRatio } from "./brush.js";
import { t } from "../text/messages.js";
import { Flights } from "./flights.js";
import { listenForInput } from "./input.js";
import { loadMoreArt } from "./more_art.js";
import { type Layout, Painter } from "./painter.js";
import { applyPageTheme, loadTheme, mainTheme, type Theme } from "./theme.js";
import { easingsByName, tweensByName } from "./theme_file.js";
import { drawTiles, frameWidth } from "./tiles.js";

// A larger cell would fill a desktop with a few huge blocks. The size is in CSS pixels.
const maxCellSize = 84;
const hintAfterMs = { teaching: 1200, playing: 6000 };

export interface BoardParts {
  /** The room that the board has. The others lie inside it. */
  stage: HTMLElement;
  /** The element that is laid over the cells. */
  area: HTMLElement;
  tiles: HTMLCanvasElement;
  blocks: HTMLCanvasElement;
}

export interface BoardListener {
  /** The core may have something to send. Without this, the board takes no touches or keys. */
  input?(): void;
  cue?(kind: CueKind, value: number): void;
  frame(frame: Frame): void;
  /** What a target's collected pieces fly to. */
  targetIcon?(index: number): Element | undefined;
  themed?(theme: Theme): void;
  /** Why a theme cannot be used. */
  notice?(text: string): void;
  /** The pictures that the level needs could not be fetched, so its board is not shown. */
  artFailed?(): void;
}

export interface BoardSettings {
  /** Motion follows the system's setting if this is undefined. */
  reducedMotion: boolean | undefined;
  hints: boolean;
  /** The theme's name, or empty for the level's own. */
  theme: string;
}

function needsMoreArt(theme: Theme, { terrain, cells, profiles }: Snapshot): boolean {
  // The bits above a hole's are those of exits, floors and covers.
  return !!terrain || cells.some((contents) => contents >> 17) || profiles.some((profile) => !isBasic(theme, profile));
}

/** Fits the board to the screen, and draws a frame whenever the core has a new one. */
export class Board {
  theme = mainTheme;
  private readonly stage: HTMLElement;
  private readonly area: HTMLElement;
  private readonly tiles: Context;
  private readonly blocks: Context;
  private readonly systemMotion = matchMedia("(prefers-reduced-motion: reduce)");
  private settings: BoardSettings = { reducedMotion: undefined, hints: true, theme: "" };
  /** Nothing is drawn until this theme comes, or the board would flash in the wrong one. */
  private awaitedTheme: Promise<Theme> | undefined;
  private armed = Booster.UNSPECIFIED;
  private snapshot: Snapshot | undefined;
  private painter: Painter | undefined;
  /** The side of a cell, in CSS pixels. */
  private cellSize = 0;
  private teaching = false;
  private frameRequested = false;
  private timer: number | undefined;

  constructor(
    { stage, area, tiles, blocks }: BoardParts,
    private readonly view: View,
    private readonly listener: BoardListener,
  ) {
    this.stage = stage;
    this.area = area;
    this.tiles = contextOf(tiles);
    this.blocks = contextOf(blocks);
    if (listener.input) {
      for (const gesture of ["pointerdown", "keydown"]) stage.addEventListener(gesture, () => this.findTargets());
      listenForInput(stage, view, () => {
        listener.input?.();
        this.wake();
      });
    }
    new ResizeObserver(() => this.layOut()).observe(this.stage);
    this.systemMotion.addEventListener("change", () => this.setOptions());
    this.setOptions();
  }

  configure(settings: BoardSettings): void {
    const sameTheme = settings.theme === this.settings.theme;
    this.settings = { ...settings };
    this.setOptions();
    if (!sameTheme) void this.applyTheme();
  }

  /** Takes the level's shape and looks from a snapshot. The blocks come from the core. */
  show(snapshot: Snapshot | undefined): void {
    const sameGame = snapshot?.gameId === this.snapshot?.gameId;
    this.snapshot = snapshot;
    this.area.hidden = !snapshot;
    if (sameGame) return this.wake();
    this.area.setAttribute("aria-busy", "true");
    void this.applyTheme();
    this.layOut();
    this.area.focus();
  }

  /** While teaching, the hint comes soon, and a hand acts it out. */
  teach(teaching: boolean): void {
    this.teaching = teaching;
    // A newcomer has waited for the page, and gets the first board at once. Its theme then sets the tween again.
    if (teaching) this.view.tune(Tween.Deal, 1, Easing.Linear, 0);
    this.setOptions();
  }

  /** A booster that needs cells waits for them, and is put away by a second call. The others are used at once. */
  useBooster(booster: Booster): void {
    this.armed = booster === this.armed ? Booster.UNSPECIFIED : booster;
    this.findTargets();
    this.view.arm(this.armed);
    this.area.focus();
    this.listener.input?.();
    this.wake();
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

  private setOptions(): void {
    const { reducedMotion = this.systemMotion.matches, hints } = this.settings;
    this.view.set(ViewOption.ReducedMotion, Number(reducedMotion));
    this.view.set(ViewOption.HintAfterMs, this.teaching ? hintAfterMs.teaching : hints ? hintAfterMs.playing : 0);
    this.wake();
  }

  /** The page around the board may have moved, so each gesture measures it again. */
  findTargets(): void {
    const stage = this.stage.getBoundingClientRect();
    this.snapshot?.goal?.targets.forEach((_, index) => {
      const icon = this.listener.targetIcon?.(index)?.getBoundingClientRect();
      if (icon) this.view.placeTarget(index, icon.x + icon.width / 2 - stage.x, icon.y + icon.height / 2 - stage.y);
    });
  }

  private shake({ x, y }: Frame["shake"]): void {
    const transform = x === 0 && y === 0 ? "" : `translate(${x * this.cellSize}px,${y * this.cellSize}px)`;
    if (transform === "" && this.tiles.canvas.style.transform === "") return;
    for (const { canvas } of [this.tiles, this.blocks]) canvas.style.transform = transform;
  }

  private async applyTheme(): Promise<void> {
    const name = this.settings.theme || this.snapshot?.look?.theme;
    const late = (): void => {
      if (this.snapshot && !this.awaitedTheme) this.showTheme();
    };
    this.awaitedTheme = this.snapshot && loadTheme(name, late);
    const awaited = this.awaitedTheme;
    const theme = await awaited;
    try {
      if (theme && this.snapshot && needsMoreArt(theme, this.snapshot)) await loadMoreArt();
    } catch {
      return this.listener.artFailed?.();
    }
    if (!theme || awaited !== this.awaitedTheme) return;
    this.awaitedTheme = undefined;
    this.theme = theme;
    applyPageTheme(theme);
    for (const [name, tween] of tweensByName) {
      const { ms = 0, easing = "", strength = 1 } = theme.tweens[name] ?? {};
      this.view.tune(tween, ms, easingsByName.get(easing) ?? Easing.Linear, strength);
    }
    if (theme.problem) this.listener.notice?.(t("game.themeNotUsed", theme.problem));
    this.showTheme();
  }

  private showTheme(): void {
    this.listener.themed?.(this.theme);
    this.layOut();
  }

  private draw(): void {
    const { painter } = this;
    if (!painter) return;
    painter.showsFinger = this.teaching;
    painter.begin();
    const frame = this.view.frame(painter.draw, (kind, value) => this.listener.cue?.(kind, value));
    painter.end();
    this.shake(frame.shake);
    const busy = String(!frame.settled);
    if (this.area.getAttribute("aria-busy") !== busy) this.area.setAttribute("aria-busy", busy);
    // The core uses a booster that was waiting for the board to settle.
    if (frame.armed !== this.armed) this.listener.input?.();
    this.armed = frame.armed;
    this.area.style.cursor = frame.armed === Booster.HAMMER || frame.armed >= Booster.ROW ? "crosshair" : "";
    this.listener.frame(frame);
    this.wake();
  }

  private layOut(): void {
    const { snapshot, stage } = this;
    const ratio = pixelRatio();
    const width = Math.round(stage.clientWidth * ratio);
    const height = Math.round(stage.clientHeight * ratio);
    for (const { canvas } of [this.tiles, this.blocks]) Object.assign(canvas, { width, height });
    this.painter?.retire();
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
    this.cellSize = cell / ratio;
    this.view.place(layout.left / ratio, layout.top / ratio, this.cellSize);
    Object.assign(this.area.style, {
      left: `${layout.left / ratio}px`,
      top: `${layout.top / ratio}px`,
      width: `${(cell * snapshot.width) / ratio}px`,
      height: `${(cell * snapshot.height) / ratio}px`,
    });

    if (this.awaitedTheme) return;
    const { theme } = this;
    this.tiles.setTransform(cell, 0, 0, cell, layout.left, layout.top);
    drawTiles(this.tiles, theme, snapshot);
    this.painter = new Painter(
      this.blocks,
      theme,
      snapshot,
      layout,
      new Flights(this.area, theme, snapshot, this.cellSize),
    );
    // Resizing wiped the canvas, and waiting for the next frame would show it blank.
    this.draw();
  }
}
