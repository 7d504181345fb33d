// How a theme shows one profile.
import { Behavior, Color, type Profile, type Terrain } from "../../generated/match3/v1/game_pb.js";
import { type Image, imageAt } from "./images.js";
import type { Theme } from "./theme.js";
import type { Shades, TokenLook } from "./theme_file.js";

export interface Paint {
  light: string;
  middle: string;
  dark: string;
}

export interface Visual {
  paint: Paint;
  outline: Path2D | undefined;
  picture: TokenLook["picture"];
  /** It stands for the whole block. */
  image: Image | undefined;
  /** The image is for this very number of layers. */
  showsLayers: boolean;
  /** The picture of the block's color, which takes the place of the outline. */
  face: Image | undefined;
  /** The theme has an entry for this very token. */
  known: boolean;
}

/** What a picture depends on. A goal's icon is drawn from less than a whole profile. */
export type BlockAppearance = Pick<Profile, "token" | "color" | "behavior"> & Partial<Profile>;

/** What the pictures of a level depend on. A snapshot, a level's summary and a replay's level all have it. */
export interface LevelLook {
  profiles: Profile[];
  terrain?: Terrain;
}

/** In cells. */
export function footprintOf({ width, height }: Partial<Profile> = {}): [width: number, height: number] {
  return [Math.max(width ?? 1, 1), Math.max(height ?? 1, 1)];
}

/** A level's own words are keys here, and one of them may be "constructor". */
export function entry<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function paintOf([light, middle, dark]: Shades): Paint {
  return { light, middle, dark };
}

/** A color's picture may be given for the color, or for its plain piece, whose token is its first letter. */
export function faceOf(theme: Theme, color: string): Image | undefined {
  const look = theme.colors[color];
  return look && (imageAt(look.image) ?? imageAt(theme.tokens[color.charAt(0)]?.image));
}

/** A level's own block takes after the built-in one that is most like it. */
function nearestToken({ behavior, color, indestructible, layers, swaps, falls }: BlockAppearance): string {
  if (behavior === Behavior.GROWTH) return "%";
  if (behavior === Behavior.INGREDIENT) return "$";
  if (behavior !== Behavior.UNSPECIFIED || color !== Color.UNSPECIFIED || swaps || falls) return "";
  if (indestructible) return "#";
  return layers ? "X" : "";
}

/** An entry whose picture is missing counts for nothing, unless it also says how to draw the block. */
function tokenLook(theme: Theme, token: string): TokenLook | undefined {
  const look = entry(theme.tokens, token);
  return look && (imageAt(look.image) ?? look.picture ?? look.paint ?? look.outline) ? look : undefined;
}

export function visualOf(theme: Theme, profile: BlockAppearance, counter = 0): Visual {
  const known = !!(tokenLook(theme, `${profile.token}${counter}`) ?? tokenLook(theme, profile.token));
  const token = known ? profile.token : nearestToken(profile);
  const layered = tokenLook(theme, `${token}${counter}`);
  const look = layered ?? tokenLook(theme, token);
  const color = theme.colors[Color[profile.color]];
  const outline = look?.outline ?? color?.outline;
  return {
    paint: paintOf(look?.paint ?? color?.paint ?? theme.colorless),
    outline: outline === undefined ? undefined : new Path2D(outline),
    picture: look?.picture,
    // A goal's icon has no layers.
    image: imageAt(look?.image) ?? (counter ? undefined : imageAt(entry(theme.tokens, `${token}1`)?.image)),
    showsLayers: !!imageAt(layered?.image),
    face: look?.outline ? undefined : faceOf(theme, Color[profile.color]),
    known,
  };
}
