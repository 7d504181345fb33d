import type { LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { modeOfList, specOf } from "../../../shared_web/src/modes.js";
import { figure, sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { GoalList } from "../../../shared_web/src/ui/goals.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { closeSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeLimits, explainGrowth, titleOf } from "../../../shared_web/src/ui/wording.js";
import type { Step } from "../net/catalog.js";
import { wallet } from "../wallet/lazy.js";
import { boosterKinds } from "./boosters.js";
import { starRow } from "./stars.js";

const boosterPixels = 28;

export interface Intro {
  level: LevelSummary;
  /** The level's place in the campaign, which is absent in practice. */
  step: Step | undefined;
  theme: Theme;
  unfinished: boolean;
  play: () => void;
}

function gifts({ allowance }: LevelSummary, theme: Theme): HTMLElement {
  const items = boosterKinds.flatMap(({ booster, field, name }) => {
    const given = allowance?.boosters?.[field] ?? 0;
    if (given === 0) return [];
    return make(
      "li",
      "",
      boosterIcon(theme, booster, boosterPixels),
      make("span", "name", t(name)),
      ` ${figure(`×${given}`)}`,
    );
  });
  const list = make("ul", "gifts", ...items);
  list.setAttribute("aria-label", t("booster.list"));
  return list;
}

/** The goals and the tip, before a level. */
export function showIntro({ level, step, theme, unfinished, play }: Intro): void {
  const standing = step
    ? [starRow(step.stars), make("p", "best", step.won ? t("intro.best", { score: step.bestScore }) : "")]
    : [];
  const goals = make("div", "tray", GoalList.make(theme, level).root, make("p", "", describeLimits(level)));
  const cost = step && !unfinished && wallet ? wallet.cost() : [];
  showSheet({
    look: "intro",
    title: step ? t("game.level", { number: step.number }) : specOf(modeOfList("practice")).name,
    body: [make("div", "", make("h3", "", titleOf(level)), ...standing), goals, gifts(level, theme), ...cost],
    text: sentences(level.tip, explainGrowth(level)),
    actions: [{ label: unfinished ? t("action.continue") : t("action.play"), run: play }],
    dismiss: closeSheet,
  });
}
