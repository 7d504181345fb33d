// What every way of deploying must be able to do.
import assert from "node:assert/strict";

import { run, tempFolder, tool } from "../support/process.js";
import { eventually } from "../support/wait.js";

export function untilReady(address) {
  return eventually(async () => assert.equal((await fetch(`http://${address}/readyz`)).status, 200));
}

export async function signingKey(address) {
  return (await (await fetch(`http://${address}/api/v1/keys`)).json()).publicKeys[0];
}

/** The page, and every script and WebAssembly module that it leads to. */
async function assertServesTheClient(address) {
  const urls = new Set([`http://${address}/`]);
  for (const url of urls) {
    const answer = await fetch(url);
    assert.equal(answer.status, 200, url);
    const bytes = Buffer.from(await answer.arrayBuffer());
    if (url.endsWith(".js")) assert.match(answer.headers.get("content-type"), /javascript/);
    if (url.endsWith(".wasm")) assert.ok(WebAssembly.validate(bytes));
    for (const [name] of String(bytes).matchAll(/[\w./-]+-[A-Z0-9]{8}\.(js|wasm)\b/g))
      urls.add(new URL(name, url).href);
  }
  assert.ok([...urls].some((url) => url.endsWith(".wasm")));
}

/** `match3` is the command that runs the tool, and `replays` a folder that it may write to. */
export async function assertServesAGame(test, address, { match3 = [tool], replays } = {}) {
  replays ??= await tempFolder(test);
  await untilReady(address);
  await assertServesTheClient(address);
  const game = ["--url", `http://${address}`, "--mode", "campaign", "--save", replays];
  const played = JSON.parse(await run([...match3, "bot", "--json", ...game]));
  assert.deepEqual([played.games, played.desyncs], [1, 0]);
  const checked = JSON.parse(await run([...match3, "verify", "--json", "--key", await signingKey(address), replays]));
  assert.deepEqual([checked.valid, checked.invalid], [1, 0]);
}
