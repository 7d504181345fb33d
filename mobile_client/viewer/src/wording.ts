// Steps and endings in words.
import { Booster, EndReason, type Person, Verdict } from "../../shared_web/generated/match3/v1/game_pb.js";
import { Action, Departure } from "../../shared_web/generated/match3/v1/replay_pb.js";
import { mention } from "../../shared_web/src/ui/people.js";
import { amount, clock, count, hasGoal } from "../../shared_web/src/ui/wording.js";
import type { Replay } from "./replay.js";
import { boosterOf, cellsOf, type Deadline, isAction, isOutage, type Step } from "./steps.js";

const actions: Partial<Record<Action, string>> = {
  [Action.RESIGN]: "Resigned",
  // A record does not say which of the two it was.
  [Action.ABANDON]: "Play was ended, by the organizer or for being away too long",
  [Action.LEFT]: "Disconnected",
  [Action.RETURNED]: "Connected",
  [Action.OUTAGE]: "The server was down, and the clock stood still",
  [Action.OFFER_DRAW]: "Said yes to a draw",
  [Action.DECLINE_DRAW]: "Said no to a draw",
};

const deadlines: Record<Deadline["kind"], string> = {
  timeLimit: "Time ran out",
  turn: "The turn’s time ran out",
  grace: "Did not come back in time",
  continue: "The wait for a continue ran out",
};

const lists = new Intl.ListFormat("en");

const departures: Partial<Record<Departure, string>> = {
  [Departure.LINK_ENDED]: "the link ended",
  [Departure.OWN_CHOICE]: "left by choice",
  [Departure.ABSENT]: "missed the start",
  [Departure.SILENT]: "silent for too long",
  [Departure.REPLACED]: "connected anew",
  [Departure.SENT_AWAY]: "closed by the server",
};

/** A constant's name in words, as in "out of moves" for OUT_OF_MOVES. */
function spelled(name: string | undefined): string {
  return (name ?? "").toLowerCase().replaceAll("_", " ");
}

/** The time, with hours and days where a game took that long. */
export function gameClock(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const hours = Math.floor(seconds / 3600);
  if (hours === 0) return clock(seconds);
  return `${hours < 24 ? "" : `${Math.floor(hours / 24)}d `}${hours % 24}:${clock(seconds % 3600).padStart(5, "0")}`;
}

export function exactTime(ms: number): string {
  return `${gameClock(ms)}.${String(ms % 1000).padStart(3, "0")}`;
}

function mentionSeats(seats: number[], people: Person[]): string {
  return lists.format(seats.map((seat) => mention(people[seat])));
}

/** What happened, and to whom if there are several. */
export function describeStep(step: Step, people: Person[]): string {
  const { kind, seat, moves, points, deadline } = step;
  const who = people.length > 1 && !isOutage(step) ? `${mentionSeats(deadline?.seats ?? [seat], people)}: ` : "";
  if (deadline) return `${who}${deadlines[deadline.kind]}`;
  if (step.declinesContinue) return "Declined the continue";
  const earned = points > 0 ? `, +${count(points)}` : "";
  if (kind.case === "swap") return `${who}Move ${moves}${earned}`;
  if (kind.case === "boost") return `${who}Used ${spelled(Booster[boosterOf(step)])}${earned}`;
  if (kind.case === "continueMoves") return `${who}Was granted ${amount(kind.value, "more move")}`;
  return `${who}${actions[kind.value ?? Action.UNSPECIFIED] ?? ""}`;
}

/** What a dispute about a clock would turn on. */
export function describeTiming({ kind, gapMs, lagMs, utcMs, departure }: Step): string[] {
  const gap = gapMs < 1000 ? `${gapMs} ms` : gapMs < 60_000 ? `${(gapMs / 1000).toFixed(2)} s` : gameClock(gapMs);
  const plays = kind.case === "swap" || kind.case === "boost";
  // A date too far off to be written has no JSON.
  const utc = utcMs > 0 ? (new Date(utcMs).toJSON() as string | null)?.slice(-13, -5) : undefined;
  const parts = [
    plays && `after ${gap}`,
    lagMs > 0 && `lag credit ${lagMs} ms`,
    departures[departure],
    utc && `${utc} UTC`,
  ];
  return parts.filter((part) => typeof part === "string");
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
  const forfeits = {
    resigned: seatsWith(Action.RESIGN),
    "had their play ended": seatsWith(Action.ABANDON),
    "did not come back in time": stayedAway,
    "missed too many turns": idled,
  };
  return Object.entries(forfeits).flatMap(([how, seats]) =>
    seats.length > 0 ? `${mentionSeats(seats, people)} ${how}` : [],
  );
}

/** The ending's own reason is left out: beside the winner's name, it would read as what the winner did. */
function describeMultiplayerEnding(replay: Replay, people: Person[]): string {
  const { reason, seats } = replay.ending;
  const winner = people[seats.findIndex(({ verdict }) => verdict === Verdict.WON)];
  const forfeits = describeForfeits(replay, people);
  if (forfeits.length > 0) return `${winner ? `${mention(winner)} won` : "A draw"}: ${forfeits.join("; ")}`;
  if (winner) return `${mention(winner)} won on points`;
  if (reason === EndReason.DRAW_AGREED) return "A draw by agreement";
  const equals = seats.flatMap(({ verdict }, seat) => (verdict === Verdict.DRAWN ? seat : []));
  return `A draw on points between ${mentionSeats(equals, people)}`;
}

export function describeEnding(replay: Replay, people: Person[]): string {
  const { reason, seats } = replay.ending;
  const [first] = seats;
  if (!first || seats.length > 1) return describeMultiplayerEnding(replay, people);
  // Only a level with a goal can be won or lost alone.
  const decided = hasGoal(replay.level);
  const verdict = !decided ? "Ended" : first.verdict === Verdict.WON ? "Won" : "Lost";
  const stars = decided && first.stars > 0 ? ` and ${amount(first.stars, "star")}` : "";
  return `${verdict} with ${amount(first.score, "point")}${stars} (${spelled(EndReason[reason])})`;
}
