// The NuGet package of "./dev package", in a new project outside the checkout, as docs/unity.md sets one up.
import assert from "node:assert/strict";
import { cp, readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { checkout, run, tempFolder } from "../support/process.js";
import { Server } from "../support/server.js";

test("a new console project installs the package, and its example plays two games as one guest", async (t) => {
  const [server, folder] = await Promise.all([Server.for(t), tempFolder(t)]);
  const [source, project] = [join(checkout, "build/package"), join(folder, "Frogs")];
  // With a cache of its own, it cannot be given an earlier build of the same version.
  const env = { NUGET_PACKAGES: join(folder, "cache"), MSBUILDDISABLENODEREUSE: "1" };
  const dotnet = (cwd, ...words) => run(["dotnet", ...words], { cwd, env, timeout: 300_000 });

  await dotnet(folder, "new", "console", "--name", "Frogs", "--no-restore", "--no-update-check");
  await cp(join(checkout, "sdk/csharp/nuget.config"), join(project, "nuget.config"));
  await dotnet(project, "nuget", "add", "source", source, "--configfile", "nuget.config");
  await dotnet(project, "add", "package", "Match3.Client");
  assert.deepEqual(await readdir(env.NUGET_PACKAGES), ["match3.client"], "it has no dependency");
  const [version] = await readdir(join(env.NUGET_PACKAGES, "match3.client"));
  await cp(join(env.NUGET_PACKAGES, "match3.client", version, "example/Program.cs"), join(project, "Program.cs"));
  await dotnet(project, "build", "--disable-build-servers", "-warnaserror");

  const play = () => dotnet(project, "run", "--no-build", server.url);
  for (const printed of [await play(), await play()])
    assert.match(printed, /\n(Won|Lost) with [1-9]\d* points, seed Fair$/);
  const tokenFile = (await readdir(join(project, "saves"))).find((name) => name.endsWith(".token"));
  const token = await readFile(join(project, "saves", tokenFile), "utf8");
  assert.equal((await (await server.api(token, "GET", "games")).json()).games.length, 2);
});
