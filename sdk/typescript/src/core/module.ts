// Starts the C client library's WebAssembly, and carries bytes and time across to it.
import type {
  FlagField,
  FloatField,
  Functions,
  WordField,
} from "../../../../mobile_client/shared_web/generated/client.js";

interface Memory {
  // These are replaced when the memory grows, so none may be kept across a call.
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  HEAPF32: Float32Array;
  _malloc(size: number): number;
  _free(pointer: number): void;
}

/** What Emscripten exports beside the functions of match3/client.h. */
interface Runtime {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  stackSave(): number;
  stackRestore(pointer: number): void;
}

export type Core = Memory & Functions;

const never = 2n ** 63n - 1n;

/** What the decoder throws. */
class Malformed extends Error {}

/** mobile_client/web/runtime.c says what the module asks of its host. */
export async function startCore(wasm: BufferSource): Promise<Core> {
  const core = {} as Core;
  const viewMemory = (): void => {
    const { buffer } = runtime.memory;
    Object.assign(core, {
      HEAPU8: new Uint8Array(buffer),
      HEAPU32: new Uint32Array(buffer),
      HEAPF32: new Float32Array(buffer),
    });
  };
  const text = (at = 0): string => new TextDecoder().decode(core.HEAPU8.subarray(at, core.HEAPU8.indexOf(0, at)));
  const env = {
    emscripten_notify_memory_growth: viewMemory,
    match3_host_sin: Math.sin,
    match3_host_cos: Math.cos,
    match3_host_atan2: Math.atan2,
    match3_host_throw: (): never => {
      throw new Malformed();
    },
    match3_host_try: (work: number, argument: number): void => {
      const stack = runtime.stackSave();
      try {
        (runtime.__indirect_function_table.get(work) as (argument: number) => void)(argument);
      } catch (thrown) {
        if (!(thrown instanceof Malformed)) throw thrown;
        runtime.stackRestore(stack);
      }
    },
    // The one use of fprintf, in check.hpp. The browser's console knows the same format.
    match3_print: (_stream: number, format: number, values: number): void => {
      const [file, line, condition] = core.HEAPU32.subarray(values / 4);
      console.error(text(format), text(file), line, text(condition));
    },
  };
  const proc_exit = (): never => {
    throw new Error("the client core has stopped");
  };

  const imports = { env, wasi_snapshot_preview1: { proc_exit } };
  const { exports } = (await WebAssembly.instantiate(wasm, imports)).instance;
  const runtime = exports as unknown as Runtime;
  // Named as in the verifier, which has Emscripten's own JavaScript.
  for (const [name, value] of Object.entries(exports)) Object.assign(core, { [`_${name}`]: value });
  viewMemory();
  runtime._initialize();
  return core;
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
