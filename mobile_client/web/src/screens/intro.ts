import type { LevelSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import { modeOfList, specOf } from "../../../shared_web/src/modes.js";
import { GoalList } from "../../../shared_web/src/ui/goals.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { closeSheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { count, describeLimits, explainGrowth, titleOf } from "../../../shared_web/src/ui/wording.js";
import type { Step } from "../net/catalog.js";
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

function gifts({ allowance }: LevelSummary): HTMLElement {
  const items = boosterKinds.flatMap(({ booster, field, name }) => {
    const given = allowance?.boosters?.[field] ?? 0;
    const item = make("li", "", boosterIcon(booster, boosterPixels), make("span", "name", name), ` ×${given}`);
    return given > 0 ? [item] : [];
  });
  const list = make("ul", "gifts", ...items);
  list.setAttribute("aria-label", "Boosters");
  return list;
}

/** The goals and the tip, before a level. */
export function showIntro({ level, step, theme, unfinished, play }: Intro): void {
  const standing = step
    ? [starRow(step.stars), make("p", "best", step.won ? `Best ${count(step.bestScore)}` : "")]
    : [];
  const goals = make("div", "tray", GoalList.make(theme, level).root, make("p", "", describeLimits(level)));
  showSheet({
    look: "intro",
    title: step ? `Level ${step.number}` : specOf(modeOfList("practice")).name,
    body: [make("div", "", make("h3", "", titleOf(level)), ...standing), goals, gifts(level)],
    text: `${level.tip} ${explainGrowth(level)}`.trim(),
    actions: [{ label: unfinished ? "Continue" : "Play", run: play }],
    dismiss: closeSheet,
  });
}
