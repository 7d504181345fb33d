// Makes the site from the shell's sources and the compiled core. CMake runs it.
//
// usage: node bundle.js CORE_DIR SITE_DIR
import { createHash } from "node:crypto";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { messageFiles, readLanguages } from "./languages.js";
import { schemaTables } from "./schema_tables.js";
import { oneSharedChunk, privateNames } from "./shrink.js";

if (process.argv.length !== 4) {
  console.error("usage: node bundle.js CORE_DIR SITE_DIR");
  process.exit(2);
}
const [coreDir, siteDir] = process.argv.slice(2).map((path) => resolve(path));
const here = fileURLToPath(new URL(".", import.meta.url));
const shared = "../shared_web";
const sdk = "../../sdk/typescript/src";
const read = (...path) => readFile(join(here, ...path), "utf8");

/** For each compiled file, those that a browser fetches with it. */
const needs = new Map();

async function compile(options) {
  const target = ["chrome105", "firefox121", "safari16"];
  const common = { absWorkingDir: here, outdir: siteDir, bundle: true, minify: true, target, write: false };
  const { outputFiles, metafile } = await build({ ...common, ...options, metafile: true });
  for (const [path, { imports }] of Object.entries(metafile.outputs)) {
    const atOnce = imports.filter(({ kind }) => kind !== "dynamic-import");
    needs.set(
      basename(path),
      atOnce.map((needed) => basename(needed.path)),
    );
  }
  return outputFiles.map((file) => [basename(file.path), file.contents]);
}

function withNeeds(name) {
  return [name, ...(needs.get(name) ?? []).flatMap(withNeeds)];
}

const byHash = {
  alias: { "match3-core": coreDir },
  loader: { ".wasm": "file", ".svg": "copy" },
  // The server lets browsers keep a file for ever when its name holds a hash.
  entryNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  chunkNames: "[name]-[hash]",
  format: "esm",
};

/** The page, with its shared parts inside it and each of the files under its hashed name. */
async function makePage(source, names) {
  let page = await read(source);
  for (const part of ["art.svg", "sheet.html"]) page = page.replace(`<!-- ${part} -->`, await read(shared, part));
  page = page.replace(/<!--.*?-->|^ +/gm, "");
  page = page.replace('"LANGUAGES"', `"${[...(await readLanguages()).keys()].join(" ")}"`);
  for (const name of names) page = page.replaceAll(`"${name.replace(/-\w+\.\w+$/, extname(name))}"`, `"${name}"`);
  return page;
}

const files = new Map(
  await compile({
    ...byHash,
    entryPoints: {
      app: "src/main.ts",
      style: "styles/main.css",
      online: "styles/online/main.css",
    },
    splitting: true,
    mangleProps: await privateNames(...["src", `${shared}/src`, sdk].map((folder) => join(here, folder))),
    plugins: [schemaTables, oneSharedChunk],
  }),
);
// The entry point's own file only imports the chunk that has the app, which the page can name itself.
const entry = [...files.keys()].find((name) => name.startsWith("app-"));
const [script, ...more] = needs.get(entry);
if (more.length > 0) throw new Error(`The first load has more than one script: ${script}, ${more.join(", ")}`);
files.delete(entry);
const hashed = [...files.keys()];
const first = new Set([script, ...hashed.filter((name) => name.startsWith("style-"))].flatMap(withNeeds));
// The rest is fetched when a player first opens an online screen or has made a move, which need a network anyway.
const isLater = (name) => hashed.includes(name) && !first.has(name);

// Of several chunks, the page names the one that comes first here.
const page = await makePage("index.html", [...first, ...hashed.filter(isLater)]);
// The page names every other file by its contents, so its own hash stands for the whole client.
const buildId = createHash("sha256").update(page).digest("hex").slice(0, 16);
files.set("index.html", page.replace('"BUILD"', `"${buildId}"`));
files.set("build.txt", `${buildId}\n`);

const shell = hashed.filter((name) => !isLater(name));
const define = { BUILD: JSON.stringify(buildId), FILES: JSON.stringify(shell) };
files.set(...(await compile({ entryPoints: ["src/sw.ts"], define }))[0]);

// The viewer is a site of its own. It has the rules, so play shares no file with it.
const viewer = new Map(
  await compile({
    ...byHash,
    entryPoints: [
      { in: "../viewer/src/main.ts", out: "viewer" },
      { in: "../viewer/styles/main.css", out: "viewer" },
    ],
    plugins: [schemaTables],
  }),
);
viewer.set("index.html", await makePage("../viewer/index.html", [...viewer.keys()]));
for (const [name, contents] of viewer) files.set(`replay/${name}`, contents);

const contentsOf = (names) => names.map((name) => files.get(name));
const sources = [contentsOf([...first, "index.html"]), contentsOf(hashed.filter(isLater)), [...viewer.values()]];
for (const [name, contents] of await messageFiles(...sources)) files.set(name, contents);

await rm(siteDir, { recursive: true, force: true });
for (const [name, contents] of files) {
  await mkdir(dirname(join(siteDir, name)), { recursive: true });
  await writeFile(join(siteDir, name), contents);
}
