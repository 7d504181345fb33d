// A plugin for esbuild that puts shared_web/src/net/codec.ts in the place of @bufbuild/protobuf, and turns the generated
// schema into the tables that it reads. A message's table is only for its four functions, and an enum's has `values`.
//
// esbuild puts a whole module into the first load if any of it is needed there. So each table is a module of its own,
// and whoever imports a generated file gets only the tables that they name.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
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
  if (type !== field.parent) imports.add(type);
  return `${nameOf(type)}Schema`;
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

async function typesIn(path) {
  return [...nestedTypes(Object.values(await import(pathToFileURL(path))).find(({ kind }) => kind === "file"))];
}

/** The name of the module with a type's table. `sibling` is any of the generated files. */
function tableOf(type, sibling) {
  return JSON.stringify(`table:${join(dirname(sibling), `${basename(type.file.name)}_pb.js`)}#${nameOf(type)}`);
}

async function loadTable({ path: given }) {
  const [, path, name] = /^table:(.*)#(\w+)$/.exec(given);
  const imports = new Set();
  const declaration = declare(
    (await typesIn(path)).find((type) => nameOf(type) === name),
    imports,
  );
  const lines = [...imports].map((type) => `import { ${nameOf(type)}Schema } from ${tableOf(type, path)};`);
  lines.push(`import { enumOf, TimestampSchema } from ${JSON.stringify(codec)};`, declaration);
  return { contents: lines.join("\n"), loader: "ts", resolveDir: dirname(path) };
}

/** A generated file as one importer sees it. */
async function loadFile({ path, suffix }) {
  const importer = suffix.slice(1);
  const source = existsSync(importer) ? await readFile(importer, "utf8") : undefined;
  const named = ({ kind }, name) => RegExp(`\\b${name}${kind === "enum" ? "(Schema)?" : "Schema"}\\b`).test(source);
  const types = (await typesIn(path)).filter((type) => source === undefined || named(type, nameOf(type)));
  return { contents: types.map((type) => `export * from ${tableOf(type, path)};`).join("\n"), loader: "ts" };
}

export const schemaTables = {
  name: "schema tables",
  setup(build) {
    build.onResolve({ filter: /^@bufbuild\/protobuf$/ }, () => ({ path: codec }));
    build.onResolve({ filter: /^table:/ }, ({ path }) => ({ path, namespace: "table" }));
    build.onResolve({ filter: /generated\/.*_pb\.js$/ }, ({ path, resolveDir, importer }) => ({
      path: resolve(resolveDir, path),
      suffix: `?${importer}`,
    }));
    build.onLoad({ filter: /^/, namespace: "table" }, loadTable);
    build.onLoad({ filter: /generated\/.*_pb\.js$/ }, loadFile);
  },
};
