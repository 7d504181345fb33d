import { jewel, jewelColors } from "../../../shared_web/src/board/icons.js";
import { loadImage } from "../../../shared_web/src/board/images.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { game } from "../../../shared_web/src/game.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, icon, link, make, renew, setText } from "../../../shared_web/src/ui/page.js";

/** A button of the home screen, which makes room for any number of them. */
export interface Tile {
  icon: string;
  label: string;
  /** How many things there wait for the player. */
  waiting?: number;
  run: () => void;
}

export interface HomeContents {
  /** The big button, with the level that it leads to. */
  play: { level: string; run: () => void } | undefined;
  tiles: Tile[];
  note: string;
}

const linkNames = { privacy: "home.privacy", terms: "home.terms", support: "home.support" } as const;

/** The game's logo. If it has none, or that cannot be shown, its name stands under some of its pieces. */
export async function showName(): Promise<void> {
  const heading = element("game-name", HTMLElement);
  const logo = game.logo ? await loadImage(game.logo) : undefined;
  heading.parentElement?.classList.toggle("lettered", !logo);
  if (logo) return heading.replaceChildren(Object.assign(make("img", ""), { src: logo.src, alt: game.name }));
  // The longest word fits on a line, and the whole name on about two. The letters of East Asia are twice as wide.
  const widthOf = (text: string): number => text.replace(/[\u2e80-\uffff]/g, "ww").length;
  const letters = Math.max(widthOf(game.name) / 2, ...game.name.split(/[\s\u2e80-\uffff]/).map(widthOf));
  heading.style.setProperty("--letters", String(letters));
}

export function drawPieces(theme: Theme): void {
  element("logo-jewels", HTMLElement).replaceChildren(...jewelColors.map((_, place) => jewel(theme, place)));
}

export function showHome({ play, tiles, note }: HomeContents): void {
  const playButton = element("play", HTMLElement);
  playButton.hidden = !play;
  playButton.onclick = play?.run ?? null;
  setText(element("play-level", HTMLElement), play?.level ?? "");
  setText(element("home-note", HTMLElement), note);
  const buttons = tiles.map(({ icon: look, label, run, waiting }) =>
    button(`tile ${look}`, run, icon(look), label, waiting ? make("b", "count", ` ${waiting}`) : ""),
  );
  renew(element("modes", HTMLElement), buttons);
}

/** They need no server, so that a player who cannot get in can still reach support. */
export function showLinks(): void {
  const links = Object.entries(linkNames).flatMap(([kind, name]) => {
    const address = game.links?.[kind as keyof typeof linkNames];
    return address ? [link("", address, t(name))] : [];
  });
  element("links", HTMLElement).replaceChildren(...links);
}
