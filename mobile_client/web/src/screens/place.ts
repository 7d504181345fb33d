import { Mode } from "../../generated/match3/v1/game_pb.js";
import type { Choice } from "../net/lobby.js";

export interface MenuPlace {
  screen: "home" | "map" | "practice";
  /** The id of a campaign level that has just been won: the one after it is introduced. */
  after?: string;
}

/** Where the player can be. It is plain data, so that it can be carried over a reload. */
export type Place = MenuPlace | { screen: "game"; id: string } | { screen: "game"; choice: Choice; afresh?: boolean };

/** The screen on which a mode's levels are chosen. */
export function listOf(mode: Mode): MenuPlace["screen"] {
  return mode === Mode.CAMPAIGN ? "map" : "practice";
}
