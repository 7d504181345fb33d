// Writes generated/client.ts: the constants, structs and functions of match3/client.h, as the WebAssembly compiler
// sees them. "npm run generate" runs it.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";

const header = fileURLToPath(new URL("../core/include/match3/client.h", import.meta.url));
const output = new URL("generated/client.ts", import.meta.url);
// The header's syntax tree is under a megabyte of JSON.
const maxTreeBytes = 64 * 1024 * 1024;

/** An enum is named for the words that its constants share, except where those would say too little in the page. */
const enumNames = {
  Cue: "CueKind",
  Ease: "Easing",
  Event: "EventKind",
  Option: "ViewOption",
  Sprite: "SpriteKind",
  Target: "TargetKind",
  Touch: "TouchPhase",
};

/** For each C type: the enum that holds the offsets of such fields, and the type of such an argument or result. */
const types = {
  pointer: { offsets: "WordField", script: "number" },
  uint32_t: { offsets: "WordField", script: "number" },
  size_t: { offsets: "WordField", script: "number" },
  int32_t: { offsets: "IntField", script: "number" },
  float: { offsets: "FloatField", script: "number" },
  bool: { offsets: "FlagField", script: "number" },
  match3_time: { offsets: "TimeField", script: "bigint" },
  void: { script: "void" },
};

/** An array counts as its first element. */
function typeOf(spelling) {
  const name = spelling.includes("*") ? "pointer" : spelling.replace(/\[\d+\]/, "").replace("_Bool", "bool");
  if (!Object.hasOwn(types, name.trim())) throw new Error(`client.h has a type that bindings.js lacks: ${spelling}`);
  return types[name.trim()];
}

/** The declarations of the header, and of some C that follows it. */
function declarations(more = "") {
  // Debian's Emscripten does not find its own JavaScript modules otherwise.
  const NODE_PATH = [process.env.NODE_PATH, "/usr/share/nodejs"].filter(Boolean).join(delimiter);
  const flags = ["-x", "c", "-fsyntax-only", "-Xclang", "-ast-dump=json", "-"];
  const options = { input: `#include "${header}"\n${more}`, env: { ...process.env, NODE_PATH } };
  return JSON.parse(execFileSync(process.env.MATCH3_EMXX ?? "em++", flags, { ...options, maxBuffer: maxTreeBytes }))
    .inner;
}

const ofKind = (nodes, kind) => (nodes ?? []).filter((node) => node.kind === kind);
const isOurs = ({ name }) => /^match3_/i.test(name ?? "");
const wordsOf = (name) => name.toLowerCase().split("_").slice(1);
const pascal = (words) => words.map((word) => word[0].toUpperCase() + word.slice(1)).join("");
const constantsOf = (declaration) => ofKind(declaration.inner, "EnumConstantDecl");

/** The values of C expressions, which the compiler works out as the constants of an enum. */
function evaluate(expressions) {
  const probe = `enum { ${expressions.map((expression, i) => `probe_${i} = (int)(${expression})`).join(", ")} };`;
  const values = constantsOf(declarations(probe).at(-1)).map(({ inner }) => Number(inner[0].value));
  if (!values.every(Number.isInteger)) throw new Error("the compiler gave no value for a constant of client.h");
  return new Map(expressions.map((expression, i) => [expression, values[i]]));
}

const tree = declarations();
/** Each member of an enum to be written: the enum, its own name, and its value in C. */
const members = [];

for (const constants of ofKind(tree, "EnumDecl").map(constantsOf)) {
  const names = constants.filter(isOurs).map(({ name }) => name);
  const all = names.map(wordsOf);
  const shared = all[0]?.findIndex((word, i) => all.some((words) => words[i] !== word || words.length === i + 1));
  for (const [i, name] of names.entries()) {
    const group = pascal(all[i].slice(0, shared)) || "Constant";
    members.push({ group: enumNames[group] ?? group, name: pascal(all[i].slice(shared)), value: name });
  }
}

for (const { name, inner } of ofKind(tree, "RecordDecl").filter((node) => isOurs(node) && node.completeDefinition)) {
  const struct = pascal(wordsOf(name));
  members.push({ group: "SizeOf", name: struct, value: `sizeof(${name})` });
  for (const field of ofKind(inner, "FieldDecl")) {
    const group = typeOf(field.type.qualType).offsets;
    members.push({ group, name: struct + pascal(field.name.split("_")), value: `offsetof(${name}, ${field.name})` });
  }
}

const values = evaluate(members.map(({ value }) => value));
const lines = ["// Generated from match3/client.h by bindings.js. Offsets and sizes are in bytes."];
for (const group of new Set(members.map((member) => member.group))) {
  const own = members.filter((member) => member.group === group);
  lines.push("", `export enum ${group} {`, ...own.map(({ name, value }) => `  ${name} = ${values.get(value)},`), "}");
}

lines.push("", "/** A pointer is a number, and so is a bool. */", "export interface Functions {");
for (const { name, type, inner } of ofKind(tree, "FunctionDecl").filter(isOurs)) {
  const parameters = ofKind(inner, "ParmVarDecl").map((each) => `${each.name}: ${typeOf(each.type.qualType).script}`);
  lines.push(`  _${name}(${parameters.join(", ")}): ${typeOf(type.qualType.split("(")[0]).script};`);
}
lines.push("}", "");

mkdirSync(new URL(".", output), { recursive: true });
writeFileSync(output, lines.join("\n"));
