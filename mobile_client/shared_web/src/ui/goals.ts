import type { Goal } from "../../generated/match3/v1/game_pb.js";
import { targetIcon } from "../board/icons.js";
import type { Theme } from "../board/theme.js";
import type { LevelLook } from "../board/visual.js";
import type { Standing } from "../core/client.js";
import { t } from "../text/messages.js";
import { icon, make, setText } from "./page.js";
import { all, amountOf, nameTarget } from "./wording.js";

// The largest that the styles show one.
const iconPixels = 48;

type Level = LevelLook & { goal?: Goal };

interface Item {
  root: HTMLElement;
  picture: Element;
  figure: HTMLElement;
  label: HTMLElement;
  /** The target's name, in the form that goes with a number. */
  name: (left: number) => string;
  left?: number;
}

function showLeft(shown: Item, left: number): void {
  // This runs in many frames.
  if (left === shown.left) return;
  shown.left = left;
  setText(shown.figure, amountOf(left));
  setText(shown.label, ` ${shown.name(left)}`);
  shown.root.classList.toggle("met", left === 0);
}

function item(picture: Element, amount: number, name: Item["name"]): Item {
  const [figure, label] = [make("b", ""), make("span", "name")];
  const root = make("li", "", picture, figure, label, icon("check"));
  root.title = name(amount);
  const made = { root, picture, figure, label, name };
  showLeft(made, amount);
  return made;
}

/** What a level asks for, as pictures with the numbers that are still to go. */
export class GoalList {
  private readonly targets: Item[];
  private readonly points: Item | undefined;
  private readonly score: number;

  constructor(
    readonly root: HTMLElement,
    theme: Theme,
    level: Level,
  ) {
    const { goal } = level;
    this.targets = (goal?.targets ?? []).map((target) =>
      item(targetIcon(theme, target, level, iconPixels), target.all ? all : target.count, (left) =>
        nameTarget(target, level, left),
      ),
    );
    this.score = goal?.score ?? 0;
    this.points =
      this.score > 0 ? item(icon("trophy"), this.score, (left) => t("target.point", { count: left })) : undefined;
    root.replaceChildren(...[...this.targets, this.points].flatMap((one) => one?.root ?? []));
  }

  /** A list of its own, for a sheet. */
  static make(theme: Theme, level: Level): GoalList {
    const root = make("ul", "goals");
    root.setAttribute("aria-label", t("goal.list"));
    return new GoalList(root, theme, level);
  }

  picture(target: number): Element | undefined {
    return this.targets[target]?.picture;
  }

  show({ score, targetsLeft }: { score: number; targetsLeft: readonly number[] }): this {
    this.targets.forEach((target, i) => showLeft(target, targetsLeft[i] ?? 0));
    this.showScore(score);
    return this;
  }

  showScore(score: number): void {
    if (this.points) showLeft(this.points, Math.max(0, this.score - score));
  }
}

/** The goals that are still to go, for a sheet, or undefined if all are met. */
export function stillToGo(theme: Theme, level: Level, standing: Standing): HTMLElement | undefined {
  const { root } = GoalList.make(theme, level).show(standing);
  return root.querySelector("li:not(.met)") ? make("div", "tray", root, make("p", "", t("goal.stillToGo"))) : undefined;
}
