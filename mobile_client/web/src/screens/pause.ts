import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { GoalList } from "../../../shared_web/src/ui/goals.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeLimits, explainGoal, hasGoal, isEndless } from "../../../shared_web/src/ui/wording.js";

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

/** What the sheet before the level says, for a player who has forgotten it or came by a link. */
export function showGoals(snapshot: Snapshot, standing: Standing, theme: Theme, resume: () => void): void {
  const caption = hasGoal(snapshot) ? t("goal.stillToGo") : describeLimits(snapshot);
  const goals = make("div", "tray", GoalList.make(theme, snapshot).show(standing).root, make("p", "", caption));
  const notes = [snapshot.look?.tip ?? "", ...explainGoal(snapshot)].filter(Boolean);
  showSheet({
    look: "notes",
    title: t("goal.list"),
    body: [goals, ...(notes.length > 0 ? [make("div", "", ...notes.map((note) => make("p", "", note)))] : [])],
    actions: [{ label: t("pause.keepPlaying"), run: resume }],
    dismiss: resume,
  });
}
