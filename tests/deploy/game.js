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

async function assertServesTheClient(address) {
  const page = await (await fetch(`http://${address}/`)).text();
  const [, script] = /<script[^>]* src="([^"]+)"/.exec(page);
  const answer = await fetch(new URL(script, `http://${address}/`));
  assert.match(answer.headers.get("content-type"), /javascript/);
  const [, shared] = /from"([^"]+)"/.exec(await answer.text());
  const [, core] = /"(\.\/[^"]+\.wasm)"/.exec(await (await fetch(new URL(shared, answer.url))).text());
  assert.ok(WebAssembly.validate(await (await fetch(new URL(core, answer.url))).arrayBuffer()));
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
