// The conformance suite, with the C# driver on one runtime.
//
// usage: TESTED_SERVER=PATH [TESTED_RUNTIME=mono] node conformance.test.js [THE SUITE'S OPTIONS]
import { join } from "node:path";
import test from "node:test";

import { checkout, program, run } from "../support/process.js";
import { runtime } from "./runtimes.js";

test("it passes every script", { skip: runtime.missing }, async () => {
  const suite = [process.execPath, join(checkout, "sdk/conformance/run.js"), "--server", program("TESTED_SERVER")];
  await run([...suite, ...process.argv.slice(2), "--", ...runtime.command, "driver"], { show: true });
});
