// The buttons, the scrubber and the keys.
import { count, figure } from "../../shared_web/src/text/formats.js";
import { t } from "../../shared_web/src/text/messages.js";
import { element, icon, make, setText } from "../../shared_web/src/ui/page.js";
import { isSheetOpen } from "../../shared_web/src/ui/sheet.js";
import type { Playback } from "./playback.js";
import { losesLink, type Step } from "./steps.js";
import { gameClock } from "./wording.js";

const speeds = [0.25, 0.5, 1, 2, 4, 8];
const stepsPerLeap = 10;
// More would not be told apart on the scrubber.
const maxMarks = 100;

const scrubber = element("scrubber", HTMLInputElement);
const toggle = element("toggle", HTMLButtonElement);
const speed = element("speed", HTMLSelectElement);
speed.append(...speeds.map((value) => new Option(figure(`${count(value)}×`), String(value))));

export class Controls {
  /** The controls work until `signal` aborts. */
  constructor(
    private readonly playback: Playback,
    private readonly steps: Step[],
    signal: AbortSignal,
  ) {
    const on = (id: string, type: string, run: () => void): void =>
      element(id, HTMLElement).addEventListener(type, run, { signal });
    on("toggle", "click", () => this.toggle());
    on("earlier", "click", () => playback.stepBack());
    on("later", "click", () => playback.stepForward());
    on("speed", "change", () => playback.setSpeed(Number(speed.value)));
    on("scrubber", "input", () => this.jump(scrubber.valueAsNumber));
    window.addEventListener("keydown", (event) => this.press(event), { signal });

    scrubber.max = String(steps.length);
    setText(element("length", HTMLElement), gameClock(steps.at(-1)?.dueMs ?? 0));
    const cuts = steps.flatMap((step, i) => (losesLink(step) ? Math.round((maxMarks * (i + 1)) / steps.length) : []));
    const marks = [...new Set(cuts)].map((place) => {
      const mark = make("i", "");
      mark.style.left = `${(100 * place) / maxMarks}%`;
      return mark;
    });
    element("cuts", HTMLElement).replaceChildren(...marks);
  }

  show(): void {
    const { played, playing, gameMs, next } = this.playback;
    const label = t(playing ? "viewer.pause" : next ? "viewer.play" : "viewer.playAgain");
    if (toggle.getAttribute("aria-label") !== label) {
      toggle.setAttribute("aria-label", label);
      toggle.replaceChildren(icon(playing ? "pause" : next ? "play" : "again"));
    }
    if (Number(speed.value) !== this.playback.speed) speed.value = String(this.playback.speed);
    setText(element("elapsed", HTMLElement), gameClock(gameMs));
    const place = t("viewer.step", { step: played, steps: this.steps.length });
    scrubber.valueAsNumber = played;
    if (scrubber.getAttribute("aria-valuetext") === place) return;
    scrubber.setAttribute("aria-valuetext", place);
    scrubber.style.setProperty("--done", `${(100 * played) / this.steps.length}%`);
  }

  private toggle(): void {
    if (this.playback.playing) this.playback.pause();
    else this.playback.play();
  }

  private jump(played: number): void {
    this.playback.pause();
    this.playback.seek(played);
  }

  private shiftSpeed(by: number): void {
    const { playback } = this;
    playback.setSpeed(speeds[speeds.indexOf(playback.speed) + by] ?? playback.speed);
  }

  private press(event: KeyboardEvent): void {
    const { playback } = this;
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || isSheetOpen()) return;
    if (key === " " && target instanceof Element && target.matches("button:not([tabindex]), select")) return;
    const run = {
      " ": (): void => this.toggle(),
      k: (): void => this.toggle(),
      ArrowLeft: (): void => playback.stepBack(),
      ArrowRight: (): void => playback.stepForward(),
      PageUp: (): void => this.jump(playback.played - stepsPerLeap),
      PageDown: (): void => this.jump(playback.played + stepsPerLeap),
      Home: (): void => this.jump(0),
      End: (): void => this.jump(this.steps.length),
      "-": (): void => this.shiftSpeed(-1),
      "+": (): void => this.shiftSpeed(1),
      "=": (): void => this.shiftSpeed(1),
    }[key];
    if (!run) return;
    event.preventDefault();
    run();
  }
}
