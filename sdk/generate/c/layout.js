// How the schema's messages lie in C structs.
import { ScalarType } from "@bufbuild/protobuf";

import { versionNumber } from "./abi.js";

// Words of C and C++, and macros of their systems' headers.
const reserved = new Set(
  `and auto bool break case catch char class const continue default delete do double else enum errno explicit export
  extern false far float for friend goto if inline int interface linux long namespace near new not operator or private
  protected public register requires restrict return short signed small static struct switch template this throw true
  try typedef union unix unsigned using virtual void volatile while`.split(/\s+/),
);

export const snake = (name) => name.replace(/([a-z\d])([A-Z])/g, "$1_$2").toLowerCase();
export const safe = (name) => (reserved.has(name) ? `${name}_` : name);
const fullName = (type) => (type.parent ? `${fullName(type.parent)}_` : "") + snake(type.name);

/** For each, the codec's Kind and the type in C. */
const scalars = new Map([
  [ScalarType.BOOL, ["boolean", "bool"]],
  [ScalarType.UINT32, ["uint32", "uint32_t"]],
  [ScalarType.INT32, ["int32", "int32_t"]],
  [ScalarType.SINT32, ["sint32", "int32_t"]],
  [ScalarType.FIXED32, ["fixed32", "uint32_t"]],
  [ScalarType.FLOAT, ["float32", "float"]],
  [ScalarType.UINT64, ["uint64", "uint64_t"]],
  [ScalarType.INT64, ["int64", "int64_t"]],
  [ScalarType.SINT64, ["sint64", "int64_t"]],
  [ScalarType.FIXED64, ["fixed64", "uint64_t"]],
  [ScalarType.DOUBLE, ["float64", "double"]],
  [ScalarType.STRING, ["text", "const char*"]],
  [ScalarType.BYTES, ["bytes", "match3_bytes"]],
]);

export const tableOf = (type) => safe(fullName(type));
export const structOf = (type) => `match3_v1_${fullName(type)}`;

function valueOf({ scalar, enum: enumeration, message }, owner) {
  if (enumeration) return { kind: "enumeration", type: "uint32_t", enumeration, note: enumeration.name };
  if (message?.typeName === "google.protobuf.Timestamp")
    return { kind: "time", type: "int64_t", note: "ms since 1970" };
  if (message?.typeName.startsWith("match3.")) {
    return { kind: "message", type: `const ${structOf(message)}*`, table: tableOf(message) };
  }
  if (!scalars.has(scalar)) throw new Error(`the C codec has no kind for ${owner}`);
  const [kind, type] = scalars.get(scalar);
  return { kind, type };
}

const plainField = (number, name, value) => ({ ...value, number, json: name, name: snake(name), shape: "single" });

function entryOf(field) {
  const name = `${fullName(field.parent)}_${field.name}_entry`;
  const fields = [
    plainField(1, "key", valueOf({ scalar: field.mapKey }, field)),
    plainField(2, "value", valueOf(field, field)),
  ];
  return { name: "", table: name, struct: `match3_v1_${name}`, comment: "", fields };
}

function fieldOf(field, commentOf) {
  const name = safe(field.name);
  const common = { number: field.number, json: field.jsonName, name, comment: commentOf(field) };
  if (field.fieldKind === "map") {
    const { table, struct } = entryOf(field);
    const entries = { kind: "message", type: `const ${struct}*`, table };
    return { ...common, ...entries, shape: "map", companion: `${field.name}_count` };
  }
  const value = { ...common, ...valueOf(field, field) };
  if (field.fieldKind === "list") return { ...value, shape: "list", companion: `${field.name}_count` };
  if (field.oneof) {
    const constant = `${structOf(field.parent)}_is_${field.name}`.toUpperCase();
    return { ...value, shape: "choice", companion: safe(field.oneof.name), constant };
  }
  if (field.proto.proto3Optional && value.kind !== "message") {
    return { ...value, shape: "optional", companion: `has_${field.name}` };
  }
  return { ...value, shape: "single" };
}

function queryOf(routes) {
  const names = [...new Set(routes.flatMap(({ query }) => query))].sort();
  const scalarFor = (name) => (["first", "limit"].includes(name) ? ScalarType.UINT32 : ScalarType.STRING);
  const fields = names.map((name, i) => plainField(i + 1, name, valueOf({ scalar: scalarFor(name) })));
  const comment =
    "The parameters of all routes' queries. Each call names those that it takes. 0 and NULL are left out.";
  return {
    name: "",
    table: "query",
    struct: "match3_query",
    comment,
    fields: fields.map((f) => ({ ...f, name: safe(f.name) })),
  };
}

/** Released fields keep their places, and new ones follow, whatever their numbers. */
function inStableOrder(layout, released, release) {
  const lineOf = (name) => released.get(`field ${layout.struct}.${name}`);
  const placeOf = ({ name }) => parseInt(lineOf(name)?.value ?? Number.MAX_SAFE_INTEGER, 10);
  const names = new Set(layout.fields.map(({ name }) => name));
  const fields = layout.fields
    .map((field) => ({
      ...field,
      since: versionNumber(lineOf(field.name)?.release ?? release),
      companion: names.has(field.companion) ? `${field.companion}_` : field.companion,
    }))
    .sort((a, b) => placeOf(a) - placeOf(b));
  // C has no empty structs.
  return { ...layout, fields, padded: fields.length === 0 || lineOf("unused") !== undefined };
}

/** One for each message, each map's entry, and the query. */
export function layoutsOf({ playerTypes, commentOf }, routes, released, release) {
  const layouts = playerTypes.messages.flatMap((message) => [
    ...message.fields.filter(({ fieldKind }) => fieldKind === "map").map(entryOf),
    {
      name: message.name,
      table: tableOf(message),
      struct: structOf(message),
      comment: commentOf(message),
      fields: message.fields.map((field) => fieldOf(field, commentOf)),
    },
  ]);
  return [...layouts, queryOf(routes)].map((layout) => inStableOrder(layout, released, release));
}
