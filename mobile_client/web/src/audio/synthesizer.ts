// The sounds of a theme that has no files for them.
import { Behavior, Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { CueKind } from "../../../shared_web/src/core/view.js";
import type { Effect } from "../sound.js";

interface Note {
  /** Semitones above middle C. Of noise, the middle of its band. */
  pitch: number;
  seconds: number;
  /** Where the pitch slides to. */
  to?: number;
  delay?: number;
  wave?: OscillatorType | "noise";
  volume?: number;
}

const middleC = 261.63;
// Any two notes of this scale sound well together, so overlapping waves never clash.
const pentatonic = [0, 2, 4, 7, 9];
const highestStep = 10;

function degree(step: number): number {
  return 12 * Math.floor(step / 5) + (pentatonic[step % 5] ?? 0) + 12;
}

function chime(waveNumber: number): Note[] {
  const step = Math.min(waveNumber - 1, highestStep);
  return [
    { pitch: degree(step), seconds: 0.35 },
    { pitch: degree(step + 2), seconds: 0.45, delay: 0.06, volume: 0.7 },
    { pitch: degree(step) + 19, seconds: 0.12, volume: 0.2 },
  ];
}

function run(pitches: number[], gap: number, seconds: number, volume = 0.7): Note[] {
  return pitches.map((pitch, i) => ({ pitch, seconds, delay: i * gap, wave: "triangle", volume }));
}

function slide(pitch: number, to: number, seconds: number, volume: number, wave?: Note["wave"], delay = 0): Note {
  return { pitch, to, seconds, volume, wave, delay };
}

const boom = [slide(-8, -34, 0.5, 1.6), slide(14, -20, 0.45, 2.4, "noise")];

const firing: Partial<Record<Behavior, Note[]>> = {
  [Behavior.LINE]: [slide(34, 2, 0.25, 0.25, "sawtooth"), slide(20, 48, 0.3, 1.2, "noise")],
  [Behavior.BOMB]: [slide(-12, 24, 0.5, 0.25, "sawtooth"), ...run([36, 31, 40, 33, 43, 38], 0.05, 0.08, 0.4)],
  [Behavior.FLYER]: [
    slide(14, 34, 0.4, 0.45),
    ...[0, 0.08, 0.16].map((delay) => slide(22, 30, 0.06, 1, "noise", delay)),
  ],
  [Behavior.COUNTDOWN]: [...boom, slide(-2, -26, 0.9, 0.4, "sawtooth")],
};

const boosting: Partial<Record<Booster, Note[]>> = {
  [Booster.HAMMER]: [slide(10, 34, 0.25, 1, "noise")],
  [Booster.FREE_SWAP]: [slide(7, 26, 0.2, 0.5), slide(26, 14, 0.25, 0.5, "sine", 0.12)],
  [Booster.ROW]: [slide(7, 31, 0.14, 0.5, "triangle")],
  [Booster.COLUMN]: [slide(31, 7, 0.14, 0.5, "triangle")],
  [Booster.STARTING_SPECIALS]: run([19, 24, 28, 31, 36, 40], 0.05, 0.25),
};

const notesByEffect: Record<Effect, (value: number) => Note[]> = {
  [CueKind.Select]: () => [slide(19, 19, 0.07, 0.5)],
  [CueKind.Swap]: () => [slide(2, 12, 0.11, 0.5)],
  [CueKind.Refuse]: () => run([-5, -8], 0.09, 0.12),
  [CueKind.Clear]: chime,
  [CueKind.Fire]: (behavior) => firing[behavior as Behavior] ?? boom,
  [CueKind.Make]: () => run([24, 28, 31, 36], 0.04, 0.15),
  [CueKind.Crack]: () => [slide(-3, -20, 0.08, 0.35, "square"), slide(30, 14, 0.12, 1.8, "noise")],
  [CueKind.Land]: () => [slide(-10, -20, 0.07, 0.6)],
  [CueKind.Shuffle]: () => run([7, 0, 9, 4, 12, 7, 16], 0.07, 0.1),
  [CueKind.Collect]: (target) => [slide(degree(9 + (target % 5)), degree(9 + (target % 5)), 0.12, 0.35)],
  [CueKind.Combine]: () => [slide(-5, 24, 0.35, 0.6, "triangle"), slide(2, 31, 0.35, 0.4, "triangle")],
  [CueKind.Strike]: () => [slide(2, -22, 0.16, 1.4), slide(26, 8, 0.09, 1.6, "noise")],
  [CueKind.Splash]: () => [slide(4, 24, 0.07, 0.8), slide(10, 31, 0.06, 0.5, "sine", 0.06)],
  [CueKind.Unlock]: () => [slide(37, 37, 0.04, 0.25, "square"), slide(42.5, 42, 0.3, 0.4, "triangle", 0.05)],
  [CueKind.Grow]: () => [slide(-22, -7, 0.3, 1, "triangle"), slide(-10, 2, 0.12, 0.6, "sine", 0.2)],
  [CueKind.Tick]: (movesLeft) => (movesLeft > 3 ? [slide(26, 24, 0.03, 0.3)] : run([30, 30], 0.14, 0.08)),
  [CueKind.Deliver]: () => [
    slide(26, 10, 0.2, 0.6),
    slide(24, 24, 0.4, 0.7, "triangle", 0.2),
    slide(31, 31, 0.5, 0.7, "triangle", 0.28),
  ],
  [CueKind.Boost]: (booster) => boosting[booster as Booster] ?? run([12, 19, 24], 0.06, 0.2),
  [CueKind.Bonus]: (count) => run([degree(3 + Math.min(count, highestStep))], 0, 0.2),
  [CueKind.Reward]: () => run([28, 35, 40], 0.06, 0.3, 0.5),
  [CueKind.Praise]: (degreeOfPraise) => run([16, 19, 24, 28, 31, 36].slice(0, 3 + degreeOfPraise), 0.07, 0.4, 0.5),
  // Ice rings at intervals that are no chord, grass only rustles, and a carpet is unrolled in one soft sweep.
  [CueKind.Uncover]: () => [slide(52, 44, 0.09, 1.2, "noise"), ...run([43, 49.5, 46.3], 0.035, 0.14, 0.3)],
  [CueKind.Wear]: () => [slide(44, 34, 0.07, 1.1, "noise"), slide(48, 36, 0.1, 0.9, "noise", 0.06)],
  [CueKind.Spread]: () => [slide(4, 24, 0.22, 1, "noise"), slide(-5, 7, 0.24, 0.6, "triangle")],
  [CueKind.Find]: () => [slide(-12, 0, 0.14, 0.8, "triangle"), ...run([19, 24, 28, 31, 36, 43], 0.06, 0.45, 0.5)],
  [CueKind.Emit]: () => [slide(-5, -14, 0.06, 1), slide(9, 28, 0.14, 0.7, "sine", 0.05)],
  [CueKind.Portal]: () => [slide(28, 9, 0.13, 0.3), slide(9.3, 33, 0.2, 0.3, "sine", 0.11)],
  grant: () => run([21, 28, 33, 40], 0.07, 0.35, 0.6),
  win: () => run([12, 16, 19, 24, 19, 24, 28], 0.1, 0.4),
  lose: () => run([7, 3, 0], 0.2, 0.45),
  star: (number) => chime(2 + 2 * number),
  tap: () => [slide(12, 19, 0.05, 0.4)],
};

export class Synthesizer {
  private readonly noise: AudioBuffer;

  constructor(private readonly output: AudioNode) {
    const { sampleRate } = output.context;
    this.noise = new AudioBuffer({ length: sampleRate / 2, sampleRate });
    this.noise.copyToChannel(
      Float32Array.from({ length: this.noise.length }, () => 2 * Math.random() - 1),
      0,
    );
  }

  play(effect: Effect, value: number): void {
    const { output, noise } = this;
    const { context } = output;
    const notes = notesByEffect[effect](value);
    const hertz = (pitch: number): number => middleC * 2 ** (pitch / 12);
    for (const { pitch, seconds, to = pitch, delay = 0, wave = "sine", volume = 1 } of notes) {
      const start = context.currentTime + delay;
      const source =
        wave === "noise"
          ? new AudioBufferSourceNode(context, { buffer: noise })
          : new OscillatorNode(context, { type: wave });
      const voice = source instanceof OscillatorNode ? source : new BiquadFilterNode(context, { type: "bandpass" });
      if (voice !== source) source.connect(voice);
      voice.frequency.setValueAtTime(hertz(pitch), start).exponentialRampToValueAtTime(hertz(to), start + seconds);
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(0.18 * volume, start + 0.008)
        .exponentialRampToValueAtTime(0.001, start + seconds);
      voice.connect(envelope).connect(output);
      source.start(start);
      source.stop(start + seconds);
    }
  }
}
