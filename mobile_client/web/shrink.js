// Ways to have esbuild make a smaller first load.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const app = JSON.stringify(fileURLToPath(new URL("src/main.ts", import.meta.url)));

/**
 * The names that esbuild may shorten, which it does to no property unasked. Each is that of a private member, and stands
 * nowhere but in its declaration and after "this.". So it is no name of the browser's, the schema's or a stored value's.
 */
export async function privateNames(...folders) {
  const sources = [];
  for (const folder of folders) {
    const names = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".ts"));
    sources.push(...(await Promise.all(names.map((name) => readFile(join(folder, name), "utf8")))));
  }
  const code = sources.join("\n").replace(/^\s*(\/\/|\/\*\*|\* ).*/gm, "");
  const declaration = /\b(?:private|protected) (?:readonly |async |get |static )*(\w+)/g;
  const elsewhere = new Set(
    code
      .replace(declaration, "")
      .replace(/\bthis\.\w+/g, "")
      .match(/\w+/g),
  );
  const names = [...code.matchAll(declaration)].map(([, name]) => name).filter((name) => !elsewhere.has(name));
  return RegExp(`^(${names.join("|")})$`);
}

/**
 * A plugin for esbuild, which makes a file for each set of entry points that share code. Each file costs a request and
 * compresses on its own. If every part that is fetched later imports the whole app, the first load has only one script.
 */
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
