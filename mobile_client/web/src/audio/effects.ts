// Plays each effect from the theme's file, or else synthesizes it.
import { CueKind } from "../../../shared_web/src/core/view.js";
import { download, loadFile } from "../../../shared_web/src/net/game_files.js";
import type { Effect } from "../sound.js";
import { Synthesizer } from "./synthesizer.js";

// Each wave of a move, and each star, sounds this much higher than the one before.
const semitonesPerStep = 2;
const highestStep = 6;

export class Effects {
  private readonly output: AudioNode;
  private readonly synthesizer: Synthesizer;
  private paths: Record<string, string> = {};
  /** By path. A file that is on its way has no buffer yet, and one that failed has no entry. */
  private readonly files = new Map<string, AudioBuffer | undefined>();

  constructor(private readonly context: AudioContext) {
    // The compressor keeps many sounds at once from clipping.
    this.output = new DynamicsCompressorNode(context);
    this.output.connect(context.destination);
    this.synthesizer = new Synthesizer(this.output);
  }

  /** Takes a theme's `sounds`, and fetches those that it does not have, also those that failed before. */
  use(paths: Record<string, string>): void {
    if (paths === this.paths) return;
    this.paths = paths;
    for (const path of Object.values(paths)) {
      if (!path || this.files.has(path)) continue;
      this.files.set(path, undefined);
      loadFile(path, async (url) => this.context.decodeAudioData(await (await download(url)).arrayBuffer())).then(
        (buffer) => this.files.set(path, buffer),
        () => {
          this.files.delete(path);
          console.warn(`The sound ${path} cannot be played.`);
        },
      );
    }
  }

  play(effect: Effect, value: number): void {
    const { context } = this;
    if (context.state !== "running") return;
    const path = this.paths[typeof effect === "string" ? effect : CueKind[effect].toLowerCase()];
    if (path === "") return;
    if (path === undefined || !this.files.has(path)) return this.synthesizer.play(effect, value);
    const step = effect === CueKind.Clear || effect === "star" ? Math.min(value - 1, highestStep) : 0;
    const playbackRate = 2 ** ((step * semitonesPerStep) / 12);
    const buffer = this.files.get(path);
    if (!buffer) return;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate });
    source.connect(this.output);
    source.start();
  }
}
