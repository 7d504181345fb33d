// Leads a player who opens the app back to their game or room, or tells them what became of it.
import type { GameSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { EndReason, ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { isSheetOpen } from "../../../shared_web/src/ui/sheet.js";
import type { Context } from "./context.js";
import { showMissedGame } from "./history.js";
import { askToPlay, returnToRoom } from "./navigation.js";
import { tickMs } from "./panel.js";

/** Whether the player is at a screen that they did not ask for by a link, and that has nothing to lose. */
function isIdle({ place }: Context): boolean {
  return place().screen !== "game" && place().screen !== "panel" && !isSheetOpen();
}

/** A queue and a room find the game by themselves, through their request's key or a refusal. */
function findsGame({ place, seat }: Context, id: string): boolean {
  const now = place();
  return seat.joined === id || ("id" in now && now.id === id) || "key" in now;
}

function tellBetweenGames(context: Context, game: GameSummary): void {
  if (context.saved.game?.id !== game.gameId) return;
  if (context.place().screen === "game" || isSheetOpen())
    return void setTimeout(tellBetweenGames, tickMs, context, game);
  context.saved.game = undefined;
  showMissedGame(context, game);
}

async function findGame(context: Context, id: string): Promise<void> {
  const { api, saved } = context;
  const game = await api.game(id).catch((failure: unknown) => {
    if (!failedWith(failure, ErrorCode.GAME_VOID, ErrorCode.NOT_FOUND)) throw failure;
  });
  if (findsGame(context, id)) return;
  if (!game) {
    const room = saved.takeGame(id)?.room;
    if (room !== undefined && isIdle(context)) returnToRoom(context, room, t("calledOff.text"));
  } else if (game.reason !== EndReason.UNSPECIFIED) {
    tellBetweenGames(context, game);
  } else if (saved.game?.id === id ? !saved.game.finished : !game.byBackend && isIdle(context)) {
    // A backend's game that is new to this browser comes as an invitation.
    askToPlay(context, id);
  }
}

/** The promise fails if the server could not be asked. */
export async function findPlace(context: Context): Promise<void> {
  const { saved, seat, go } = context;
  const unfinished = [...seat.unfinished].find(([, { mode }]) => specOf(mode).rivals)?.[0];
  for (const id of new Set([unfinished, saved.game?.id])) {
    if (id !== undefined && !findsGame(context, id)) await findGame(context, id);
  }
  const { room } = saved;
  if (!room || room.until < Date.now()) saved.room = undefined;
  else if (isIdle(context)) go({ screen: "panel", page: "room", code: room.code, key: room.key, returning: true });
}
