// The player's games, newest first, each with its replay.
import type { GameSummary, LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { EndReason, Verdict } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { nounOf, specOf } from "../../../shared_web/src/modes.js";
import { count, dateAndTime } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { mention, personRow, ratingChange } from "../../../shared_web/src/ui/people.js";
import { closeSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { fetchLevels } from "../net/level_texts.js";
import { resultLinks } from "./blocks.js";
import type { Scene, Context } from "./context.js";
import { askToPlay } from "./navigation.js";
import { resultList } from "./outcome.js";
import { load, showPanel, status } from "./panel.js";

function when({ created }: GameSummary): string {
  return created ? dateAndTime(Number(created.seconds) * 1000) : "";
}

function titleOf({ mode, level, seats }: GameSummary, me: string | undefined, known?: LevelSummary): string {
  const { name, nameLevel } = specOf(mode);
  const others = seats.filter(({ person }) => person?.playerId !== me);
  if (others.length > 1) return t("history.ofPlayers", { mode: name, count: seats.length });
  if (others[0]) {
    const { person } = others[0];
    return t(person?.bot ? "history.withBot" : "history.with", { mode: name, name: mention(person) });
  }
  const title = nameLevel?.(level) ?? (known?.title || level);
  return title ? t("history.onLevel", { mode: name, level: title }) : name;
}

function verdictOf({ mode, reason, result, seats, voided, rankedTry }: GameSummary): string {
  if (reason === EndReason.UNSPECIFIED) return rankedTry ? t("history.rankedUnfinished") : t("history.unfinished");
  if (voided) return t("history.void");
  if (specOf(mode).oneRankedTry) return rankedTry ? t("daily.ranked") : t("daily.unranked");
  if (!result || specOf(mode).scoreOnly) return "";
  if (result.verdict === Verdict.WON) return t("history.won");
  if (result.verdict === Verdict.DRAWN) return t("history.drawn");
  return seats.length > 2 ? ordinal(result.place) : t("history.lost");
}

function showGame(context: Context, game: GameSummary, title: string, text: string): void {
  const { go, seat } = context;
  const { gameId, mode, level, seats, result, rated } = game;
  const rows = [...seats]
    .sort((a, b) => (a.result?.place ?? 0) - (b.result?.place ?? 0))
    .map(({ person, result, rating, ratingChange: change }) => {
      const below = rated && rating ? [`${rating.rating + change} `, ratingChange(change)] : [];
      const mine = person?.playerId === seat.welcome?.playerId;
      return personRow(person, { rank: result?.place, mine, below, figure: count(result?.score ?? 0) });
    });
  const figure = make("p", "figure", make("small", "", t("game.score"), " "), count(result?.score ?? 0));
  const { look, rivals, oneRankedTry, leaderboard } = specOf(mode);
  // An unranked try is on no leaderboard, and still leads to that of its day.
  const id = oneRankedTry ? leaderboard?.(level) : game.leaderboards[0];
  const ranks = { label: t("ranks.leaderboard"), run: (): void => go({ screen: "panel", page: "ranks", id }) };
  showSheet({
    look: `outcome ${look}`,
    title,
    body: [rivals ? resultList(...rows) : figure],
    text,
    actions: [{ label: t("action.ok"), run: closeSheet }, ...(id === undefined ? [] : [ranks])],
    foot: [resultLinks(context, gameId, seats)],
    dismiss: closeSheet,
  });
}

/** A race or a duel that ended while the app was closed. */
export function showMissedGame(context: Context, game: GameSummary): void {
  const { mode, result, seats } = game;
  const lost = seats.length > 2 ? "history.cameIn" : "history.youLost";
  const what =
    result?.verdict === Verdict.WON ? "history.youWon" : result?.verdict === Verdict.DRAWN ? "history.drew" : lost;
  showGame(context, game, t("history.missed"), t(what, { mode: nounOf(mode), place: ordinal(result?.place ?? 0) }));
}

function open(context: Context, game: GameSummary): void {
  const { gameId: id, mode, reason } = game;
  const { name, rivals, oneRankedTry } = specOf(mode);
  if (reason === EndReason.UNSPECIFIED) return rivals ? askToPlay(context, id) : context.go({ screen: "game", id });
  showGame(
    context,
    game,
    name,
    oneRankedTry ? t("history.tryAt", { verdict: verdictOf(game), time: when(game) }) : when(game),
  );
}

function card(context: Context, game: GameSummary, level: LevelSummary | undefined): HTMLElement {
  const me = context.seat.welcome?.playerId;
  const mine = game.seats.find(({ person }) => person?.playerId === me);
  const change = game.rated && game.result && mine ? [" ", ratingChange(mine.ratingChange)] : [];
  const about = make("span", "about", make("b", "", titleOf(game, me, level)), " ", when(game));
  const score = make("b", "amount", game.result ? count(game.result.score) : "");
  const outcome = make("span", "sum", score, " ", make("small", "", verdictOf(game), ...change));
  return make(
    "li",
    "",
    button("list-card", () => open(context, game), about, " ", outcome),
  );
}

export function showHistory(context: Context): Scene {
  const games = make("ul", "stack");
  games.setAttribute("aria-label", t("history.games"));
  const foot = make("div", "stack");
  showPanel(t("history.title"), "", games, foot);
  // Only an empty page says that there are no more, so each is fetched before it is offered.
  const extend = (fetched?: GameSummary[]): Promise<void> =>
    load(
      foot,
      async () => {
        const page = fetched ?? (await context.api.games(undefined));
        const last = page.at(-1);
        const named = page.filter(({ mode }) => specOf(mode).levelList).map(({ level }) => level);
        const [older, levels] = await Promise.all([last ? context.api.games(last.gameId) : [], fetchLevels(named)]);
        return { page, older, levels };
      },
      ({ page, older, levels }) => {
        games.append(...page.map((game) => card(context, game, levels.get(game.level))));
        if (older.length > 0) return [button("plain", () => void extend(older), t("history.older"))];
        return page.length > 0 ? [] : [status(t("history.empty"))];
      },
    );
  void extend();
  return { goBack: () => context.go({ screen: "panel", page: "profile" }) };
}
