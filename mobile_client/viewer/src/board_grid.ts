// Arranges the boards so that they are as large as the screen allows.
import { element, make } from "../../shared_web/src/ui/page.js";

// The room between boards, and the height of a label above one, in CSS pixels.
const gap = 6;
const labelHeight = 38;

const root = element("boards", HTMLElement);

export class BoardGrid {
  private readonly panes: HTMLElement[];
  /** The board of a race that is shown alone. */
  private enlarged: HTMLElement | undefined;

  /** Each of `boards` is a board, with its label if there are several. `aspect` is a board's width over its height. */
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
      const height = root.clientHeight / Math.ceil(shown / columns) - gap - labelHeight;
      return Math.floor(Math.min(root.clientWidth / columns - gap, height * this.aspect));
    };
    const width = Math.max(0, ...Array.from({ length: shown }, (_, i) => widthWith(i + 1)));
    const sizes = { gap, label: labelHeight, width, height: Math.floor(width / this.aspect) };
    for (const [name, pixels] of Object.entries(sizes)) root.style.setProperty(`--${name}`, `${pixels}px`);
  }
}
