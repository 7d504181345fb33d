// Steps and endings in words.
import { Booster, EndReason, type Person, Verdict } from "../../shared_web/generated/match3/v1/game_pb.js";
import { Action, Departure } from "../../shared_web/generated/match3/v1/replay_pb.js";
import { clock, count, listOf } from "../../shared_web/src/text/formats.js";
import { type MessageKey, t } from "../../shared_web/src/text/messages.js";
import { mention } from "../../shared_web/src/ui/people.js";
import { hasGoal } from "../../shared_web/src/ui/wording.js";
import type { Replay } from "./replay.js";
import { boosterOf, cellsOf, type Deadline, isAction, isOutage, isTap, type Step } from "./steps.js";

const actions: Partial<Record<Action, MessageKey>> = {
  [Action.RESIGN]: "step.resigned",
  // A record does not say which of the two it was.
  [Action.ABANDON]: "step.abandoned",
  [Action.LEFT]: "step.disconnected",
  [Action.RETURNED]: "step.connected",
  [Action.OUTAGE]: "step.outage",
  [Action.OFFER_DRAW]: "step.offeredDraw",
  [Action.DECLINE_DRAW]: "step.declinedDraw",
};

const deadlines: Record<Deadline["kind"], MessageKey> = {
  timeLimit: "step.timeRanOut",
  turn: "step.turnRanOut",
  grace: "step.stayedAway",
  continue: "step.continueRanOut",
};

const departures: Partial<Record<Departure, MessageKey>> = {
  [Departure.LINK_ENDED]: "step.linkEnded",
  [Departure.OWN_CHOICE]: "step.ownChoice",
  [Departure.ABSENT]: "step.absent",
  [Departure.SILENT]: "step.silent",
  [Departure.REPLACED]: "step.replaced",
  [Departure.SENT_AWAY]: "step.sentAway",
};

const boosts: Partial<Record<Booster, MessageKey>> = {
  [Booster.STARTING_SPECIALS]: "step.usedStartingSpecials",
  [Booster.HAMMER]: "step.usedHammer",
  [Booster.FREE_SWAP]: "step.usedFreeSwap",
  [Booster.SHUFFLE]: "step.usedShuffle",
  [Booster.EXTRA_MOVES]: "step.usedExtraMoves",
  [Booster.ROW]: "step.usedRow",
  [Booster.COLUMN]: "step.usedColumn",
};

const boosterNames: Partial<Record<Booster, MessageKey>> = {
  [Booster.STARTING_SPECIALS]: "booster.startingSpecials",
  [Booster.HAMMER]: "booster.hammer",
  [Booster.FREE_SWAP]: "booster.freeSwap",
  [Booster.SHUFFLE]: "booster.shuffle",
  [Booster.EXTRA_MOVES]: "booster.extraMoves",
  [Booster.ROW]: "booster.row",
  [Booster.COLUMN]: "booster.column",
};

/** The ways in which a game with one seat can end. */
const reasons: Partial<Record<EndReason, MessageKey>> = {
  [EndReason.GOAL_REACHED]: "ending.goalReached",
  [EndReason.OUT_OF_MOVES]: "ending.outOfMoves",
  [EndReason.OUT_OF_TIME]: "ending.outOfTime",
  [EndReason.STUCK]: "ending.stuck",
  [EndReason.RESIGNED]: "ending.resigned",
  [EndReason.ABANDONED]: "ending.abandoned",
  [EndReason.COUNTED_DOWN]: "ending.countedDown",
};

function wordsFor(key: MessageKey | undefined): string {
  return key ? t(key) : "";
}

/** The time, with hours and days where a game took that long. */
export function gameClock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  if (hours === 0) return clock(seconds);
  const time = `${hours % 24}:${clock(seconds % 3600).padStart(5, "0")}`;
  return hours < 24 ? time : t("step.days", { days: Math.floor(hours / 24), time });
}

export function exactTime(ms: number): string {
  return `${gameClock(ms)}.${String(ms % 1000).padStart(3, "0")}`;
}

function mentionSeats(seats: number[], people: Person[]): string {
  return listOf(seats.map((seat) => mention(people[seat])));
}

