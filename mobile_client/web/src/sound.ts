// Every sound is synthesized, so there is nothing to download.
import { CueKind } from "./core/view.js";
import { recall, save } from "./saved.js";

interface Note {
  /** Semitones above middle C. */
  pitch: number;
  seconds: number;
  /** Where the pitch slides to. */
  to?: number;
  delay?: number;
  wave?: OscillatorType;
  volume?: number;
}

const middleC = 261.63;
// Any two notes of this scale sound well together, so overlapping waves never clash.
const pentatonic = [0, 2, 4, 7, 9];
const highestChime = 10;

function chime(waveNumber: number): Note[] {
  const degree = (step: number): number => 12 * Math.floor(step / 5) + (pentatonic[step % 5] ?? 0) + 12;
  const step = Math.min(waveNumber - 1, highestChime);
  return [
    { pitch: degree(step), seconds: 0.35 },
    { pitch: degree(step + 2), seconds: 0.45, delay: 0.06, volume: 0.7 },
    { pitch: degree(step) + 19, seconds: 0.12, volume: 0.2 },
  ];
}

function run(pitches: number[], gap: number, seconds: number): Note[] {
  return pitches.map((pitch, i) => ({ pitch, seconds, delay: i * gap, wave: "triangle", volume: 0.7 }));
}

const notesByCue: Partial<Record<CueKind, Note[]>> = {
  [CueKind.Select]: [{ pitch: 19, seconds: 0.07, volume: 0.5 }],
  [CueKind.Swap]: [{ pitch: 2, to: 12, seconds: 0.11, volume: 0.5 }],
  [CueKind.Refuse]: run([-5, -8], 0.09, 0.12),
  [CueKind.Fire]: [{ pitch: 14, to: -22, seconds: 0.35, wave: "sawtooth", volume: 0.35 }],
  [CueKind.Make]: run([24, 28, 31, 36], 0.04, 0.15),
  [CueKind.Crack]: [{ pitch: -7, to: -24, seconds: 0.08, wave: "square", volume: 0.35 }],
  [CueKind.Land]: [{ pitch: -10, to: -20, seconds: 0.07, volume: 0.6 }],
  [CueKind.Shuffle]: run([7, 0, 9, 4, 12, 7, 16], 0.07, 0.1),
};

const vibrationMsByCue: Partial<Record<CueKind, number>> = {
  [CueKind.Clear]: 10,
  [CueKind.Fire]: 30,
  [CueKind.Refuse]: 20,
};

export class Sound {
  muted = recall("muted") !== undefined;
  private context: AudioContext | undefined;

  constructor() {
    // Phones start audio only from a touch, and suspend it again after a call or a spell in the background.
    const wake = (): void => {
      if (this.muted) return;
      this.context ??= new AudioContext();
      if (this.context.state !== "running") void this.context.resume();
    };
    for (const gesture of ["pointerup", "click", "keydown"]) window.addEventListener(gesture, wake);
  }

  toggle(): void {
    this.muted = !this.muted;
    save("muted", this.muted ? "yes" : undefined);
  }

  cue(kind: CueKind, value: number): void {
    this.play(kind === CueKind.Clear ? chime(value) : (notesByCue[kind] ?? []));
    const vibrationMs = vibrationMsByCue[kind];
    if (vibrationMs && this.context && !this.muted && "vibrate" in navigator) navigator.vibrate(vibrationMs);
  }

  ending(won: boolean): void {
    this.play(won ? run([12, 16, 19, 24, 19, 24, 28], 0.1, 0.4) : run([7, 3, 0], 0.2, 0.45));
  }

  private play(notes: Note[]): void {
    const { context } = this;
    if (this.muted || context?.state !== "running") return;
    const hertz = (pitch: number): number => middleC * 2 ** (pitch / 12);
    for (const { pitch, seconds, to = pitch, delay = 0, wave = "sine", volume = 1 } of notes) {
      const start = context.currentTime + delay;
      const oscillator = new OscillatorNode(context, { type: wave });
      oscillator.frequency.setValueAtTime(hertz(pitch), start).exponentialRampToValueAtTime(hertz(to), start + seconds);
      const envelope = new GainNode(context, { gain: 0 });
      envelope.gain
        .setValueAtTime(0, start)
        .linearRampToValueAtTime(0.18 * volume, start + 0.008)
        .exponentialRampToValueAtTime(0.001, start + seconds);
      oscillator.connect(envelope).connect(context.destination);
      oscillator.start(start);
      oscillator.stop(start + seconds);
    }
  }
}
