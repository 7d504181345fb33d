import { Mode } from "../../generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import type { Standing } from "../core/client.js";
import { element, setText } from "./page.js";
import { clock, count, describeTask } from "./wording.js";

// From here down, the counter warns.
const fewMoves = 3;
const fewSeconds = 10;

/** The score, the goal and what is left, above the board, and one line of advice below it. */
export class Hud {
  private readonly root = element("hud", HTMLElement);
  private readonly score = element("score", HTMLElement);
  private readonly progress = element("progress", HTMLProgressElement);
  private readonly moves = element("moves", HTMLElement);
  private readonly time = element("time", HTMLElement);
  private readonly advice = element("advice", HTMLElement);

  /** With no snapshot, the game is still on its way. */
  showLevel(snapshot: Snapshot | undefined): void {
    this.root.classList.toggle("waiting", !snapshot);
    setText(element("level-title", HTMLElement), snapshot ? snapshot.look?.title || snapshot.level : "");
    setText(element("level-mode", HTMLElement), snapshot?.mode === Mode.SOLO ? "Practice" : "");
    if (!snapshot) return setText(this.advice, "Dealing…");

    const goal = snapshot.goal?.score ?? 0;
    const { moves = 0, seconds = 0 } = snapshot.allowance ?? {};
    setText(element("goal", HTMLElement), goal > 0 ? `Goal ${count(goal)}` : "");
    this.progress.hidden = goal === 0;
    this.progress.max = Math.max(goal, 1);
    setText(element("moves-label", HTMLElement), moves > 0 && seconds === 0 ? "Moves left" : "Moves");
    element("moves-counter", HTMLElement).hidden = moves === 0 && seconds > 0;
    element("time-counter", HTMLElement).hidden = seconds === 0;
  }

  /** `shownScore` trails the standing's while the waves play. */
  showStanding(snapshot: Snapshot, standing: Standing, shownScore: number, teaching: boolean): void {
    const goal = snapshot.goal?.score ?? 0;
    const reached = goal > 0 && shownScore >= goal;
    setText(this.score, count(shownScore));
    this.progress.value = shownScore;
    this.root.classList.toggle("reached", reached);

    const limit = snapshot.allowance?.moves ?? 0;
    setText(this.moves, count(limit > 0 ? limit - standing.moves : standing.moves));
    this.moves.classList.toggle("low", limit > 0 && limit - standing.moves <= fewMoves && !reached);
    const seconds = Math.ceil(standing.timeLeftMs / 1000);
    setText(this.time, clock(seconds));
    this.time.classList.toggle("low", seconds <= fewSeconds);

    let advice = describeTask(snapshot);
    if (teaching) advice = "Swipe a piece to line up three alike";
    if (reached && !standing.ending) advice = "Goal reached! Play to the end to win";
    setText(this.advice, advice);
  }
}
