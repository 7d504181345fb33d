// What the sheets of all modes share.
import type { ModeSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { icon, make } from "../../../shared_web/src/ui/page.js";

/** The mode's picture, and its numbers on this server. */
export function emblem(summary: ModeSummary): HTMLElement {
  const { look, describe } = specOf(summary.mode);
  return make("div", "tray emblem", icon(look), make("p", "", describe?.(summary) ?? ""));
}
