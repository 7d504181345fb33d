// A record's inputs, with what only follows from those before them.
import { Booster, EndReason } from "../../shared_web/generated/match3/v1/game_pb.js";
import { Action, type Departure, type Input, type Opening } from "../../shared_web/generated/match3/v1/replay_pb.js";
import { specOf } from "../../shared_web/src/modes.js";

/** The kinds of deadline, in the order of `Deadline::Kind` in the verifier. */
export const deadlineKinds = ["timeLimit", "turn", "grace", "continue"] as const;

export interface Deadline {
  kind: (typeof deadlineKinds)[number];
  /** Whose time it was. */
  seats: number[];
}

/** What the rules made of the game, and of the input at a place. */
export interface Consequences {
  reason: EndReason;
  points: (input: number) => number;
  deadline: (input: number) => Deadline;
}

export interface Step {
  /** The seat as recorded. When time passes in a duel, it can be either. */
  seat: number;
  /** The deadline that passed, if the step is one. */
  deadline: Deadline | undefined;
  /** Whether the step is a resignation while a continue is on offer, which only turns that down. */
  declinesContinue: boolean;
  kind: Input["kind"];
  /** The time as recorded, with the credit that a slow link got. */
  timeMs: number;
  lagMs: number;
  /** The time of day of a step about a link or an outage, and otherwise 0. */
  utcMs: number;
  departure: Departure;
  /** The time at which the step is shown. Each board of a race has its own time, but this never goes back. */
  dueMs: number;
  /** The time since the last swap or booster on its board. */
  gapMs: number;
  /** The seat's swaps so far, this one included. */
  moves: number;
  points: number;
  /** One bit for each seat that has no connection afterwards. */
  away: number;
}

export interface Cell {
  x: number;
  y: number;
}

export function boosterOf({ kind }: Step): Booster {
  return kind.case === "boost" ? kind.value & 0xff : Booster.UNSPECIFIED;
}

export function isTap({ kind }: Step): boolean {
  return kind.case === "swap" && (kind.value & 0xff) === kind.value >>> 8;
}

/** The cells that the player touched. */
export function cellsOf(step: Step): Cell[] {
  const { kind } = step;
  const packed = kind.case === "swap" ? kind.value : kind.case === "boost" ? kind.value >>> 8 : 0;
  const booster = boosterOf(step);
  const aimed = isTap(step) || [Booster.HAMMER, Booster.ROW, Booster.COLUMN].includes(booster);
  const count = aimed ? 1 : kind.case === "swap" || booster === Booster.FREE_SWAP ? 2 : 0;
  return [packed, packed >>> 8].slice(0, count).map((cell) => ({ x: cell & 15, y: (cell >>> 4) & 15 }));
}

export function isAction({ kind }: Pick<Step, "kind">, action: Action): boolean {
  return kind.case === "action" && kind.value === action;
}

export function isOutage(step: Pick<Step, "kind">): boolean {
  return isAction(step, Action.OUTAGE);
}

export function losesLink(step: Pick<Step, "kind">): boolean {
  return isOutage(step) || isAction(step, Action.LEFT);
}

export function stepsOf(inputs: Input[], { mode, players }: Opening, rules: Consequences): Step[] {
  const lastPlayMs = players.map(() => 0);
  const swaps = players.map(() => 0);
  let dueMs = 0;
  let away = 0;
  return inputs.map((input, index) => {
    const { seat, kind, lagMs, departure } = input;
    const timeMs = Number(input.timeMs);
    const board = specOf(mode).takesTurns ? 0 : seat;
    const gapMs = timeMs - (lastPlayMs[board] ?? 0);
    const plays = kind.case === "swap" || kind.case === "boost";
    if (plays) lastPlayMs[board] = timeMs;
    const moves = (swaps[seat] = (swaps[seat] ?? 0) + Number(kind.case === "swap"));
    if (losesLink(input)) away |= isOutage(input) ? (1 << players.length) - 1 : 1 << seat;
    else if (plays || isAction(input, Action.RETURNED)) away &= ~(1 << seat);
    dueMs = Math.max(dueMs, timeMs);
    return {
      seat,
      deadline: isAction(input, Action.TIME_PASSED) ? rules.deadline(index) : undefined,
      declinesContinue:
        isAction(input, Action.RESIGN) && rules.reason === EndReason.OUT_OF_MOVES && players.length === 1,
      kind,
      timeMs,
      lagMs,
      utcMs: Number(input.utcMs),
      departure,
      dueMs,
      gapMs,
      moves,
      points: rules.points(index),
      away,
    };
  });
}
