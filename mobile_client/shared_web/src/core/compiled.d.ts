// What Emscripten adds to the functions of match3/client.h. The bundler is told where the two files are.

declare module "match3-core/core.wasm" {
  const url: string;
  export default url;
}

declare module "match3-core/core.mjs" {
  export interface Memory {
    // These are replaced when the memory grows, so none may be kept across a call.
    readonly HEAPU8: Uint8Array;
    readonly HEAPU32: Uint32Array;
    readonly HEAPF32: Float32Array;
    _malloc(size: number): number;
    _free(pointer: number): void;
  }

  export default function instantiate(options: { locateFile: () => string }): Promise<Memory>;
}
