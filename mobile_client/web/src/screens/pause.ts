import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { showSheet } from "./sheet.js";

export interface PauseWays {
  resume: () => void;
  settings: () => void;
  leave: () => void;
  giveUp: () => void;
}

/** The menu during a game. */
export function showPause({ allowance }: Snapshot, { resume, settings, leave, giveUp }: PauseWays): void {
  const keepPlaying = { label: "Keep playing", run: resume };
  const confirm = (): void =>
    showSheet({
      look: "lost",
      title: "Give up?",
      text: "This game ends now, and does not count as won.",
      actions: [keepPlaying, { label: "Yes, give up", run: giveUp }],
      dismiss: resume,
    });
  showSheet({
    title: "Menu",
    text: allowance?.seconds ? "The clock keeps running." : "Every move is saved. Come back at any time.",
    actions: [
      keepPlaying,
      { label: "Settings", run: settings },
      { label: "Leave for now", run: leave },
      { label: "Give up", run: confirm },
    ],
    dismiss: resume,
  });
}
