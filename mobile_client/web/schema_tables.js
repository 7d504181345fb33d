// A plugin for esbuild that puts shared_web/src/net/codec.ts in the place of @bufbuild/protobuf, and turns the generated
// schema into the tables that it reads. A message's table is only for its four functions, and an enum's has `values`.
import { basename } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { ScalarType } from "@bufbuild/protobuf";
import { nestedTypes } from "@bufbuild/protobuf/reflect";

const codec = fileURLToPath(new URL("../shared_web/src/net/codec.ts", import.meta.url));
const labels = { optional: 1, list: 2, map: 3 };
const scalars = "DOUBLE FLOAT INT64 UINT64 INT32 FIXED32 BOOL STRING BYTES UINT32 SINT32".split(" ");

const nameOf = ({ name, parent }) => (parent ? `${nameOf(parent)}_${name}` : name);

/** The source for a field's kind. It notes in `imports` what that needs. */
function kindOf(field, imports) {
  const type = field.message ?? field.enum;
  if (!type && scalars.includes(ScalarType[field.scalar])) return field.scalar;
  if (type?.typeName === "google.protobuf.Timestamp") return "TimestampSchema";
  if (!type?.typeName.startsWith("match3.")) throw new Error(`codec.ts does not know the type of ${field}`);
  const name = `${nameOf(type)}Schema`;
  if (type.file !== field.parent.file) imports.add(`import { ${name} } from "./${basename(type.file.name)}_pb.js";`);
  return name;
}

/** A map's entries are messages that always have both their fields. */
function entryOf(field, imports) {
  if (!/^(STRING|U?INT(32|64))$/.test(ScalarType[field.mapKey]))
    throw new Error(`codec.ts cannot read the keys of ${field}`);
  const { optional } = labels;
  return `() => [[1, "key", ${field.mapKey}, ${optional}], [2, "value", ${kindOf(field, imports)}, ${optional}]]`;
}

function rowOf(field, imports) {
  const label = field.oneof?.localName ?? labels[field.proto.proto3Optional ? "optional" : field.fieldKind];
  const kind = field.fieldKind === "map" ? entryOf(field, imports) : kindOf(field, imports);
  return `[${field.number}, "${field.localName}", ${kind}, ${JSON.stringify(label) ?? ""}]`;
}

function declare(type, imports) {
  const name = nameOf(type);
  if (type.kind === "message") {
    const fields = [...type.fields].sort((a, b) => a.number - b.number);
    return `export const ${name}Schema = () => [${fields.map((field) => rowOf(field, imports))}];`;
  }
  const members = (sign) => type.values.map(({ localName, number }) => `${localName}${sign}${number}`);
  // esbuild puts the number in the place of each use of a TypeScript enum's member.
  return `export enum ${name} {${members("=")}}
    export const ${name}Schema = /*@__PURE__*/ enumOf("${type.sharedPrefix?.toUpperCase() ?? ""}", {${members(":")}});`;
}

async function tablesFor({ path }) {
  const file = Object.values(await import(pathToFileURL(path))).find(({ kind }) => kind === "file");
  const imports = new Set([`import { enumOf, TimestampSchema } from ${JSON.stringify(codec)};`]);
  const declarations = [...nestedTypes(file)].map((type) => declare(type, imports));
  return { contents: [...imports, ...declarations].join("\n"), loader: "ts" };
}

export const schemaTables = {
  name: "schema tables",
  setup(build) {
    build.onResolve({ filter: /^@bufbuild\/protobuf$/ }, () => ({ path: codec }));
    build.onLoad({ filter: /generated\/.*_pb\.js$/ }, tablesFor);
  },
};
