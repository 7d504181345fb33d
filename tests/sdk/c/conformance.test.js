import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { checkout, program, run } from "../../support/process.js";

test("the C SDK and its ready transport pass every script of the conformance suite", async (t) => {
  const driver = join(program("TESTED_BUILD"), "bin/match3-c-driver");
  const suite = [process.execPath, join(checkout, "sdk/conformance/run.js"), "--server", program("TESTED_SERVER")];
  const total = (await run([...suite, "--", driver])).split("\n").at(-1);
  t.diagnostic(total);
  assert.match(total, /^[1-9]\d+ passed, 0 failed, 0 skipped$/);
});
