// What stands above the board in a race and in a duel.
import type { Rival } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Client, Turn } from "../../../shared_web/src/core/client.js";
import type { Frame } from "../../../shared_web/src/core/view.js";
import { clock, count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make, pulse, setText } from "../../../shared_web/src/ui/page.js";
import { avatar, mention, nameTag } from "../../../shared_web/src/ui/people.js";
import type { Sound } from "../sound.js";
import { Lanes } from "./lanes.js";

const fewSeconds = 10;
const raceRows = 3;
const extraMoveShownMs = 2500;

export interface RivalsHud {
  readonly root: HTMLElement;
  /** The board is somebody else's for now. */
  readonly waits: boolean;
  show(seats: Rival[], frame: Frame | undefined): void;
  showTime(leftMs: number): void;
  /** A line for under the board. */
  advise(seats: Rival[]): string;
}

function timer(): HTMLElement {
  const made = make("b", "clock");
  made.setAttribute("role", "timer");
  made.setAttribute("aria-label", t("game.time"));
  return made;
}

function showSeconds(target: HTMLElement, seconds: number): void {
  setText(target, clock(seconds));
  target.classList.toggle("low", seconds <= fewSeconds);
}

export class RaceHud implements RivalsHud {
  readonly root: HTMLElement;
  readonly waits = false;
  private readonly time = timer();
  private readonly label = make("small", "", t("game.time"));
  private readonly lanes = new Lanes(raceRows);

  constructor(private readonly snapshot: Snapshot) {
    this.root = make("section", "rivals racing", make("div", "dash", this.label, this.time), this.lanes.root);
  }

  show(seats: Rival[], frame: Frame | undefined): void {
    const { seat, watching, state, allowance } = this.snapshot;
    if (allowance?.moves) setText(this.label, t("race.moves", { count: frame?.movesLeft ?? state?.movesLeft ?? 0 }));
    this.lanes.show(seats, watching ? -1 : seat, frame?.score ?? state?.score);
  }

  showTime(leftMs: number): void {
    showSeconds(this.time, Math.ceil(leftMs / 1000));
  }

  advise(seats: Rival[]): string {
    const { seat, watching } = this.snapshot;
    if (watching) return t("race.lastBoard", { name: mention(seats[seat]?.person) });
    if (seats[seat]?.finished && !seats.every(({ finished }) => finished)) {
      return seats[seat].forfeited ? t("race.out") : t("race.waiting");
    }
    return seats[seat]?.moves === 0 ? t("race.go") : "";
  }
}

class Corner {
  private readonly who = make("div", "person");
  private readonly score = make("b", "amount");
  private readonly moves = make("span", "pips");
  readonly root = make("div", "corner", this.who, this.score, this.moves);

  constructor(private readonly isMe: boolean) {
    this.root.classList.toggle("mine", isMe);
    this.moves.setAttribute("role", "img");
  }

  show(rival: Rival | undefined, score: number): void {
    if (rival && !this.who.hasChildNodes()) {
      this.who.append(avatar(rival.person), this.isMe ? make("span", "who", t("person.you")) : nameTag(rival.person));
    }
    this.root.classList.toggle("gone", Boolean(rival?.graceLeftMs));
    setText(this.score, count(score));
  }

  /** `left` is undefined out of turn. */
  showMoves(left: number | undefined, all: number): void {
    this.root.classList.toggle("active", left !== undefined);
    this.moves.setAttribute(
      "aria-label",
      left === undefined ? t("duel.waiting") : t("duel.movesLeft", { count: left }),
    );
    const pips = Array.from({ length: Math.max(all, left ?? 0) }, (_, i) => make("i", i < (left ?? 0) ? "lit" : ""));
    this.moves.replaceChildren(...pips);
  }
}

export class DuelHud implements RivalsHud {
  readonly root: HTMLElement;
  private readonly time = timer();
  private readonly round = make("small", "round-number");
  private readonly near: Corner;
  private readonly far = new Corner(false);
  /** The turn on show trails the game's: a turn is not over until its last wave has been seen. */
  private turn: Turn | undefined;
  private extraMoveUntil = 0;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly client: Client,
    private readonly sound: Sound,
  ) {
    this.near = new Corner(!snapshot.watching);
    this.root = make(
      "section",
      "rivals dueling",
      this.near.root,
      make("div", "dash", this.round, this.time),
      this.far.root,
    );
  }

  get waits(): boolean {
    return !this.snapshot.watching && this.turn?.seat !== this.snapshot.seat;
  }

  show(seats: Rival[], frame: Frame | undefined): void {
    const { seat, state } = this.snapshot;
    this.near.show(seats[seat], frame?.score ?? state?.score ?? 0);
    this.far.show(seats[1 - seat], frame?.rivalScore ?? state?.turn?.scores[1 - seat] ?? 0);
    const turn = this.client.turn();
    const before = this.turn;
    if (!turn) return;
    const passed = before !== undefined && (turn.seat !== before.seat || turn.round !== before.round);
    this.showTurn(passed && !frame?.settled ? { ...before, movesLeft: 0 } : turn);
  }

  showTime(leftMs: number): void {
    // The next turn's clock starts when the board has settled, and the one before has stopped by then.
    if (this.turn?.movesLeft === 0) return;
    showSeconds(this.time, Math.min(Math.ceil(leftMs / 1000), this.snapshot.turns?.seconds ?? 0));
  }

  advise(seats: Rival[]): string {
    const { turn, snapshot } = this;
    if (!turn) return "";
    const mine = !snapshot.watching && turn.seat === snapshot.seat;
    const mover = mention(seats[turn.seat]?.person);
    if (Date.now() < this.extraMoveUntil) return mine ? t("duel.extraMove") : t("duel.extraMoveFor", { name: mover });
    return mine ? t("duel.yourTurn") : t("duel.toMove", { name: mover });
  }

  private showTurn(turn: Turn): void {
    const { seat, turns, watching } = this.snapshot;
    const before = this.turn;
    if (JSON.stringify(turn) === JSON.stringify(before)) return;
    this.turn = turn;
    const [mover, other] = turn.seat === seat ? [this.near, this.far] : [this.far, this.near];
    mover.showMoves(turn.movesLeft, turns?.moves ?? 0);
    other.showMoves(undefined, turns?.moves ?? 0);
    const rounds = turns?.rounds ?? 0;
    setText(this.round, t("duel.round", { round: Math.min(turn.round, rounds), rounds }));
    if (turn.seat !== before?.seat) {
      this.extraMoveUntil = 0;
      if (mover === this.near && !watching && turn.movesLeft > 0) this.sound.star(1);
    } else if (turn.extraMoveEarned && !before.extraMoveEarned) {
      this.extraMoveUntil = Date.now() + extraMoveShownMs;
      this.sound.star(2);
      pulse(mover.root.lastElementChild ?? undefined);
    }
  }
}
