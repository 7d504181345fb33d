// Bars and lines over a row of places, such as levels or days. The shapes are stretched to any width, and the text is not.
import { draw, make } from "../dom.js";
import { ticks } from "../plot.js";

// As many fit below a chart on a phone.
const mostLabels = 6;
// With more places than this, dots would run together, and bars have no room for gaps.
const fewPlaces = 100;

export interface Series {
  name: string;
  shape: "bars" | "line";
  /** One for each place. A line has a gap where there is none. */
  values: (number | undefined)[];
  /** A band around a line. */
  intervals?: ({ low: number; high: number } | undefined)[];
}

export interface Chart {
  title: string;
  /** What the places are. */
  across: string;
  places: { label: string; hint: string; href?: string }[];
  /** At most three, which each have a color. */
  series: Series[];
  /** The values are from 0 to 1. */
  percent?: boolean;
}

/** Shapes have one unit for each place, and go from 0 at the top to 1 at the bottom. */
type Height = (value: number) => number;

function bars({ values }: Series, y: Height): SVGElement[] {
  const gap = values.length > fewPlaces ? 0 : 0.1;
  const outlines = values.map((value, i) => (value ? `M${i + gap} ${y(0)}V${y(value)}H${i + 1 - gap}V${y(0)}Z` : ""));
  return [draw("path", { class: "bars", d: outlines.join("") })];
}

function line({ values, intervals = [] }: Series, y: Height): SVGElement[] {
  const band = intervals.map((each, i) => (each ? `M${i} ${y(each.low)}V${y(each.high)}h1V${y(each.low)}Z` : ""));
  const at = (value: number, i: number): string => `${i + 0.5} ${y(value)}`;
  const trace = values.map((value, i) =>
    value === undefined ? "" : `${values[i - 1] === undefined ? "M" : "L"}${at(value, i)}h0`,
  );
  const dots = values.map((value, i) => (value === undefined || values.length > fewPlaces ? "" : `M${at(value, i)}h0`));
  return [
    draw("path", { class: "band", d: band.join("") }),
    draw("path", { class: "line", d: trace.join("") }),
    draw("path", { class: "line dots", d: dots.join("") }),
  ];
}

function key(series: Series[]): HTMLElement {
  const entries = series.map(({ name }, i) => make("span", { class: `series-${i}` }, make("i"), name));
  return make("p", { class: "key" }, ...entries);
}

export function chart({ title, across, places, series, percent = false }: Chart): HTMLElement {
  const scale = percent ? 100 : 1;
  const all = series.flatMap(({ values, intervals = [] }) => [...values, ...intervals.map((each) => each?.high)]);
  const scaled = all.map((value) => (value ?? 0) * scale);
  const levels = ticks(Math.min(0, ...scaled), Math.max(1, ...scaled), 1);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  const y: Height = (value) => Number(((high - value * scale) / (high - low)).toFixed(4));

  const grid = levels.flatMap((value) => {
    const at = `${100 * y(value / scale)}%`;
    const text = value.toLocaleString("en", { notation: "compact" }) + (percent ? "%" : "");
    return [
      draw("line", { class: "grid", x1: 0, x2: "100%", y1: at, y2: at }),
      draw("text", { x: -6, y: at, dy: 4, "text-anchor": "end" }, text),
    ];
  });
  const below = (x: number, dy: number, text: string): SVGElement =>
    draw("text", { x: `${100 * x}%`, y: "100%", dy, "text-anchor": "middle" }, text);
  const step = Math.ceil(places.length / mostLabels);
  const labels = places.flatMap(({ label }, i) =>
    i % step === 0 ? [below((i + 0.5) / places.length, 17, label)] : [],
  );
  const shapes = series.map((each, i) =>
    draw("g", { class: `series-${i}` }, ...(each.shape === "bars" ? bars : line)(each, y)),
  );
  const spots = places.map(({ hint, href }, x) => {
    const spot = draw("rect", { class: "spot", x, y: 0, width: 1, height: 1 }, draw("title", {}, hint));
    return href ? draw("a", { href, tabindex: -1 }, spot) : spot;
  });
  const stretch = { viewBox: `0 0 ${places.length} 1`, preserveAspectRatio: "none", overflow: "visible" };
  const picture = draw(
    "svg",
    { class: "plot chart", role: "img", "aria-label": title },
    ...grid,
    ...labels,
    below(0.5, 34, across),
    draw("svg", stretch, ...shapes, ...spots),
  );
  return make("figure", {}, make("figcaption", {}, title), key(series), picture);
}
