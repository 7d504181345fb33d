// Makes the site from the shell's sources and the compiled core. CMake runs it.
//
// usage: node bundle.js CORE_DIR SITE_DIR
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "esbuild";

// What a phone on a slow network must fetch before its first game.
const maxCompressedBytes = 150_000;

if (process.argv.length !== 4) {
  console.error("usage: node bundle.js CORE_DIR SITE_DIR");
  process.exit(2);
}
const [coreDir, siteDir] = process.argv.slice(2).map((path) => resolve(path));
const here = fileURLToPath(new URL(".", import.meta.url));

const { outputFiles } = await build({
  absWorkingDir: here,
  entryPoints: { app: "src/main.ts", style: "styles/main.css", icon: "icon.svg" },
  alias: { "match3-core": coreDir },
  loader: { ".wasm": "file", ".svg": "copy" },
  // The server lets browsers keep a file for ever when its name holds a hash.
  entryNames: "[name]-[hash]",
  assetNames: "[name]-[hash]",
  outdir: siteDir,
  bundle: true,
  minify: true,
  format: "esm",
  target: ["chrome100", "firefox100", "safari15.4"],
  write: false,
});

const files = new Map(outputFiles.map((file) => [basename(file.path), file.contents]));
let page = await readFile(join(here, "index.html"), "utf8");
for (const name of files.keys()) {
  page = page.replaceAll(`"${name.replace(/-\w+\.\w+$/, extname(name))}"`, `"${name}"`);
}
files.set("index.html", page);

const themes = (await readdir(join(here, "themes"))).filter((name) => name.endsWith(".json")).sort();
for (const name of themes) files.set(`themes/${name}`, await readFile(join(here, "themes", name)));
files.set("themes.json", JSON.stringify(themes.map((name) => basename(name, ".json"))));

const compressed = [...files.values()].reduce((sum, contents) => sum + gzipSync(contents).length, 0);
if (compressed > maxCompressedBytes) {
  console.error(`The web client is ${compressed} bytes compressed, over its limit of ${maxCompressedBytes}.`);
  process.exit(1);
}

await rm(siteDir, { recursive: true, force: true });
for (const [name, contents] of files) {
  await mkdir(dirname(join(siteDir, name)), { recursive: true });
  await writeFile(join(siteDir, name), contents);
}
