// Makes the editor's files from its sources and the compiled modules. CMake runs it.
//
// usage: node bundle.js CORE_DIR SITE_DIR
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { basename, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

import { schemaTables } from "../web/schema_tables.js";

const [coreDir, siteDir] = process.argv.slice(2).map((path) => resolve(path));
const here = fileURLToPath(new URL(".", import.meta.url));

async function compile(entryPoints, define = {}) {
  const { outputFiles } = await build({
    absWorkingDir: here,
    outdir: siteDir,
    entryPoints,
    define,
    alias: { "match3-core": coreDir },
    loader: { ".wasm": "file" },
    entryNames: "[name]-[hash]",
    assetNames: "[name]-[hash]",
    format: "esm",
    target: "es2022",
    bundle: true,
    minify: true,
    write: false,
    plugins: [schemaTables],
  });
  return outputFiles.map((file) => [basename(file.path), file.contents]);
}

const worker = await compile([{ in: "src/rating/worker.ts", out: "worker" }]);
const WORKER = JSON.stringify(worker.map(([name]) => name).find((name) => name.startsWith("worker-")));
const entries = ["src/main.ts", "styles/main.css"].map((source) => ({ in: source, out: "editor" }));
const files = new Map([...worker, ...(await compile(entries, { WORKER }))]);

let page = await readFile(join(here, "index.html"), "utf8");
page = page.replace("<!-- art.svg -->", await readFile(join(here, "../shared_web/art.svg"), "utf8"));
for (const name of files.keys()) page = page.replace(`"${name.replace(/-\w+\.\w+$/, extname(name))}"`, `"${name}"`);
files.set("index.html", page);

await rm(siteDir, { recursive: true, force: true });
await mkdir(siteDir, { recursive: true });
for (const [name, contents] of files) await writeFile(join(siteDir, name), contents);
