// The music of each chapter, which music.js turns into sounds/NAME.mp3.
//
// A tune is bars between "|". A note is its name, its octave and its length in eighths, and "-" is a rest. There is a
// chord for each bar. Each piece plays its verse, its bridge, and the verse again with a second voice an octave below.
// A pattern has a sign for each eighth of a bar: a digit picks that note of the chord, from its root up, and "." rests.

export const scores = {
  grove: {
    beatsPerMinute: 92,
    eighthsPerBar: 6,
    lead: "celesta",
    second: "flute",
    patterns: { harp: "023432", bass: "0.....", pad: "x....." },
    verse: {
      chords: "F Am Bb F Dm Gm C F",
      tune: `A5:3 G5:1 F5:2 | E5:4 C5:2 | D5:2 F5:2 Bb5:2 | A5:6 |
             A5:3 F5:1 D5:2 | G5:3 A5:1 Bb5:2 | G5:2 E5:2 G5:2 | F5:6`,
    },
    bridge: {
      chords: "Dm Am Bb F Gm Dm Bb C",
      tune: `D6:3 C6:1 A5:2 | C6:4 E5:2 | F5:2 Bb5:2 D6:2 | C6:4 A5:2 |
             Bb5:3 A5:1 G5:2 | A5:2 F5:2 D5:2 | D5:2 F5:2 G5:2 | E5:4 G5:2`,
    },
  },
  meadow: {
    beatsPerMinute: 116,
    eighthsPerBar: 8,
    lead: "marimba",
    second: "flute",
    patterns: { harp: ".13.2.31", bass: "0...2...", shaker: "..x...xx" },
    verse: {
      chords: "G C G D Em C D G",
      tune: `D5:1 G5:1 B5:2 A5:1 G5:1 D5:2 | E5:1 G5:1 C6:2 B5:1 A5:1 G5:2 | B5:2 G5:1 B5:1 D6:2 B5:2 | A5:6 -:2 |
             G5:1 A5:1 B5:2 G5:2 E5:2 | E5:1 F#5:1 G5:2 E5:2 C5:2 | D5:2 F#5:1 A5:1 C6:2 F#5:2 | G5:6 -:2`,
    },
    bridge: {
      chords: "C G Am Em C G Am D",
      tune: `E5:3 G5:1 C6:4 | B5:3 A5:1 G5:4 | A5:2 C6:2 B5:1 A5:1 E5:2 | G5:6 -:2 |
             E5:3 G5:1 C6:2 E6:2 | D6:3 B5:1 G5:4 | A5:2 B5:2 C6:2 E5:2 | F#5:2 A5:2 D5:2 -:2`,
    },
  },
  dunes: {
    beatsPerMinute: 108,
    eighthsPerBar: 8,
    lead: "flute",
    second: "harp",
    patterns: { harp: "0.23.23.", bass: "0..0..2.", drum: "x..x..x.", shaker: "..x..x.x" },
    verse: {
      chords: "D D Eb D Gm Cm Eb D",
      tune: `D5:2 F#5:1 G5:1 A5:4 | Bb5:1 A5:1 G5:1 F#5:1 A5:4 | G5:2 Bb5:2 G5:2 Eb5:2 | D5:6 -:2 |
             G5:2 A5:1 Bb5:1 D6:4 | C6:2 Bb5:1 A5:1 G5:4 | G5:1 A5:1 Bb5:2 G5:2 Eb5:2 | D5:6 -:2`,
    },
    bridge: {
      chords: "Gm Gm Cm D Gm Eb Cm D",
      tune: `D6:3 C6:1 Bb5:2 G5:2 | Bb5:1 C6:1 D6:2 Bb5:4 | C6:3 Bb5:1 G5:2 Eb5:2 | F#5:2 G5:2 A5:4 |
             Bb5:3 A5:1 G5:2 D5:2 | Eb5:2 G5:2 Bb5:4 | C6:2 G5:2 Eb5:2 G5:2 | F#5:6 -:2`,
    },
  },
  frost: {
    beatsPerMinute: 104,
    eighthsPerBar: 8,
    lead: "celesta",
    second: "marimba",
    patterns: { marimba: "02324232", bass: "0.......", pad: "x......." },
    verse: {
      chords: "Em C G D Am Em D Em",
      tune: `B5:2 E6:2 B5:2 G5:2 | E5:2 G5:2 C6:4 | B5:2 D6:2 B5:2 G5:2 | F#5:4 A5:4 |
             A5:2 C6:2 E6:3 D6:1 | B5:4 G5:4 | A5:2 F#5:2 D5:2 F#5:2 | E5:8`,
    },
    bridge: {
      chords: "C G D Em C G Am D",
      tune: `G5:3 A5:1 G5:2 E5:2 | D5:4 B5:4 | A5:3 B5:1 A5:2 F#5:2 | G5:4 B5:4 |
             C6:3 D6:1 E6:4 | D6:2 B5:2 G5:4 | A5:2 E5:2 A5:2 C6:2 | D6:4 A5:4`,
    },
  },
};
