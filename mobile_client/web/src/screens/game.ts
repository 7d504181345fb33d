import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { Board } from "../board/board.js";
import type { Client, Standing } from "../core/client.js";
import { type Frame, View } from "../core/view.js";
import { recall, save } from "../saved.js";
import type { Sound } from "../sound.js";
import { Hud } from "./hud.js";
import { showScreen } from "./page.js";

// Time to see the last board before the result covers it.
const resultDelayMs = 450;

export interface GameListener {
  /** A touch or a key has reached the core. */
  input(): void;
  /** The game is over, and the player has seen its last wave. */
  ended(snapshot: Snapshot, standing: Standing): void;
}

/** The screen on which a game is played. */
export class GameScreen {
  snapshot: Snapshot | undefined;
  private readonly hud = new Hud();
  private readonly board: Board;
  private teaching = recall("taught") === undefined;
  private shownScore = 0;
  private clockTimer: number | undefined;
  private resultTimer: number | undefined;

  constructor(
    private readonly client: Client,
    sound: Sound,
    private readonly listener: GameListener,
  ) {
    this.board = new Board(new View(client), {
      input: (): void => listener.input(),
      cue: (kind, value): void => sound.cue(kind, value),
      frame: (frame): void => this.follow(frame),
    });
    this.board.teach(this.teaching);
  }

  /** Shows the screen with no game on it yet. */
  open(): void {
    this.clear();
    showScreen("game");
  }

  clear(): void {
    window.clearTimeout(this.clockTimer);
    window.clearTimeout(this.resultTimer);
    this.resultTimer = undefined;
    this.snapshot = undefined;
    this.hud.showLevel(undefined);
    this.board.show(undefined);
  }

  show(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    this.hud.showLevel(snapshot);
    this.board.show(snapshot);
  }

  /** The core has news of the game. */
  wake(): void {
    this.board.wake();
  }

  /** The player has made a match, and needs no more teaching. */
  graduate(): void {
    if (!this.teaching) return;
    this.teaching = false;
    this.board.teach(false);
    save("taught", "yes");
  }

  private follow({ score, settled }: Frame): void {
    const { snapshot } = this;
    const standing = this.client.standing();
    this.shownScore = score;
    this.updateHud();
    if (snapshot && standing?.ending && settled && score === standing.score) {
      this.resultTimer ??= window.setTimeout(() => this.listener.ended(snapshot, standing), resultDelayMs);
    }
  }

  private updateHud(): void {
    window.clearTimeout(this.clockTimer);
    const standing = this.client.standing();
    if (!this.snapshot || !standing) return;
    this.hud.showStanding(this.snapshot, standing, this.shownScore, this.teaching);
    // An idle board draws no frames, so the countdown has a timer of its own.
    if (standing.timeLeftMs > 0 && !standing.ending) {
      this.clockTimer = window.setTimeout(() => this.updateHud(), standing.timeLeftMs % 1000 || 1000);
    }
  }
}
