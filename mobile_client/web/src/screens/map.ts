import { button, element, icon, make, renew } from "../../../shared_web/src/ui/page.js";
import { titleOf } from "../../../shared_web/src/ui/wording.js";
import type { Step } from "../net/catalog.js";
import { Landscape } from "./landscape.js";
import { maxStars, starRow } from "./stars.js";

/** The campaign, as stops on a road that climbs the screen. */
export class LevelMap {
  private readonly list = element("campaign", HTMLElement);
  private landscape = new Landscape(0);

  constructor(private readonly choose: (levelId: string) => void) {}

  show(campaign: Step[], current: Step | undefined, isUnfinished: (step: Step) => boolean): void {
    if (campaign.length !== this.list.childElementCount) {
      this.landscape = new Landscape(campaign.length);
      element("trail", HTMLElement).style.setProperty("--length", `${this.landscape.height}px`);
      element("land", SVGElement).replaceChildren(this.landscape.draw());
    }
    const stops = campaign.map((step) => this.stop(step, step === current, isUnfinished(step)));
    renew(this.list, stops);
  }

  /** Brings a level to the middle of the screen, and the keyboard to it. */
  visit({ number }: Step): void {
    const stop = this.list.children[number - 1]?.querySelector("button");
    const trail = element("trail", HTMLElement);
    trail.scrollTop = this.landscape.spot(number - 1).y - trail.clientHeight / 2;
    stop?.focus({ preventScroll: true });
  }

  private stop(step: Step, current: boolean, unfinished: boolean): HTMLElement {
    const { number, level, unlocked, won, stars } = step;
    const stop = button(won ? "stop passed" : "stop", () => this.choose(level.id), String(number));
    stop.value = level.id;
    stop.disabled = !unlocked;
    if (won) stop.append(starRow(stars));
    if (!unlocked) stop.append(icon("lock"));
    if (unfinished || (current && !won)) stop.append(make("span", "pin", unfinished ? "Continue" : "Play"));
    if (current) stop.setAttribute("aria-current", "step");
    const state = won ? `${stars} of ${maxStars} stars` : unlocked ? "open" : "locked";
    stop.setAttribute("aria-label", `Level ${number}, ${titleOf(level)}, ${state}${unfinished ? ", unfinished" : ""}`);

    const item = make("li", "", stop);
    const { x, y } = this.landscape.spot(number - 1);
    Object.assign(item.style, { left: `calc(50% + ${x}px)`, top: `${y}px` });
    return item;
  }
}
