// What the sheets of all modes share.
import { Mode } from "../../generated/match3/v1/game_pb.js";
import type { ModeSummary } from "../../generated/match3/v1/api_pb.js";
import { icon, make } from "../screens/page.js";
import { amount, nameMode } from "../screens/wording.js";

export const unrankedAccount = "This account's results are not ranked.";

export function lookOf(mode: Mode): string {
  return nameMode(mode).toLowerCase();
}

function describeMode({ mode, seconds, moves, turns }: ModeSummary): string {
  if (mode === Mode.TIMED) return `Score all you can in ${amount(seconds, "second")}.`;
  if (mode === Mode.RACE) return `The same board for each, and ${amount(seconds, "second")}. The best score wins.`;
  if (!turns) return `One board for everybody today${moves > 0 ? `, and ${amount(moves, "move")}` : ""}.`;
  const numbers = `${amount(turns.rounds, "round")} on one board, ${amount(turns.moves, "move")} a turn.`;
  return `${numbers} Match four or more for an extra move.`;
}

/** The mode's picture, and its numbers on this server. */
export function emblem(summary: ModeSummary): HTMLElement {
  return make("div", "tray emblem", icon(lookOf(summary.mode)), make("p", "", describeMode(summary)));
}
