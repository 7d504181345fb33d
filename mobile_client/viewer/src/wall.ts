// Arranges the boards so that they are as large as the screen allows.
import { element, make } from "../../web/src/screens/page.js";

// In CSS pixels: the room between boards, and that of a plate above one.
const gap = 6;
const plateHeight = 38;

const root = element("wall", HTMLElement);

export class Wall {
  private readonly panes: HTMLElement[];
  /** In a race, the one that has the wall to itself. */
  private enlarged: HTMLElement | undefined;

  /** Each of `boards` is a board, with its plate if there are several. `aspect` is a board's width over its height. */
  constructor(
    boards: HTMLElement[][],
    private readonly aspect: number,
    signal: AbortSignal,
    private readonly rearranged: () => void,
  ) {
    this.panes = boards.map((parts) => make(boards.length > 1 ? "button" : "div", "pane", ...parts));
    root.classList.toggle("several", boards.length > 1);
    root.replaceChildren(...this.panes);
    if (boards.length === 1) return;
    for (const pane of this.panes) {
      pane.setAttribute("aria-pressed", "false");
      pane.addEventListener("click", () => this.enlarge(pane));
    }
    const observer = new ResizeObserver(() => this.arrange());
    observer.observe(root);
    signal.addEventListener("abort", () => observer.disconnect());
    this.arrange();
  }

  private enlarge(chosen: HTMLElement): void {
    this.enlarged = this.enlarged ? undefined : chosen;
    chosen.setAttribute("aria-pressed", String(this.enlarged !== undefined));
    for (const pane of this.panes) pane.hidden = pane !== (this.enlarged ?? pane);
    this.arrange();
    this.rearranged();
  }

  private arrange(): void {
    const shown = this.enlarged ? 1 : this.panes.length;
    const widthWith = (columns: number): number => {
      const height = root.clientHeight / Math.ceil(shown / columns) - gap - plateHeight;
      return Math.floor(Math.min(root.clientWidth / columns - gap, height * this.aspect));
    };
    const width = Math.max(0, ...Array.from({ length: shown }, (_, i) => widthWith(i + 1)));
    const sizes = { gap, plate: plateHeight, width, height: Math.floor(width / this.aspect) };
    for (const [name, pixels] of Object.entries(sizes)) root.style.setProperty(`--${name}`, `${pixels}px`);
  }
}
