import { route } from "../api.js";
import { type Child, fill, make, patch } from "../dom.js";
import { address, type Page } from "../page.js";
import { badge, type Column, idLink, lines, table, userText } from "../parts.js";
import { ListLiveGamesResponseSchema, type LiveGame, Mode } from "../schema.js";
import { count, moment, named } from "../words.js";

// The most that the server lists at once.
const fullPage = 100;

function progress(game: LiveGame): Child {
  if (game.awaitedContinue) return badge(`awaits continue ${game.awaitedContinue}`, "plain");
  return moment(game.started) || badge("not started", "plain");
}

const columns: Column<LiveGame>[] = [
  { heading: "Game", cell: (game) => idLink("game", game.gameId) },
  { heading: "Mode", cell: (game) => named(Mode, game.mode) },
  { heading: "Level", cell: (game) => userText(game.level) },
  { heading: "Player", cell: (game) => lines(game.seats.map((seat) => idLink("player", seat.playerId))) },
  {
    heading: "Link",
    cell: (game) => lines(game.seats.map((seat) => (seat.connected ? badge("on", "good") : badge("away", "plain")))),
  },
  { heading: "Moves", numeric: true, cell: (game) => lines(game.seats.map((seat) => count(seat.moves))) },
  { heading: "Score", numeric: true, cell: (game) => lines(game.seats.map((seat) => count(seat.score))) },
  { heading: "Started", cell: progress },
];

export const liveGames: Page = {
  name: "live",
  title: "Live games",
  inMenu: true,
  show(visit, after) {
    const list = make("div", { class: "card" });
    fill(visit.content, list);
    return visit.keepFresh(async () => {
      const path = after ? route`live-games?after=${after}` : "live-games";
      const { games } = await visit.api.ask(ListLiveGamesResponseSchema, path);
      const last = games[fullPage - 1];
      const first = after !== "" && make("a", { href: address("live") }, "First page");
      const next = last && make("a", { href: address("live", last.gameId) }, "Next page");
      const none = after ? "There are no more." : "No game is in play.";
      patch(list, table(columns, games, none), make("div", { class: "actions" }, first, next));
    });
  },
};
