// Other programs, as the checks of deployment run them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

// Only a failing check waits this long.
const patienceMs = 120_000;

/** `ended` gives what it printed, or rejects with that if it fails. `env` is added to ours; `show` is for long work. */
export function start([program, ...words], { env, cwd, show = false } = {}) {
  const stdio = show ? ["ignore", process.stderr, process.stderr] : ["ignore", "pipe", "pipe"];
  const child = spawn(program, words, { cwd, env: { ...process.env, ...env }, stdio });
  const started = { child, out: "", err: "" };
  child.stdout?.on("data", (text) => (started.out += text));
  child.stderr?.on("data", (text) => (started.err += text));
  started.ended = once(child, "close").then(([status, signal]) => {
    if (status === 0) return started.out.trim();
    throw new Error(`${program} ${words.join(" ")} ended with ${status ?? signal}\n${started.out}${started.err}`);
  });
  // A failure is seen by whoever awaits it, however late.
  started.ended.catch(() => {});
  return started;
}

export function run(command, options) {
  return start(command, options).ended;
}

/** Runs until the test ends. */
export function daemon(test, command, options) {
  const started = start(command, options);
  test.after(async () => {
    started.child.kill("SIGKILL");
    await started.ended.catch(() => {});
  });
  return started;
}

export async function tempFolder(test) {
  const folder = await mkdtemp(join(tmpdir(), "match3-deploy-"));
  test.after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

/** Different loopback addresses that nothing listens on, as HOST:PORT. */
export async function freeAddresses(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const addresses = servers.map((server) => `127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return addresses;
}

/** Repeats a check until it stops throwing. */
export async function eventually(check) {
  for (const giveUpAt = Date.now() + patienceMs; ; await sleep(100)) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > giveUpAt) throw failure;
    }
  }
}
