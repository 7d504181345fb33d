// How a challenge is put into words and lines.
import { create } from "@bufbuild/protobuf";

import { type Person, PersonSchema } from "../../../shared_web/generated/match3/v1/game_pb.js";
import {
  type Challenge,
  ChallengeState,
  type ChallengeTry,
} from "../../../shared_web/generated/match3/v1/social_pb.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { personRow } from "../../../shared_web/src/ui/people.js";
import type { Context } from "../online/context.js";
import { list } from "../online/panel.js";

export function isOwn({ seat }: Context, { sender }: Challenge): boolean {
  return sender !== undefined && sender.playerId === seat.welcome?.playerId;
}

export function ownTry({ seat }: Context, { tries }: Challenge): ChallengeTry | undefined {
  return tries.find(({ person }) => person?.playerId === seat.welcome?.playerId);
}

/** Whose score it is. Where the server does not say, the name says why. */
export function senderOf({ sender, recorded }: Challenge): Person {
  return sender ?? create(PersonSchema, { name: recorded ? t("challenge.recorded") : t("challenge.formerPlayer") });
}

export function verdictOf(own: number, theirs: number): string {
  return own > theirs ? t("result.won") : own < theirs ? t("outcome.lost") : t("outcome.draw");
}

/** Why it cannot be played, or nothing. */
export function whyClosed({ state }: Challenge): string {
  if (state === ChallengeState.OPEN) return "";
  if (state === ChallengeState.EXPIRED) return t("challenge.expired");
  return state === ChallengeState.FULL ? t("challenge.full") : t("challenge.withdrawn");
}

/** The sender and those who have tried, in the order of their scores. */
export function challengeScores(context: Context, challenge: Challenge): HTMLElement {
  const { score, voided, recorded, rating, tries } = challenge;
  const about = recorded ? t("challenge.ratedAbout", { rating: String(rating) }) : "";
  const lines = [
    { person: senderOf(challenge), score, counts: !voided, below: voided ? t("challenge.void") : about },
    ...tries.map((each) => {
      const below = each.voided ? t("challenge.void") : each.ended ? "" : t("challenge.inPlay");
      return { person: each.person, score: each.score, counts: below === "", below };
    }),
  ].sort((a, b) => Number(b.counts) - Number(a.counts) || b.score - a.score);
  const rows = lines.map((line) => {
    const rank = 1 + lines.filter((other) => other.counts && other.score > line.score).length;
    const mine = line.person?.playerId === context.seat.welcome?.playerId;
    const parts = line.counts ? { rank, figure: count(line.score) } : {};
    return personRow(line.person, { ...parts, mine, below: [line.below] });
  });
  return list(t("outcome.list"), ...rows);
}
