// The ways between a wait and its game: into it, back from one that is called off, and away from a refusal.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { GameAssigned } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { newRequestKey, type RequestFailed } from "../../../shared_web/src/net/api.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { closeSheet, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { home, type Context } from "./context.js";
import type { SavedGame } from "./saved_match.js";

/** How long an answer from the lobby is waited for. */
export const answerTimeoutMs = 10_000;

/** Whoever is looking at a room or a result is ready. A queue's player may have waited long, and is asked. */
export function enterGame(
  context: Context,
  assigned: GameAssigned,
  origin: Pick<SavedGame, "queue" | "room"> = {},
): void {
  const { gameId: id, readyWithinMs } = assigned;
  // A game with no time to get ready is from before a reload, and has begun or been called off.
  const asks = readyWithinMs > 0 && (origin.queue !== undefined || document.hidden);
  context.saved.game = { id, ...origin };
  context.go({ screen: "game", id, rivals: true, ...(asks && { readyBy: Date.now() + readyWithinMs }) });
}

/** Leads into a race or a duel if it has started, and else to its ready check. */
export function askToPlay({ go }: Context, id: string): void {
  go({ screen: "game", id, readyBy: Date.now() });
}

export function returnToRoom({ go }: Context, code: string, note: string): void {
  go({ screen: "panel", page: "room", code, key: newRequestKey(), note, returning: true });
}

/** Leads back to where a game that never started came from. Only a player who was let down is queued again. */
export function leaveCalledOff(context: Context, id: string, reason: string, letDown: boolean): void {
  const { go, saved, seat } = context;
  const { queue, room } = saved.takeGame(id) ?? {};
  seat.unfinished.delete(id);
  if (room !== undefined) return returnToRoom(context, room, reason);
  if (queue !== undefined && letDown) {
    return go({ screen: "panel", page: "queue", mode: queue, key: newRequestKey(), note: reason });
  }
  go(home);
  showMessage(t("calledOff.title"), sentences(reason, t("calledOff.countsForNothing")));
}

/** Leads home and says why, with the way to the game that stands in the way if one does. */
export function showRefusal(context: Context, title: string, failure: RequestFailed): void {
  const { playerId, gameId } = failure.detail ?? {};
  context.go(home);
  if (playerId !== undefined && playerId !== context.seat.welcome?.playerId) {
    return showMessage(title, t("refusal.otherPlayer"));
  }
  const text = describeFailure(failure);
  if (failure.code !== ErrorCode.BUSY || gameId === undefined) return showMessage(title, text);
  const actions = [{ label: t("refusal.goToGame"), run: (): void => askToPlay(context, gameId) }];
  showSheet({ title, text, actions, dismiss: closeSheet });
}

/** Gives up a wait. A game may have been made for it just before, which the others should not have to wait for. */
export function declineLateGame({ api, listen }: Context, key: string): void {
  const stop = listen((news) => {
    if (news.case !== "gameAssigned" || news.value.requestKey !== key) return;
    stop();
    // If this fails, the game lapses with its ready check.
    api.withdraw(news.value.gameId).catch(() => undefined);
  });
  window.setTimeout(stop, answerTimeoutMs);
}

export function stopWaiting(context: Context, key: string): void {
  declineLateGame(context, key);
  context.seat.ask({ case: "stopWaiting", value: {} });
}
