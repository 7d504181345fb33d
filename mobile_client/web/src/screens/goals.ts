import type { Goal, Profile } from "../../generated/match3/v1/game_pb.js";
import { targetIcon } from "../board/icons.js";
import type { Theme } from "../board/theme.js";
import { icon, make, setText } from "./page.js";
import { count, nameTarget } from "./wording.js";

// The largest that the styles show one.
const iconPixels = 48;

interface Item {
  root: HTMLElement;
  picture: Element;
  figure: HTMLElement;
}

function item(picture: Element, amount: number, name: string): Item {
  const figure = make("b", "", count(amount));
  const root = make("li", "", picture, figure, make("span", "name", ` ${name}`), icon("check"));
  root.title = name;
  return { root, picture, figure };
}

function showLeft({ root, figure }: Item, left: number): void {
  setText(figure, count(left));
  root.classList.toggle("met", left === 0);
}

/** What a level asks for, as pictures with the numbers that are still to go. */
export class GoalList {
  private readonly targets: Item[];
  private readonly points: Item | undefined;
  private readonly score: number;

  constructor(
    readonly root: HTMLElement,
    theme: Theme,
    { goal, profiles }: { goal?: Goal; profiles: Profile[] },
  ) {
    this.targets = (goal?.targets ?? []).map((target) =>
      item(targetIcon(theme, target, profiles, iconPixels), target.count, nameTarget(target, profiles)),
    );
    this.score = goal?.score ?? 0;
    this.points = this.score > 0 ? item(icon("trophy"), this.score, "points") : undefined;
    root.replaceChildren(...[...this.targets, this.points].flatMap((one) => one?.root ?? []));
  }

  /** A list of its own, for a sheet. */
  static make(theme: Theme, level: { goal?: Goal; profiles: Profile[] }): GoalList {
    const root = make("ul", "goals");
    root.setAttribute("aria-label", "Goals");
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
