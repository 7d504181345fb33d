// Unity ignores any file or folder of a package from git that has no .meta file, and cannot write one there itself.
import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { extname, join, relative } from "node:path";

import { checkout } from "../model.js";

const importers = {
  "": ["folderAsset: yes", "DefaultImporter:", "  externalObjects: {}"],
  ".asmdef": ["AssemblyDefinitionImporter:", "  externalObjects: {}"],
  ".cs": [
    "MonoImporter:",
    "  externalObjects: {}",
    "  serializedVersion: 2",
    "  defaultReferences: []",
    "  executionOrder: 0",
  ],
  ".json": ["PackageManifestImporter:", "  externalObjects: {}"],
  ".md": ["TextScriptImporter:", "  externalObjects: {}"],
  ".jslib": [
    ...["PluginImporter:", "  externalObjects: {}", "  serializedVersion: 2", "  platformData:"],
    ...["  - first:", "      Any: ", "    second:", "      enabled: 0", "      settings: {}"],
    ...["  - first:", "      WebGL: WebGL", "    second:", "      enabled: 1", "      settings: {}"],
  ],
};

function pathsBelow(folder) {
  return readdirSync(join(checkout, folder), { withFileTypes: true })
    .filter(({ name }) => !name.startsWith("."))
    .flatMap((entry) => {
      const path = `${folder}/${entry.name}`;
      return entry.isDirectory() ? [path, ...pathsBelow(path)] : [path];
    });
}

/** Scenes refer to a script by its guid, which follows from its path. So moving a released component breaks them. */
function metaOf(path) {
  const importer = importers[extname(path)];
  if (!importer) throw new Error(`no importer of Unity's is known for ${path}`);
  const guid = createHash("sha256").update(`match3 ${path}`).digest("hex").slice(0, 32);
  return ["fileFormatVersion: 2", `guid: ${guid}`, ...importer, ""].join("\n");
}

/** Each .meta file's text, or undefined for one whose own file has gone. */
export function metaFiles(root, generatedFolder, generatedFiles) {
  const present = pathsBelow(root).filter((path) => !path.startsWith(`${generatedFolder}/`));
  const metas = new Map(present.filter((path) => path.endsWith(".meta")).map((path) => [path, undefined]));
  for (const path of [...present, generatedFolder, ...generatedFiles]) {
    // Unity does not see a folder whose name ends in "~". It copies a sample out of there, with its .meta files.
    if (!/(\.meta|~|~\/[^/]+)$/.test(path)) metas.set(`${path}.meta`, metaOf(relative(root, path)));
  }
  return metas;
}
