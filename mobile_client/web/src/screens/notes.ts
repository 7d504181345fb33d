// What the sheet before the level says, for a player who has forgotten it or came by a link, and what is on the board.
import { Behavior, type Target } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { GoalList } from "../../../shared_web/src/ui/goals.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { showSheet } from "../../../shared_web/src/ui/sheet.js";
import {
  behaviorOf,
  describeLimits,
  explainGrowth,
  hasGoal,
  limitsOf,
  profileOf,
  type Terms,
} from "../../../shared_web/src/ui/wording.js";
import { Legend, listNotes } from "./legend.js";

/** A sentence for a target whose picture and number do not say when it counts. */
function explainTarget(target: Target, level: Terms): string {
  const behavior = behaviorOf(target, level.profiles);
  const kind = target.kind.case;
  if (target.all) return t("goal.allLeft");
  if (kind === "jelly") return t("goal.jelly");
  if (kind === "floors" || kind === "covers") return t("goal.cells");
  if (behavior === Behavior.GROWTH) return explainGrowth(level);
  if (behavior === Behavior.INGREDIENT) return t("goal.ingredient");
  if (kind === "behavior") return t("goal.special");
  return (profileOf(target, level.profiles)?.layers ?? 0) > 1 ? t("goal.layers") : "";
}

function explainGoal(level: Snapshot): string[] {
  const { goal, finale } = level;
  const notes = (goal?.targets ?? []).map((target) => explainTarget(target, level));
  if (goal?.score && goal.targets.length === 0 && limitsOf(level)) notes.push(t("goal.score"));
  if (finale) notes.push(t("goal.finale"));
  return [...new Set(notes)];
}

export function showGoals(
  snapshot: Snapshot,
  standing: Standing,
  cells: number[],
  theme: Theme,
  resume: () => void,
): void {
  const caption = hasGoal(snapshot) ? t("goal.stillToGo") : describeLimits(snapshot);
  const body = [make("div", "tray", GoalList.make(theme, snapshot).show(standing).root, make("p", "", caption))];
  const notes = [snapshot.look?.tip ?? "", ...explainGoal(snapshot)].filter(Boolean);
  if (notes.length > 0) body.push(make("div", "", ...notes.map((note) => make("p", "", note))));
  const things = new Legend(snapshot, cells).all();
  const legend = [
    make("h3", "", t("about.title")),
    listNotes(things, theme, false),
    make("p", "", t("about.howToAsk")),
  ];
  showSheet({
    look: "notes",
    title: t("goal.list"),
    body,
    actions: [{ label: t("pause.keepPlaying"), run: resume }],
    // It may be long, and the way back to the game should not have to be scrolled to.
    foot: things.length > 0 ? legend : [],
    dismiss: resume,
  });
}
