// What a file in themes/ may hold. Operators type these, so each mistake is named with its place.
import { Easing, Tween } from "../core/view.js";

/** A light, a middle and a dark shade. */
export type Shades = [string, string, string];

export const pictures = ["piece", "stone", "crate", "growth", "ingredient"] as const;

export interface TokenLook {
  picture?: (typeof pictures)[number];
  paint?: Shades;
  /** An SVG path in a cell that runs from -50 to 50. */
  outline?: string;
  /** It is shown in place of any drawn picture. */
  image?: string;
}

/** A kind of floor or cover. */
export interface LayerLook {
  paint?: Shades;
  image?: string;
}

export interface Tile {
  /** The colors alternate, as on a chessboard. */
  colors?: string[];
  motif?: string;
  ink?: string;
  image?: string;
}

/** A chapter's part of the level map. */
export interface Scenery {
  ground: string;
  patch: string;
  edge: string;
  road: string;
  /** It is repeated over the ground. */
  image?: string;
  /** They are scattered beside the road. */
  props?: string[];
}

const imageNames = [
  "background",
  "jelly",
  "jelly2",
  "lock",
  "exit",
  "row",
  "column",
  "blast",
  "flyer",
  "countdown",
  "bomb",
  "hammer",
  "free_swap",
  "shuffle",
  "extra_moves",
  "starting_specials",
  "row_booster",
  "column_booster",
  "catching_exit",
  "wall",
  "portal_in",
  "portal_out",
  "spawner",
  "flow",
  "treasure",
] as const;

/** A picture or a sound is a path in the game's folder, and "" is none. */
export interface ThemeFile {
  /** CSS custom properties. */
  page: Record<string, string>;
  buttons: Record<string, Shades>;
  board: { rim: string; frame: string };
  tiles: Record<string, Tile>;
  colors: Record<string, { paint: Shades; outline: string; image?: string }>;
  colorless: Shades;
  fixtures: Record<"jelly" | "lock" | "exit" | "wall" | "portal" | "spawner" | "flow" | "treasure", Shades>;
  floors: Record<string, LayerLook>;
  covers: Record<string, LayerLook>;
  tokens: Record<string, TokenLook>;
  tweens: Record<string, { ms: number; easing: string; strength: number }>;
  images: Partial<Record<(typeof imageNames)[number], string>>;
  sounds: Record<string, string>;
  music?: string;
  map: Scenery;
}

// The core's own limits. A longer tween would hold up the game.
const maxTweenMs = 5000;
const maxStrength = 4;
const maxProps = 16;

/** Returns `given` laid over `base`, or throws. */
type Reader = (given: unknown, place: string, base: unknown) => unknown;

function rule(wanted: string, holds: (given: unknown) => boolean): Reader {
  return (given, place) => {
    if (!holds(given)) throw new Error(`${place} must be ${wanted}`);
    return given;
  };
}

const text = (wanted: string, holds: (given: string) => boolean): Reader =>
  rule(wanted, (given) => typeof given === "string" && holds(given));

const oneOf = (names: readonly string[]): Reader => text(`one of ${names.join(", ")}`, (name) => names.includes(name));

const number = (least: number, most: number): Reader =>
  rule(`a number from ${least} to ${most}`, (given) => typeof given === "number" && given >= least && given <= most);

/** CSS has colors that a canvas refuses, such as `inherit`, so a gradient is the one to ask. */
function isColor(given: unknown): boolean {
  try {
    probe?.addColorStop(0, given as string);
    return typeof given === "string";
  } catch {
    return false;
  }
}

const probe = document.createElement("canvas").getContext("2d")?.createLinearGradient(0, 0, 1, 1);
const color = rule("a color, such as #ff8800", isColor);
const colors = (wanted: string, least: number, most: number): Reader =>
  rule(
    wanted,
    (given) => Array.isArray(given) && given.length >= least && given.length <= most && given.every(isColor),
  );
const shades = colors("three colors: light, middle and dark", 3, 3);
const path = text("an SVG path", (given) => /^\s*m\s*[-.\d][-+.,\s\demlhvcsqtaz]*$/i.test(given));
// The server has checked that each path names one of its files, and what a sound may be called.
const file = text("a file's path", () => true);

/** An object. `readerOf` says how each key is read, or that it is not allowed. */
function table(readerOf: (key: string, base: object) => Reader | undefined): Reader {
  return (given, place, base) => {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw new Error(`${place || "the file"} must be an object`);
    }
    const merged = new Map<string, unknown>(Object.entries(base ?? {}));
    for (const [key, value] of Object.entries(given)) {
      const inner = place ? `${place}.${key}` : key;
      const reader = readerOf(key, base ?? {});
      if (!reader) throw new Error(`${inner} is not a known key`);
      merged.set(key, reader(value, inner, merged.get(key)));
    }
    return Object.fromEntries(merged);
  };
}

const fields = (readers: Record<string, Reader>): Reader =>
  table((key) => (Object.hasOwn(readers, key) ? readers[key] : undefined));
const anyKeys = (reader: Reader): Reader => table(() => reader);
const sameKeys = (reader: Reader): Reader => table((key, base) => (Object.hasOwn(base, key) ? reader : undefined));

/** The members of one of the core's enums, by their names in a file. */
function byFileName<Value extends number>(members: Record<string, string | Value>): Map<string, Value> {
  return new Map(
    Object.entries(members).flatMap(([name, value]) =>
      typeof value === "string" ? [] : [[name.replace(/\B[A-Z]/g, "_$&").toLowerCase(), value] as const],
    ),
  );
}

export const tweensByName = byFileName<Tween>(Tween);
export const easingsByName = byFileName<Easing>(Easing);

const readFile = fields({
  page: sameKeys(color),
  buttons: sameKeys(shades),
  board: sameKeys(color),
  tiles: anyKeys(fields({ colors: colors("a list of 1 to 8 colors", 1, 8), motif: path, ink: color, image: file })),
  colors: sameKeys(fields({ paint: shades, outline: path, image: file })),
  colorless: shades,
  fixtures: sameKeys(shades),
  floors: anyKeys(fields({ paint: shades, image: file })),
  covers: anyKeys(fields({ paint: shades, image: file })),
  tokens: anyKeys(
    fields({
      picture: oneOf(pictures),
      paint: shades,
      outline: path,
      image: file,
    }),
  ),
  tweens: sameKeys(
    fields({ ms: number(1, maxTweenMs), easing: oneOf([...easingsByName.keys()]), strength: number(0, maxStrength) }),
  ),
  images: fields(Object.fromEntries(imageNames.map((name) => [name, file]))),
  sounds: anyKeys(file),
  music: file,
  map: fields({
    ground: color,
    patch: color,
    edge: color,
    road: color,
    image: file,
    props: rule(
      `a list of up to ${maxProps} files`,
      (given) => Array.isArray(given) && given.length <= maxProps && given.every((each) => typeof each === "string"),
    ),
  }),
});

/** A file gives only what differs from `base`. The first mistake is thrown. */
export function readThemeFile(parsed: unknown, base: ThemeFile): ThemeFile {
  return readFile(parsed, "", base) as ThemeFile;
}
