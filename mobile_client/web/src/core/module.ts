// Loads the C++ core, and carries bytes and time across to it.
import instantiate, { type Core } from "match3-core/core.mjs";
import wasmUrl from "match3-core/core.wasm";

export type { Core };

const never = 2n ** 63n - 1n;

export function loadCore(): Promise<Core> {
  return instantiate({ locateFile: (): string => wasmUrl });
}

let clock = (): number => performance.now();

/** For a page whose time is not the wall's. It must never go back. */
export function setClock(milliseconds: () => number): void {
  clock = milliseconds;
}

export function now(): bigint {
  return BigInt(Math.floor(clock()));
}

/** Milliseconds until one of the core's deadlines, or undefined if it never comes. */
export function waitUntil(deadline: bigint): number | undefined {
  return deadline === never ? undefined : Math.max(0, Number(deadline - now()));
}

/** The field at a place in a struct whose fields are all 32 bits wide. */
export function field(core: Core, struct: number, place: number): number {
  return core.HEAPU32[struct / 4 + place] ?? 0;
}

/** Lends the core a copy of some bytes, or of a text with its closing zero, for one call. */
export function lend<Result>(
  core: Pick<Core, "HEAPU8" | "_malloc" | "_free">,
  data: Uint8Array | string,
  call: (pointer: number) => Result,
): Result {
  const bytes = typeof data === "string" ? new TextEncoder().encode(`${data}\0`) : data;
  const pointer = core._malloc(Math.max(bytes.length, 1));
  if (pointer === 0) throw new RangeError(`no memory for ${bytes.length} bytes`);
  try {
    core.HEAPU8.set(bytes, pointer);
    return call(pointer);
  } finally {
    core._free(pointer);
  }
}
