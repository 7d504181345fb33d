// What the player is told about levels, endings and failures.
import type { LevelSummary } from "../../generated/match3/v1/api_pb.js";
import {
  Behavior,
  Color,
  EndReason,
  ErrorCode,
  Mode,
  type Profile,
  type Target,
} from "../../generated/match3/v1/game_pb.js";
import { RequestFailed } from "../net/api.js";

const behaviorNames: Partial<Record<Behavior, string>> = {
  [Behavior.LINE]: "lines",
  [Behavior.BLAST]: "blasts",
  [Behavior.BOMB]: "bombs",
  [Behavior.FLYER]: "flyers",
  [Behavior.GROWTH]: "growths",
  [Behavior.COUNTDOWN]: "countdowns",
  [Behavior.INGREDIENT]: "ingredients",
};

/** The score is written in every frame, and this is several times as quick as Intl. */
export function count(value: number): string {
  return value < 1000 ? String(value) : `${count(Math.floor(value / 1000))},${String(value % 1000).padStart(3, "0")}`;
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function amount(value: number, unit: string): string {
  return `${count(value)} ${unit}${value === 1 ? "" : "s"}`;
}

export const noStarts = "Games here are started from the app or site that sent you.";

export function nameMode(mode: Mode): string {
  return mode === Mode.SOLO ? "Practice" : (Mode[mode] ?? "Game").replace(/\B.+/, (rest) => rest.toLowerCase());
}

export function titleOf({ title, id }: LevelSummary): string {
  return title || id;
}

/** What a target counts, in the plural. */
export function nameTarget({ kind }: Target, profiles: Profile[]): string {
  if (kind.case === "color") return Color[kind.value]?.toLowerCase() ?? "pieces";
  if (kind.case === "jelly") return "jelly";
  const profile = kind.case === "block" ? profiles[kind.value - 1] : undefined;
  if (profile?.token === "X") return "crates";
  const behavior = kind.case === "behavior" ? kind.value : profile?.behavior;
  return behaviorNames[behavior ?? Behavior.UNSPECIFIED] ?? "blocks";
}

function limitsOf({ allowance }: LevelSummary): string {
  const limits = [];
  if (allowance?.moves) limits.push(amount(allowance.moves, "move"));
  const seconds = allowance?.seconds ?? 0;
  if (seconds > 0) limits.push(seconds % 60 === 0 ? amount(seconds / 60, "minute") : amount(seconds, "second"));
  return limits.join(" and ");
}

/** Goes below the pictures of the goals, or stands alone where there are none. */
export function describeLimits(level: LevelSummary): string {
  const limits = limitsOf(level);
  if (level.goal?.score || level.goal?.targets.length) return limits ? `in ${limits}` : "with no limit";
  return limits ? `Your best in ${limits}` : "Play as long as you like";
}

export function describeTask(level: LevelSummary): string {
  const { goal, profiles } = level;
  const parts = (goal?.targets ?? []).map((target) => `${count(target.count)} ${nameTarget(target, profiles)}`);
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
    [EndReason.ABANDONED]: ["Left too long", "The game was untouched for so long that it was ended."],
    [EndReason.COUNTED_DOWN]: ["Countdown over", "A countdown piece reached zero. Clear those first."],
  };
  return losses[reason] ?? ["Game over", ""];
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
    [ErrorCode.RATE_LIMITED]: "That was too much at once. Wait a moment and try again.",
    [ErrorCode.UNAVAILABLE]: "The server is busy. Try again in a moment.",
    [ErrorCode.GAME_DAMAGED]: "The record of this game is damaged.",
    [ErrorCode.GAME_VOID]: "This game was called off, and has no result.",
    [ErrorCode.SWITCHED_OFF]: noStarts,
    [ErrorCode.BOARD_HIDDEN]: "The boards of a race stay hidden until it has ended.",
    [ErrorCode.FULL]: "There is no place left.",
    [ErrorCode.BAD_CODE]: "That code is wrong, or has expired.",
    [ErrorCode.BUSY]: "You are in a race or a duel already. It has to end first.",
  };
  return causes[failure.code] ?? `The server says: ${failure.message}`;
}
