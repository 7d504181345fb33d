import { route } from "../api.js";
import { Decisions } from "../decisions.js";
import { type Child, fill, make } from "../dom.js";
import { address, type Page } from "../page.js";
import { badge, buttons, card, type Column, facts, playerLink, table, theirs } from "../parts.js";
import { replayCard } from "../replay.js";
import { ActionKind, type Game, GameSchema, type GameSeat, GameState, Mode, Verdict, VoidReason } from "../schema.js";
import { count, moment, named, stateOf } from "../words.js";

function ratingOf({ rating, ratingChange }: GameSeat): Child {
  if (!rating || ratingChange === 0) return rating && String(rating.rating);
  return `${rating.rating} → ${rating.rating + ratingChange}`;
}

const columns: Column<GameSeat>[] = [
  { heading: "Player", cell: (seat) => (seat.bot ? badge("bot", "plain") : playerLink(seat)) },
  { heading: "Result", cell: ({ result }) => result && named(Verdict, result.verdict) },
  { heading: "Score", numeric: true, cell: ({ result }) => result && count(result.score) },
  { heading: "Moves", numeric: true, cell: ({ result }) => result && count(result.moves) },
  { heading: "Stars", numeric: true, cell: ({ result }) => result && count(result.stars) },
  { heading: "Rating", numeric: true, cell: ratingOf },
  { heading: "Studio id", cell: (seat) => seat.studioId && theirs(seat.studioId) },
];

function about(game: Game): HTMLElement {
  return facts({
    "Game id": make("span", { class: "id" }, game.gameId),
    Mode: named(Mode, game.mode),
    Level: theirs(game.level),
    Reference: game.reference && theirs(game.reference),
    Leaderboard: game.leaderboard && make("a", { href: address("leaderboard", game.leaderboard) }, game.leaderboard),
    State: game.state === GameState.VOID ? badge(stateOf(game), "bad") : stateOf(game),
    Hold: game.held && badge("On hold", "plain"),
    Created: moment(game.created),
    Ended: moment(game.ended),
  });
}

export const game: Page = {
  name: "game",
  title: "Game",
  async show(visit, id) {
    const [record, replay] = [make("div", { class: "content" }), make("div")];
    const draw = async (): Promise<void> => {
      const found = await visit.api.ask(GameSchema, route`games/${id}`);
      const subject = { gameId: found.gameId };
      const decisions = new Decisions(visit, draw);
      const [standing, log] = await Promise.all([decisions.standing(subject), decisions.log(subject)]);
      const counts = found.state !== GameState.VOID || found.voidReason === VoidReason.STAFF;
      const choices = buttons(
        counts && decisions.toggle(ActionKind.VOID, subject, standing, "danger"),
        decisions.toggle(ActionKind.HOLD, subject, standing),
      );
      const seats = card(
        "Seats",
        table(
          columns.filter((column) => found.seats.some((seat) => column.cell(seat))),
          found.seats,
          "",
        ),
      );
      fill(
        record,
        make("div", { class: "columns" }, card("Record", about(found), choices), card("Decisions", log)),
        seats,
      );
      // A decision leaves the viewer where it was.
      if (found.endReason && !replay.hasChildNodes()) fill(replay, await replayCard(visit, found));
    };
    fill(visit.content, record, replay);
    await draw();
  },
};
