// The player's games, newest first, each with its replay.
import type { GameSummary } from "../../generated/match3/v1/api_pb.js";
import { EndReason, Mode, Verdict } from "../../generated/match3/v1/game_pb.js";
import { button, make } from "../screens/page.js";
import { hasRivals } from "../screens/place.js";
import { replayLinks } from "../screens/replay_links.js";
import { closeSheet, showSheet } from "../screens/sheet.js";
import { count, nameMode } from "../screens/wording.js";
import { lookOf } from "./intros.js";
import { list, load, showPanel, status } from "./panel.js";
import { mention, ordinal, personRow, ratingChange } from "./people.js";
import type { Scene, Shell } from "./shell.js";

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function when({ created }: GameSummary): string {
  return created ? dates.format(Number(created.seconds) * 1000) : "";
}

function titleOf({ mode, level, seats }: GameSummary, me: string | undefined): string {
  const others = seats.filter(({ person }) => person?.playerId !== me);
  if (others.length > 1) return `${nameMode(mode)} of ${seats.length}`;
  if (others[0]) return `${nameMode(mode)} with ${mention(others[0].person)}${others[0].person?.bot ? " (bot)" : ""}`;
  return mode === Mode.TIMED || mode === Mode.DAILY ? nameMode(mode) : `${nameMode(mode)}, ${level}`;
}

function verdictOf({ mode, reason, result, seats, voided }: GameSummary): string {
  if (reason === EndReason.UNSPECIFIED) return "Unfinished";
  if (voided) return "Void";
  if (!result || mode === Mode.TIMED || mode === Mode.DAILY) return "";
  if (result.verdict === Verdict.WON) return "Won";
  if (result.verdict === Verdict.DRAWN) return "Drawn";
  return seats.length > 2 ? ordinal(result.place) : "Lost";
}

function showGame({ go, seat, account }: Shell, game: GameSummary): void {
  const { gameId: id, mode, seats, result, rated } = game;
  if (game.reason === EndReason.UNSPECIFIED) return go({ screen: "game", id });
  const rows = [...seats]
    .sort((a, b) => (a.result?.place ?? 0) - (b.result?.place ?? 0))
    .map(({ person, result, rating, ratingChange: change }) => {
      const below = rated && rating ? [`${rating.rating + change} `, ratingChange(change)] : [];
      const mine = person?.playerId === seat.welcome?.playerId;
      return personRow(person, { rank: result?.place, mine, below, figure: count(result?.score ?? 0) });
    });
  const figure = make("p", "figure", make("small", "", "Score "), count(result?.score ?? 0));
  showSheet({
    look: lookOf(mode),
    title: nameMode(mode),
    body: [hasRivals(mode) ? list("Result", ...rows) : figure],
    text: when(game),
    actions: [],
    foot: [replayLinks(account.token, id)],
    dismiss: closeSheet,
  });
}

function card(shell: Shell, game: GameSummary): HTMLElement {
  const me = shell.seat.welcome?.playerId;
  const mine = game.seats.find(({ person }) => person?.playerId === me);
  const change = game.rated && game.result && mine ? [" ", ratingChange(mine.ratingChange)] : [];
  const about = make("span", "about", make("b", "", titleOf(game, me)), " ", when(game));
  const score = make("b", "amount", game.result ? count(game.result.score) : "");
  const outcome = make("span", "sum", score, " ", make("small", "", verdictOf(game), ...change));
  return make(
    "li",
    "",
    button("drill", () => showGame(shell, game), about, " ", outcome),
  );
}

export function showHistory(shell: Shell): Scene {
  const games = make("ul", "stack");
  games.setAttribute("aria-label", "Games");
  const foot = make("div", "stack");
  showPanel("History", "", games, foot);
  // Only an empty page says that there are no more, so each is fetched before it is offered.
  const extend = (fetched?: GameSummary[]): Promise<void> =>
    load(
      foot,
      async () => {
        const page = fetched ?? (await shell.api.games(undefined));
        const last = page.at(-1);
        return { page, older: last ? await shell.api.games(last.gameId) : [] };
      },
      ({ page, older }) => {
        games.append(...page.map((game) => card(shell, game)));
        if (older.length > 0) return [button("plain", () => void extend(older), "Older games")];
        return page.length > 0 ? [] : [status("You have not played yet.")];
      },
    );
  void extend();
  return { goBack: () => shell.go({ screen: "panel", page: "profile" }) };
}
