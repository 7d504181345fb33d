// Makes the npm package from the SDK's sources and the compiled WebAssembly. CMake runs it.
//
// usage: node build.js CORE_DIR PACKAGE_DIR VERSION
import { execFileSync } from "node:child_process";
import { cp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { build } from "esbuild";

if (process.argv.length !== 5) {
  console.error("usage: node build.js CORE_DIR PACKAGE_DIR VERSION");
  process.exit(2);
}
const [coreDir, packageDir] = process.argv.slice(2, 4).map((path) => resolve(path));
const version = process.argv[4];
const here = fileURLToPath(new URL(".", import.meta.url));
const checkout = join(here, "../..");
const dist = join(packageDir, "dist");
const readJson = async (...path) => JSON.parse(await readFile(join(...path), "utf8"));

/** The package asks for the versions that the checkout is tested with, or compatible ones. */
async function makeManifest() {
  const { name, ...manifest } = await readJson(here, "package.json");
  const { dependencies, devDependencies } = await readJson(checkout, "package.json");
  const tested = { ...dependencies, ...devDependencies };
  for (const needed of Object.keys(manifest.dependencies)) manifest.dependencies[needed] = `^${tested[needed]}`;
  return { name, version, ...manifest };
}

async function writeTypes() {
  const types = join(dist, "types");
  const tsc = join(checkout, "node_modules/typescript/bin/tsc");
  // Checking them is the linter's job.
  const words = ["--project", join(here, "tsconfig.types.json"), "--outDir", types, "--noCheck"];
  execFileSync(process.execPath, [tsc, ...words], { stdio: "inherit" });
  const schema = "mobile_client/shared_web/generated/match3/v1";
  for (const name of await readdir(join(checkout, schema))) {
    if (name.endsWith(".d.ts")) await cp(join(checkout, schema, name), join(types, schema, name));
  }
}

const manifest = await makeManifest();
const common = {
  absWorkingDir: here,
  bundle: true,
  target: ["chrome105", "firefox121", "safari16", "node18"],
  alias: { "match3-core": coreDir },
  loader: { ".wasm": "base64" },
  logLevel: "warning",
};
const modules = { ...common, format: "esm", splitting: true, external: Object.keys(manifest.dependencies) };
const entries = (...names) => names.map((name) => `src/${name}.ts`);

await rm(packageDir, { recursive: true, force: true });
await Promise.all([
  build({ ...modules, entryPoints: entries("index", "admin", "verify", "levels"), outdir: join(dist, "browser") }),
  build({
    ...modules,
    entryPoints: entries("index", "admin", "node"),
    outdir: join(dist, "node"),
    platform: "node",
    inject: ["src/node_globals.js"],
  }),
  // For a script tag. A bundler may put a variable of the file's own scope out of reach, so it sets the global itself.
  build({
    ...common,
    stdin: { contents: 'import * as sdk from "./src/index.ts"; globalThis.match3 = sdk;', resolveDir: here },
    outfile: join(dist, "match3.min.js"),
    format: "iife",
    minify: true,
  }),
]);
await writeTypes();
for (const name of ["README.md", "examples"]) await cp(join(here, name), join(packageDir, name), { recursive: true });
await writeFile(join(packageDir, "package.json"), `${JSON.stringify(manifest, undefined, 2)}\n`);
