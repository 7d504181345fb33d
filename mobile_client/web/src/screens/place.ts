import type { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { LevelList } from "../../../shared_web/src/modes.js";
import { element } from "../../../shared_web/src/ui/page.js";
import type { Choice } from "../net/lobby.js";

export interface MenuPlace {
  screen: "home" | LevelList;
  /** The number of a campaign level to introduce. If a gate stands before it, that is explained. */
  next?: number;
}

/** The screens that `online/` draws into the panel. A wait keeps its request's key, so that a reload loses no game. */
export type PanelPlace = { screen: "panel" } & (
  | { page: "queue"; mode: Mode; key: string; note?: string }
  | { page: "room"; key: string; mode?: Mode; code?: string; note?: string; returning?: boolean; invite?: string }
  | { page: "ranks"; id?: string }
  | { page: "events"; id?: string }
  | { page: "follow"; id: string; mode: Mode }
  | { page: "friends"; code?: string }
  | { page: "challenge"; id: string }
  | { page: "challenges" | "inbox" }
  | { page: "live" | "profile" | "history" | "blocks" }
);

export interface GamePlace {
  screen: "game";
  id: string;
  /** The seat whose board is watched. */
  watch?: number;
  /** The game is not joined until the player says so, which must be before this time of `Date.now()`. */
  readyBy?: number;
  /** The game is known to have rivals, so its screen opens before the server has answered. */
  rivals?: true;
}

/** Where the player can be. It is plain data, so that it can be carried over a reload. */
export type Place = MenuPlace | PanelPlace | GamePlace | { screen: "game"; choice: Choice; afresh?: boolean };

/** Shows one screen. The keyboard and a screen reader go on from its heading. */
export function showScreen(name: Place["screen"]): void {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== name;
  element(name, HTMLElement).querySelector("h1")?.focus({ preventScroll: true });
}
