// The bundler is told where the compiled core is.

declare module "match3-core/core.wasm" {
  const url: string;
  export default url;
}
