// What Emscripten makes of match3/client.h. The bundler is told where the two files are.

declare module "match3-core/core.wasm" {
  const url: string;
  export default url;
}

declare module "match3-core/core.mjs" {
  type Pointer = number;
  /** 0 or 1. */
  type Bool = number;

  export interface Core {
    // These are replaced when the memory grows, so none may be kept across a call.
    readonly HEAPU8: Uint8Array;
    readonly HEAPU32: Uint32Array;
    readonly HEAPF32: Float32Array;
    _malloc(size: number): Pointer;
    _free(pointer: Pointer): void;

    _match3_client_new(token: Pointer, capabilities: number, jitterSeed: number): Pointer;
    _match3_client_connect(client: Pointer, now: bigint): void;
    _match3_client_check(client: Pointer, now: bigint): void;
    _match3_client_socket_opened(client: Pointer, now: bigint): void;
    _match3_client_socket_received(client: Pointer, now: bigint, frame: Pointer, size: number): void;
    _match3_client_socket_closed(client: Pointer, now: bigint, code: number): void;
    _match3_client_deadline(client: Pointer): bigint;
    _match3_client_tick(client: Pointer, now: bigint): void;
    _match3_client_send_lobby(client: Pointer, now: bigint, request: Pointer, size: number): Bool;
    _match3_client_poll(client: Pointer): Pointer;
    _match3_client_join(client: Pointer, now: bigint, gameId: Pointer, nonce: Pointer): void;
    _match3_client_watch(client: Pointer, now: bigint, gameId: Pointer, seat: number): void;
    _match3_client_leave(client: Pointer): void;
    _match3_client_game(client: Pointer): Pointer;
    _match3_client_target(client: Pointer, index: number): Pointer;
    _match3_client_boosters(client: Pointer, booster: number): number;
    _match3_client_continue_time_left(client: Pointer, now: bigint): number;
    _match3_client_time_left(client: Pointer, now: bigint): number;
    _match3_client_resign(client: Pointer, now: bigint): Bool;

    _match3_view_new(client: Pointer, now: bigint): Pointer;
    _match3_view_place(view: Pointer, left: number, top: number, cellWidth: number, cellHeight: number): void;
    _match3_view_place_target(view: Pointer, index: number, x: number, y: number): void;
    _match3_view_tween(view: Pointer, tween: number, ms: number, easing: number, strength: number): Bool;
    _match3_view_set(view: Pointer, option: number, value: number): void;
    _match3_view_touch(view: Pointer, now: bigint, phase: number, finger: number, x: number, y: number): void;
    _match3_view_key(view: Pointer, now: bigint, key: number): void;
    _match3_view_arm(view: Pointer, now: bigint, booster: number): Bool;
    _match3_view_frame(view: Pointer, now: bigint): Pointer;
    _match3_view_deadline(view: Pointer): bigint;
  }

  export default function instantiate(options: { locateFile: () => string }): Promise<Core>;
}
