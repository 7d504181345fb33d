// The land under the level map: each chapter's ground, road and props, for the part that is on or near the screen.
import type { Chapter } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { cssUrl, loadImage } from "../../../shared_web/src/board/images.js";
import type { Scenery } from "../../../shared_web/src/board/theme_file.js";
import { make, shape } from "../../../shared_web/src/ui/page.js";
import type { Road, Span } from "./road.js";
import { Shelf } from "./shelf.js";

export interface Region {
  chapter: Chapter;
  scenery: Scenery;
}

// Props stand on a grid of this many pixels by this many places, each moved a little off it.
const propGap = { across: 84, along: 0.6 };
// How far a prop's foot keeps from the middle of the road, and from a chapter's sign.
const clearance = { road: 70, sign: 150 };
// Phones see only the middle, so it is the fuller.
const middle = 220;
const patchGap = 260;
const waveLength = 160;

/** The same scatter on every visit: a number from 0 to 1 for each pair. */
function noise(a: number, b: number): number {
  return Math.abs(Math.sin(a * 127.1 + b * 311.7) * 43758.5) % 1;
}

/** The multiples of `step` in a span. Whatever stands on them stays where it is while the span moves. */
function grid({ from, to }: Span, step: number): number[] {
  const first = Math.ceil(from / step);
  return Array.from({ length: Math.max(0, Math.floor(to / step) - first + 1) }, (_, i) => (first + i) * step);
}

function overlap(a: Span, b: Span): Span {
  return { from: Math.max(a.from, b.from), to: Math.min(a.to, b.to) };
}

export class Landscape {
  private readonly lines = shape("svg", { x: "50%", fill: "none" });
  private readonly grounds: Shelf;
  private readonly props: Shelf;

  constructor(
    land: HTMLElement,
    private readonly road: Road,
  ) {
    const [grounds, props] = [make("div", "grounds"), make("div", "props")];
    land.replaceChildren(grounds, shape("svg", { class: "lines" }, this.lines), props);
    [this.grounds, this.props] = [new Shelf(grounds), new Shelf(props)];
  }

  /** `regions` go up the map, and `width` is the screen's. */
  draw(regions: Region[], shown: Span, width: number): void {
    const across = { from: -width / 2 - propGap.across, to: width / 2 + propGap.across };
    const keyOf = ({ chapter, scenery }: Region): string =>
      JSON.stringify([chapter.first, chapter.count, scenery, width]);
    this.grounds.show(regions.map((region) => [keyOf(region), (): HTMLElement => this.ground(region)]));
    this.props.show(
      regions.flatMap((region) =>
        grid(overlap(shown, this.road.spanOf(region.chapter)), propGap.along).map(
          (row): [string, () => HTMLElement] => [row + keyOf(region), (): HTMLElement => this.row(region, row, across)],
        ),
      ),
    );
    this.drawLines(regions, shown, across);
  }

  private ground({ chapter, scenery }: Region): HTMLElement {
    const { from, to } = this.road.spanOf(chapter);
    const ground = make("div", "");
    const top = this.road.y(to);
    Object.assign(ground.style, {
      top: `${top}px`,
      height: `${this.road.y(from) - top}px`,
      backgroundColor: scenery.ground,
    });
    if (scenery.image)
      void loadImage(scenery.image).then((image) => image && (ground.style.backgroundImage = cssUrl(image)));
    return ground;
  }

  /** The picture covers only what is shown, since a browser draws a path far from its origin coarsely. */
  private drawLines(regions: Region[], shown: Span, across: Span): void {
    const { road } = this;
    const top = road.y(shown.to);
    const point = (place: number): string => `${road.x(place).toFixed(1)} ${road.y(place) - top}`;
    const line = (d: string, stroke: string, width: number, fill = "none"): SVGElement =>
      shape("path", { d, stroke, "stroke-width": width, fill });
    const layers: Record<"ground" | "edge" | "road", SVGElement[]> = { ground: [], edge: [], road: [] };
    for (const { chapter, scenery } of regions) {
      const whole = road.spanOf(chapter);
      const span = overlap(whole, shown);
      if (!scenery.image) layers.ground.push(line(this.patches(whole, span, across, top), scenery.patch, 24));
      if (whole.to <= shown.to) {
        const waves = grid({ from: across.from - 2 * waveLength, to: across.to }, 2 * waveLength);
        const crest = `M${waves[0]} ${road.y(whole.to) - top - 14}q80-26 160 0${"t160 0".repeat(2 * waves.length)}`;
        layers.ground.push(line(`${crest}v16H${waves[0]}z`, "none", 0, scenery.ground), line(crest, scenery.edge, 8));
      }
      const way = { from: span.from, to: Math.min(span.to, road.levels - 0.3) };
      if (way.from >= way.to) continue;
      const d = `M${[way.from, ...grid(way, 0.1), way.to].map(point).join(" ")}`;
      layers.edge.push(line(d, scenery.edge, 52));
      const dots = grid(way, 1 / 7).map((place) => `M${point(place)}h0`);
      layers.road.push(line(d, scenery.road, 42), line(dots.join(""), "#0000001c", 7));
    }
    this.lines.replaceChildren(...layers.ground, ...layers.edge, ...layers.road);
    (this.lines.parentElement as Element).setAttribute("height", String(road.y(shown.from) - top));
    (this.lines.parentElement as HTMLElement).style.top = `${top}px`;
  }

  private patches(whole: Span, span: Span, across: Span, top: number): string {
    const rows = grid(overlap(span, { from: whole.from + 0.7, to: whole.to - 0.3 }), 1);
    const columns = grid({ from: across.from - patchGap, to: across.to }, patchGap);
    return rows
      .flatMap((row) =>
        columns.map((x) => `M${Math.round(x + patchGap * noise(row, x))} ${this.road.y(row) - top}h64m-28 17h64`),
      )
      .join("");
  }

  private row({ chapter, scenery: { props = [] } }: Region, row: number, across: Span): HTMLElement {
    const { road } = this;
    const whole = road.spanOf(chapter);
    const hasNext = whole.to < road.levels;
    const made = make("div", "");
    for (const column of grid(across, propGap.across)) {
      const place = row + 0.3 * (noise(column, row) - 0.5);
      const x = Math.round(column + 50 * (noise(row, column) - 0.5));
      // A prop rises from its foot, so it must be clear of what is above that too.
      const onRoad = [-0.2, 0.2, 0.6].some((ahead) => Math.abs(x - road.x(place + ahead)) < clearance.road);
      const onSign =
        Math.abs(x) < clearance.sign && (place < road.startOf(chapter) + 0.4 || (hasNext && place > whole.to - 0.8));
      const onBorder = place < whole.from + 0.35 || place > whole.to - 0.1;
      // Steps of irrational size keep neighbors from being alike.
      const kind = Math.abs((0.618 * row) / propGap.along + (0.414 * column) / propGap.across) % 1;
      const path = props[Math.floor(kind * props.length)];
      if (!path || onRoad || onSign || onBorder || noise(x, row) < (Math.abs(x) < middle ? 0.15 : 0.6)) continue;
      const prop = made.appendChild(make("i", ""));
      const y = road.y(place);
      Object.assign(prop.style, {
        left: `calc(50% + ${x}px)`,
        top: `${y}px`,
        zIndex: y,
        scale: 0.85 + 0.3 * noise(x, x + row),
      });
      void loadImage(path).then((image) => image && (prop.style.backgroundImage = cssUrl(image)));
    }
    return made;
  }
}
