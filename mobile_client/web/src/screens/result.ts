import { EndReason, Mode, Verdict } from "../../generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import type { Standing } from "../core/client.js";
import { getReplay } from "../net/api.js";
import { type Action, setSheetText, showSheet } from "./sheet.js";
import { count, describeFailure, describeLoss } from "./wording.js";

// A browser may still be reading the file well after the click.
const downloadLifeMs = 60_000;

export interface WaysOn {
  /** Absent where there is no level after this one. */
  next: (() => void) | undefined;
  again: () => void;
  home: () => void;
}

async function downloadReplay(token: string, gameId: string): Promise<void> {
  try {
    // A plain link could not carry the token, which must stay out of addresses.
    const link = document.createElement("a");
    link.href = URL.createObjectURL(await getReplay(token, gameId));
    link.download = `${gameId}.m3replay`;
    link.click();
    window.setTimeout(() => URL.revokeObjectURL(link.href), downloadLifeMs);
  } catch (failure) {
    setSheetText(`The replay was not saved. ${describeFailure(failure)}`);
  }
}

export function showResult(snapshot: Snapshot, { score, ending }: Standing, token: string, ways: WaysOn): void {
  const won = ending?.verdict === Verdict.WON;
  const goal = snapshot.goal?.score ?? 0;
  const actions: Action[] = [
    ...(won && ways.next ? [{ label: "Next level", run: ways.next }] : []),
    { label: won || goal === 0 ? "Play again" : "Try again", run: ways.again },
    { label: "All levels", run: ways.home },
    { label: "Download replay", look: "link", run: () => void downloadReplay(token, snapshot.gameId) },
  ];

  let text = "points";
  if (goal > score) text = `${count(goal - score)} short of the goal`;
  if (won && snapshot.mode === Mode.CAMPAIGN && !ways.next) text = "points, and that was the last level";
  const title = won ? "You won!" : describeLoss(ending?.reason ?? EndReason.UNSPECIFIED);
  showSheet({ emblem: won ? "won" : "lost", title, figure: count(score), text, actions, dismiss: ways.home });
}
