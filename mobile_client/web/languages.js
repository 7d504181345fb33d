// Splits each language's messages by where they are used, so that a page fetches no words before it needs them.
import { readdir, readFile } from "node:fs/promises";
import { basename } from "node:path";

const folder = new URL("../shared_web/languages/", import.meta.url);

/** Our languages, English first, each with its file's contents. */
export async function readLanguages() {
  const tags = (await readdir(folder)).map((name) => basename(name, ".json"));
  const read = async (tag) => [tag, JSON.parse(await readFile(new URL(`${tag}.json`, folder), "utf8"))];
  return new Map(await Promise.all([...new Set(["en", ...tags])].map(read)));
}

/** The key of a message, without the ending that names a plural's form. */
export function messageOf(key) {
  return key.replace(/_[a-z]+$/, "");
}

/**
 * The site's files in languages/, as pairs of a name and its contents. Each argument lists the contents of compiled
 * files and pages: those of the game's first load, those that it fetches later, and the viewer's.
 */
export async function messageFiles(first, later, viewer) {
  const namedIn = (sources) => {
    const code = sources.map((source) => Buffer.from(source).toString()).join();
    return (key) => code.includes(`"${messageOf(key)}"`);
  };
  const [inFirst, inLater, inViewer] = [first, later, viewer].map(namedIn);
  const parts = { first: inFirst, later: (key) => inLater(key) && !inFirst(key), viewer: inViewer };
  const files = [["languages/plurals.json", await readFile(new URL("../plurals.json", folder))]];
  for (const [tag, messages] of await readLanguages()) {
    for (const [part, has] of Object.entries(parts)) {
      const own = Object.entries(messages).filter(([key]) => has(key));
      files.push([`languages/${tag}.${part}.json`, JSON.stringify(Object.fromEntries(own))]);
    }
  }
  return files;
}
