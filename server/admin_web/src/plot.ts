// A value for each of a player's games, beside a limit. Places are percentages, so text keeps its size at any width.
import { draw, make } from "./dom.js";

const mostTicks = 5;
// With more games than this, full-sized dots would run together.
const fewGames = 60;

export interface Plot {
  title: string;
  /** Oldest first. */
  points: { value: number; href: string; hint: string }[];
  limit: { value: number; label: string };
  /** The axis spans at least from 0 to this. */
  top: number;
  unit: string;
  joined: boolean;
}

/** Multiples of a round step that enclose the range. */
export function ticks(low: number, high: number, leastStep = 0): number[] {
  const rough = Math.max((high - low) / mostTicks, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
}

export function plot({ title, points, limit, top, unit, joined }: Plot): HTMLElement {
  const values = [0, top, limit.value, ...points.map(({ value }) => value)];
  const levels = ticks(Math.min(...values), Math.max(...values));
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const x = (game: number): string => `${(100 * (game - 0.5)) / points.length}%`;
  const y = (value: number): string => `${(100 * (high - value)) / (high - low)}%`;
  const across = (value: number, look: string): SVGElement =>
    draw("line", { class: look, x1: 0, x2: "100%", y1: y(value), y2: y(value) });
  const below = (at: string, dy: number, text: string): SVGElement =>
    draw("text", { x: at, y: "100%", dy, "text-anchor": "middle" }, text);

  const grid = levels.flatMap((value) => [
    across(value, "grid"),
    draw("text", { x: -6, y: y(value), dy: 4, "text-anchor": "end" }, value.toLocaleString("en") + unit),
  ]);
  const games = ticks(0, points.length, 1).filter((game) => game >= 1 && game <= points.length);
  const trace = points.flatMap(({ value }, i) => {
    const next = joined && points[i + 1];
    return next ? [draw("line", { class: "trace", x1: x(i + 1), y1: y(value), x2: x(i + 2), y2: y(next.value) })] : [];
  });
  const r = points.length > fewGames ? 2 : 3.5;
  const dots = points.map(({ value, href, hint }, i) =>
    draw("a", { href, tabindex: -1 }, draw("title", {}, hint), draw("circle", { cx: x(i + 1), cy: y(value), r })),
  );
  const picture = draw(
    "svg",
    { class: "plot", role: "img", "aria-label": title },
    ...grid,
    ...games.map((game) => below(x(game), 17, String(game))),
    below("50%", 34, "Games, oldest first"),
    across(limit.value, "limit"),
    ...trace,
    ...dots,
  );
  const sample = draw("svg", { width: 24, height: 4, "aria-hidden": "true" }, draw("line", { x2: 24, y1: 2, y2: 2 }));
  return make("figure", {}, make("figcaption", {}, title), make("p", { class: "key" }, sample, limit.label), picture);
}
