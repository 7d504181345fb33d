import { route } from "../api.js";
import { Decisions } from "../decisions.js";
import { fill, make } from "../dom.js";
import { evidenceCard } from "../evidence.js";
import type { Page, Visit } from "../page.js";
import { badge, buttons, card, type Column, facts, idLink, paged, table, theirs } from "../parts.js";
import {
  ActionKind,
  type Game,
  ListPlayerGamesResponseSchema,
  Mode,
  type Player,
  PlayerEvidenceSchema,
  PlayerSchema,
} from "../schema.js";
import { count, moment, named, stateOf } from "../words.js";

// The most that the server lists at once.
const fullPage = 50;

function about(player: Player, flagged: boolean): HTMLElement {
  const ratings = player.ratings.map(({ mode, rating }) => `${named(Mode, mode)} ${rating?.rating}`);
  return facts({
    "Player id": make("span", { class: "id" }, player.playerId),
    Name: player.deleted ? badge("deleted", "plain") : player.name && theirs(player.name),
    "Studio id": player.studioId ? theirs(player.studioId) : badge(player.bot ? "bot" : "guest", "plain"),
    Created: moment(player.created),
    Ratings: ratings.join(", "),
    Standing: make(
      "div",
      { class: "marked" },
      player.banned ? badge("Banned", "bad") : badge("May play", "good"),
      player.hidden && badge("Hidden", "bad"),
      flagged && badge("Flagged", "bad"),
    ),
  });
}

function columnsFor(playerId: string): Column<Game>[] {
  const figure = (game: Game, which: "moves" | "score"): string | undefined => {
    const result = game.seats.find((seat) => seat.playerId === playerId)?.result;
    return result && count(result[which]);
  };
  return [
    { heading: "Game", cell: (game) => idLink("game", game.gameId) },
    { heading: "Score", numeric: true, cell: (game) => figure(game, "score") },
    { heading: "Mode", cell: (game) => named(Mode, game.mode) },
    { heading: "Level", cell: (game) => theirs(game.level) },
    { heading: "State", cell: (game) => (game.held ? `${stateOf(game)}, held` : stateOf(game)) },
    { heading: "Moves", numeric: true, cell: (game) => figure(game, "moves") },
    { heading: "Created", cell: (game) => moment(game.created) },
  ];
}

function listGames(visit: Visit, playerId: string): Promise<HTMLElement> {
  return paged<Game>(
    visit,
    "Older games",
    async (before) => {
      const { games } = await visit.api.ask(
        ListPlayerGamesResponseSchema,
        route`players/${playerId}/games?before=${before}`,
      );
      return [games, games[fullPage - 1]?.gameId ?? ""];
    },
    (games) => table(columnsFor(playerId), games, "They have no games."),
  );
}

export const player: Page = {
  name: "player",
  title: "Player",
  async show(visit, id) {
    const review = make("div", { class: "content" });
    const draw = async (): Promise<string> => {
      const found = await visit.api.ask(PlayerSchema, route`players/${id}`);
      const subject = { playerId: found.playerId };
      const decisions = new Decisions(visit, draw);
      const [evidence, standing, log] = await Promise.all([
        visit.api.ask(PlayerEvidenceSchema, route`players/${id}/evidence`),
        decisions.standing(subject),
        decisions.log(subject),
      ]);
      const choices = buttons(
        evidence.flagged && decisions.take(ActionKind.CLEAR, subject),
        decisions.toggle(ActionKind.HIDE, subject, standing),
        decisions.toggle(ActionKind.BAN, subject, standing, "danger"),
      );
      const account = card("Account", about(found, evidence.flagged), !found.bot && choices);
      const cleared = standing.find(({ kind }) => kind === ActionKind.CLEAR);
      fill(review, make("div", { class: "columns" }, account, card("Decisions", log)), evidenceCard(evidence, cleared));
      return found.playerId;
    };
    fill(visit.content, review);
    visit.content.append(card("Games", await listGames(visit, await draw())));
  },
};
