// The built libraries against sdk/c/abi.txt, and the generator's guard of that record.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { parseRecord, recordOf } from "../../../sdk/generate/c/abi.js";
import { layoutsOf } from "../../../sdk/generate/c/layout.js";
import { emit } from "../../../sdk/generate/emitters/c.js";
import { readModel } from "../../../sdk/generate/model.js";
import { checkout, program, run } from "../../support/process.js";

const recorded = readFileSync(join(checkout, "sdk/c/abi.txt"), "utf8");
const model = readModel(join(checkout, "docs/openapi.json"));
const libraries = ["client", "network", "verify"].map((name) =>
  join(program("TESTED_BUILD"), `lib/libmatch3_${name}.so`),
);

test("the record is that of today's headers; if not, run ./dev openapi and look at what changes in it", () => {
  assert.equal(emit(model).get("sdk/c/abi.txt"), recorded);
});

test("the libraries export the recorded functions, and nothing else", async () => {
  const listing = await run(["nm", "--dynamic", "--defined-only", "--just-symbols", ...libraries]);
  const functions = [...parseRecord(recorded).keys()].filter((key) => key.startsWith("function "));
  assert.deepEqual(
    listing
      .split("\n")
      .filter((name) => name && !name.endsWith(":") && !/^MATCH3_1(@|$)/.test(name))
      .sort(),
    functions.map((key) => `${key.split(" ")[1]}@@MATCH3_1`).sort(),
  );
});

test("each has a soname, and the client needs only the libraries of C and C++", async () => {
  const sections = await Promise.all(libraries.map((library) => run(["objdump", "-p", library])));
  for (const section of sections) assert.match(section, /SONAME +libmatch3_\w+\.so\.1\n/);
  const needed = [...sections[0].matchAll(/NEEDED +(\S+)/g)].map(([, name]) => name);
  assert.deepEqual(
    needed.filter((name) => !/^(ld-linux|lib(c|m|gcc_s|stdc\+\+)\.so)/.test(name)),
    [],
  );
});

test("a released header may grow, and may not change", () => {
  const header = `enum { MATCH3_A = 1 };
    typedef struct match3_thing { uint32_t x, y; } match3_thing;
    typedef struct match3_cue { uint32_t kind; } match3_cue;
    bool match3_do(const match3_thing* thing);`;
  const released = parseRecord(recordOf([header], new Map(), "0.2"));
  const edited = (from, to) => recordOf([header.replace(from, to)], released, "0.3");

  assert.match(
    edited("x, y;", "x, y; bool z;"),
    /^0\.2 field match3_thing.y: 1 uint32_t\n0\.3 field match3_thing.z: 2 bool$/m,
  );
  assert.throws(() => edited("x, y;", "y, x;"), /match3_thing.x was "0 uint32_t" in 0.2/);
  assert.throws(() => edited("uint32_t x", "uint64_t x"), /match3_thing.x/);
  assert.throws(() => edited("A = 1", "A = 2"), /MATCH3_A/);
  assert.throws(() => edited("kind;", "kind, more;"), /struct match3_cue/);
  assert.throws(() => edited("* thing)", "* thing, int more)"), /function match3_do/);
  assert.throws(() => edited("match3_do", "match3_act"), /is "gone"/);
});

test("a field that the schema gains goes behind the released ones, whatever its number", () => {
  const released = parseRecord("0.2 field match3_v1_join_room.code: 0 const char*");
  const { fields } = layoutsOf(model, [], released, "0.3").find(({ name }) => name === "JoinRoom");
  assert.deepEqual(
    fields.slice(0, 2).map(({ name, since }) => `${name} ${since}`),
    ["code 200", "request_key 300"],
  );
});
