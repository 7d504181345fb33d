// What Emscripten makes of core/interface.cpp.

declare module "match3-core/verifier.wasm" {
  const url: string;
  export default url;
}

declare module "match3-core/verifier.mjs" {
  type Pointer = number;
  /** Points to the place and the size of some bytes, which last until the next call. */
  type Answer = number;

  export interface Verifier {
    readonly HEAPU8: Uint8Array;
    readonly HEAPU32: Uint32Array;
    _malloc(size: number): Pointer;
    _free(pointer: Pointer): void;

    _match3_replay_max_bytes(): number;
    _match3_replay_open(file: Pointer, size: number): Answer;
    _match3_replay_signer(): Answer;
    _match3_replay_record(): Answer;
    _match3_replay_points(input: number): number;
    _match3_replay_deadline(input: number): Answer;
    _match3_replay_seek(played: number): void;
    _match3_replay_step(): void;
    _match3_replay_update(seat: number): Answer;
    _match3_replay_position(seat: number): Answer;
    _match3_replay_time_left(seat: number, nowMs: bigint): bigint;
    _match3_replay_forfeited(seat: number): number;
  }

  export default function instantiate(options: {
    /** One of these two says where the WebAssembly is. */
    locateFile?: () => string;
    wasmBinary?: Uint8Array;
    sha256: (message: Uint8Array) => Uint8Array;
    isSignedBy: (key: Uint8Array, message: Uint8Array, signature: Uint8Array) => boolean;
  }): Promise<Verifier>;
}
