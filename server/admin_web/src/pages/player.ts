import { route } from "../api.js";
import { describeBan } from "../ban_terms.js";
import { copyableIds } from "../copy.js";
import { Decisions } from "../decisions.js";
import type { News } from "../dialog.js";
import { type Child, fill, make } from "../dom.js";
import { evidenceCard } from "../evidence.js";
import type { Page, Visit } from "../page.js";
import {
  badge,
  buttons,
  card,
  type Column,
  facts,
  idLink,
  lines,
  paged,
  playerLink,
  table,
  userText,
  used,
} from "../parts.js";
import { progressCard } from "../progress.js";
import {
  ActionKind,
  type Game,
  type GameSeat,
  GameState,
  ListPlayerGamesResponseSchema,
  Mode,
  type Player,
  type PlayerEvidence,
  PlayerEvidenceSchema,
  PlayerSchema,
  type Report,
  Verdict,
} from "../schema.js";
import { socialCards } from "../social.js";
import { armsCard } from "../tuning/arms.js";
import { walletCards } from "../wallet.js";
import { count, moment, named, signed, stateOf } from "../words.js";
import { playerResultsCard } from "./competitions.js";
import { latestReports, reportsCard } from "./reports.js";

// The most that the server lists at once.
const fullPage = 50;

export function standingOf(player: Player, flagged = false): HTMLElement {
  if (player.bot) return badge("The server's bot", "plain");
  return make(
    "div",
    { class: "marked" },
    player.deleted && badge("Deleted", "plain"),
    player.banned && badge("Banned", "bad"),
    !player.deleted && !player.banned && badge("May play", "good"),
    player.hidden && badge("Hidden", "bad"),
    player.test && badge("Test account", "plain"),
    isOnTrial(player) && badge("Not listed yet", "plain"),
    flagged && badge("Flagged", "bad"),
  );
}

function isOnTrial({ gamesUntilListed, deleted, bot }: Player): boolean {
  return gamesUntilListed > 0 && !deleted && !bot;
}

function about(player: Player, flagged: boolean): HTMLElement {
  const ratings = player.ratings.map(
    ({ mode, rating }) => `${named(Mode, mode)} ${rating?.rating}${rating?.provisional ? " (provisional)" : ""}`,
  );
  // Deletion erases the studio id, so its absence no longer tells a guest from a studio's player.
  const guest = !player.deleted && !player.bot && player.identities.length === 0 && badge("guest", "plain");
  const identities = player.identities.map(({ provider, subject }) => userText(`${provider} ${subject}`));
  return facts({
    ...copyableIds("Player", player.playerId),
    Name: player.name && userText(player.name),
    "Studio id": player.studioId ? userText(player.studioId) : guest,
    "Signs in with": identities.length > 0 && lines(identities),
    Created: moment(player.created),
    Ratings: ratings.join(", "),
    Standing: standingOf(player, flagged),
    Ban: describeBan(player.ban),
    "New guest":
      isOnTrial(player) && `Games to finish before others see them on leaderboards: ${player.gamesUntilListed}`,
  });
}

function columnsFor(playerId: string): Column<Game>[] {
  const own = (game: Game): GameSeat | undefined => game.seats.find((seat) => seat.playerId === playerId);
  const figure = (game: Game, which: "moves" | "score"): string | undefined => {
    const result = own(game)?.result;
    return result && count(result[which]);
  };
  const verdict = (game: Game): Child => {
    const result = own(game)?.result;
    if (!result) return undefined;
    const counts = game.state === GameState.FINISHED;
    const tone = result.verdict === Verdict.WON && counts ? "good" : "plain";
    const place = game.seats.length > 2 ? `, place ${result.place} of ${game.seats.length}` : "";
    return badge(`${named(Verdict, result.verdict)}${place}${counts ? "" : ", void"}`, tone);
  };
  const rivals = (game: Game): Child =>
    game.seats.length > 1 && lines(game.seats.filter((seat) => seat !== own(game)).map(playerLink));
  const ratingChange = (game: Game): Child =>
    game.rated && game.state === GameState.FINISHED && signed(own(game)?.ratingChange ?? 0);
  return [
    { heading: "Game", cell: (game) => idLink("game", game.gameId) },
    { heading: "Result", cell: verdict },
    { heading: "Rival", cell: rivals },
    { heading: "Rating change", numeric: true, cell: ratingChange },
    { heading: "Score", numeric: true, cell: (game) => figure(game, "score") },
    { heading: "Mode", cell: (game) => named(Mode, game.mode) },
    { heading: "Level", cell: (game) => userText(game.level) },
    { heading: "State", cell: (game) => (game.held ? `${stateOf(game)}, held` : stateOf(game)) },
    { heading: "Moves", numeric: true, cell: (game) => figure(game, "moves") },
    { heading: "Created", cell: (game) => moment(game.created) },
  ];
}

