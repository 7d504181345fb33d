// What a new guest is told while others do not see them on the leaderboards.
import { type Leaderboard, LeaderboardKind } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";

// The server's measure of a game that was really played.
const fewestMoves = 5;

function trial(gamesLeft: number): string {
  return t("newcomer.trial", { count: gamesLeft, moves: fewestMoves });
}

/** The advice before a ranked daily try. */
export function adviseNewcomer(gamesLeft: number): string {
  if (gamesLeft === 0) return "";
  return t("newcomer.beforeTry", { trial: trial(gamesLeft) });
}

export function describeTrial(gamesLeft: number): string {
  return gamesLeft > 0 ? t("newcomer.notListed", { trial: trial(gamesLeft) }) : "";
}

/** The text is empty if others see the player's entry. */
export function explainUnlisted({ kind, mine }: Leaderboard, gamesLeft: number): string {
  if (!mine?.unlisted) return "";
  if (kind !== LeaderboardKind.DAILY) return describeTrial(gamesLeft) || t("newcomer.onlyYou");
  const later = gamesLeft > 0 ? t("newcomer.laterTries", { trial: trial(gamesLeft) }) : t("newcomer.nextTries");
  return sentences(t("newcomer.wasNew"), later);
}

/** "3rd of 20". An entry that is not listed is not among the leaderboard's own count. */
export function writePlace({ mine, players }: Leaderboard): string {
  return mine?.rank ? t("ranks.place", { place: ordinal(mine.rank), players: players + Number(mine.unlisted) }) : "";
}
