// What the sheets of all modes share.
import type { ModeSummary } from "../../generated/match3/v1/api_pb.js";
import { specOf } from "../modes.js";
import { icon, make } from "../screens/page.js";

export const unrankedAccount = "This account's results are not ranked.";

/** The mode's picture, and its numbers on this server. */
export function emblem(summary: ModeSummary): HTMLElement {
  const { look, describe } = specOf(summary.mode);
  return make("div", "tray emblem", icon(look), make("p", "", describe?.(summary) ?? ""));
}
