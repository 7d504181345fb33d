// What a new guest is told while others do not see them on the leaderboards.
import { type Leaderboard, LeaderboardKind } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ordinal } from "../../../shared_web/src/ui/plural.js";
import { amount, count } from "../../../shared_web/src/ui/wording.js";

// The server's measure of a game that was really played.
const fewestMoves = 5;

function trial(gamesLeft: number): string {
  return `${amount(gamesLeft, "more game")}, played to the end with ${fewestMoves} moves or more`;
}

/** The advice before a ranked daily try. */
export function adviseNewcomer(gamesLeft: number): string {
  if (gamesLeft === 0) return "";
  return `Only you will see its place: new players are listed after ${trial(gamesLeft)}.`;
}

export function describeTrial(gamesLeft: number): string {
  return gamesLeft > 0 ? `You are new, so others will see you on leaderboards after ${trial(gamesLeft)}.` : "";
}

/** The text is empty if others see the player's entry. */
export function explainUnlisted({ kind, mine }: Leaderboard, gamesLeft: number): string {
  if (!mine?.unlisted) return "";
  if (kind !== LeaderboardKind.DAILY) return describeTrial(gamesLeft) || "Only you see your place.";
  const later = gamesLeft > 0 ? `Later tries are listed after ${trial(gamesLeft)}.` : "Your next tries are listed.";
  return `Only you see this place, because you were new when the try began. ${later}`;
}

/** "3rd of 20". An entry that is not listed is not among the leaderboard's own count. */
export function writePlace({ mine, players }: Leaderboard): string {
  return mine?.rank ? `${ordinal(mine.rank)} of ${count(players + Number(mine.unlisted))}` : "";
}
