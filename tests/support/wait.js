// Each of these repeats a check until it stops throwing. Only a failing test waits as long as they allow.
import { setTimeout as sleep } from "node:timers/promises";

export const pageTimeoutMs = 30_000;
const programTimeoutMs = 120_000;

async function retry(check, timeoutMs, pauseMs) {
  for (const giveUpAt = Date.now() + timeoutMs; ; await sleep(pauseMs)) {
    try {
      return await check();
    } catch (failure) {
      if (Date.now() > giveUpAt) throw failure;
    }
  }
}

/** For what a player sees. It looks at about every frame. */
export function soon(check) {
  return retry(check, pageTimeoutMs, 15);
}

/** For what takes a program some time, such as starting, or ending a lease. */
export function eventually(check) {
  return retry(check, programTimeoutMs, 100);
}
