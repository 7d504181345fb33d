import { jewel, jewelColors } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { button, element, icon, renew, setText } from "../../../shared_web/src/ui/page.js";

/** A button of the home screen, which makes room for any number of them. */
export interface Tile {
  icon: string;
  label: string;
  run: () => void;
}

export interface HomeContents {
  /** The big button, with the level that it leads to. */
  play: { level: string; run: () => void } | undefined;
  tiles: Tile[];
  note: string;
}

export function drawLogo(theme: Theme): void {
  element("logo-jewels", HTMLElement).replaceChildren(...jewelColors.map((_, place) => jewel(theme, place)));
}

export function showHome({ play, tiles, note }: HomeContents): void {
  const playButton = element("play", HTMLElement);
  playButton.hidden = !play;
  playButton.onclick = play?.run ?? null;
  setText(element("play-level", HTMLElement), play?.level ?? "");
  setText(element("home-note", HTMLElement), note);
  const buttons = tiles.map((tile) => button(`tile ${tile.icon}`, tile.run, icon(tile.icon), tile.label));
  renew(element("modes", HTMLElement), buttons);
}
