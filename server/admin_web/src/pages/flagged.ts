import { route } from "../api.js";
import { fill, make } from "../dom.js";
import type { Page } from "../page.js";
import { badge, card, paged, playerLink } from "../parts.js";
import { type Flag, type FlaggedPlayer, ListFlaggedPlayersResponseSchema, Signal } from "../schema.js";
import { capitalized, moment, named } from "../words.js";

function describe({ signal, sentence, time }: Flag): HTMLElement {
  const when = make("span", { class: "quiet" }, moment(time));
  return make("p", {}, make("b", {}, `${capitalized(named(Signal, signal))}. `), `${sentence} `, when);
}

function list(heading: string, players: FlaggedPlayer[], whenEmpty: string): HTMLElement {
  const lines = players.map((player) => {
    const marks = [player.banned && badge("Banned", "bad"), player.hidden && badge("Hidden", "bad")];
    const who = make("div", { class: "marked" }, playerLink(player), ...marks);
    return make("li", {}, make("div", {}, who, ...player.flags.map(describe)));
  });
  return card(
    heading,
    lines.length > 0 ? make("ol", { class: "log" }, ...lines) : make("p", { class: "quiet" }, whenEmpty),
  );
}

export const flagged: Page = {
  name: "flagged",
  title: "Flagged",
  inMenu: true,
  async show(visit) {
    const isDecided = ({ banned, hidden }: FlaggedPlayer): boolean => banned || hidden;
    let none = "";
    const lists = await paged<FlaggedPlayer>(
      visit,
      "Older flags",
      async (after) => {
        const { players, next } = await visit.api.ask(ListFlaggedPlayersResponseSchema, route`flags?after=${after}`);
        none = next ? "Nobody among the latest flags." : "Nobody.";
        return [players, next];
      },
      (players) =>
        make(
          "div",
          { class: "content" },
          list(
            "Awaiting a decision",
            players.filter((player) => !isDecided(player)),
            none,
          ),
          list("Hidden or banned", players.filter(isDecided), none),
        ),
    );
    fill(visit.content, lists);
  },
};
