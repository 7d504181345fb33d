// What Emscripten makes of core/interface.cpp.

declare module "match3-core/editor.wasm" {
  const url: string;
  export default url;
}

declare module "match3-core/editor.mjs" {
  /** To a text that ends with a zero. */
  type Text = number;
  /** Points to the place and the size of some bytes, which last until the next call. */
  type Answer = number;

  export interface Module {
    readonly HEAPU8: Uint8Array;
    readonly HEAPU32: Uint32Array;
    _malloc(size: number): number;
    _free(pointer: number): void;

    _match3_editor_catalog(file: Text): Answer;
    _match3_editor_check(file: Text, id: Text, inCampaign: number, modes: number): Answer;
    _match3_editor_paste(cells: Text, file: Text): Answer;
    _match3_editor_open(file: Text, moves: number): Answer;
    _match3_editor_trial(bot: number): void;
    _match3_editor_report(): Answer;
    _match3_editor_deal(seed: number): Answer;
    _match3_editor_move(ms: number, booster: number, fromX: number, fromY: number, toX: number, toY: number): Answer;
    _match3_editor_pass_time(ms: number): Answer;
  }

  export default function instantiate(
    options: { locateFile: () => string } | { wasmBinary: Uint8Array },
  ): Promise<Module>;
}

/** The name that the build gave the bots' worker. */
declare const WORKER: string;
