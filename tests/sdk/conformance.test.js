import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { checkout, program, run } from "../support/process.js";

test("the TypeScript SDK passes every script of the conformance suite", async (t) => {
  const driver = join(program("TESTED_NPM_PACKAGE"), "examples/node/conformance_driver.js");
  const suite = [process.execPath, join(checkout, "sdk/conformance/run.js"), "--server", program("TESTED_SERVER")];
  const total = (await run([...suite, "--", process.execPath, driver])).split("\n").at(-1);
  t.diagnostic(total);
  assert.match(total, /^[1-9]\d+ passed, 0 failed, 0 skipped$/);
});
