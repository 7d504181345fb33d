// The pages fetch the core as a file of its own, which is smaller than the copy in the SDK's package.
import wasmUrl from "match3-core/core.wasm";

import { type Core, startCore } from "../../../../sdk/typescript/src/core/module.js";

export { type Core, lend, setClock } from "../../../../sdk/typescript/src/core/module.js";

export async function loadCore(): Promise<Core> {
  const answer = await fetch(wasmUrl);
  if (!answer.ok) throw new Error(`${answer.url}: ${answer.status}`);
  return startCore(await answer.arrayBuffer());
}
