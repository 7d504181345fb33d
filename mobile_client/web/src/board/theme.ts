import { Color, type Profile } from "../../generated/match3/v1/game_pb.js";
import dusk from "../../themes/dusk.json";
import meadow from "../../themes/meadow.json";

/** A file in themes/. Each paint lists a light, a middle and a dark shade. */
export interface Theme {
  /** CSS custom properties. */
  page: Record<string, string>;
  board: { rim: string; frame: string; tiles: string[] };
  /** By the name of the color. An outline is an SVG path in a cell that runs from -50 to 50. */
  colors: Record<string, { paint: string[]; outline: string }>;
  colorless: string[];
  /** Blocks with a picture of their own. */
  tokens: Record<string, { picture: string; paint: string[] }>;
}

export interface Paint {
  light: string;
  middle: string;
  dark: string;
}

/** How a theme shows one profile. */
export interface Visual {
  paint: Paint;
  /** Its color's shape. */
  outline: Path2D | undefined;
  picture: string | undefined;
}

const themes = new Map<string, Theme>(Object.entries({ dusk, meadow }));

export function themeNamed(name = ""): Theme {
  return themes.get(name) ?? dusk;
}

export function dressPage(theme: Theme): void {
  for (const [name, value] of Object.entries(theme.page))
    document.documentElement.style.setProperty(`--${name}`, value);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", theme.page["sky-top"] ?? "");
}

export function visualOf(theme: Theme, profile: Profile): Visual {
  const own = Object.hasOwn(theme.tokens, profile.token) ? theme.tokens[profile.token] : undefined;
  const color = theme.colors[Color[profile.color]];
  const [light = "white", middle = "gray", dark = "black"] = own?.paint ?? color?.paint ?? theme.colorless;
  return { paint: { light, middle, dark }, outline: color && new Path2D(color.outline), picture: own?.picture };
}
