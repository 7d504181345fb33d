// Two plugins for esbuild that make the first load smaller.
import { readFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";

function rewrite(name, filter, loader, change) {
  const load = async ({ path }) => ({ contents: change(await readFile(path, "utf8")), loader });
  return { name, setup: (build) => build.onLoad({ filter }, load) };
}

/** The generated schema holds its descriptors in base64, which hides their repeated words from gzip. */
export const plainDescriptors = rewrite("plain descriptors", /generated\/.*_pb\.js$/, "js", (source) =>
  source.replace(/fileDesc\("([^"]+)"/, (_, base64) => `fileDesc(btoa(${JSON.stringify(atob(base64))})`),
);

/**
 * esbuild makes a file for each set of entry points that share code, and each file costs a request and compresses on
 * its own. If every part that is fetched later imports the whole app, the first load has only one such file.
 */
export const oneSharedChunk = rewrite(
  "one shared chunk",
  /src\/(online\/online|screens\/deferred)\.ts$/,
  "ts",
  (source) => `${source}\nimport ${JSON.stringify(fileURLToPath(new URL("src/main.ts", import.meta.url)))};`,
);
