// What the player is told about levels, endings and failures.
import { type Allowance, EndReason, ErrorCode, type Goal } from "../../generated/match3/v1/game_pb.js";
import { RequestFailed } from "../net/api.js";

const numbers = new Intl.NumberFormat("en");

export function count(value: number): string {
  return numbers.format(value);
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function amount(value: number, unit: string): string {
  return `${count(value)} ${unit}${value === 1 ? "" : "s"}`;
}

export function describeTask({ goal, allowance }: { goal?: Goal; allowance?: Allowance }): string {
  const limits = [];
  if (allowance?.moves) limits.push(amount(allowance.moves, "move"));
  if (allowance?.seconds) limits.push(amount(allowance.seconds, "second"));
  const limit = limits.join(" and ");
  if (goal?.score) return amount(goal.score, "point") + (limit && ` in ${limit}`);
  return limit ? `Your best in ${limit}` : "Play as long as you like";
}

export function describeLoss(reason: EndReason): string {
  const titles: Partial<Record<EndReason, string>> = {
    [EndReason.OUT_OF_MOVES]: "Out of moves",
    [EndReason.OUT_OF_TIME]: "Out of time",
    [EndReason.STUCK]: "No swaps left",
    [EndReason.RESIGNED]: "You gave up",
    [EndReason.ABANDONED]: "Left too long",
  };
  return titles[reason] ?? "Game over";
}

export function describeFailure(failure: unknown): string {
  if (!(failure instanceof RequestFailed)) return String(failure);
  const causes: Partial<Record<ErrorCode, string>> = {
    [ErrorCode.UNSPECIFIED]: "The server cannot be reached. Check your connection.",
    [ErrorCode.UNSUPPORTED]: "This needs a newer version of the game. Reload the page.",
    [ErrorCode.BANNED]: "This account has been banned.",
    [ErrorCode.NOT_FOUND]: "The server no longer has it.",
    [ErrorCode.LEVEL_LOCKED]: "Win the level before it first.",
    [ErrorCode.TOO_MANY_GAMES]: "You have too many unfinished games. Finish one, or give it up.",
    [ErrorCode.RATE_LIMITED]: "That was too much at once. Wait a moment and try again.",
    [ErrorCode.UNAVAILABLE]: "The server is busy. Try again in a moment.",
    [ErrorCode.GAME_DAMAGED]: "The record of this game is damaged.",
  };
  return causes[failure.code] ?? `The server says: ${failure.message}`;
}
