// The land under the level map, for any number of levels. Lengths are CSS pixels; x counts from the middle of the screen.
import { shape } from "../../../shared_web/src/ui/page.js";

const levelsPerRegion = 10;
const stride = 92;
// Road before the first level and after the last, in strides.
const margin = { bottom: 1.2, top: 2 };
// Half the widest screen that gets scenery. Ground goes on well beyond.
const reach = 1000;
const sceneryGap = 105;
const roadClearance = 84;

const regions = [
  { ground: "#7fd35f", patch: "#6cc554", edge: "#4ea845", road: "#f7e3a8", props: "tree tree bush flowers flowers" },
  { ground: "#f4c469", patch: "#ebb455", edge: "#cf923c", road: "#fff0cb", props: "cactus cactus rock pyramid" },
  { ground: "#dcefff", patch: "#c6e1fb", edge: "#9fc2ea", road: "#ffffff", props: "pine pine pine peak rock" },
  { ground: "#57399f", patch: "#4b2f90", edge: "#36206f", road: "#b99cf0", props: "crystal crystal mushroom" },
];

/** The same scatter on every visit: a number from 0 to 1 for each pair. */
function noise(a: number, b: number): number {
  return Math.abs(Math.sin(a * 127.1 + b * 311.7) * 43758.5) % 1;
}

export class Landscape {
  readonly height: number;

  constructor(private readonly levels: number) {
    this.height = Math.round((levels - 1 + margin.bottom + margin.top) * stride);
  }

  /** Where the road is at a level's place, from 0. Fractions lie between levels. */
  spot(place: number): { x: number; y: number } {
    return {
      x: Math.round(95 * Math.sin(place * 0.85)),
      y: Math.round(this.height - (place + margin.bottom) * stride),
    };
  }

  draw(): SVGElement {
    const layers: Record<"ground" | "road" | "props", SVGElement[]> = { ground: [], road: [], props: [] };
    // Regions are drawn from the top down, so that what is nearer covers what is behind it.
    for (let index = Math.ceil(this.levels / levelsPerRegion) - 1; index >= 0; index--) {
      const region = regions[index % regions.length];
      if (!region) continue;
      const end = (index + 1) * levelsPerRegion;
      const from = index === 0 ? -margin.bottom - 1 : end - levelsPerRegion - 0.5;
      const to = end >= this.levels ? this.levels + margin.top : end - 0.5;
      const outline = `M-4000 ${this.spot(to).y}q80-30 160 0${"t160 0".repeat(49)}V${this.spot(from).y + 40}H-4000z`;
      layers.ground.push(shape("path", { d: outline, fill: region.ground, stroke: region.edge, "stroke-width": 8 }));
      const road = this.road(from, Math.min(to, this.levels - 1));
      layers.ground.push(shape("path", { d: this.patches(from, to), stroke: region.patch, "stroke-width": 26 }));
      layers.road.unshift(shape("path", { d: road, stroke: region.edge, "stroke-width": 50 }));
      layers.road.push(shape("path", { d: road, stroke: region.road, "stroke-width": 40 }));
      layers.props.push(...this.scatter(from, to, region.props.split(" ")));
    }
    const dots = shape("path", { class: "dots", d: this.road(-margin.bottom - 1, this.levels - 1) });
    return shape(
      "svg",
      { x: "50%" },
      ...layers.ground,
      shape("g", { fill: "none" }, ...layers.road, dots),
      ...layers.props,
    );
  }

  private road(from: number, to: number): string {
    const points = [];
    for (let place = from; place < to + 0.05; place += 0.1) {
      const { x, y } = this.spot(place);
      points.push(`${x} ${y}`);
    }
    return `M${points.join(" ")}`;
  }

  private patches(from: number, to: number): string {
    let path = "";
    for (let place = from + 0.6; place < to - 0.6; place++) {
      for (let x = -reach; x < reach; x += 3 * sceneryGap) {
        const left = Math.round(x + 3 * sceneryGap * noise(place, x));
        path += `M${left} ${this.spot(place).y}h70m-30 18h70`;
      }
    }
    return path;
  }

  private scatter(from: number, to: number, props: string[]): SVGElement[] {
    const placed = [];
    for (let row = to - 0.8; row > from + 0.1; row--) {
      for (let column = -reach; column < reach; column += sceneryGap) {
        const place = row + 0.4 * noise(column, row) - 0.1;
        const x = Math.round(column + 60 * noise(row, column));
        const nearRoad = [0, 0.5].some((ahead) => Math.abs(x - this.spot(place + ahead).x) < roadClearance);
        // Phones see only the middle, so it is the fuller.
        if (nearRoad || noise(x, row) < (Math.abs(x) < 250 ? 0.1 : 0.55)) continue;
        const prop = props[Math.floor(noise(row, x) * props.length)];
        placed.push(shape("use", { href: `#${prop}`, x, y: this.spot(place).y }));
      }
    }
    return placed;
  }
}
