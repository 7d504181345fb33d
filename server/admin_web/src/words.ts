// Values as a person reads them. Times are in UTC, as in the server's log.
import { type Timestamp, timestampDate } from "@bufbuild/protobuf/wkt";

import { shortId } from "../../../mobile_client/shared_web/src/ui/short_id.js";
import { EndReason, type Game, GameState, VoidReason } from "./schema.js";

export { shortId };

export interface Named {
  playerId: string;
  name: string;
  studioId: string;
  bot?: boolean;
}

export function nameOf({ playerId, name, studioId, bot }: Named): string {
  return name || studioId || (bot ? "Bot" : `Player ${shortId(playerId)}`);
}

export function randomHex(bytes: number): string {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function count(value: number | bigint): string {
  return value.toLocaleString("en");
}

export function signed(value: number): string {
  return value.toLocaleString("en", { signDisplay: "exceptZero" });
}

export function size(bytes: bigint): string {
  const units = ["kB", "MB", "GB", "TB"];
  const power = Math.min(units.length, Math.max(1, Math.floor((String(bytes).length - 1) / 3)));
  return `${(Number(bytes) / 1000 ** power).toFixed(1)} ${units[power - 1]}`;
}

export function clockTime(date: Date): string {
  return `${date.toISOString().slice(11, 19)} UTC`;
}

export function moment(time: Timestamp | undefined): string {
  if (!time) return "";
  const date = timestampDate(time);
  return `${date.toISOString().slice(0, 10)} ${clockTime(date)}`;
}

/** OUT_OF_MOVES gives "out of moves". A value from a later server stays a number. */
export function named(names: Record<number, string>, value: number): string {
  return names[value]?.toLowerCase().replaceAll("_", " ") ?? String(value);
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The server's messages have no capital and no full stop. */
export function sentence(text: string): string {
  return capitalized(text.endsWith(".") ? text : `${text}.`);
}

export function stateOf(game: Game): string {
  if (game.state === GameState.FINISHED) return named(EndReason, game.endReason);
  if (game.voidReason === VoidReason.STAFF) return game.ended ? "voided by staff" : "voided by staff, still in play";
  if (game.state === GameState.VOID) return `void: ${named(VoidReason, game.voidReason)}`;
  return named(GameState, game.state);
}
