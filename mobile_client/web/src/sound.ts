// Decides when there is sound, music and vibration.
import { mainTheme, type Theme } from "../../shared_web/src/board/theme.js";
import { CueKind } from "../../shared_web/src/core/view.js";
import { recall } from "../../shared_web/src/saved.js";
import type { Settings } from "../../shared_web/src/settings.js";
import type { Effects, Music } from "./audio/audio.js";

export type Effect = CueKind | "win" | "lose" | "star" | "tap" | "grant";

// A whole board that goes off at once would otherwise be a roar, and a slow frame.
const sameCueGapMs = 60;

const vibrationMsByCue: Partial<Record<CueKind, number>> = {
  [CueKind.Clear]: 10,
  [CueKind.Refuse]: 20,
  [CueKind.Fire]: 30,
  [CueKind.Strike]: 30,
  [CueKind.Deliver]: 20,
  [CueKind.Find]: 30,
  [CueKind.Combine]: 60,
};

export class Sound {
  private theme = mainTheme;
  private context: AudioContext | undefined;
  private loading: Promise<unknown> | undefined;
  private code: typeof import("./audio/audio.js") | undefined;
  private effects: Effects | undefined;
  private music: Music | undefined;
  /** Browsers refuse to play or to vibrate before the first touch, and log an error. */
  private touched = false;
  private readonly lastPlayed = new Map<CueKind, number>();

  constructor(private readonly settings: Settings) {
    // Phones start audio only from a touch, and suspend it again after a call or a spell in the background.
    const wake = (): void => {
      // A finger that swipes does not count as a touch for this in every browser.
      this.touched = "userActivation" in navigator ? navigator.userActivation.hasBeenActive : true;
      if (settings.chosen.sound) {
        this.context ??= new AudioContext();
        if (this.context.state !== "running") void this.context.resume();
      }
      if (recall("taught")) this.load();
      else this.update();
    };
    for (const gesture of ["pointerup", "click", "keydown"]) window.addEventListener(gesture, wake);
    document.addEventListener("visibilitychange", () => this.update());
    settings.follow(() => this.update());
  }

  /** Call it when a board is shown, and after a newcomer's first move. */
  load(): void {
    this.update();
    // The game goes on in silence if it fails.
    this.loading ??= import("./audio/audio.js").then((code) => {
      this.code = code;
      this.update();
    }, console.warn);
  }

  /** The sounds and the music are this theme's from now on. */
  follow(theme: Theme): void {
    this.theme = theme;
    this.update();
  }

  cue(kind: CueKind, value: number): void {
    const now = performance.now();
    if (now - (this.lastPlayed.get(kind) ?? -Infinity) < sameCueGapMs) return;
    this.lastPlayed.set(kind, now);
    // Cues come in the middle of a frame, which should not wait for its sounds to be wired up.
    window.setTimeout(() => this.play(kind, value));
    const vibrationMs = this.settings.chosen.vibration && vibrationMsByCue[kind];
    if (vibrationMs && this.touched && "vibrate" in navigator) navigator.vibrate(vibrationMs);
  }

  ending(won: boolean): void {
    this.play(won ? "win" : "lose");
  }

  /** The first, second or third. */
  star(number: number): void {
    this.play("star", number);
  }

  grant(): void {
    this.play("grant");
  }

  tap(): void {
    this.play("tap");
  }

  private play(effect: Effect, value = 0): void {
    if (this.settings.chosen.sound) this.effects?.play(effect, value);
  }

  private update(): void {
    const { code, context, theme } = this;
    if (!code) return;
    // Until a newcomer has made a move, their link is left to the game.
    const { sounds, music = "" } = recall("taught") ? theme : { sounds: {} };
    if (context && this.settings.chosen.sound) (this.effects ??= new code.Effects(context)).use(sounds);
    const heard = this.touched && this.settings.chosen.music && !document.hidden;
    (this.music ??= new code.Music()).play(heard ? music : "");
  }
}
