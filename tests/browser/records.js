// A stored game with another course, written as docs/replay-format.md says, so that no test waits for a clock.
import { signedByAStranger } from "./forgeries.js";

const headerBytes = 40;
const signatureBytes = 64;
const actions = ["resign", "abandon", "time passed", "left", "returned", "outage", "offer draw"];
const reasons = ["goal", "moves", "time", "stuck", "resigned", "abandoned", "counted down", "missed turns", "agreed"];
const verdicts = ["won", "lost", "drawn"];

const varint = (number) => (number < 128 ? [number] : [128 + (number % 128), ...varint(Math.floor(number / 128))]);
const number = (field, value) => [field * 8, ...varint(value)];
const bytes = (field, ...parts) => [field * 8 + 2, ...varint(parts.flat().length), ...parts.flat()];

/** The contents of the record's entries, by their field's number. None of a small game's has 16 KB. */
function entriesOf(file) {
  const entries = [[], [], [], [], [], []];
  for (let at = headerBytes; at < file.length - signatureBytes;) {
    const [tag, low, high] = file.subarray(at);
    const [start, length] = low < 128 ? [at + 2, low] : [at + 3, low - 128 + 128 * high];
    entries[tag >> 3].push([...file.subarray(start, (at = start + length))]);
  }
  return entries;
}

export function action(seat, timeMs, name) {
  return [...number(1, seat), ...number(2, timeMs), ...number(4, actions.indexOf(name) + 1)];
}

/**
 * The file's level and opening, with these inputs, of which none is a move. `results` has each seat's verdict and
 * place, and any seat beyond the file's own gets a new player.
 */
export function withCourse(file, inputs, reason, results) {
  const [, [level], [opening], nonces] = entriesOf(file);
  for (let seat = nonces.length; seat < results.length; seat++) {
    opening.push(...bytes(6, Array(16).fill(seat)));
    nonces.push([...number(1, seat), ...bytes(2, Array(16).fill(seat))]);
  }
  const seats = results.map(([verdict, place]) => bytes(2, number(1, verdicts.indexOf(verdict) + 1), number(5, place)));
  const record = [
    bytes(1, level),
    bytes(2, opening),
    ...nonces.map((nonce) => bytes(3, nonce)),
    ...inputs.map((input) => bytes(4, input)),
    bytes(5, number(1, reasons.indexOf(reason) + 1), ...seats),
  ];
  return signedByAStranger(
    Buffer.from([...file.subarray(0, headerBytes), ...record.flat(), ...file.subarray(-signatureBytes)]),
  );
}
