// The bundler is told where the compiled core is. A page gets its URL, and the SDK's package its bytes in base64.

declare module "match3-core/core.wasm" {
  const url: string;
  export default url;
}
