// Where the replay is, and how it moves on.
import { setClock } from "../../shared_web/src/core/module.js";
import type { Replay } from "./replay.js";
import type { Screen } from "./screen.js";
import type { Step } from "./steps.js";

// A game may have rested for days. After this long with nothing to see, playback skips to the next step.
const maxIdleMs = 3000;
// A hidden tab gets no frames, and should not have run on when it is shown again.
const maxFrameMs = 250;

/** The animations' time. It runs on during a pause, so that a move in progress comes to rest. */
class Clock {
  speed = 1;
  private reading = 0;
  private readAt = performance.now();

  now(): number {
    const real = performance.now();
    this.reading += (real - this.readAt) * this.speed;
    this.readAt = real;
    return this.reading;
  }
}

const clock = new Clock();
setClock(() => clock.now());

export class Playback {
  /** How many steps have been played. */
  played = 0;
  gameMs = 0;
  playing = false;
  private idleMs = 0;
  private frameAt = 0;
  private frameRequest = 0;

  constructor(
    private readonly replay: Replay,
    private readonly screens: Screen[],
    private readonly changed: () => void,
  ) {}

  get last(): Step | undefined {
    return this.replay.steps[this.played - 1];
  }

  get next(): Step | undefined {
    return this.replay.steps[this.played];
  }

  get speed(): number {
    return clock.speed;
  }

  setSpeed(speed: number): void {
    clock.now();
    clock.speed = speed;
    this.changed();
  }

  /** Plays on, or from the start if the replay is at its end. */
  play(): void {
    if (this.playing) return;
    if (!this.next) this.seek(0);
    this.playing = true;
    this.frameAt = clock.now();
    this.frameRequest = requestAnimationFrame(() => this.run());
    this.changed();
  }

  pause(): void {
    this.playing = false;
    cancelAnimationFrame(this.frameRequest);
    this.changed();
  }

  seek(played: number): void {
    this.played = Math.max(0, Math.min(played, this.replay.steps.length));
    this.gameMs = this.last?.dueMs ?? 0;
    this.idleMs = 0;
    this.replay.seek(this.played);
    this.screens.forEach((screen, seat) => screen.show(this.replay.snapshot(seat)));
    this.changed();
  }

  /** Plays the next step at once, and cuts short any that is still being shown. */
  stepForward(): void {
    this.pause();
    if (!this.next) return;
    this.seek(this.played);
    this.advance();
    this.changed();
  }

  stepBack(): void {
    this.pause();
    this.seek(this.played - 1);
  }

  private run(): void {
    const passed = Math.min(clock.now() - this.frameAt, maxFrameMs * clock.speed);
    this.frameAt = clock.now();
    this.idleMs += passed;
    this.gameMs = this.idleMs > maxIdleMs ? Math.max(this.gameMs, this.next?.dueMs ?? 0) : this.gameMs + passed;
    // With no clock, a program can move faster than its moves can be shown. The boards of a race always have one.
    const ready = (): boolean => this.screens.length > 1 || this.screens.every(({ settled }) => settled);
    while (this.next && this.next.dueMs <= this.gameMs && ready()) this.advance();
    this.gameMs = Math.min(this.gameMs, (this.next ?? this.last)?.dueMs ?? 0);
    if (!this.next) return this.pause();
    this.frameRequest = requestAnimationFrame(() => this.run());
    this.changed();
  }

  private advance(): void {
    this.replay.step();
    this.played++;
    this.gameMs = Math.max(this.gameMs, this.last?.dueMs ?? 0);
    this.idleMs = 0;
    this.screens.forEach((screen, seat) => {
      const update = this.replay.update(seat);
      if (update.length === 0 || screen.animate(update)) return;
      console.error(`Step ${this.played} could not be animated on board ${seat + 1}.`);
      screen.show(this.replay.snapshot(seat));
    });
  }
}
