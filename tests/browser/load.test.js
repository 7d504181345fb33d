import assert from "node:assert/strict";
import test from "node:test";

import { Server } from "../support/server.js";
import { firstLoadBytes } from "./first_load.js";

const maxFirstLoadBytes = 110_000;

// Of our languages, Arabic's messages take the most bytes.
test("all that a first visit fetches before its first swipe fits in 110 KB", async (t) => {
  const bytes = await firstLoadBytes(t, await Server.for(t), { locale: "ar", deviceScaleFactor: 1 });
  t.diagnostic(`${bytes} bytes`);
  assert.ok(bytes <= maxFirstLoadBytes, `the first load is ${bytes} bytes`);
});
