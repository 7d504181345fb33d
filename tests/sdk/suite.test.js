// The conformance suite can fail: each flaw that is planted in a small client fails the script that is there for it.
import assert from "node:assert/strict";
import { join } from "node:path";
import { describe, test } from "node:test";

import { checkout, program, run } from "../support/process.js";

const flaws = [
  ["never repeats", "a lost move", /waited \d+ s for \{"event":"board".*"number":1/, "--patience", "3"],
  ["repeats blindly", "a lost answer does not", /told to make 2 moves|exactly the two moves/],
  ["makes up a new key", "a start whose answers", /another request key/],
  ["trusts every update", "a falsified update", /wrong board/],
  ["crashes at news", "unknown kinds", /the driver ended with 1/],
  ["always reconnects", "an expired token", /it connected again/],
];

function runSuite(options, ...flaw) {
  const suite = [process.execPath, join(checkout, "sdk/conformance/run.js"), "--server", program("TESTED_SERVER")];
  return run([...suite, ...options, "--", process.execPath, join(checkout, "tests/sdk/flawed_driver.js"), ...flaw]);
}

describe("the conformance suite", { concurrency: 2 }, () => {
  for (const [flaw, script, cause, ...options] of flaws) {
    test(`fails a client that ${flaw}`, async () => {
      await assert.rejects(runSuite(["--only", script, ...options], flaw), ({ status, out }) => {
        assert.match(out, cause);
        return status === 1;
      });
    });
  }

  test("passes the same client without its flaws, and says what it skips", async () => {
    const scripts = [...flaws.map(([, script]) => script), "a swipe"];
    assert.match(await runSuite(scripts.flatMap((script) => ["--only", script])), /6 passed, 0 failed, 1 skipped$/);
  });
});
