// One replay on the page: its boards, the standing, and the words beside them.
import { create } from "@bufbuild/protobuf";
import { bytesToHex } from "@noble/hashes/utils.js";

import { type Person, PersonSchema, Verdict } from "../../shared_web/generated/match3/v1/game_pb.js";
import type { State } from "../../shared_web/generated/match3/v1/play_pb.js";
import { specOf } from "../../shared_web/src/modes.js";
import { clock, dateAndTime } from "../../shared_web/src/text/formats.js";
import { t } from "../../shared_web/src/text/messages.js";
import { ordinal } from "../../shared_web/src/text/ordinal.js";
import { GoalList } from "../../shared_web/src/ui/goals.js";
import { element, icon, make, setText } from "../../shared_web/src/ui/page.js";
import { BoardGrid } from "./board_grid.js";
import { Controls } from "./controls.js";
import { Log } from "./log.js";
import { Playback } from "./playback.js";
import type { Replay } from "./replay.js";
import { offerReport } from "./reporting.js";
import type { Screen } from "./screen.js";
import { SeatLabel } from "./seat_label.js";
import type { Delivery } from "./sources.js";
import { cellsOf } from "./steps.js";
import { showTrust, type Trust } from "./trust.js";
import { describeEnding, describeStep, describeTiming } from "./wording.js";

const gameName = document.title;
const part = (id: string): HTMLElement => element(id, HTMLElement);

export class ReplayView {
  readonly playback: Playback;
  private readonly closing = new AbortController();
  private readonly people: Person[];
  private readonly labels: SeatLabel[];
  private readonly controls: Controls;
  private readonly log: Log;
  private goals: GoalList | undefined;
  /** The seats' states after this many steps. */
  private known: { played: number; states: (State | undefined)[] } = { played: -1, states: [] };

  /** `screens` has one for each board. */
  constructor(
    private readonly replay: Replay,
    delivery: Delivery,
    trust: Trust,
    private readonly screens: Screen[],
  ) {
    const { signal } = this.closing;
    this.people = replay.opening.players.map((id, seat) => {
      const { name, bot } = delivery.people?.[seat] ?? {};
      return create(PersonSchema, { playerId: bytesToHex(id), name, bot });
    });
    this.labels = this.people.map((person) => new SeatLabel(person));
    this.playback = new Playback(replay, screens, () => this.show());
    this.controls = new Controls(this.playback, replay.steps, signal);
    this.log = new Log(replay.steps, this.people, (played) => {
      this.playback.pause();
      this.playback.seek(played);
    });
    part("show-log").addEventListener("click", () => this.toggleLog(), { signal });
    window.addEventListener("resize", () => this.log.reveal(), { signal });
    this.showHeading(delivery, trust);
    this.placeBoards();
    this.playback.seek(0);
  }

  close(): void {
    this.closing.abort();
    this.playback.pause();
    for (const screen of this.screens) screen.clear();
  }

  private showHeading({ look }: Delivery, trust: Trust): void {
    const { replay } = this;
    const { mode, level } = replay.opening;
    const { name, nameLevel } = specOf(mode);
    const title = nameLevel?.(level) || look?.title || level;
    const started = new Date(Number(replay.nonces.at(-1)?.utcMs));
    document.title = t("viewer.pageTitle", { mode: name, level: title, game: gameName });
    part("title").replaceChildren(make("small", "", name), " ", title);
    setText(part("date"), Number.isNaN(started.getTime()) ? "" : dateAndTime(started.getTime()));
    const canReport = trust.look === "good" && !document.body.classList.contains("embedded");
    offerReport(canReport ? replay.gameId : undefined, this.people, this.closing.signal);
    const badge = part("trust");
    badge.className = trust.look;
    badge.replaceChildren(icon(trust.look === "good" ? "check" : "alert"), trust.summary);
    badge.addEventListener("click", () => showTrust(replay, trust), { signal: this.closing.signal });
  }

