// Reads the schema and the table of routes into the one model from which every SDK is generated.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { createFileRegistry, fromBinary } from "@bufbuild/protobuf";
import { nestedTypes } from "@bufbuild/protobuf/reflect";
import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";

import { routesIn } from "./routes.js";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

const ourPackage = "match3.v1";
// The descriptors with their comments are a few hundred kilobytes.
const maxSchemaBytes = 64 * 1024 * 1024;

function readSchema() {
  const buf = join(checkout, "node_modules/.bin/buf");
  const words = ["build", "proto", "--as-file-descriptor-set", "--output", "-"];
  const bytes = execFileSync(buf, words, { cwd: checkout, maxBuffer: maxSchemaBytes });
  return createFileRegistry(fromBinary(FileDescriptorSetSchema, bytes));
}

/** A declaration's file, and its place there as descriptor.proto numbers it. */
function placeOf({ kind, parent, file, proto }) {
  if (kind === "file") return { file: proto, path: [] };
  const lists = {
    message: parent ? ["nestedType", 3] : ["messageType", 4],
    enum: ["enumType", parent ? 4 : 5],
    field: ["field", 2],
    oneof: ["oneofDecl", 8],
    enum_value: ["value", 2],
  };
  const [list, number] = lists[kind];
  const outer = placeOf(parent ?? file);
  return { file: outer.file, path: [...outer.path, number, (parent ?? file).proto[list].indexOf(proto)] };
}

/** The comment before a message, an enum, a field, a oneof or an enum's value, on one line. */
function commentOf(descriptor) {
  const { file, path } = placeOf(descriptor);
  const isThere = (location) => location.path.length === path.length && path.every((n, i) => location.path[i] === n);
  return (file.sourceCodeInfo?.location.find(isThere)?.leadingComments ?? "").replace(/\s+/g, " ").trim();
}

/** Our messages and enums that these messages hold at any depth, with themselves, in the schema's order. */
function reachedFrom(roots, files) {
  const reached = new Set(roots);
  for (const { fields = [] } of reached) {
    for (const field of fields) if (field.message ?? field.enum) reached.add(field.message ?? field.enum);
  }
  const types = files.flatMap((file) => [...nestedTypes(file)]).filter((type) => reached.has(type));
  return {
    messages: types.filter(({ kind }) => kind === "message"),
    enums: types.filter(({ kind }) => kind === "enum"),
  };
}

/** docs/sdk-generator.md describes the result. */
export function readModel(openApiFile) {
  const registry = readSchema();
  const files = [...registry.files].filter(({ proto }) => proto.package === ourPackage);
  files.sort((a, b) => (a.name < b.name ? -1 : 1));
  const message = (name) => {
    const found = registry.getMessage(`${ourPackage}.${name}`);
    if (!found) throw new Error(`the schema has no message ${name}; is ${openApiFile} out of date?`);
    return found;
  };
  const routes = routesIn(JSON.parse(readFileSync(openApiFile, "utf8")), message);
  const typesFor = (audience, ...more) => {
    const bodies = routes.filter((route) => route.audience === audience).flatMap(({ takes, gives }) => [takes, gives]);
    return reachedFrom([...bodies.filter(Boolean), ...["ErrorResponse", "AccountChoice", ...more].map(message)], files);
  };
  return {
    registry,
    files,
    message,
    commentOf,
    routes,
    playerTypes: typesFor("player", "ClientMessage", "ServerMessage"),
    adminTypes: typesFor("admin"),
  };
}