type Account = [Player, PlayerEvidence, Report[]];

function readAccount(visit: Visit, id: string): Promise<Account> {
  const { api } = visit;
  return Promise.all([
    api.ask(PlayerSchema, route`players/${id}`),
    api.ask(PlayerEvidenceSchema, route`players/${id}/evidence`),
    latestReports(visit, id),
  ]);
}

function newsOfAccount([shown, shownEvidence, shownReports]: Account, [now, evidence, reports]: Account): News {
  if (now.deleted && !shown.deleted) return "This account has been deleted.";
  if (now.name !== shown.name) return "This player's name has changed.";
  const latest = ([report]: Report[]): string => `${report?.reporter?.playerId} ${moment(report?.time)}`;
  if (latest(reports) !== latest(shownReports)) return "There is a new report about this player.";
  const flags = ({ signals }: PlayerEvidence): string =>
    signals.flatMap(({ signal, flag }) => (flag ? [signal] : [])).join();
  return flags(evidence) !== flags(shownEvidence) && "This player's flags have changed.";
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
    (games) => table(used(columnsFor(playerId), games), games, "They have no games."),
  );
}

export const player: Page = {
  name: "player",
  title: "Player",
  async show(visit, id) {
    const review = make("div", { class: "content" });
    let hasWallet = false;
    const draw = async (): Promise<string> => {
      const shown = await readAccount(visit, id);
      const [found, evidence, reports] = shown;
      const subject = { playerId: found.playerId };
      hasWallet = !found.bot && !found.deleted;
      const decisions = new Decisions(visit, draw, async () => newsOfAccount(shown, await readAccount(visit, id)));
      const log = await decisions.log(subject);
      const standing = await decisions.standing(subject);
      const choices = buttons(
        evidence.flagged && decisions.take(ActionKind.CLEAR, subject),
        found.name !== "" && decisions.clearName(subject),
        decisions.toggle(ActionKind.HIDE, subject, standing),
        decisions.toggle(ActionKind.BAN, subject, standing, "danger"),
        found.banned && decisions.take(ActionKind.BAN, subject, "", "Change the ban"),
        decisions.toggle(ActionKind.MARK_TEST, subject, standing),
      );
      const account = card("Account", about(found, evidence.flagged), !found.bot && !found.deleted && choices);
      const cleared = standing.find(({ kind }) => kind === ActionKind.CLEAR);
      const dismiss =
        reports.some(({ closedBy }) => !closedBy) && buttons(decisions.take(ActionKind.DISMISS_REPORTS, subject));
      const reported = reports.length > 0 && (await reportsCard(visit, found.playerId, dismiss));
      fill(
        review,
        make("div", { class: "columns" }, account, card("Decisions", log)),
        reported,
        evidenceCard(evidence, cleared),
      );
      return found.playerId;
    };
    fill(visit.content, review);
    const playerId = await draw();
    if (hasWallet) visit.content.append(...(await walletCards(visit, playerId)));
    const [progress, games] = await Promise.all([progressCard(visit, playerId), listGames(visit, playerId)]);
    visit.content.append(progress, card("Games", games));
    visit.content.append(...(await socialCards(visit, playerId)));
    progress.after((await armsCard(visit, playerId)) || "");
    progress.after(await playerResultsCard(visit, playerId));
  },
};
