// Leads a player who opens the app back to their game or room, or tells them what became of it.
import type { GameSummary } from "../../generated/match3/v1/api_pb.js";
import { EndReason, ErrorCode } from "../../generated/match3/v1/game_pb.js";
import { specOf } from "../modes.js";
import { failedWith } from "../net/api.js";
import { isSheetOpen } from "../screens/sheet.js";
import { showMissedGame } from "./history.js";
import { tickMs } from "./panel.js";
import type { Shell } from "./shell.js";
import { askToPlay, returnToRoom } from "./ways.js";

/** Whether the player is at a screen that they did not ask for by a link, and that has nothing to lose. */
function isIdle({ place }: Shell): boolean {
  return place().screen !== "game" && place().screen !== "panel" && !isSheetOpen();
}

/** A queue and a room find the game by themselves, through their request's key or a refusal. */
function findsGame({ place, seat }: Shell, id: string): boolean {
  const now = place();
  return seat.joined === id || ("id" in now && now.id === id) || "key" in now;
}

function tellBetweenGames(shell: Shell, game: GameSummary): void {
  if (shell.memory.game?.id !== game.gameId) return;
  if (shell.place().screen === "game" || isSheetOpen()) return void setTimeout(tellBetweenGames, tickMs, shell, game);
  shell.memory.game = undefined;
  showMissedGame(shell, game);
}

async function findGame(shell: Shell, id: string): Promise<void> {
  const { api, memory } = shell;
  const game = await api.game(id).catch((failure: unknown) => {
    if (!failedWith(failure, ErrorCode.GAME_VOID, ErrorCode.NOT_FOUND)) throw failure;
  });
  if (findsGame(shell, id)) return;
  if (!game) {
    const room = memory.takeGame(id)?.room;
    if (room !== undefined && isIdle(shell)) returnToRoom(shell, room, "The game was called off.");
  } else if (game.reason !== EndReason.UNSPECIFIED) {
    tellBetweenGames(shell, game);
  } else if (memory.game?.id === id ? !memory.game.finished : !game.byBackend && isIdle(shell)) {
    // A backend's game that is new to this browser comes as an invitation.
    askToPlay(shell, id);
  }
}

/** It fails if the server could not be asked. */
export async function findPlace(shell: Shell): Promise<void> {
  const { memory, seat, go } = shell;
  const unfinished = [...seat.unfinished].find(([, { mode }]) => specOf(mode).rivals)?.[0];
  for (const id of new Set([unfinished, memory.game?.id])) {
    if (id !== undefined && !findsGame(shell, id)) await findGame(shell, id);
  }
  const { room } = memory;
  if (!room || room.until < Date.now()) memory.room = undefined;
  else if (isIdle(shell)) go({ screen: "panel", page: "room", code: room.code, key: room.key, returning: true });
}