function describeDeed(step: Step): string {
  const { kind, moves, points, deadline } = step;
  const scored = (what: string): string =>
    points > 0 ? t("step.scored", { step: what, points: `+${count(points)}` }) : what;
  if (deadline) return t(deadlines[deadline.kind]);
  if (step.declinesContinue) return t("step.declinedContinue");
  if (kind.case === "swap") return scored(t(isTap(step) ? "step.tap" : "step.move", { number: String(moves) }));
  if (kind.case === "boost") return scored(wordsFor(boosts[boosterOf(step)]));
  if (kind.case === "continueMoves") return t("step.granted", { count: kind.value });
  if (kind.case === "grant") {
    return t("step.gotBoosters", { name: wordsFor(boosterNames[kind.value.booster]), amount: kind.value.count });
  }
  return wordsFor(actions[kind.value ?? Action.UNSPECIFIED]);
}

/** What happened, and to whom if there are several. */
export function describeStep(step: Step, people: Person[]): string {
  if (people.length === 1 || isOutage(step)) return describeDeed(step);
  return t("step.by", { names: mentionSeats(step.deadline?.seats ?? [step.seat], people), step: describeDeed(step) });
}

function describeGap(ms: number): string {
  if (ms < 1000) return t("step.milliseconds", { ms });
  return ms < 60_000 ? t("step.seconds", { seconds: Math.round(ms / 10) / 100 }) : gameClock(ms);
}

/** What a dispute about a clock would turn on. */
export function describeTiming({ kind, gapMs, lagMs, utcMs, departure }: Step): string[] {
  const plays = kind.case === "swap" || kind.case === "boost";
  // A date too far off to be written has no JSON.
  const utc = utcMs > 0 ? (new Date(utcMs).toJSON() as string | null)?.slice(-13, -5) : undefined;
  const parts = [
    plays ? t("step.after", { time: describeGap(gapMs) }) : "",
    lagMs > 0 ? t("step.lagCredit", { ms: lagMs }) : "",
    wordsFor(departures[departure]),
    utc ? t("step.utc", { time: utc }) : "",
  ];
  return parts.filter(Boolean);
}

/** The step's cells, as `match3 verify` writes them. */
export function describeCells(step: Step): string {
  return cellsOf(step)
    .map(({ x, y }) => `${x},${y}`)
    .join(":");
}

/** Who gave the game up, and how, as in "Bo resigned". */
function describeForfeits({ steps, ending }: Replay, people: Person[]): string[] {
  const seatsWith = (action: Action): number[] =>
    steps.filter((step) => isAction(step, action)).map(({ seat }) => seat);
  const stayedAway = steps.flatMap(({ deadline }) => (deadline?.kind === "grace" ? deadline.seats : []));
  const idled = ending.reason === EndReason.MISSED_TURNS ? (steps.at(-1)?.deadline?.seats ?? []) : [];
  const forfeits: [MessageKey, number[]][] = [
    ["ending.seatsResigned", seatsWith(Action.RESIGN)],
    ["ending.playEnded", seatsWith(Action.ABANDON)],
    ["ending.stayedAway", stayedAway],
    ["ending.missedTurns", idled],
  ];
  return forfeits.flatMap(([how, seats]) =>
    seats.length > 0 ? t(how, { names: mentionSeats(seats, people), count: seats.length }) : [],
  );
}

/** The ending's own reason is left out: beside the winner's name, it would read as what the winner did. */
function describeMultiplayerEnding(replay: Replay, people: Person[]): string {
  const { reason, seats } = replay.ending;
  const winner = people[seats.findIndex(({ verdict }) => verdict === Verdict.WON)];
  const causes = describeForfeits(replay, people).join("; ");
  if (causes) return t(winner ? "ending.winner" : "ending.draw", { name: mention(winner), causes });
  if (winner) return t("ending.winnerOnPoints", { name: mention(winner) });
  if (reason === EndReason.DRAW_AGREED) return t("ending.drawAgreed");
  const equals = seats.flatMap(({ verdict }, seat) => (verdict === Verdict.DRAWN ? seat : []));
  return t("ending.drawOnPoints", { names: mentionSeats(equals, people) });
}

export function describeEnding(replay: Replay, people: Person[]): string {
  const { reason, seats } = replay.ending;
  const [first] = seats;
  if (!first || seats.length > 1) return describeMultiplayerEnding(replay, people);
  // Only a level with a goal can be won or lost alone.
  const decided = hasGoal(replay.level);
  const verdict = !decided ? "ending.ended" : first.verdict === Verdict.WON ? "ending.won" : "ending.lost";
  const stars = decided && first.stars > 0 ? [t("ending.stars", { count: first.stars })] : [];
  const result = listOf([t("ending.points", { count: first.score }), ...stars]);
  return t(verdict, { result, reason: wordsFor(reasons[reason]) });
}