  private placeBoards(): void {
    const { replay, screens } = this;
    const { level } = replay;
    const labels = this.labels.map(({ root }) => root);
    const several = screens.length > 1;
    part("seat-labels").replaceChildren(...(several ? [] : labels));
    part("goals").replaceChildren();
    const boards = screens.map(({ root }, seat) => [...(several ? labels.slice(seat, seat + 1) : []), root]);
    // A board that was hidden has drawn nothing, and still has its moves to show.
    new BoardGrid(boards, level.width / level.height, this.closing.signal, () =>
      this.playback.seek(this.playback.played),
    );
    for (const screen of screens) {
      screen.listener = {
        drawn: (): void => this.showBoard(screen),
        themed: (theme): void => void (replay.seats === 1 && (this.goals = new GoalList(part("goals"), theme, level))),
        targetIcon: (index): Element | undefined => this.goals?.picture(index),
      };
    }
  }

  private toggleLog(): void {
    part("show-log").setAttribute("aria-expanded", String(part("replay").classList.toggle("reading")));
    this.log.reveal();
  }

  private show(): void {
    if (this.closing.signal.aborted) return;
    const { replay } = this;
    const { played, gameMs } = this.playback;
    if (played !== this.known.played) {
      this.known = { played, states: this.people.map((_, seat) => replay.snapshot(seat).state) };
      this.log.show(played);
      this.showCaption();
    }
    this.controls.show();
    const { states } = this.known;
    const { turns } = replay.opening;
    const inPlay = states.flatMap((state, seat) => (state?.finished ? [] : seat));
    const leftMs = Math.max(...(inPlay.length > 0 ? inPlay : [0]).map((seat) => replay.timeLeftMs(seat, gameMs)));
    // A turn starts once the board has settled, and until then has more left than its length.
    const seconds = Math.min(Math.ceil(leftMs / 1000), turns?.seconds || Infinity);
    part("clock").hidden = !turns && replay.seconds === 0;
    setText(part("time-left"), clock(seconds));
    const round = states[0]?.turn?.round ?? 0;
    setText(part("clock-name"), turns ? t("duel.round", { round, rounds: turns.rounds }) : t("game.timeLeft"));
    for (const screen of this.screens) this.showBoard(screen);
  }

  private showCaption(): void {
    const { people, replay } = this;
    const { last, next } = this.playback;
    const step = last ? [describeStep(last, people), ...describeTiming(last)].join(" · ") : t("step.deal");
    setText(part("caption"), next ? step : describeEnding(replay, people));
    part("caption").classList.toggle("result", !next);
  }

  /** The figures count up with the animation. */
  private showBoard(screen: Screen): void {
    const { frame, settled } = screen;
    const { next, playing } = this.playback;
    const board = this.screens.indexOf(screen);
    const shared = this.screens.length < this.replay.seats;
    screen.pointAt(next && !playing && settled && (shared || next.seat === board) ? cellsOf(next) : []);
    if (!frame) return;
    this.goals?.show(frame);
    this.showSeat(board, frame.score);
    if (shared) this.showSeat(1, frame.rivalScore);
  }

  private showSeat(seat: number, score: number): void {
    const { replay } = this;
    const { last, next } = this.playback;
    const { turn, moves = 0, movesLeft = 0, finished } = this.known.states[seat] ?? {};
    const result = next || replay.seats === 1 ? undefined : replay.ending.seats[seat];
    const away = ((last?.away ?? 0) >> seat) % 2 === 1 && !finished;
    const onTurn = turn?.seat === seat && !finished;
    const left = t(this.screens.length > 1 ? "seat.left" : "duel.movesLeft", { count: movesLeft });
    let note = replay.level.allowance?.moves ? left : t("race.moves", { count: moves });
    if (onTurn) note = t("seat.toPlay", { count: turn.movesLeft });
    if (finished && next) note = t("seat.finished");
    if (away) note = t("step.disconnected");
    if (result) note = result.verdict === Verdict.DRAWN ? t("seat.draw") : ordinal(result.place);
    if (replay.forfeited(seat)) note = t("forfeit.label");
    this.labels[seat]?.show({ score, note, lit: onTurn || result?.verdict === Verdict.WON, away });
  }
}
