import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { clock, count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { GoalList } from "../../../shared_web/src/ui/goals.js";
import { element, icon, make, pulse, setText } from "../../../shared_web/src/ui/page.js";
import { maxStars } from "./stars.js";

// A counter warns at these figures or below.
const fewMoves = 3;
const fewSeconds = 10;

/** How far a score is along the stars, from 0 to 3. Each takes a third of the bar, however close their marks are. */
function progress(score: number, marks: number[]): number {
  const next = marks.findIndex((mark) => score < mark);
  if (next < 0) return marks.length;
  const from = marks[next - 1] ?? 0;
  return next + (score - from) / ((marks[next] ?? 0) - from);
}

/** The moves, the time, the goals, the score and the stars. */
export class Hud {
  goals: GoalList | undefined;
  private readonly root = element("hud", HTMLElement);
  private readonly score = element("score", HTMLElement);
  private readonly moves = element("moves", HTMLElement);
  private readonly time = element("time", HTMLElement);
  private readonly meter = element("meter", HTMLElement);
  private readonly fill = make("i", "");
  private readonly stars = Array.from({ length: maxStars }, () => icon("star"));
  private marks: number[] = [];
  private shownScore: number | undefined;

  constructor() {
    this.meter.append(make("span", "", this.fill), ...this.stars);
  }

  /** The snapshot is undefined while the game is on its way. */
  showLevel(snapshot: Snapshot | undefined, theme: Theme): void {
    this.root.classList.toggle("waiting", !snapshot);
    const named = snapshot && specOf(snapshot.mode).levelList;
    setText(element("level-title", HTMLElement), named ? snapshot.look?.title || snapshot.level : "");
    this.shownScore = undefined;
    this.marks = snapshot?.goal?.stars ?? [];
    if (!snapshot) return this.showNumber(undefined, undefined);

    const { moves = 0, seconds = 0 } = snapshot.allowance ?? {};
    this.goals = new GoalList(element("goals", HTMLElement), theme, snapshot);
    this.meter.hidden = this.marks.length === 0;
    setText(element("moves-label", HTMLElement), moves > 0 ? t("game.moves") : t("game.played"));
    element("moves-counter", HTMLElement).hidden = moves === 0 && seconds > 0;
    element("time-counter", HTMLElement).hidden = seconds === 0;
  }

  showNumber(snapshot: Snapshot | undefined, number: number | undefined): void {
    const mode = snapshot && !specOf(snapshot.mode).unlocksLevels ? specOf(snapshot.mode).name : "";
    setText(element("level-mode", HTMLElement), number === undefined ? mode : t("game.level", { number }));
  }

  /** The frame's figures trail the standing's while the waves play. */
  showStanding({ allowance }: Snapshot, standing: Standing, frame: Frame): void {
    this.showScore(frame.score);
    this.goals?.show(frame);

    const limited = Boolean(allowance?.moves);
    setText(this.moves, count(limited ? frame.movesLeft : standing.moves));
    this.moves.classList.toggle("low", limited && frame.movesLeft <= fewMoves && !standing.ending?.stars);
    const seconds = Math.ceil(standing.timeLeftMs / 1000);
    setText(this.time, clock(seconds));
    this.time.classList.toggle("low", seconds <= fewSeconds);
  }

  showScore(score: number): void {
    if (score === this.shownScore) return;
    const before = this.shownScore === undefined ? undefined : Math.floor(progress(this.shownScore, this.marks));
    const stars = progress(score, this.marks);
    const earned = Math.floor(stars);
    this.shownScore = score;
    setText(this.score, count(score));
    this.goals?.showScore(score);
    this.fill.style.transform = `translateX(${(100 * stars) / maxStars - 100}%)`;
    if (earned === before) return;
    this.meter.setAttribute("aria-valuenow", String(earned));
    this.stars.forEach((star, i) => star.classList.toggle("lit", i < earned));
    if (before !== undefined) pulse(this.stars[earned - 1]);
  }
}
