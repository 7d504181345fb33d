// One Chromium for all the tests of a file, each of which gets a profile of its own.
import { chromium } from "playwright-core";

import { findProgram } from "./process.js";

// Under any name but localhost, plain http is as restricted as it is for a phone on a home network.
export const plainHost = "match3.test";
// The next test asks for a context within this time. If none does, the browser closes, and the process can end.
const lingerMs = 1000;

let launched;
let users = 0;
let closer;

function findChromium() {
  const found = findProgram("chromium");
  if (!found) throw new Error("the browser tests need chromium on the PATH");
  return found;
}

export async function newContext(test, options) {
  clearTimeout(closer);
  users++;
  const browser = await (launched ??= chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--no-proxy-server", `--host-resolver-rules=MAP ${plainHost} 127.0.0.1`],
  }));
  const context = await browser.newContext(options);
  test.after(async () => {
    await context.close();
    if (--users > 0) return;
    closer = setTimeout(() => {
      launched = undefined;
      browser.close();
    }, lingerMs);
  });
  return context;
}
