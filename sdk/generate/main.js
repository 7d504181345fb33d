// Writes the generated parts of every SDK, or checks that those in the checkout are up to date.
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { parseArgs } from "node:util";

import { checkout, readModel } from "./model.js";

const usage = "usage: node sdk/generate/main.js [--check] [--openapi FILE] [EMITTER...]";

async function filesBelow(folder) {
  if (!existsSync(folder)) return [];
  const entries = await readdir(folder, { withFileTypes: true });
  const below = (entry) => (entry.isDirectory() ? filesBelow(join(folder, entry.name)) : join(folder, entry.name));
  return (await Promise.all(entries.map(below))).flat();
}

/** The files that are not as the emitter would have them, each with its right text, or undefined if it should go. */
async function differences({ emit, folders = [] }, model) {
  const wanted = await emit(model);
  const present = (await Promise.all(folders.map((folder) => filesBelow(join(checkout, folder))))).flat();
  const stale = new Map();
  for (const path of new Set([...wanted.keys(), ...present.map((file) => relative(checkout, file))])) {
    const file = join(checkout, path);
    const text = existsSync(file) ? await readFile(file, "utf8") : undefined;
    if (text !== wanted.get(path)) stale.set(path, wanted.get(path));
  }
  return stale;
}

async function mend(path, text) {
  const file = join(checkout, path);
  if (text === undefined) return rm(file);
  await mkdir(dirname(file), { recursive: true });
  return writeFile(file, text);
}

async function main() {
  const options = { check: { type: "boolean" }, openapi: { type: "string" } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const known = (await readdir(new URL("emitters", import.meta.url))).map((name) => basename(name, ".js")).sort();
  const unknown = positionals.find((name) => !known.includes(name));
  if (unknown) throw new Error(`there is no emitter "${unknown}"; there are: ${known.join(", ")}\n${usage}`);

  const model = readModel(values.openapi ?? join(checkout, "docs/openapi.json"));
  for (const name of positionals.length > 0 ? positionals : known) {
    for (const [path, text] of await differences(await import(`./emitters/${name}.js`), model)) {
      if (values.check) {
        console.error(`${path} is out of date; run ./dev openapi`);
        process.exitCode = 1;
      } else {
        await mend(path, text);
        console.log(`${text === undefined ? "removed" : "wrote"} ${path}`);
      }
    }
  }
}

await main().catch((failure) => {
  console.error(failure.code?.startsWith("ERR_PARSE_ARGS") ? `${failure.message}\n${usage}` : failure);
  process.exitCode = 2;
});
