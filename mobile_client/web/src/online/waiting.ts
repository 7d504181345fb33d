// What a queue and a room have in common.
import { ErrorCode } from "../../generated/match3/v1/game_pb.js";
import type { RequestFailed } from "../net/api.js";
import { hasRivals } from "../screens/place.js";
import { closeSheet, showMessage, showSheet } from "../screens/sheet.js";
import { describeFailure } from "../screens/wording.js";
import { home, type Shell } from "./shell.js";

/** Leads home and says why, with the way to the game that stands in the way if one does. */
export function turnAway({ go, seat }: Shell, title: string, failure: RequestFailed): void {
  go(home);
  const text = describeFailure(failure);
  const id = [...seat.unfinished].find(([, { mode }]) => hasRivals(mode))?.[0];
  if (failure.code !== ErrorCode.BUSY) return showMessage(title, text);
  if (id === undefined)
    return showMessage(title, "The last game found for you is still waiting. It lapses in a moment.");
  const actions = [{ label: "Go to that game", run: (): void => go({ screen: "game", id }) }];
  showSheet({ title, text, actions, dismiss: closeSheet });
}
