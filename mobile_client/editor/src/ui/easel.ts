// The board that is drawn on, with a pointer or the keyboard.
import { pixelRatio } from "../../../shared_web/src/board/brush.js";
import { make, setText } from "../../../shared_web/src/ui/page.js";
import type { Finding } from "../engine.js";
import type { Spot } from "../level/brushes.js";
import { type Cell, describeCell } from "../level/cells.js";
import { type Axis, cellAt, type Grid, isAt, type Place, placesWith, sizeOf } from "../level/grid.js";
import { aimOf, paint, type Stroke } from "../level/stroke.js";
import { box, withAttributes } from "./controls.js";
import type { Palette } from "./palette.js";
import type { Look, Stills } from "./stills.js";

const mostCellPixels = 76;
// In cells: room for the board's frame, and for what marks a spawner or an exit beyond it.
const margin = 0.45;
const arrows: Record<string, Place> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** What the game's art hides from a player, and a designer must see. */
function tagOf({ treasure, spawner, dry }: Cell): string {
  return [treasure && `★${treasure}`, spawner !== "SPAWN" && spawner, dry && "no new"].filter(Boolean).join(" ");
}

export class Easel {
  private readonly canvas = make("canvas", "");
  private readonly area = withAttributes(box("cells"), { role: "grid", "aria-label": "Board" });
  readonly root = box("stage easel", this.canvas, this.area);
  /** What the cell under the pointer holds. */
  readonly caption = make("p", "caption");
  fills = false;
  mirrors: Axis[] = [];
  /** The cell that the keyboard is at, and that pasted cells start from. */
  cursor: Place = { x: 0, y: 0 };
  private grid: Grid = [];
  private look: Look | undefined;
  private findings: Finding[] = [];
  /** The stroke under way, with the board from before it. One that joins two cells may wait for its second. */
  private current: { stroke: Stroke; base: Grid; held: boolean } | undefined;

  constructor(
    private readonly stills: Stills,
    private readonly palette: Palette,
    private readonly commit: (grid: Grid, series: unknown) => void,
  ) {
    const { area } = this;
    area.addEventListener("pointerdown", (event) => this.press(event));
    area.addEventListener("pointermove", (event) => this.move(event));
    area.addEventListener("pointerup", () => this.release());
    area.addEventListener("pointercancel", () => this.cancel());
    area.addEventListener("pointerleave", () => this.current ?? this.aim(undefined));
    area.addEventListener("contextmenu", (event) => event.preventDefault());
    // A screen reader moves the focus by itself.
    area.addEventListener("focusin", ({ target }) => {
      this.cursor = placesWith(this.grid, () => true).find((place) => this.elementAt(place) === target) ?? this.cursor;
    });
    area.addEventListener("keydown", (event) => this.type(event));
    new ResizeObserver(() => this.draw()).observe(this.root);
  }

  show(grid: Grid, look: Look): void {
    const { width, height } = sizeOf(grid);
    if (width !== sizeOf(this.grid).width || height !== this.grid.length) {
      const row = (): HTMLElement =>
        withAttributes(box("", ...Array.from({ length: width }, () => withAttributes(box(""), { role: "gridcell" }))), {
          role: "row",
        });
      this.area.replaceChildren(...grid.map(row));
      this.cursor = { x: 0, y: 0 };
      this.current = undefined;
    }
    [this.grid, this.look] = [grid, look];
    this.label();
    this.draw();
  }

  mark(findings: Finding[]): void {
    this.findings = findings;
    this.label();
  }

  /** Drops a stroke that waits for its second cell. */
  cancel(): void {
    this.current = undefined;
    this.aim(undefined);
  }

  focus(place = this.cursor): void {
    this.cursor = place;
    this.label();
    this.elementAt(place)?.focus({ preventScroll: true });
  }

  private elementAt({ x, y }: Place): HTMLElement | undefined {
    return this.area.children[y]?.children[x] as HTMLElement | undefined;
  }

  private findingsAt({ x, y }: Place): Finding[] {
    return this.findings.filter(({ cells }) => cells.some((cell) => cell[0] === x && cell[1] === y));
  }

  private describe(place: Place): string {
    const cell = cellAt(this.grid, place);
    const contents = cell && this.look ? describeCell(cell, this.look.catalog) : "";
    return [
      `Row ${place.y + 1}, column ${place.x + 1}: ${contents}`,
      ...this.findingsAt(place).map(({ message }) => message),
    ].join(". ");
  }

  private label(): void {
    this.grid.forEach((row, y) =>
      row.forEach((cell, x) => {
        const element = this.elementAt({ x, y });
        if (!element) return;
        const found = this.findingsAt({ x, y });
        withAttributes(element, { "aria-label": this.describe({ x, y }), "data-tag": tagOf(cell) });
        element.tabIndex = isAt(this.cursor, { x, y }) ? 0 : -1;
        element.classList.toggle(
          "mistake",
          found.some(({ warning }) => !warning),
        );
        element.classList.toggle("warning", found.length > 0 && found.every(({ warning }) => warning));
      }),
    );
  }

  private draw(): void {
    const ratio = pixelRatio();
    const [across, down] = [Math.round(this.root.clientWidth * ratio), Math.round(this.root.clientHeight * ratio)];
    const { width, height } = sizeOf(this.grid);
    const cell = Math.floor(
      Math.min(across / (width + 2 * margin), down / (height + 2 * margin), mostCellPixels * ratio),
    );
    if (!this.look || cell < 1) return;
    const [left, top] = [Math.round((across - cell * width) / 2), Math.round((down - cell * height) / 2)];
    Object.assign(this.canvas, { width: across, height: down });
    const sizes = { left, top, width: cell * width, height: cell * height };
    for (const [name, pixels] of Object.entries(sizes)) this.area.style.setProperty(name, `${pixels / ratio}px`);
    this.stills.draw(this.canvas, this.grid, this.look, { left, top, cell });
  }

