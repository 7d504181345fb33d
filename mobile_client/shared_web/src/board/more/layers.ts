// Floors and covers. Each way of behaving has a texture of its own, so that none is told by its color alone.
import { Spread, type Terrain } from "../../../generated/match3/v1/game_pb.js";
import { Constant } from "../../../generated/client.js";
import {
  blend,
  type Context,
  disc,
  fill,
  label,
  paste,
  roundedSquare,
  slab,
  sparkle,
  stroke,
  withSavedState,
} from "../brush.js";
import { type Image, imageAt } from "../images.js";
import type { Theme } from "../theme.js";
import type { LayerLook, Shades } from "../theme_file.js";
import { entry, type Paint, paintOf } from "../visual.js";
import { jelly, lock } from "./blockers.js";
import { corner, onAllSides, placed, textBadge } from "./marks.js";

const builtIn: Record<string, Shades> = {
  GRASS: ["#b9ea6a", "#4f9a2c", "#24561a"],
  MOSS: ["#e3d873", "#857526", "#3d3410"],
  CARPET: ["#ffd877", "#9c1c44", "#5a0c28"],
  ICE: ["#d6f7ff", "#5cc8ff", "#2a76b8"],
};

/** For the kinds that a level defines and no theme names. */
const spare: Shades[] = [
  ["#ffe9a0", "#e39a1f", "#7a4408"],
  ["#d9c2ff", "#7d4fd1", "#38207a"],
  ["#a8f0e4", "#1f9488", "#0b4a47"],
  ["#ffc2ad", "#c9502c", "#69200f"],
  ["#b8d4ff", "#3b68c9", "#182f6e"],
  ["#f0e6d8", "#998672", "#4a3d30"],
  ["#ffc7e8", "#c23d8f", "#631447"],
];

interface Look {
  paint: Paint;
  image: Image | undefined;
  /** The image is for this very number of layers. */
  showsLayers: boolean;
  /** It tells apart the kinds that nobody has drawn. */
  initial: string;
}

function lookOf(table: Record<string, LayerLook>, token: string, kind: number, layers: number, paint?: Shades): Look {
  const [layered, any] = [entry(table, `${token}${layers}`), entry(table, token)];
  const shades = layered?.paint ?? any?.paint ?? paint ?? entry(builtIn, token);
  const image = imageAt(layered?.image) ?? imageAt(any?.image);
  return {
    paint: paintOf(shades ?? spare[kind - 1] ?? ["#fff", "#aaa", "#444"]),
    image,
    showsLayers: !!imageAt(layered?.image),
    initial: (shades ?? image) ? "" : token.charAt(0),
  };
}

/** Takes a sprite's `value` apart. */
export function kindAndLayers(value: number): [kind: number, layers: number] {
  return [Math.floor(value / Constant.LayersPerKind), value % Constant.LayersPerKind];
}

export function floorLook(theme: Theme, terrain: Terrain | undefined, kind: number, layers = 1): Look {
  if (kind > 0) return lookOf(theme.floors, terrain?.floors[kind - 1]?.token ?? "", kind, layers);
  const look = lookOf(theme.floors, "JELLY", kind, layers, theme.fixtures.jelly);
  const thick = layers > 1 ? imageAt(theme.images.jelly2) : undefined;
  const image = look.image ?? thick ?? imageAt(theme.images.jelly);
  return { ...look, image, showsLayers: look.showsLayers || (!!thick && layers === 2) };
}

export function coverLook(theme: Theme, terrain: Terrain | undefined, kind: number, layers = 1): Look {
  if (kind > 0) return lookOf(theme.covers, terrain?.covers[kind - 1]?.token ?? "", kind, layers);
  const look = lookOf(theme.covers, "LOCK", kind, layers, theme.fixtures.lock);
  return { ...look, image: look.image ?? imageAt(theme.images.lock) };
}

function grass(context: Context, { light, middle, dark }: Paint, layers: number): void {
  const sod = roundedSquare(47, 9);
  const shades = layers > 1 ? [middle, dark, dark] : [middle, middle, dark];
  fill(context, sod, blend(context.createLinearGradient(0, -50, 0, 70), ...shades));
  stroke(context, sod, layers > 1 ? light : dark, layers > 1 ? 3.5 : 2);
  const tuft = "M-8 0Q-8-8-12-13Q-5-11-3-5Q-3-13 0-18Q3-13 3-5Q5-11 12-13Q8-8 8 0Z";
  for (const [x, y] of [
    [-34, -27],
    [34, -27],
    [-34, 45],
    [34, 45],
    [0, 47],
    [-37, 12],
    [37, 8],
    [0, -4],
  ] as const) {
    placed(context, x, y, 0.9, () => fill(context, tuft, light));
  }
}

