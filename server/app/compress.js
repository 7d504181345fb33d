// Makes the Brotli of the built page's files, which would take seconds at each start of a server. CMake runs it.
//
// usage: node compress.js SITE_DIR OUT_DIR
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";

async function compress(from, to) {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await compress(source, target);
    else await writeFile(target, brotliCompressSync(await readFile(source)));
  }
}

const [siteDir, outDir] = process.argv.slice(2);
await rm(outDir, { recursive: true, force: true });
await compress(siteDir, outDir);