  private spotAt({ clientX, clientY }: PointerEvent): Spot {
    const { left, top, width: across, height: down } = this.area.getBoundingClientRect();
    const { width, height } = sizeOf(this.grid);
    const [x, y] = [((clientX - left) / across) * width, ((clientY - top) / down) * height];
    const within = (at: number, count: number): number => Math.min(Math.max(Math.floor(at), 0), count - 1);
    if (this.palette.brush?.gesture !== "edge") return { x: within(x, width), y: within(y, height) };
    // A drag stays on the line that it began on.
    const first = this.current?.stroke.spots[0];
    const isUpright = first ? first.side === "wallRight" : Math.abs(x - Math.round(x)) < Math.abs(y - Math.round(y));
    return isUpright
      ? { x: first?.x ?? within(x - 0.5, width - 1), y: within(y, height), side: "wallRight" }
      : { x: within(x, width), y: first?.y ?? within(y - 0.5, height - 1), side: "wallBelow" };
  }

  private strokeFrom(spot: Spot, erases: boolean, fills = this.fills): Stroke | undefined {
    const { brush } = this.palette;
    return (
      brush && { brush, choice: this.palette.choiceFor(brush), spots: [spot], erases, fills, mirrors: this.mirrors }
    );
  }

  private joinsTwo({ brush, erases }: Stroke): boolean {
    return !erases && (brush.gesture === "link" || brush.gesture === "area");
  }

  private aim(stroke: Stroke | undefined): void {
    for (const element of this.area.querySelectorAll("[data-aim]")) element.removeAttribute("data-aim");
    for (const spot of stroke ? aimOf(this.grid, stroke) : [])
      this.elementAt(spot)?.setAttribute("data-aim", spot.side ?? "cell");
    const last = stroke?.spots.at(-1);
    setText(this.caption, last ? this.describe(last) : "");
  }

  private begin(stroke: Stroke | undefined): void {
    if (!stroke) return;
    this.current = { stroke, base: this.grid, held: true };
    this.extend(stroke.spots[0]);
  }

  private extend(spot: Spot): void {
    if (!this.current) return;
    const { stroke, base } = this.current;
    // A quick drag skips cells.
    const last = stroke.spots.at(-1) ?? spot;
    const steps = Math.max(Math.abs(spot.x - last.x), Math.abs(spot.y - last.y));
    const along = (from: number, to: number, step: number): number => Math.round(from + ((to - from) * step) / steps);
    for (let step = 1; step <= steps; step++) {
      stroke.spots.push({ ...spot, x: along(last.x, spot.x, step), y: along(last.y, spot.y, step) });
    }
    if (!this.joinsTwo(stroke)) this.commit(paint(base, stroke), stroke);
    this.aim(stroke.fills || this.joinsTwo(stroke) ? stroke : { ...stroke, spots: [spot] });
  }

  private press(event: PointerEvent): void {
    if (!event.isPrimary || event.button === 1) return;
    event.preventDefault();
    const spot = this.spotAt(event);
    const cell = cellAt(this.grid, spot);
    this.focus({ x: spot.x, y: spot.y });
    if (event.altKey && cell) return this.palette.pick(cell);
    this.area.setPointerCapture(event.pointerId);
    if (this.current && event.button === 0) return this.finishAt(spot);
    this.begin(this.strokeFrom(spot, event.button === 2, this.fills || event.shiftKey));
  }

  private move(event: PointerEvent): void {
    const spot = this.spotAt(event);
    const last = this.current?.stroke.spots.at(-1);
    if (!last) this.aim(this.strokeFrom(spot, false));
    else if (!isAt(last, spot)) this.extend(spot);
  }

  private release(): void {
    const { current } = this;
    if (!current?.held) return;
    const { stroke } = current;
    if (this.joinsTwo(stroke) && stroke.spots.length === 1) current.held = false;
    else this.finishAt(stroke.spots.at(-1) ?? stroke.spots[0]);
  }

  private finishAt(spot: Spot): void {
    this.extend(spot);
    const { current } = this;
    this.cancel();
    if (current && this.joinsTwo(current.stroke)) this.commit(paint(this.grid, current.stroke), current.stroke);
  }

  private type(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    const arrow = arrows[key];
    const erases = key === "Delete" || key === "Backspace";
    if (
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      !(arrow ?? (erases || ["Enter", " ", "Escape"].includes(key)))
    )
      return;
    event.preventDefault();
    const isEdge = this.palette.brush?.gesture === "edge";
    const spot: Spot = { ...this.cursor, side: isEdge ? (shiftKey ? "wallBelow" : "wallRight") : undefined };
    if (arrow) {
      const next = { ...spot, x: spot.x + arrow.x, y: spot.y + arrow.y };
      if (!cellAt(this.grid, next)) return;
      this.focus({ x: next.x, y: next.y });
      if (this.current) this.extend(next);
      else this.aim(this.strokeFrom(next, false));
    } else if (key === "Escape") {
      this.cancel();
    } else if (this.current) {
      this.finishAt(spot);
    } else {
      this.begin(this.strokeFrom(spot, erases));
      // A rectangle waits for its other corner, as a portal does.
      if (!this.fills) this.release();
    }
  }
}
