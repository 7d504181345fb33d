// Finds the game's themes, and gives one to the page around the board.
import dusk from "../../themes/dusk.json";
import { game } from "../game.js";
import { addressesOf, download, loadFile } from "../net/game_files.js";
import { recall, save } from "../saved.js";
import { cssUrl, imageAt, loadImage } from "./images.js";
import { readThemeFile, type ThemeFile } from "./theme_file.js";

export interface Theme extends ThemeFile {
  /** Why this is not the theme that was asked for. */
  problem?: { name: string; cause: string };
  /** What it was read from. */
  source?: { name: string; json: string };
}

const baseName = "dusk";
// A game is better begun in the wrong colors, or with drawn shapes for its pictures, than kept waiting.
const patienceMs = { theme: 5000, pictures: 3000 };

/** It is part of the bundle, and has every key but those of files. */
const baseTheme = dusk as unknown as Theme;
const mainName = game.theme || baseName;

function read(name: string, file: unknown, under: Theme, fallback: Theme): Theme {
  try {
    return { ...readThemeFile(file, under), problem: undefined };
  } catch (mistake) {
    return { ...fallback, problem: { name, cause: (mistake as Error).message } };
  }
}

/** The theme of the menus. Unless its file is large it comes in the page, and is there whatever becomes of the network. */
export let mainTheme = read(mainName, game.mainTheme ?? {}, baseTheme, baseTheme);
export const themeNames = game.themes ?? [];

const themes = new Map<string, Promise<Theme>>(game.mainTheme ? [[mainName, Promise.resolve(mainTheme)]] : []);

async function parse(name: string, json: string): Promise<Theme> {
  const source = { name, json };
  if (name === mainName) return (mainTheme = { ...read(name, JSON.parse(json), baseTheme, baseTheme), source });
  const main = await findTheme();
  return { ...read(name, JSON.parse(json), mainName === baseName ? baseTheme : main, main), source };
}

async function fetchTheme(name: string): Promise<Theme> {
  const path = `themes/${name}.json`;
  const fallback = (): Theme | Promise<Theme> => (name === mainName ? mainTheme : findTheme());
  // A browser would log the 404 of a name that is not listed. Only an exported page's list can be out of date.
  if (!themeNames.includes(name) && (name === baseName || addressesOf(path).length === 1)) return fallback();
  try {
    const signal = AbortSignal.timeout(patienceMs.theme);
    return await parse(name, await loadFile(path, async (url) => (await download(url, signal)).text()));
  } catch {
    // The network failed, and not the theme, so the next game tries again.
    themes.delete(name);
    const json = recall("theme-name") === name ? recall("theme") : undefined;
    return json === undefined ? fallback() : parse(name, json);
  }
}

/** Stores one theme in this browser, for a start with no network. */
export function keepTheme({ source }: Theme): void {
  if (!source) return;
  save("theme", source.json);
  save("theme-name", source.name);
}

/** Never rejects: an unknown, broken or unreachable theme gives the main one. It fetches none of the theme's files. */
export function findTheme(wanted = ""): Promise<Theme> {
  const name = wanted || mainName;
  const theme = themes.get(name) ?? fetchTheme(name);
  themes.set(name, theme);
  return theme;
}

/** When the player stopped, or will stop, waiting for each theme's pictures. Nobody waits for the same ones twice. */
const deadlines = new WeakMap<Theme, Promise<void>>();

/** A theme with the pictures of its board. If some of them come only afterwards, `late` is called. */
export async function loadTheme(wanted = "", late?: () => void): Promise<Theme> {
  const theme = await findTheme(wanted);
  const looks = [theme.colors, theme.tokens, theme.tiles, theme.floors, theme.covers].flatMap((table) =>
    Object.values<{ image?: string }>(table),
  );
  const paths = [...looks.map(({ image }) => image), ...Object.values({ ...theme.images, background: "" })];
  const missing = paths.filter((path): path is string => !!path && !imageAt(path));
  if (missing.length === 0) return theme;

  const deadline = deadlines.get(theme) ?? new Promise((over) => window.setTimeout(over, patienceMs.pictures));
  deadlines.set(theme, deadline);
  let waiting = true;
  const loads = missing.map(async (path) => (await loadImage(path)) && !waiting && late?.());
  await Promise.race([Promise.all(loads), deadline]);
  waiting = false;
  return theme;
}

let pageTheme: Theme | undefined;

export function applyPageTheme(theme: Theme): void {
  pageTheme = theme;
  const { style, classList } = document.documentElement;
  for (const [name, value] of Object.entries(theme.page)) style.setProperty(`--${name}`, value);
  for (const [name, [light, middle, dark]] of Object.entries(theme.buttons)) {
    style.setProperty(`--${name}`, `linear-gradient(${light},${middle})`);
    style.setProperty(`--${name}-dark`, dark);
  }
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", theme.page["sky-top"] ?? "");

  // The sky's colors stand in for a background until it has come.
  const { background } = theme.images;
  const image = imageAt(background);
  classList.toggle("backdrop", !!background);
  style.setProperty("--backdrop", image ? cssUrl(image) : "none");
  if (background && !image)
    void loadImage(background).then((came) => came && theme === pageTheme && applyPageTheme(theme));
}
