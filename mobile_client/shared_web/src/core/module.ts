// Loads the C++ core, and carries bytes and time across to it.
import instantiate, { type Memory } from "match3-core/core.mjs";
import wasmUrl from "match3-core/core.wasm";

import type { FlagField, FloatField, Functions, WordField } from "../../generated/client.js";

export type Core = Memory & Functions;

const never = 2n ** 63n - 1n;

export function loadCore(): Promise<Core> {
  return instantiate({ locateFile: (): string => wasmUrl }) as Promise<Core>;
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

// Each of these reads a field of the struct at a pointer. The field's own enum says which of them fits its type.

/** An unsigned number or a pointer. */
export function word(core: Core, struct: number, field: WordField): number {
  return core.HEAPU32[(struct + field) / 4] ?? 0;
}

export function float(core: Core, struct: number, field: FloatField): number {
  return core.HEAPF32[(struct + field) / 4] ?? 0;
}

export function flag(core: Core, struct: number, field: FlagField): boolean {
  return core.HEAPU8[struct + field] === 1;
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
