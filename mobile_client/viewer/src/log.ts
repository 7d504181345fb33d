// The list of all that happened. A tap on a line goes there.
import type { Person } from "../../shared_web/generated/match3/v1/game_pb.js";
import { figure } from "../../shared_web/src/text/formats.js";
import { t } from "../../shared_web/src/text/messages.js";
import { button, element, make } from "../../shared_web/src/ui/page.js";
import { losesLink, type Step } from "./steps.js";
import { describeCells, describeStep, describeTiming, exactTime } from "./wording.js";

// A record can hold far more steps than a page can hold elements.
const stepsPerPage = 200;

const list = element("log", HTMLOListElement);

export class Log {
  private first = -1;
  private lines: HTMLElement[] = [];
  private current: HTMLElement | undefined;

  constructor(
    private readonly steps: Step[],
    private readonly people: Person[],
    private readonly seek: (played: number) => void,
  ) {}

  show(played: number): void {
    const index = Math.max(0, played - 1);
    const first = index - (index % stepsPerPage);
    if (first !== this.first) this.turnTo(first);
    this.current?.removeAttribute("aria-current");
    this.current = this.lines[played - 1 - first];
    this.current?.setAttribute("aria-current", "step");
    this.reveal();
  }

  /** Unlike scrollIntoView, it leaves alone a page that this one is framed in. */
  reveal(): void {
    const { offsetTop = 0, offsetHeight = 0 } = this.current ?? {};
    list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + 2 * offsetHeight - list.clientHeight));
  }

  private turnTo(first: number): void {
    const end = first + stepsPerPage;
    this.first = first;
    this.lines = this.steps.slice(first, end).map((step, i) => this.line(step, first + i + 1));
    const earlier = first > 0 ? [button("more", () => this.seek(first), t("viewer.earlier"))] : [];
    const later = end < this.steps.length ? [button("more", () => this.seek(end + 1), t("viewer.later"))] : [];
    list.replaceChildren(...[...earlier, ...this.lines, ...later].map((line) => make("li", "", line)));
  }

  private line(step: Step, played: number): HTMLElement {
    const cells = describeCells(step);
    const details = [cells && figure(cells), ...describeTiming(step)].filter(Boolean).join(" · ");
    const about = make("span", "", describeStep(step, this.people), " ", make("small", "", details));
    const time = make("time", "", exactTime(step.timeMs));
    const line = button(losesLink(step) ? "cut" : "", () => this.seek(played), time, " ", about);
    // The scrubber reaches every step, with one stop for the Tab key in place of hundreds.
    line.tabIndex = -1;
    return line;
  }
}
