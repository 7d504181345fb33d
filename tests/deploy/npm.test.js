// The npm tarball of build/package/, installed outside the checkout.
import assert from "node:assert/strict";
import { cp, readdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { playPhaser, smallServer } from "../sdk/pages.js";
import { codeInGuide } from "../sdk/project.js";
import { checkout, run, tempFolder } from "../support/process.js";

const packages = join(checkout, "build/package");
const tarball = join(
  packages,
  (await readdir(packages)).find((name) => /^match3-client-.*\.tgz$/.test(name)) ?? "no tarball",
);

function install(cwd, ...more) {
  return run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", tarball, ...more], { cwd });
}

test("the installed package", async (t) => {
  const server = await smallServer(t);
  const cwd = await tempFolder(t);
  const examples = join(cwd, "node_modules/match3-client/examples");
  await writeFile(join(cwd, "package.json"), '{"type": "module"}');
  await install(cwd);

  await t.test("plays a game in Node", async () => {
    assert.match(
      await run([process.execPath, join(examples, "node/play.js"), server.url]),
      /WON.*fair\nThe replay gives/,
    );
  });

  await t.test("has types for every entry point, which accept the guide's calls and refuse wrong ones", async () => {
    const [calls] = await codeInGuide("ts", server);
    const source = `import { Match3, Mode } from "match3-client";
      import { AdminApi } from "match3-client/admin";
      import { loadLevel } from "match3-client/levels";
      import { fileStorage } from "match3-client/node";
      import { verifyReplay } from "match3-client/verify";
      const client = new Match3({ server: "", storage: fileStorage("") });
      ${calls}
      client.on("update", ({ steps }) => steps.map((step) => step.kind === "clear" && step.cells[0].block?.token));
      const replay = await verifyReplay(await new AdminApi({ server: "" }).getGameReplay(""), []);
      const width: number | undefined = replay.valid ? replay.level.width : (await loadLevel("")).level?.width;
      // @ts-expect-error
      await client.play({ mode: Mode.SOLO, levle: "pond" });
      // @ts-expect-error
      (await client.api.getMe()).person?.age;`;
    await writeFile(join(cwd, "typed.ts"), source);
    const flags = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", "typed.ts"];
    await run([process.execPath, join(checkout, "node_modules/typescript/bin/tsc"), ...flags], { cwd });
  });

  await t.test("has a Phaser example that builds and plays, as its guide says", async (t) => {
    const copy = await tempFolder(t);
    await cp(join(examples, "phaser"), copy, { recursive: true });
    await install(copy);
    await run(["npm", "run", "build"], { cwd: copy });
    await playPhaser(t, copy, server, { webGl: true });
  });
});
