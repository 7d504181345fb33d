// A developer's project, outside the checkout, that has the built package.
import { mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { checkout, program, tempFolder } from "../support/process.js";

/** `files` are by their paths. Packages are linked in, not installed: tests/deploy/npm.test.js installs the tarball. */
export async function newProject(test, files = {}) {
  const folder = await tempFolder(test);
  await mkdir(join(folder, "node_modules"));
  await symlink(program("TESTED_NPM_PACKAGE"), join(folder, "node_modules/match3-client"));
  await symlink(join(checkout, "node_modules/phaser"), join(folder, "node_modules/phaser"));
  for (const [path, text] of Object.entries({ "package.json": '{"type": "module"}', ...files })) {
    await writeFile(join(folder, path), text);
  }
  return folder;
}

/** The guide's blocks of code in one language, pointed at this server. */
export async function codeInGuide(language, server) {
  const guide = await readFile(join(checkout, "docs/typescript.md"), "utf8");
  const moved = guide
    .replaceAll("http://127.0.0.1:8080", server.url)
    .replaceAll("http://127.0.0.1:9090", server.adminUrl);
  return [...moved.matchAll(RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"))].map(([, code]) => code);
}
