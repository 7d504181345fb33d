// One level: the brushes, the board, its mistakes, its rating and its settings.
import { loadTheme, mainTheme, type Theme } from "../../shared_web/src/board/theme.js";
import { button, make } from "../../shared_web/src/ui/page.js";
import { themeOf } from "./campaign.js";
import type { Context } from "./context.js";
import type { Finding } from "./engine.js";
import type { Source } from "./files/source.js";
import { readGrid, readSymbols, writeGrid } from "./level/board_text.js";
import { anyPiece, hole, readCell } from "./level/cells.js";
import {
  type Axis,
  flip,
  type Grid,
  leastSide,
  mirror,
  mostSide,
  overlay,
  resize,
  shift,
  sizeOf,
} from "./level/grid.js";
import { RatingPanel } from "./rating/panel.js";
import { Form } from "./settings/form.js";
import { SettingsPanel } from "./settings/panel.js";
import { numberAt, put, type Table, textAt } from "./toml/values.js";
import { box, field, glyphButton, menu, pressed, refill, select, withAttributes } from "./ui/controls.js";
import { Easel } from "./ui/easel.js";
import { Palette } from "./ui/palette.js";
import { Playtest } from "./ui/playtest.js";
import type { Look } from "./ui/stills.js";

// A stroke is checked and rated when the brush pauses, and not at each of its cells.
const pauseMs = 120;
const iconPixels = 28;

const commands: Record<string, (grid: Grid) => Grid> = {
  "Copy the left half to the right": (grid) => mirror(grid, "x"),
  "Copy the top half to the bottom": (grid) => mirror(grid, "y"),
  "Flip left and right": (grid) => flip(grid, "x"),
  "Flip top and bottom": (grid) => flip(grid, "y"),
  "Shift left": (grid) => shift(grid, -1, 0),
  "Shift right": (grid) => shift(grid, 1, 0),
  "Shift up": (grid) => shift(grid, 0, -1),
  "Shift down": (grid) => shift(grid, 0, 1),
  Clear: (grid) => grid.map((row) => row.map(() => ({ block: anyPiece }))),
};

export class LevelView {
  readonly root: HTMLElement;
  private readonly palette: Palette;
  private readonly easel: Easel;
  private readonly playtest: Playtest;
  private readonly rating = new RatingPanel((moves, stars) => this.applyTuning(moves, stars));
  private readonly settings = new SettingsPanel();
  private readonly tools = withAttributes(box("tools"), { role: "toolbar", "aria-label": "Board" });
  private readonly scene = box("scene");
  private readonly mistakes = withAttributes(make("ul", "mistakes"), {
    "aria-label": "Mistakes",
    "aria-live": "polite",
  });
  private open: { file: Source; look: Look; grid: Grid } | undefined;
  private theme: { name: string; loaded: Theme } | undefined;
  private playing = false;
  private settingsAreOld = false;
  private typedIn: HTMLElement | undefined;
  private timer: number | undefined;

  constructor(
    private readonly context: Context,
    private readonly tell: (news: string) => void,
  ) {
    this.palette = new Palette(context.stills, () => {
      this.easel.cancel();
      this.play(false);
    });
    this.easel = new Easel(context.stills, this.palette, (grid, series) => this.setGrid(grid, series));
    this.playtest = new Playtest(context.core, context.engine);
    this.scene.append(this.easel.root, this.easel.caption, this.playtest.root);
    const middle = box("middle", this.tools, this.palette.inHand, this.scene, this.mistakes);
    const side = withAttributes(make("aside", "side", this.rating.root, this.settings.root), {
      "aria-label": "Settings",
    });
    this.root = box("level-view", this.palette.root, middle, side);
  }

