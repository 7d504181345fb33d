// Plays the scores of scores.js on synthesized instruments, and writes them to ../sounds. It needs the program `lame`.
//
// usage: node game/sources/music.js
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { scores } from "./scores.js";

const sampleRate = 22_050;
// An iPhone's page cannot turn music down, so the file itself leaves room for the game's sounds.
const peak = 0.3;
// A browser leaves a short gap when it loops, so each piece dies away at its end.
const fadeSeconds = 0.8;

const sine = (turns) => Math.sin(2 * Math.PI * turns);
const rise = (time, seconds) => Math.min(1, time / seconds);
const release = (time, held, seconds) => Math.max(0, Math.min(1, 1 - (time - held) / seconds));
let seed = 1;
const hiss = () => (seed = (seed * 48_271) % 2_147_483_647) / 2 ** 30 - 1;

/** Something struck. Each partial is its ratio to the note, its loudness, and the seconds in which it decays. */
function struck(seconds, ...partials) {
  const wave = (hertz, time) =>
    partials.reduce((sum, [ratio, loudness, decay]) => {
      return ratio * hertz > sampleRate / 2
        ? sum
        : sum + loudness * sine(ratio * hertz * time) * Math.exp(-time / decay);
    }, 0);
  return {
    length: () => seconds,
    wave: (hertz, time) => rise(time, 0.004) * release(time, seconds - 0.2, 0.2) * wave(hertz, time),
  };
}

const instruments = {
  celesta: struck(2.2, [1, 1, 0.55], [2, 0.2, 0.3], [4, 0.1, 0.1]),
  marimba: struck(1.2, [1, 1.1, 0.26], [4, 0.25, 0.04]),
  harp: struck(1.6, [1, 0.9, 0.42], [2, 0.45, 0.25], [3, 0.2, 0.14], [4, 0.1, 0.08]),
  // A phone's speaker gives only the upper partials.
  bass: struck(1.5, [1, 1, 0.45], [2, 0.6, 0.35], [3, 0.25, 0.2]),
  flute: {
    length: (held) => held + 0.1,
    wave: (hertz, time, held) => {
      const turns = hertz * (time + 0.00012 * rise(time, 0.5) * sine(5 * time));
      const tone = sine(turns) + 0.18 * sine(2 * turns) + 0.06 * sine(3 * turns);
      return 0.5 * tone * rise(time, 0.05) * release(time, held - 0.05, 0.15);
    },
  },
  pad: {
    length: (held) => held + 0.4,
    wave: (hertz, time, held) =>
      0.13 *
      (sine(hertz * 0.998 * time) + sine(hertz * 1.002 * time)) *
      rise(time, 0.5) *
      release(time, held - 0.2, 0.6),
  },
  drum: {
    length: () => 0.4,
    wave: (_, time) => sine(120 * time + 2 * (1 - Math.exp(-time / 0.02))) * Math.exp(-time / 0.07),
  },
  shaker: {
    length: () => 0.12,
    wave: (_, time) => 0.1 * (hiss() - hiss()) * rise(time, 0.01) * Math.exp(-time / 0.02),
  },
};

/** Semitones above C, of a name such as "Bb". */
function semitones(name) {
  return "C.D.EF.G.A.B".indexOf(name[0]) + ({ "#": 1, b: -1 }[name[1]] ?? 0);
}

/** The notes of a chord as MIDI numbers, upwards from a root between F3 and E4. */
function notesOf(chord) {
  const root = 53 + ((semitones(chord) + 7) % 12);
  const third = chord.endsWith("m") ? 3 : 4;
  return [0, third, 7, 12, 12 + third].map((step) => root + step);
}

/** Every note of a piece, with its start and its length in eighths. */
function* arrange({ eighthsPerBar, lead, second, patterns, verse, bridge }) {
  const bars = [verse, bridge, verse].flatMap(({ chords, tune }, part) =>
    tune
      .split("|")
      .map((notes, i) => ({ notes: notes.trim().split(/\s+/), chord: notesOf(chords.split(" ")[i]), part })),
  );
  for (const [bar, { notes, chord, part }] of bars.entries()) {
    let start = bar * eighthsPerBar;
    for (const [instrument, pattern] of Object.entries(patterns)) {
      for (const [eighth, sign] of [...pattern].entries()) {
        if (sign === "." || (bar === bars.length - 1 && eighth > 3)) continue;
        const pitches =
          instrument === "pad" ? chord.slice(0, 3) : [(chord[sign] ?? 0) - (instrument === "bass" ? 12 : 0)];
        const volume = eighth === 0 ? 0.42 : 0.33;
        for (const pitch of pitches) yield { instrument, pitch, start: start + eighth, eighths: eighthsPerBar, volume };
      }
    }
    for (const note of notes) {
      const [name, length] = note.split(":");
      const [pitch, eighths] = [semitones(name) + 12 * (Number(name.at(-1)) + 1), Number(length)];
      if (name !== "-") yield { instrument: lead, pitch, start, eighths, volume: 0.7 };
      if (name !== "-" && part === 2) yield { instrument: second, pitch: pitch - 12, start, eighths, volume: 0.4 };
      start += eighths;
    }
    if (start !== (bar + 1) * eighthsPerBar) throw new Error(`the bar "${notes.join(" ")}" has the wrong length`);
  }
}

/** A room: echoes at delays that share no factor, each duller than the one before. */
function reverberate(dry) {
  const wet = Float32Array.from(dry);
  for (const delay of [1103, 1361, 1571, 1811, 2029, 2281]) {
    const line = new Float32Array(delay);
    let dulled = 0;
    for (let i = 0; i < dry.length; i++) {
      const echo = line[i % delay];
      dulled += 0.5 * (echo - dulled);
      line[i % delay] = dry[i] + 0.68 * dulled;
      wet[i] += 0.07 * echo;
    }
  }
  return wet;
}

function render(score) {
  const eighth = 30 / score.beatsPerMinute;
  const notes = [...arrange(score)];
  const bars = Math.floor(notes.at(-1).start / score.eighthsPerBar) + 1;
  const dry = new Float32Array(Math.round(bars * score.eighthsPerBar * eighth * sampleRate));
  for (const { instrument, pitch, start, eighths, volume } of notes) {
    const { length, wave } = instruments[instrument];
    const [hertz, held, first] = [
      440 * 2 ** ((pitch - 69) / 12),
      eighths * eighth,
      Math.round(start * eighth * sampleRate),
    ];
    const samples = Math.min(length(held) * sampleRate, dry.length - first);
    for (let i = 0; i < samples; i++) dry[first + i] += volume * wave(hertz, i / sampleRate, held);
  }
  const wet = reverberate(dry);
  const gain = (32_767 * peak) / wet.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return Int16Array.from(wet, (sample, i) => gain * sample * rise((wet.length - i) / sampleRate, fadeSeconds));
}

for (const [name, score] of Object.entries(scores)) {
  const file = fileURLToPath(new URL(`../sounds/${name}.mp3`, import.meta.url));
  const format = ["-r", "-s", String(sampleRate / 1000), "-m", "m", "--abr", "24", "--resample", "22.05"];
  execFileSync("lame", ["--quiet", ...format, "-", file], { input: render(score) });
}
