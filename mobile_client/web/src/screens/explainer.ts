// Explains a cell when the player asks, and tells a screen reader where the keyboard is.
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { element, make, setText } from "../../../shared_web/src/ui/page.js";
import { Legend, listNotes } from "./legend.js";

// Longer than any tap, and than the start of a slow swipe.
const holdMs = 550;
// A finger that has moved further than this, in CSS pixels, is swiping.
const slack = 8;

/** What the game's screen knows. */
export interface Explained {
  snapshot: Snapshot | undefined;
  theme: Theme;
  cells(): number[];
  /** Takes a finger off the board, so that lifting it fires nothing. */
  cancelTouch(finger: number): void;
}

export class Explainer {
  private readonly area = element("board", HTMLElement);
  private readonly bubble = make("div", "bubble explanation");
  private readonly voice = make("p", "unseen");
  private frame: Frame | undefined;
  private press: { event: PointerEvent; timer: number } | undefined;

  constructor(private readonly game: Explained) {
    const stage = element("stage", HTMLElement);
    this.bubble.setAttribute("role", "status");
    this.voice.setAttribute("role", "status");
    stage.append(this.bubble, this.voice);
    document.addEventListener("pointerdown", () => this.hide(), true);
    stage.addEventListener("pointerdown", (event) => this.begin(event));
    stage.addEventListener("pointermove", ({ clientX, clientY }) => {
      const start = this.press?.event;
      if (!start || Math.hypot(clientX - start.clientX, clientY - start.clientY) <= slack) return;
      this.end();
      this.hide();
    });
    stage.addEventListener("pointerup", () => this.lift());
    stage.addEventListener("pointercancel", () => this.end());
    stage.addEventListener("keydown", ({ key }) => {
      if (key === "?" || key === "i") this.explain(this.cursor);
      else if (key !== "Shift") this.hide();
    });
  }

  follow(frame: Frame): void {
    this.frame = frame;
    const { snapshot } = this.game;
    if (!frame.settled) return this.hide();
    const { cursor } = this;
    setText(this.voice, snapshot && cursor !== undefined ? new Legend(snapshot, this.game.cells()).speak(cursor) : "");
  }

  hide(): void {
    if (this.bubble.firstChild) this.bubble.replaceChildren();
  }

  private get cursor(): number | undefined {
    const cursor = this.frame?.cursor;
    return cursor && cursor.y * (this.game.snapshot?.width ?? 0) + cursor.x;
  }

  private cellUnder({ clientX, clientY }: PointerEvent): number | undefined {
    const { width = 0, height = 0 } = this.game.snapshot ?? {};
    const box = this.area.getBoundingClientRect();
    const x = Math.floor((width * (clientX - box.left)) / box.width);
    const y = Math.floor((height * (clientY - box.top)) / box.height);
    return x >= 0 && x < width && y >= 0 && y < height ? y * width + x : undefined;
  }

  private contentsOf(cell: number | undefined): { taps: boolean; stuck: boolean } {
    const contents = this.game.cells()[cell ?? -1] ?? 0;
    const profile = this.game.snapshot?.profiles[(contents & 0xff) - 1];
    return { taps: profile?.taps === true, stuck: !profile?.swaps || contents >> 24 !== 0 };
  }

  private begin(event: PointerEvent): void {
    this.end();
    // A booster is being aimed.
    if (this.frame?.armed) return;
    const cell = this.cellUnder(event);
    if (event.button !== 0) return this.explain(cell);
    const held = (): void => {
      if (this.contentsOf(cell).taps) this.game.cancelTouch(event.pointerId);
      this.explain(cell);
    };
    this.press = { event, timer: window.setTimeout(held, holdMs) };
  }

  /** A tap on what cannot be moved does nothing else, so it asks too. */
  private lift(): void {
    const cell = this.press && this.cellUnder(this.press.event);
    if (this.contentsOf(cell).stuck) this.explain(cell);
    this.end();
  }

  private end(): void {
    window.clearTimeout(this.press?.timer);
    this.press = undefined;
  }

  private explain(cell: number | undefined): void {
    const { snapshot, theme } = this.game;
    if (!snapshot || cell === undefined || !this.frame?.settled) return;
    const notes = new Legend(snapshot, this.game.cells()).notesOn(cell);
    if (notes.length === 0) return;
    this.bubble.replaceChildren(listNotes(notes, theme, true));
    // It stands above the cell, clear of the finger, unless there is more room below.
    const { offsetTop, offsetHeight } = this.area;
    const [row, side] = [Math.floor(cell / snapshot.width), offsetHeight / snapshot.height];
    const above = offsetTop + row * side - this.bubble.offsetHeight;
    this.bubble.style.top = `${above >= 0 || 2 * row >= snapshot.height ? above - 4 : offsetTop + (row + 1) * side + 4}px`;
  }
}
