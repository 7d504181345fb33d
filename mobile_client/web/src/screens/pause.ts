import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { showSheet } from "../../../shared_web/src/ui/sheet.js";
import { hasGoal, isEndless } from "../../../shared_web/src/ui/wording.js";

export interface PauseActions {
  resume: () => void;
  goals: () => void;
  settings: () => void;
  leave: () => void;
  giveUp: () => void;
  /** What giving up costs, where that is more than the game. */
  stake: string | undefined;
}

/** The menu during a game. */
export function showPause(snapshot: Snapshot, { resume, goals, settings, leave, giveUp, stake }: PauseActions): void {
  const keepPlaying = { label: t("pause.keepPlaying"), run: resume };
  const [verb, title, text, yes] = isEndless(snapshot)
    ? [t("pause.finish"), t("pause.finishTitle"), t("pause.finishText"), t("pause.finishYes")]
    : [t("pause.giveUp"), t("pause.giveUpTitle"), t("pause.giveUpText"), t("pause.giveUpYes")];
  const confirm = (): void =>
    showSheet({
      look: "lost",
      title,
      text: stake ?? text,
      actions: [keepPlaying, { label: yes, run: giveUp }],
      dismiss: resume,
    });
  const tip = snapshot.look?.tip;
  const about = hasGoal(snapshot) ? (tip ? t("pause.goalsAndTip") : t("goal.list")) : tip && t("pause.tip");
  showSheet({
    title: t("game.menu"),
    text: snapshot.allowance?.seconds ? t("pause.clockRuns") : t("pause.saved"),
    actions: [
      keepPlaying,
      ...(about ? [{ label: about, run: goals }] : []),
      { label: t("settings.title"), run: settings },
      { label: t("pause.leave"), run: leave },
      { label: verb, run: confirm },
    ],
    dismiss: resume,
  });
}

/** The result takes its place when the server has answered. */
export function showGivenUp(leave: () => void): void {
  const text = t("pause.endingText");
  showSheet({ title: t("pause.ending"), text, actions: [{ label: t("action.leave"), run: leave }] });
}