/** Lumpy all round, as if it were creeping outward. */
function moss(context: Context, { light, middle, dark }: Paint, layers: number): void {
  const lumps = (radius: number, color: string): void =>
    onAllSides(context, () => [-36, -12, 12].forEach((x) => fill(context, disc(x, -36, radius), color)));
  lumps(14, layers > 1 ? light : dark);
  lumps(11.5, middle);
  fill(context, roundedSquare(38, 4), blend(context.createRadialGradient(0, 0, 4, 0, 0, 40), dark, middle));
  onAllSides(context, () => {
    for (const [x, y, radius] of [
      [-39, -38, 3.4],
      [-30, -41, 2],
      [-40, -29, 2],
      [12, -41, 2.4],
      [-12, -40, 1.8],
    ] as const) {
      fill(context, disc(x, y, radius), light);
    }
  });
}

/** It fills the cell, so that the cells which it has reached join up. */
function carpet(context: Context, { light, middle, dark }: Paint): void {
  fill(context, roundedSquare(50, 3), blend(context.createRadialGradient(0, 0, 10, 0, 0, 60), dark, middle));
  stroke(context, "M0-22L22 0L0 22L-22 0Z", light, 2);
  onAllSides(context, () => fill(context, "M-35-42L-28-35L-35-28L-42-35Z", light));
  context.setLineDash([6, 5.5]);
  stroke(context, roundedSquare(46, 2), light, 2.5);
  context.setLineDash([]);
}

function pips(context: Context, count: number, { dark }: Paint): void {
  for (let i = 0; i < count; i++) {
    fill(context, disc(-40 + 10 * i, -41, 6), dark);
    fill(context, disc(-40 + 10 * i, -41, 4), "white");
  }
}

export function drawFloor(context: Context, theme: Theme, terrain: Terrain | undefined, value: number): void {
  const [kind, layers] = kindAndLayers(value);
  const { paint, image, showsLayers, initial } = floorLook(theme, terrain, kind, layers);
  const spread = terrain?.floors[kind - 1]?.spread;
  if (image) paste(context, image);
  else if (kind === 0) jelly(context, paint, layers);
  else (spread === Spread.WITH_MATCHES ? carpet : spread === Spread.AFTER_MOVES ? moss : grass)(context, paint, layers);
  // One picture of jelly serves for both of its usual thicknesses, and a rim tells them apart.
  if (image && kind === 0 && layers > 1 && !showsLayers) stroke(context, roundedSquare(45, 15), "white", 6);
  if (layers > (kind === 0 ? 2 : 1) && !showsLayers) pips(context, layers, paint);
  if (initial) placed(context, 38, -37, 1, () => label(context, initial, 20, paint.dark));
}

/** A block of ice, through which the piece shows only dimly. Its last layer is cracked. */
function ice(context: Context, { light, middle, dark }: Paint, layers: number): void {
  const cube = roundedSquare(46, 10);
  context.globalAlpha = Math.min(0.36 + 0.09 * layers, 0.63);
  fill(context, cube, blend(context.createLinearGradient(-40, -46, 40, 46), light, middle, middle, light));
  context.globalAlpha = 1;
  stroke(context, cube, dark, 6);
  stroke(context, roundedSquare(45, 9), light, 3.5);
  withSavedState(context, () => {
    context.clip(cube);
    fill(context, "M-50 2L2-50H20L-50 20ZM-50 28L28-50H34L-50 34Z", "#fff4");
  });
  if (layers > 1) stroke(context, roundedSquare(37, 5), "#fffa", 2.5);
  else stroke(context, "M44 8L26 12L18 26L22 44M26 12L16 0M18 26L4 28", "white", 2.5);
  sparkle(context, 31, -31, 9);
}

/** A net, which leaves the piece in plain sight. */
function net(context: Context, { light, middle, dark }: Paint): void {
  const cords = "M0-45L45 0L0 45L-45 0ZM-45-45L-23-23M45-45L23-23M45 45L23 23M-45 45L-23 23";
  for (const path of [cords, roundedSquare(45, 8)]) {
    stroke(context, path, dark, 7);
    stroke(context, path, middle, 3.8);
  }
  onAllSides(context, () => fill(context, disc(23, 23, 4), light));
}

export function drawCover(context: Context, theme: Theme, terrain: Terrain | undefined, value: number): void {
  const [kind, layers] = kindAndLayers(value);
  const { paint, image, showsLayers, initial } = coverLook(theme, terrain, kind, layers);
  withSavedState(context, () => {
    if (image) paste(context, image);
    else if (kind === 0) lock(context, paint);
    else (terrain?.covers[kind - 1]?.hides ? ice : net)(context, paint, layers);
  });
  const text = initial + (layers > 1 && !showsLayers ? String(layers) : "");
  if (text) textBadge(context, -corner, corner, text, paint.dark);
}

export function floorShard(context: Context, { light, middle, dark }: Paint): void {
  const leaf = "M-40 14Q-14-34 40-18Q22 32-40 14Z";
  stroke(context, leaf, dark, 8);
  fill(context, leaf, blend(context.createLinearGradient(0, -24, 0, 24), light, middle));
}

export function coverShard(context: Context, paint: Paint): void {
  slab(context, new Path2D("M-38 20L-6-38L38 8L6 30Z"), paint);
}
