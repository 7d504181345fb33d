// A plugin for esbuild, which makes a file for each set of entry points that share code. Each file costs a request and
// compresses on its own. If every part that is fetched later imports the whole app, the first load has only one script.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const app = JSON.stringify(fileURLToPath(new URL("src/main.ts", import.meta.url)));

export const oneSharedChunk = {
  name: "one shared chunk",
  setup(build) {
    const laterParts = new Set();
    build.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
      if (kind === "dynamic-import") laterParts.add(join(resolveDir, path.replace(/js$/, "ts")));
    });
    build.onLoad({ filter: /\.ts$/ }, async ({ path }) => {
      if (laterParts.has(path)) return { contents: `${await readFile(path, "utf8")}\nimport ${app};`, loader: "ts" };
    });
  },
};