  show(file: Source): void {
    const isAnother = file !== this.open?.file;
    const look = this.context.lookOf(file, this.themeFor(file));
    this.open = { file, look, grid: readGrid(file.data, look.catalog) };
    if (isAnother) this.easel.cancel();
    for (const name of ["sky-top", "sky-middle"])
      this.scene.style.setProperty(`--${name}`, look.theme.page[name] ?? "");
    this.palette.show(look);
    this.easel.show(this.open.grid, look);
    this.drawTools();
    window.clearTimeout(this.timer);
    const { typedIn } = this;
    if (isAnother) this.review();
    else this.timer = window.setTimeout(() => this.review(), pauseMs);
    // A control that was just used must show its outcome before it can be used again.
    if (isAnother || !this.easel.root.contains(document.activeElement)) this.drawSettings(typedIn);
    else this.settingsAreOld = true;
  }

  close(): void {
    window.clearTimeout(this.timer);
    this.open = undefined;
    this.playing = false;
    this.playtest.stop();
    this.rating.show(undefined);
  }

  play(wanted = !this.playing): void {
    if (!this.open || wanted === this.playing) return;
    this.playing = wanted;
    this.review();
    if (wanted && !this.playing) this.tell("The level cannot be played until its mistakes are mended.");
    if (!wanted && document.activeElement === document.body) this.easel.focus();
  }

  /** As a spreadsheet takes it. */
  copy(): string {
    return readSymbols(this.open?.file.data ?? {})
      .map((row) => `${row.join("\t")}\n`)
      .join("");
  }

  /** A grid that could be a board becomes the board. A smaller one is laid over it, from the cell that was last chosen. */
  paste(copied: string): void {
    if (!this.open) return;
    const { look, grid } = this.open;
    const { rows = [], notes = [], problem } = this.context.engine.paste(copied, look.catalog.key);
    const cells = rows.map((row) => row.map((symbol) => (symbol ? readCell(symbol, look.catalog) : undefined)));
    const sides = [cells[0]?.length ?? 0, cells.length];
    if (problem ?? Math.max(...sides) > mostSide) {
      return this.tell(
        `Nothing was pasted: ${problem ?? `a board has up to 12 by 12 cells, and this has ${sides.join(" by ")}`}.`,
      );
    }
    const isWhole = Math.min(...sides) >= leastSide;
    this.setGrid(
      isWhole
        ? cells.map((row) => row.map((cell) => cell ?? { block: hole }))
        : overlay(grid, this.easel.cursor, cells),
    );
    this.tell([`Pasted ${sides.join(" by ")} cells.`, ...notes].join(" "));
  }

  private edit(change: (data: Table) => void, series?: unknown): void {
    if (this.open) this.context.workspace.edit(this.open.file, change, series);
  }

  private setGrid(grid: Grid, series?: unknown): void {
    const { file, look } = this.open ?? {};
    if (file && look) this.edit((data) => writeGrid(data, file.saved, grid, look.catalog), series);
  }

  private applyTuning(moves: number | undefined, stars: number[] | undefined): void {
    this.edit((data) => {
      if (moves) data.moves = moves;
      if (stars) put(data, ["stars"], stars);
    });
    this.review();
  }

  /** Until the level's own has come, the last one serves. */
  private themeFor(file: Source): Theme {
    const name = themeOf(this.context.workspace.game?.data, file.id, file.data);
    if (name !== this.theme?.name) {
      const wanted = (this.theme = { name, loaded: this.theme?.loaded ?? mainTheme });
      const redraw = (): void => {
        if (wanted !== this.theme || !this.open) return;
        this.context.stills.forgetIcons();
        this.show(this.open.file);
        this.palette.draw();
      };
      void loadTheme(name, redraw).then((loaded) => {
        wanted.loaded = loaded;
        redraw();
      });
    }
    return this.theme.loaded;
  }

  private drawSettings(typedIn?: HTMLElement): void {
    this.settingsAreOld = false;
    if (!this.open) return;
    const { file, look, grid } = this.open;
    const form = new Form(file.data, (change, input) => {
      this.typedIn = input;
      this.edit(change, input);
      this.typedIn = undefined;
    });
    const icon = (symbol: string): HTMLElement => this.context.stills.icon(symbol, look, iconPixels);
    this.settings.show({ form, grid, catalog: look.catalog, icon, tiles: Object.keys(look.theme.tiles) }, typedIn);
  }

