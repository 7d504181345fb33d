// What an event's terms and results come to, in words.
import {
  CompetitionKind,
  type CompetitionResult,
  PrizeState,
} from "../../../shared_web/generated/match3/v1/competition_results_pb.js";
import {
  CompetitionTally,
  type CompetitionTerms,
  type PrizeBracket,
  TieRule,
} from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { listOf, sentences } from "../../../shared_web/src/text/formats.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import type { Items } from "../wallet/amounts.js";

interface KindSpec {
  label: MessageKey;
  icon: string;
  /** The class that colors it. */
  look: string;
}

const tournament: KindSpec = { label: "events.tournament", icon: "trophy", look: "timed" };
const kinds: Partial<Record<CompetitionKind, KindSpec>> = {
  [CompetitionKind.LEAGUE]: { label: "events.league", icon: "podium", look: "daily" },
  [CompetitionKind.SEASON]: { label: "events.season", icon: "duel", look: "duel" },
};

const tallies: Partial<Record<CompetitionTally, [figure: MessageKey, rule: MessageKey]>> = {
  [CompetitionTally.BEST_SCORE]: ["events.best", "events.byBest"],
  [CompetitionTally.TOTAL_SCORE]: ["events.total", "events.byTotal"],
  [CompetitionTally.WINS]: ["events.wins", "events.byWins"],
  [CompetitionTally.STARS]: ["events.stars", "events.byStars"],
  [CompetitionTally.RATING]: ["events.rating", "events.byRating"],
};

const tieRules: Partial<Record<TieRule, MessageKey>> = {
  [TieRule.EARLIER]: "events.tiesEarlier",
  [TieRule.SAME]: "events.tiesSame",
  [TieRule.SPLIT]: "events.tiesSplit",
};

export function kindOf(kind: CompetitionKind): KindSpec {
  return kinds[kind] ?? tournament;
}

export function isEmpty(items: Items): boolean {
  return Object.keys(items).length === 0;
}

/** Seasons are told apart by their numbers. */
export function titleOf({ kind, name }: { kind: CompetitionKind; name: string }, number: number): string {
  return kind === CompetitionKind.SEASON ? t("events.numbered", { name, number }) : name;
}

/** What the figure that ranks players is called. */
export function scoreLabel({ tally }: CompetitionTerms): string {
  return t(tallies[tally]?.[0] ?? "game.score");
}

/** A league has its own in each tier. */
export function prizesOf({ tiers, prizes }: CompetitionTerms, tier: number): PrizeBracket[] {
  return tiers[Math.max(tier, 1) - 1]?.prizes ?? prizes;
}

/** Who wins each: "1st", "2nd – 3rd" or "Rating 1,600+". */
export function bracketLabels(prizes: PrizeBracket[]): string[] {
  let covered = 0;
  return prizes.map(({ top, rating }) => {
    if (top === 0) return t("events.fromRating", { rating });
    const first = covered + 1;
    covered = top;
    return first === top ? ordinal(top) : t("events.places", { first: ordinal(first), last: ordinal(top) });
  });
}

/** Which games count, and how. */
export function summaryOf(terms: CompetitionTerms): string {
  const rule = tallies[terms.tally]?.[1];
  const modes = listOf(terms.counts.map((mode) => specOf(mode).name));
  return sentences(rule && t(rule), modes && t("events.counts", { modes }));
}

export function rulesOf(terms: CompetitionTerms): string[] {
  const { kind, tries, counts, groupSize, boughtHelp, ties, leastGames, keepPercent } = terms;
  const tie = tieRules[ties];
  const rules =
    kind === CompetitionKind.SEASON
      ? [
          t("events.leastGames", { games: leastGames }),
          keepPercent < 100 && t("events.reset", { percent: 100 - keepPercent }),
        ]
      : [
          t(kind === CompetitionKind.LEAGUE ? "events.leagueGroups" : "events.groups", { size: groupSize }),
          tries > 0 && t("events.triesRule", { tries }),
          counts.some((mode) => specOf(mode).unlocksLevels) && t("events.levelOnce"),
          boughtHelp ? t("events.helpAllowed") : t(counts.length > 0 ? "events.helpIgnored" : "events.noHelp"),
        ];
  return [summaryOf(terms), ...rules, tie && t(tie)].filter((rule): rule is string => !!rule);
}

/** What came of it, but for the prize itself. */
export function outcomeOf({ cancelled, place, tier, nextTier, nextTierName, prizeState }: CompetitionResult): string {
  if (cancelled) return t("events.cancelled");
  return sentences(
    place > 0 ? t("events.finished", { place: ordinal(place) }) : t("events.unplaced"),
    nextTier === tier ? "" : t(nextTier > tier ? "events.promoted" : "events.relegated", { tier: nextTierName }),
    prizeState === PrizeState.HELD ? t("events.held") : prizeState === PrizeState.WITHHELD ? t("events.withheld") : "",
  );
}
