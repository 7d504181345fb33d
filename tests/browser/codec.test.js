// The pages' small codec against the library that it stands in for, on random messages of every type that they know.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import * as library from "@bufbuild/protobuf";
import { build } from "esbuild";

import { schemaTables } from "../../mobile_client/web/schema_tables.js";
import { checkout } from "../support/process.js";

const { ScalarType } = library;
const rounds = 10;
const folder = join(checkout, "mobile_client/shared_web/generated/match3/v1");
const forNodesAndTools = /^(archive|peers)_/;
const files = readdirSync(folder)
  .filter((name) => name.endsWith("_pb.js") && !forNodesAndTools.test(name))
  .map((name) => join(folder, name));

const contents = ["@bufbuild/protobuf", ...files].map((path) => `export * from ${JSON.stringify(path)};`).join("\n");
const stdin = { contents, resolveDir: checkout };
const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false, plugins: [schemaTables] });
const small = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
const generated = Object.assign({}, ...(await Promise.all(files.map((path) => import(path)))));
const schemas = Object.entries(generated).filter(([, { kind }]) => kind === "message");

let seed = 1;
const below = (bound) => (seed = (seed * 48271) % 0x7fffffff) % bound;
const oneOf = (choices) => choices[below(choices.length)];
const some = (make) => Array.from({ length: below(4) }, make);

const signed = [0, 1, -1, 300, -(2 ** 31), 2 ** 31 - 1];
const unsigned = [0, 1, 127, 128, 2 ** 31, 2 ** 32 - 1];
const samples = {
  DOUBLE: [0, 0.1, -1e300, Infinity],
  FLOAT: [0, 0.5, -3],
  INT64: [0n, -1n, 2n ** 63n - 1n, -(2n ** 63n)],
  UINT64: [0n, 300n, 2n ** 64n - 1n],
  INT32: signed,
  SINT32: signed,
  UINT32: unsigned,
  FIXED32: unsigned,
  BOOL: [false, true],
  STRING: ["", "a", "ليلى 🐸", "x".repeat(200)],
  BYTES: [new Uint8Array(), Uint8Array.of(0, 251, 255, 254)],
};

function randomValue(field) {
  if (field.message) return randomMessage(field.message);
  return field.enum ? oneOf(field.enum.values).number : oneOf(samples[ScalarType[field.scalar]]);
}

const randomEntry = (field) => [oneOf(samples[ScalarType[field.mapKey]]), randomValue(field)];

function randomMessage(schema) {
  if (schema.name === "Timestamp") return { seconds: BigInt(below(2 ** 31)), nanos: oneOf([0, 5e8, 123456789]) };
  const message = {};
  // A message that holds its own kind would grow without end, if that were as likely as any other field.
  for (const field of schema.fields.filter((one) => (one.message === schema ? below(4) === 0 : below(3) > 0))) {
    const { oneof, localName, fieldKind } = field;
    if (oneof) message[oneof.localName] = { case: localName, value: randomValue(field) };
    else if (fieldKind === "list") message[localName] = some(() => randomValue(field));
    else if (fieldKind === "map") message[localName] = Object.fromEntries(some(() => randomEntry(field)));
    else message[localName] = randomValue(field);
  }
  return message;
}

/** Without the library's notes of its own. */
function bare(value) {
  if (Array.isArray(value)) return value.map(bare);
  if (typeof value !== "object" || value instanceof Uint8Array) return value;
  return Object.fromEntries(Object.entries(value).flatMap(([key, one]) => (key[0] === "$" ? [] : [[key, bare(one)]])));
}

test("it makes, writes and reads every message as the library does", () => {
  assert.ok(schemas.length > 100);
  for (const [name, schema] of schemas) {
    for (let round = 0; round < rounds; round++) {
      const initial = randomMessage(schema);
      const message = library.create(schema, initial);
      const bytes = library.toBinary(schema, message);
      assert.deepEqual(small.create(small[name], initial), bare(message), name);
      assert.deepEqual(small.toBinary(small[name], message), bytes, name);
      assert.deepEqual(small.fromBinary(small[name], bytes), bare(message), name);
      const json = library.toJsonString(schema, message, { alwaysEmitImplicit: round % 2 === 0 });
      assert.deepEqual(small.fromJsonString(small[name], json), bare(message), name);
    }
  }
});

test("its enums have the library's members", () => {
  for (const [name, { values }] of Object.entries(generated).filter(([, { kind }]) => kind === "enum")) {
    assert.deepEqual(
      small[name].values,
      values.map(({ name, number }) => ({ name, number })),
    );
    assert.deepEqual(small[name.replace(/Schema$/, "")], generated[name.replace(/Schema$/, "")]);
  }
});

test("it passes over what a later release may add", () => {
  const later = Uint8Array.of(0xf8, 7, 0x81, 1, 0xfa, 7, 1, 9, 0xfd, 7, 1, 2, 3, 4, 0xf9, 7, ...Array(8).fill(5));
  const known = library.toBinary(generated.ErrorSchema, library.create(generated.ErrorSchema, { message: "no" }));
  const expected = small.create(small.ErrorSchema, { message: "no" });
  assert.deepEqual(small.fromBinary(small.ErrorSchema, Uint8Array.of(...later, ...known)), expected);
  assert.deepEqual(small.fromJsonString(small.ErrorSchema, '{"code": "NEW", "new": 1, "message": "no"}'), expected);
  const welcome = small.fromJsonString(small.WelcomeSchema, '{"startableModes": ["MODE_NEW", "MODE_SOLO"]}');
  assert.deepEqual(welcome.startableModes, [generated.Mode.SOLO]);
});

test("it refuses a message that is cut short where the library does", () => {
  const refuses = (read) => {
    try {
      return !read();
    } catch {
      return true;
    }
  };
  const { SnapshotSchema } = generated;
  const bytes = library.toBinary(SnapshotSchema, library.create(SnapshotSchema, randomMessage(SnapshotSchema)));
  for (let length = 0; length < bytes.length; length++) {
    const cut = bytes.slice(0, length);
    const expected = refuses(() => library.fromBinary(SnapshotSchema, cut));
    assert.equal(
      refuses(() => small.fromBinary(small.SnapshotSchema, cut)),
      expected,
      `${length} bytes`,
    );
  }
  assert.throws(() => small.fromJsonString(small.ErrorSchema, '"Bad Gateway"'));
});
