// Makes the site from the shell's sources and the compiled core. CMake runs it.
//
// usage: node bundle.js CORE_DIR SITE_DIR
import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

import { messageFiles, readLanguages } from "./languages.js";
import { oneSharedChunk, plainDescriptors } from "./shrink.js";

// What a phone on a slow network must fetch before its first game.
const maxCompressedBytes = 150_000;

if (process.argv.length !== 4) {
  console.error("usage: node bundle.js CORE_DIR SITE_DIR");
  process.exit(2);
}
const [coreDir, siteDir] = process.argv.slice(2).map((path) => resolve(path));
const here = fileURLToPath(new URL(".", import.meta.url));
const shared = "../shared_web";
const read = (...path) => readFile(join(here, ...path), "utf8");
const list = async (folder, ending) => (await readdir(join(here, folder))).filter((name) => name.endsWith(ending));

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
      icon: "icons/icon.svg",
    },
    splitting: true,
    plugins: [plainDescriptors, oneSharedChunk],
  }),
);
const hashed = [...files.keys()];
const first = new Set(hashed.filter((name) => /^(app|style|icon)-/.test(name)).flatMap(withNeeds));
// The rest is fetched when a player first opens an online screen or has made a move, which need a network anyway.
const isLater = (name) => hashed.includes(name) && !first.has(name);

// Of several chunks, the page preloads the one that comes first here.
const page = await makePage("index.html", [...first, ...hashed.filter(isLater)]);
// The page names every other file by its contents, so its own hash stands for the whole client.
const buildId = createHash("sha256").update(page).digest("hex").slice(0, 16);
files.set("index.html", page.replace('"BUILD"', `"${buildId}"`));
files.set("build.txt", `${buildId}\n`);

const shell = hashed.filter((name) => !isLater(name));
const define = { BUILD: JSON.stringify(buildId), FILES: JSON.stringify(shell) };
files.set(...(await compile({ entryPoints: ["src/sw.ts"], define }))[0]);
files.set("manifest.webmanifest", await read("manifest.webmanifest"));

const themes = await list(`${shared}/themes`, ".json");
for (const name of themes) files.set(`themes/${name}`, await read(shared, "themes", name));
files.set("themes.json", JSON.stringify(themes.map((name) => basename(name, ".json"))));

const compressed = [...files].reduce(
  (sum, [name, contents]) => sum + (isLater(name) ? 0 : gzipSync(contents).length),
  0,
);
if (compressed > maxCompressedBytes) {
  console.error(`The web client is ${compressed} bytes compressed, over its limit of ${maxCompressedBytes}.`);
  process.exit(1);
}

// No game waits for these: they are for the home screen.
for (const name of await list("icons", ".png")) files.set(name, await readFile(join(here, "icons", name)));

// The viewer is a site of its own. It has the rules, so play shares no file with it.
const viewer = new Map(
  await compile({
    ...byHash,
    entryPoints: [
      { in: "../viewer/src/main.ts", out: "viewer" },
      { in: "../viewer/styles/main.css", out: "viewer" },
      { in: "icons/icon.svg", out: "icon" },
    ],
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
