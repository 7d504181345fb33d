// What the player is told about levels, endings and failures.
import type { LevelSummary } from "../../generated/match3/v1/api_pb.js";
import { Behavior, Color, EndReason, ErrorCode, type Profile, type Target } from "../../generated/match3/v1/game_pb.js";
import { RequestFailed } from "../net/api.js";
import { plural } from "./plural.js";

const behaviorNames: Partial<Record<Behavior, string>> = {
  [Behavior.LINE]: "line",
  [Behavior.BLAST]: "blast",
  [Behavior.BOMB]: "bomb",
  [Behavior.FLYER]: "flyer",
  [Behavior.GROWTH]: "growth",
  [Behavior.COUNTDOWN]: "countdown",
  [Behavior.INGREDIENT]: "ingredient",
};

/** A level's summary and a game's snapshot both have these. */
type Terms = Pick<LevelSummary, "goal" | "allowance" | "profiles">;

/** The score is written in every frame, and this is several times as quick as Intl. */
export function count(value: number): string {
  return value < 1000 ? String(value) : `${count(Math.floor(value / 1000))},${String(value % 1000).padStart(3, "0")}`;
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function amount(value: number, unit: string): string {
  return `${count(value)} ${plural(value, unit)}`;
}

export const noStarts = "Games here are started from the app or site that sent you.";

export function titleOf({ title, id }: LevelSummary): string {
  return title || id;
}

function profileOf({ kind }: Target, profiles: Profile[]): Profile | undefined {
  return kind.case === "block" ? profiles[kind.value - 1] : undefined;
}

function behaviorOf(target: Target, profiles: Profile[]): Behavior {
  const { kind } = target;
  return kind.case === "behavior" ? kind.value : (profileOf(target, profiles)?.behavior ?? Behavior.UNSPECIFIED);
}

/** What a target counts, in the form that goes with `value`. */
export function nameTarget(target: Target, profiles: Profile[], value: number): string {
  const { kind } = target;
  if (kind.case === "color") return Color[kind.value]?.toLowerCase() ?? plural(value, "piece");
  if (kind.case === "jelly") return plural(value, "jelly layer");
  if (profileOf(target, profiles)?.token === "X") return plural(value, "crate");
  return plural(value, behaviorNames[behaviorOf(target, profiles)] ?? "block");
}

/** A target of growth looks like "all of it", and is not. */
export function explainGrowth({ goal, profiles }: Terms): string {
  const growth = goal?.targets.find((target) => behaviorOf(target, profiles) === Behavior.GROWTH);
  return growth ? `Clear any ${count(growth.count)}: new growth counts too, and some may be left.` : "";
}

/** A sentence for each target whose picture and number do not say when it counts. */
export function explainGoal(level: Terms): string[] {
  const { goal, profiles } = level;
  const notes = (goal?.targets ?? []).map((target) => {
    const behavior = behaviorOf(target, profiles);
    if (target.kind.case === "jelly") return "Jelly goes one layer at a time, when the piece on it is cleared.";
    if (behavior === Behavior.GROWTH) return explainGrowth(level);
    if (behavior === Behavior.INGREDIENT) return "An ingredient counts when it reaches an exit.";
    if (target.kind.case === "behavior") return "A special counts when it goes off, not when it is made.";
    return (profileOf(target, profiles)?.layers ?? 0) > 1 ? "A block counts when its last layer is gone." : "";
  });
  if (goal?.score && goal.targets.length === 0 && limitsOf(level)) notes.push("Reach the score, and play to the end.");
  return [...new Set(notes)].filter(Boolean);
}

export function hasGoal({ goal }: Pick<Terms, "goal">): boolean {
  return Boolean(goal?.score || goal?.targets.length);
}

/** Nothing but the player can end it, and so ending it is no defeat. */
export function isEndless(level: Terms): boolean {
  return !hasGoal(level) && !limitsOf(level);
}

function limitsOf({ allowance }: Terms): string {
  const limits = [];
  if (allowance?.moves) limits.push(amount(allowance.moves, "move"));
  const seconds = allowance?.seconds ?? 0;
  if (seconds > 0) limits.push(seconds % 60 === 0 ? amount(seconds / 60, "minute") : amount(seconds, "second"));
  return limits.join(" and ");
}

/** Goes below the pictures of the goals, or stands alone where there are none. */
export function describeLimits(level: Terms): string {
  const limits = limitsOf(level);
  if (hasGoal(level)) return limits ? `in ${limits}` : "with no limit";
  return limits ? `Your best in ${limits}` : "Play as long as you like";
}

export function describeTask(level: LevelSummary): string {
  const { goal, profiles } = level;
  const parts = (goal?.targets ?? []).map(
    (target) => `${count(target.count)} ${nameTarget(target, profiles, target.count)}`,
  );
  if (goal?.score) parts.push(amount(goal.score, "point"));
  return `${parts.join(", ")} ${describeLimits(level)}`.trim();
}

/** A title, and a sentence where the title does not say it all. */
export function describeLoss(reason: EndReason): [string, string] {
  const losses: Partial<Record<EndReason, [string, string]>> = {
    [EndReason.OUT_OF_MOVES]: ["Out of moves", ""],
    [EndReason.OUT_OF_TIME]: ["Out of time", ""],
    [EndReason.STUCK]: ["No swaps left", "Not even a shuffle could make a match."],
    [EndReason.RESIGNED]: ["You gave up", ""],
    [EndReason.ABANDONED]: ["Game ended", "The organizer ended it, or it was left untouched for too long."],
    [EndReason.COUNTED_DOWN]: ["Countdown over", "A countdown piece reached zero. Clear those first."],
  };
  return losses[reason] ?? ["Game over", ""];
}

export function describeWait({ detail }: RequestFailed): string {
  const seconds = detail?.retryAfterSeconds;
  if (!seconds) return "Wait a moment and try again.";
  return `Try again in ${seconds > 90 ? amount(Math.ceil(seconds / 60), "minute") : amount(seconds, "second")}.`;
}

export function describeFailure(failure: unknown): string {
  if (!(failure instanceof RequestFailed)) return String(failure);
  const causes: Partial<Record<ErrorCode, string>> = {
    [ErrorCode.UNSPECIFIED]: "The server cannot be reached. Check your connection.",
    [ErrorCode.UNSUPPORTED]: "This needs a newer version of the game. Reload the page.",
    [ErrorCode.BANNED]: "This account has been banned.",
    [ErrorCode.UNAUTHENTICATED]: "Your sign-in has expired.",
    [ErrorCode.NOT_FOUND]: "The server does not have it, or it is another player's.",
    [ErrorCode.LEVEL_LOCKED]: "Win the level before it first.",
    [ErrorCode.TOO_MANY_GAMES]: "You have too many unfinished games. Finish one, or give it up.",
    [ErrorCode.RATE_LIMITED]: `That was too much at once. ${describeWait(failure)}`,
    [ErrorCode.UNAVAILABLE]: "The server is busy. Try again in a moment.",
    [ErrorCode.GAME_DAMAGED]: "The record of this game is damaged.",
    [ErrorCode.GAME_VOID]: "This game was called off, and has no result.",
    [ErrorCode.SWITCHED_OFF]: "Games of this kind are started from the app or site that sent you.",
    [ErrorCode.STALE]: "Things had changed since that screen was shown, so nothing was done.",
    [ErrorCode.BOARD_HIDDEN]: "The boards of a race stay hidden until it has ended.",
    [ErrorCode.FULL]: "There is no place left.",
    [ErrorCode.NO_CONTINUE_OFFER]: "The time for that has run out.",
    [ErrorCode.BAD_CODE]: "That code is wrong, or has expired.",
    [ErrorCode.BUSY]: "You are in a race or a duel already. It has to end first.",
  };
  return causes[failure.code] ?? `The server says: ${failure.message}`;
}
