// The record of the C libraries' ABI: each function, constant and field of their headers, with the release that brought it.
import { existsSync, readFileSync } from "node:fs";

const heading = `# The ABI of the C libraries, whose sonames end in .1. sdk/generate writes this file from their headers.
# A line of an earlier release never changes, and the generator refuses a header that would change one.
`;

// These come in arrays or inside other structs, or the library copies them whole, so a new field would break programs.
const fixedStructs = new Set(
  "area bytes cell cue fall session_options shot sprite swap transport".split(" ").map((name) => `match3_${name}`),
);

/** "const char* name" as its type and its name. */
function split(declaration) {
  const [, type, name, size = ""] = /^(.*?[ *])(\w+)(\[\w+\])?$/.exec(declaration.trim()) ?? [];
  if (!type) throw new Error(`the ABI's reader does not understand "${declaration}"`);
  return { type: type.trim() + size, name };
}

const typesOf = (parameters) => parameters.split(",").map((each) => (each === "void" ? each : split(each).type));

function membersIn(declaration) {
  const callback = /^(.*) \(\*(\w+)\)\((.*)\)$/.exec(declaration);
  if (callback) return [{ name: callback[2], type: `${callback[1]} (*)(${typesOf(callback[3]).join(", ")})` }];
  const [first, ...more] = declaration.split(", ");
  return [split(first), ...more.map((name) => split(`${split(first).type} ${name}`))];
}

const partsOf = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);

/** What a header declares, as a map from keys such as "field match3_game.seat". It throws at anything unfamiliar. */
export function declarationsIn(header) {
  const found = new Map();
  const code = header
    .replace(/\/\*.*?\*\/|\/\/[^\n]*|#ifdef __cplusplus.*?#endif/gs, "")
    .replace(/^#.*$/gm, "")
    .replace(/\s+/g, " ")
    .replace(/enum \{(.*?)\};/g, (_, body) => {
      for (const [name, value] of partsOf(body, ",").map((each) => each.split(" = "))) {
        if (value === undefined) throw new Error(`the constant ${name} needs a value of its own`);
        found.set(`constant ${name}`, value);
      }
      return "";
    })
    .replace(/(?:typedef )?struct (\w+) \{(.*?)\} ?\w*;/g, (_, struct, body) => {
      const members = partsOf(body, ";").flatMap(membersIn);
      members.forEach(({ name, type }, place) => found.set(`field ${struct}.${name}`, `${place} ${type}`));
      if (fixedStructs.has(struct)) found.set(`struct ${struct}`, `${members.length} fields`);
      return "";
    })
    .replace(/typedef struct \w+ \w+;/g, "");
  for (const declaration of partsOf(code, ";")) {
    const [, head, parameters] = /^(.*)\((.*)\)$/.exec(declaration) ?? [undefined, declaration];
    const { type, name } = split(head);
    if (parameters === undefined) found.set(`type ${name}`, type.replace("typedef ", ""));
    else found.set(`function ${name}`, `${type} (${typesOf(parameters.trim()).join(", ")})`);
  }
  return found;
}

/** "0.2" as MATCH3_SDK_VERSION has it. */
export function versionNumber(release) {
  const [major, minor] = release.split(".").map(Number);
  return major * 10000 + minor * 100;
}

export function parseRecord(text) {
  const lines = [...text.matchAll(/^(\d+\.\d+) (\w+ [\w.]+): (.*)$/gm)];
  return new Map(lines.map(([, release, key, value]) => [key, { release, value }]));
}

/** The lines of the record that programs may rely on: those of the releases before this one. */
export function releasedIn(file, release) {
  const record = parseRecord(existsSync(file) ? readFileSync(file, "utf8") : "");
  return new Map([...record].filter(([, line]) => versionNumber(line.release) < versionNumber(release)));
}

/** The record's text for these headers. It throws if they break what was released. */
export function recordOf(headers, released, release) {
  const declared = new Map(headers.flatMap((header) => [...declarationsIn(header)]));
  const breaks = [...released]
    .filter(([key, { value }]) => declared.get(key) !== value)
    .map(([key, line]) => `  ${key} was "${line.value}" in ${line.release}, and is "${declared.get(key) ?? "gone"}"`);
  if (breaks.length > 0) throw new Error(`this would break programs that use the C libraries:\n${breaks.join("\n")}`);
  const lines = [...declared].map(([key, value]) => `${released.get(key)?.release ?? release} ${key}: ${value}\n`);
  return heading + lines.join("");
}