  /** Checks the level, rates it, and deals it anew if it is in play. */
  private review(): void {
    if (!this.open) return;
    const { file, look } = this.open;
    const findings = this.context.check(file);
    const level = this.context.engine.open(file.text);
    if (this.settingsAreOld) this.drawSettings();
    this.easel.mark(findings);
    refill(this.mistakes, ...findings.map((finding) => this.mistakeItem(finding)));
    this.rating.show(level && { text: file.text, level, theme: look.theme });

    this.playing &&= level !== undefined;
    this.root.classList.toggle("playing", this.playing);
    const touch = (key: string, usual: number): number => numberAt(file.data, "touch", key) ?? usual;
    const touches = {
      swipeDistance: touch("swipe_distance", 0.3),
      swipeDiagonal: touch("swipe_diagonal", 0.45),
      swipeStraight: touch("swipe_straight", 0.15),
      tapReach: touch("tap_reach", 0.45),
    };
    if (this.playing)
      this.playtest.play(file.text, { theme: this.theme?.name, tile: textAt(file.data, "tile"), touch: touches });
    else this.playtest.stop();
    this.drawTools();
  }

  private mistakeItem({ warning, message, cells: [cell] }: Finding): HTMLElement {
    // The check's advice on how to type a board is of no use here.
    const cause = message
      .replace(/; put spaces between blocks.*/, "")
      .replace(
        /^(.+?) = (true|"all") means all that the board shows, and it shows none/,
        "the goal asks for all of $1, and the board has none",
      );
    const text = cause.charAt(0).toUpperCase() + cause.slice(1);
    const place =
      cell &&
      button("link", () => this.easel.focus({ x: cell[0], y: cell[1] }), `Row ${cell[1] + 1}, column ${cell[0] + 1}`);
    return make("li", warning ? "warning" : "mistake", ...(place ? [place, " "] : []), text);
  }

  private drawTools(): void {
    if (!this.open) return;
    const { easel, playing } = this;
    const { width, height } = sizeOf(this.open.grid);
    const key = JSON.stringify([width, height, playing, easel.fills, easel.mirrors]);
    if (this.tools.dataset.shown === key) return;
    this.tools.dataset.shown = key;

    const change = (command: ((grid: Grid) => Grid) | undefined): void => {
      if (command && this.open) this.setGrid(command(this.open.grid));
    };
    const toggle = (
      name: string,
      picture: Parameters<typeof glyphButton>[1],
      isOn: boolean,
      run: () => unknown,
    ): HTMLElement =>
      pressed(
        isOn,
        glyphButton(name, picture, () => (run(), this.drawTools())),
      );
    const mirrorTool = (name: string, axis: Axis): HTMLElement => {
      const isOn = easel.mirrors.includes(axis);
      const others = easel.mirrors.filter((each) => each !== axis);
      return toggle(
        name,
        axis === "x" ? "across" : "upright",
        isOn,
        () => (easel.mirrors = isOn ? others : [...others, axis]),
      );
    };
    const sides = Array.from(
      { length: mostSide - leastSide + 1 },
      (_, i) => [String(leastSide + i), String(leastSide + i)] as const,
    );
    refill(
      this.tools,
      box(
        "joined",
        toggle("Paint freely", "brush", !easel.fills, () => (easel.fills = false)),
        toggle("Fill rectangles", "rectangle", easel.fills, () => (easel.fills = true)),
      ),
      box("joined", mirrorTool("Mirror left and right", "x"), mirrorTool("Mirror top and bottom", "y")),
      field(
        "Columns",
        select(sides, String(width), (side) => change((grid) => resize(grid, Number(side), height))),
      ),
      field(
        "Rows",
        select(sides, String(height), (side) => change((grid) => resize(grid, width, Number(side)))),
      ),
      menu(
        "Board…",
        Object.keys(commands).map((name) => [name, name]),
        (name) => change(commands[name]),
      ),
      Object.assign(
        button("play", () => this.play(), playing ? "Back to drawing" : "Play"),
        { title: "Play, or go back to drawing (P)" },
      ),
    );
  }
}
