// Finds themes on the server, and says how one shows a profile.
import { Behavior, Color, type Profile } from "../../generated/match3/v1/game_pb.js";
import dusk from "../../themes/dusk.json";
import { siteUrl } from "../net/addresses.js";
import { recall, save } from "../saved.js";
import { readThemeFile, type Shades, type ThemeFile, type TokenLook } from "./theme_file.js";

export interface Theme extends ThemeFile {
  /** The tokens' images, ready to draw. */
  images: Map<string, HTMLImageElement>;
  /** Why this is the default theme, and not the one that was asked for. */
  problem?: string;
  /** What it was read from. */
  source?: { name: string; json: string };
}

export interface Paint {
  light: string;
  middle: string;
  dark: string;
}

/** How a theme shows one profile. */
export interface Visual {
  paint: Paint;
  outline: Path2D | undefined;
  picture: TokenLook["picture"];
  image: HTMLImageElement | undefined;
  /** The theme has an entry for this very token. */
  known: boolean;
}

/** What a picture depends on. A goal's icon is drawn from less than a whole profile. */
export type BlockAppearance = Pick<Profile, "token" | "color" | "behavior"> & Partial<Profile>;

const defaultName = "dusk";
// A game is better begun in the wrong colors than kept waiting.
const patienceMs = 5000;

/** The default theme is part of the bundle, so there is one whatever becomes of the network. */
export const defaultTheme: Theme = { ...(dusk as unknown as ThemeFile), images: new Map() };

const themes = new Map<string, Promise<Theme>>();
let names: Promise<string[]> | undefined;

async function download(path: string): Promise<string> {
  const abort = new AbortController();
  window.setTimeout(() => abort.abort(), patienceMs);
  const response = await fetch(siteUrl(path), { signal: abort.signal });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response.text();
}

function listed(): Promise<string[]> {
  return (names ??= download("themes.json")
    .then((json) => JSON.parse(json) as string[])
    .catch((failure: unknown) => {
      names = undefined;
      throw failure;
    }));
}

export function themeNames(): Promise<string[]> {
  return listed().catch(() => [...new Set([defaultName, recall("theme-name") ?? defaultName])]);
}

async function read(name: string, json: string): Promise<Theme> {
  try {
    const theme: Theme = {
      ...readThemeFile(json, dusk as unknown as ThemeFile),
      images: new Map(),
      source: { name, json },
    };
    for (const [token, { image }] of Object.entries(theme.tokens)) {
      if (image === undefined) continue;
      const loaded = Object.assign(new Image(), { src: image });
      await loaded.decode().catch(() => Promise.reject(new Error(`tokens.${token}.image cannot be shown`)));
      theme.images.set(token, loaded);
    }
    return theme;
  } catch (mistake) {
    return { ...defaultTheme, problem: `The theme "${name}" is not used: ${(mistake as Error).message}` };
  }
}

async function fetchTheme(name: string): Promise<Theme> {
  try {
    // A browser would log the 404 of a name that is not listed.
    if ((await listed()).includes(name)) return await read(name, await download(`themes/${name}.json`));
    return name === defaultName ? defaultTheme : await loadTheme();
  } catch {
    // The network failed, and not the theme, so the next game tries again.
    themes.delete(name);
    const json = recall("theme-name") === name ? recall("theme") : undefined;
    return json === undefined ? defaultTheme : read(name, json);
  }
}

/** Stores one theme in this browser, for a start with no network. */
export function keepTheme({ source }: Theme): void {
  if (!source) return;
  save("theme", source.json);
  save("theme-name", source.name);
}

/** Never rejects: an unknown, broken or unreachable theme gives the default one. */
export function loadTheme(wanted = ""): Promise<Theme> {
  const name = wanted || defaultName;
  const theme = themes.get(name) ?? fetchTheme(name);
  themes.set(name, theme);
  return theme;
}

export function applyPageTheme(theme: Theme): void {
  for (const [name, value] of Object.entries(theme.page))
    document.documentElement.style.setProperty(`--${name}`, value);
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", theme.page["sky-top"] ?? "");
}

/** A level's own words are keys here, and one of them may be "constructor". */
export function entry<Value>(table: Record<string, Value>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function paintOf([light, middle, dark]: Shades): Paint {
  return { light, middle, dark };
}

/** A level's own block takes after the built-in one that is most like it. */
function nearestToken({ behavior, color, indestructible, layers, swaps, falls }: BlockAppearance): string {
  if (behavior === Behavior.GROWTH) return "%";
  if (behavior === Behavior.INGREDIENT) return "$";
  if (behavior !== Behavior.UNSPECIFIED || color !== Color.UNSPECIFIED || swaps || falls) return "";
  if (indestructible) return "#";
  return layers ? "X" : "";
}

export function visualOf(theme: Theme, profile: BlockAppearance, counter = 0): Visual {
  const token = [`${profile.token}${counter}`, profile.token].find((key) => entry(theme.tokens, key));
  const look = entry(theme.tokens, token ?? nearestToken(profile));
  const color = theme.colors[Color[profile.color]];
  const outline = look?.outline ?? color?.outline;
  return {
    paint: paintOf(look?.paint ?? color?.paint ?? theme.colorless),
    outline: outline === undefined ? undefined : new Path2D(outline),
    picture: look?.picture,
    image: theme.images.get(token ?? ""),
    known: token !== undefined,
  };
}
