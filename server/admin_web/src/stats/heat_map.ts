// The board, with how often each cell still had something in it at a loss.
import { type Child, make } from "../dom.js";
import type { CellStats, GetLevelStatsResponse } from "../schema.js";

// From here on, the cell's color is too strong for the page's text.
const hotShare = 0.6;

/** Nothing if no loss left any. */
export function heatMap(
  title: string,
  report: GetLevelStatsResponse,
  losses: number,
  what: "goal" | "obstacle",
): Child {
  const { cells, width } = report;
  if (!cells.some((cell) => cell[what] > 0)) return undefined;
  const shown = (cell: CellStats): HTMLElement => {
    if (cell.hole) return make("td", { class: "hole", "aria-label": "no cell" });
    const share = cell[what] / losses;
    const element = make("td", { class: share >= hotShare ? "hot" : "" }, String(Math.round(100 * share)));
    element.style.setProperty("--heat", `${Math.round(100 * share)}%`);
    return element;
  };
  const rows = Array.from({ length: cells.length / width }, (_, y) =>
    make("tr", {}, ...cells.slice(y * width, (y + 1) * width).map(shown)),
  );
  const board = make("table", { class: "heat" }, make("caption", {}, title), make("tbody", {}, ...rows));
  board.style.setProperty("--columns", String(width));
  return board;
}
