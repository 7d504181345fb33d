/** The package holds its WebAssembly as base64, so that no bundler or host has to be told of another file. */
export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The bytes that a function of the verifier's or the level reader's module answered with. */
export function answerAt(
  { HEAPU8, HEAPU32 }: { HEAPU8: Uint8Array; HEAPU32: Uint32Array },
  answer: number,
): Uint8Array {
  const [start = 0, size = 0] = HEAPU32.subarray(answer / 4, answer / 4 + 2);
  return HEAPU8.slice(start, start + size);
}
