// One track at a time, in a loop. An audio element streams it, where Web Audio would hold all of it decoded.
import { addressesOf } from "../../../shared_web/src/net/game_files.js";

export class Music {
  // Safari lets each element play only after a tap of its own, so all tracks share one.
  private readonly player = Object.assign(new Audio(), { loop: true, preload: "none" });
  private track = "";
  /** Where else the track may be, should the present address fail. */
  private addresses: string[] = [];
  private wanted = false;

  constructor() {
    // It keeps the game under an iPhone's silent switch, and lets the player's own music play on.
    const { audioSession } = navigator as { audioSession?: { type: string } };
    if (audioSession) audioSession.type = "ambient";
    this.player.addEventListener("error", () => this.tryNextAddress());
  }

  /** Plays that file, or pauses if it is "". The same track goes on from where it was. */
  play(path: string): void {
    this.wanted = path !== "";
    if (!this.wanted) return this.player.pause();
    if (path === this.track) return this.resume();
    this.track = path;
    this.addresses = addressesOf(path);
    this.tryNextAddress();
  }

  private tryNextAddress(): void {
    const address = this.addresses.shift();
    if (address === undefined) return console.warn(`The music ${this.track} cannot be played.`);
    this.player.src = address;
    if (this.wanted) this.resume();
  }

  /** A browser may refuse until the next tap, which calls `play` again. */
  private resume(): void {
    if (this.player.paused) this.player.play().catch(() => undefined);
  }
}
