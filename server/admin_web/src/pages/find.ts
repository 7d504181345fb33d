import { route } from "../api.js";
import { type Child, fill, make } from "../dom.js";
import { address, type Page } from "../page.js";
import { card, type Column, idLink, lines, playerLink, table, userText, used } from "../parts.js";
import { type Game, Mode, type Player, SearchResponseSchema } from "../schema.js";
import { moment, named, stateOf } from "../words.js";
import { standingOf } from "./player.js";

// The most players, and the most games, that the server gives.
const mostMatches = 20;

const playerColumns: Column<Player>[] = [
  { heading: "Player", cell: playerLink },
  { heading: "Standing", cell: (player) => standingOf(player) },
  { heading: "Studio id", cell: ({ studioId }) => studioId && userText(studioId) },
  { heading: "Created", cell: ({ created }) => moment(created) },
];

const gameColumns: Column<Game>[] = [
  { heading: "Game", cell: ({ gameId }) => idLink("game", gameId) },
  { heading: "Players", cell: ({ seats }) => lines(seats.map(playerLink)) },
  { heading: "Mode", cell: ({ mode }) => named(Mode, mode) },
  { heading: "State", cell: stateOf },
  { heading: "Created", cell: ({ created }) => moment(created) },
];

function matches<Row>(heading: string, columns: Column<Row>[], rows: Row[]): Child {
  const more = rows.length >= mostMatches && make("p", { class: "quiet" }, "There may be more. Ask for the short id.");
  return rows.length > 0 && card(heading, table(used(columns, rows), rows, ""), more);
}

export const find: Page = {
  name: "find",
  title: "Look up",
  async show(visit, typed) {
    const { players, games } = await visit.api.ask(SearchResponseSchema, route`search?q=${typed}`);
    const [only, another] = [
      ...players.map(({ playerId }) => address("player", playerId)),
      ...games.map(({ gameId }) => address("game", gameId)),
    ];
    if (only && !another && !visit.left) return location.replace(only);

    const hint = "Try a short id such as 3FA9C271, a whole id, a part of a name, a studio id, or a link to a game.";
    fill(
      visit.content,
      make("p", {}, only ? "These match “" : "No player or game matches “", userText(typed), "”."),
      !only && make("p", { class: "quiet" }, hint),
      matches("Players", playerColumns, players),
      matches("Games", gameColumns, games),
    );
  },
};
