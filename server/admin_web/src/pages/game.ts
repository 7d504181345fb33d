import { route } from "../api.js";
import { copyableIds } from "../copy.js";
import { Decisions } from "../decisions.js";
import { type Child, fill, make } from "../dom.js";
import { Endings, newsOfGame } from "../endings.js";
import type { Page } from "../page.js";
import {
  badge,
  buttons,
  card,
  type Column,
  facts,
  leaderboardLink,
  lines,
  playerLink,
  table,
  userText,
  used,
} from "../parts.js";
import { replayCard } from "../replay.js";
import {
  ActionKind,
  BoostersSchema,
  type Game,
  GameSchema,
  type GameSeat,
  GameState,
  Mode,
  Verdict,
  VoidReason,
} from "../schema.js";
import { changesOf } from "../wallet.js";
import { count, moment, named, stateOf } from "../words.js";

function boostersOf({ boostersUsed }: GameSeat): Child {
  const spent = BoostersSchema.fields.flatMap(({ name, localName }) => {
    const times = boostersUsed?.[localName as keyof typeof boostersUsed];
    return typeof times === "number" && times > 0 ? [`${name.replaceAll("_", " ")} × ${times}`] : [];
  });
  return spent.length > 0 ? lines(spent) : "none";
}

function ratingOf({ rating, ratingChange }: GameSeat): Child {
  if (!rating || ratingChange === 0) return rating && String(rating.rating);
  return `${rating.rating} → ${rating.rating + ratingChange}`;
}

const columns: Column<GameSeat>[] = [
  { heading: "Player", cell: playerLink },
  { heading: "Result", cell: ({ result }) => result && named(Verdict, result.verdict) },
  { heading: "Score", numeric: true, cell: ({ result }) => result && count(result.score) },
  { heading: "Moves", numeric: true, cell: ({ result }) => result && count(result.moves) },
  { heading: "Stars", numeric: true, cell: ({ result }) => result && count(result.stars) },
  {
    heading: "Goal left",
    cell: ({ goalsLeft }) =>
      goalsLeft.length > 0 &&
      lines(goalsLeft.map(({ what, left, asked }) => userText(`${what}: ${count(left)} of ${count(asked)}`))),
  },
  { heading: "Rating", numeric: true, cell: ratingOf },
  { heading: "Boosters used", cell: (seat) => seat.result && boostersOf(seat) },
  { heading: "Continues", numeric: true, cell: (seat) => seat.result && count(seat.continuesUsed) },
  { heading: "Wallet", cell: ({ items }) => changesOf(items) },
  {
    heading: "Counted for",
    cell: ({ leaderboards }) => leaderboards.length > 0 && lines(leaderboards.map(leaderboardLink)),
  },
  { heading: "Studio id", cell: (seat) => seat.studioId && userText(seat.studioId) },
];

function about(game: Game): HTMLElement {
  return facts({
    ...copyableIds("Game", game.gameId),
    Mode: named(Mode, game.mode),
    Level: userText(game.level),
    Reference: game.reference && userText(game.reference),
    "Made for": game.leaderboard && leaderboardLink(game.leaderboard),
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
    const endings = new Endings(visit, () => draw());
    const draw = async (): Promise<void> => {
      const found = await visit.api.ask(GameSchema, route`games/${id}`);
      const subject = { gameId: found.gameId };
      const decisions = new Decisions(visit, draw, () => newsOfGame(visit, found));
      const log = await decisions.log(subject);
      const standing = await decisions.standing(subject);
      const counts = found.state !== GameState.VOID || found.voidReason === VoidReason.STAFF;
      const choices = buttons(
        counts && decisions.toggle(ActionKind.VOID, subject, standing, "danger"),
        decisions.toggle(ActionKind.HOLD, subject, standing),
      );
      const seats = card("Seats", table(used(columns, found.seats), found.seats, ""));
      fill(
        record,
        make("div", { class: "columns" }, card("Record", about(found), choices), card("Decisions", log)),
        endings.card(found),
        seats,
      );
      // A decision leaves the viewer where it was.
      if (found.endReason && !replay.hasChildNodes()) fill(replay, await replayCard(visit, found));
    };
    fill(visit.content, endings.outcome, record, replay);
    await draw();
  },
};
