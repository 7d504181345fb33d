import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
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
  const keepPlaying = { label: "Keep playing", run: resume };
  const [verb, text] = isEndless(snapshot)
    ? ["Finish", "This game ends now, with the score that you have."]
    : ["Give up", "This game ends now, and does not count as won."];
  const confirm = (): void =>
    showSheet({
      look: "lost",
      title: `${verb}?`,
      text: stake ?? text,
      actions: [keepPlaying, { label: `Yes, ${verb.toLowerCase()}`, run: giveUp }],
      dismiss: resume,
    });
  const tip = snapshot.look?.tip;
  const about = hasGoal(snapshot) ? (tip ? "Goals and tip" : "Goals") : tip && "Tip";
  showSheet({
    title: "Menu",
    text: snapshot.allowance?.seconds ? "The clock keeps running." : "Every move is saved. Come back at any time.",
    actions: [
      keepPlaying,
      ...(about ? [{ label: about, run: goals }] : []),
      { label: "Settings", run: settings },
      { label: "Leave for now", run: leave },
      { label: verb, run: confirm },
    ],
    dismiss: resume,
  });
}

/** The result takes its place when the server has answered. */
export function showGivenUp(leave: () => void): void {
  const text = "There is no connection just now. The game ends as soon as there is one, even if you leave.";
  showSheet({ title: "Ending the game", text, actions: [{ label: "Leave", run: leave }] });
}

/** What the sheet before the level says, for a player who has forgotten it or came by a link. */
export function showGoals(snapshot: Snapshot, standing: Standing, theme: Theme, resume: () => void): void {
  const caption = hasGoal(snapshot) ? "still to go" : describeLimits(snapshot);
  const goals = make("div", "tray", GoalList.make(theme, snapshot).show(standing).root, make("p", "", caption));
  const notes = [snapshot.look?.tip ?? "", ...explainGoal(snapshot)].filter(Boolean);
  showSheet({
    look: "notes",
    title: "Goals",
    body: [goals, ...(notes.length > 0 ? [make("div", "", ...notes.map((note) => make("p", "", note)))] : [])],
    actions: [{ label: "Keep playing", run: resume }],
    dismiss: resume,
  });
}
