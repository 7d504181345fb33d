// How players are shown. A name is text in any script, and must not turn the words around it.
import type { Person } from "../../generated/match3/v1/game_pb.js";
import { jewel } from "../board/icons.js";
import { mainTheme } from "../board/theme.js";
import { count, figure, isolate } from "../text/formats.js";
import { t } from "../text/messages.js";
import { make } from "./page.js";
import { shortId } from "./short_id.js";

export function nameOf(person: Person | undefined): string {
  if (person?.name) return person.name;
  return person?.bot ? t("person.bot") : t("person.unnamed", { id: shortId(person?.playerId ?? "") }).trim();
}

/** A name for use in a sentence. */
export function mention(person: Person | undefined): string {
  return isolate(nameOf(person));
}

/** No name can pass for the badge, which has a look of its own. */
export function nameTag(person: Person | undefined): HTMLElement {
  const badge = person?.bot ? [" ", make("span", "badge", t("person.bot"))] : [];
  return make("span", "who", make("bdi", "", nameOf(person)), ...badge);
}

/** A jewel, the same for one player on every screen. */
export function avatar(person: Person | undefined): HTMLElement {
  const place = [...(person?.playerId ?? "")].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return make("span", "avatar", person ? jewel(mainTheme, place) : "?");
}

export function ratingChange(change: number): HTMLElement {
  return make("span", change < 0 ? "change down" : "change", figure(`${change < 0 ? "−" : "+"}${Math.abs(change)}`));
}

/** A line of a list of players. */
export function personRow(person: Person | undefined, parts: RowParts): HTMLElement {
  const { rank, below = [], figure: amount = "", mine = false } = parts;
  const medal = rank === undefined ? [] : [make("b", `rank rank-${rank}`, count(rank))];
  const about = make("span", "about", nameTag(person), " ", make("small", "", ...below));
  const row = make("li", mine ? "mine" : "", ...medal, avatar(person), " ", about, " ", make("b", "amount", amount));
  if (mine) row.setAttribute("aria-current", "true");
  return row;
}

export interface RowParts {
  rank?: number | undefined;
  below?: (Node | string)[];
  figure?: Node | string;
  mine?: boolean;
}
