// The C# test program on each of its two runtimes.
import { existsSync } from "node:fs";
import { join } from "node:path";

import { checkout, findProgram } from "../support/process.js";

const built = join(checkout, "build/csharp/bin/Match3.Tests");
const monoLibraries = "/usr/lib/mono/4.5";
const dotnet = findProgram("dotnet");

/** Each has the reason why it is `missing`, or false; its `properties` for the build; and the program's `command`. */
export const runtimes = {
  dotnet: {
    missing: !dotnet && "there is no dotnet on the PATH",
    properties: ["-p:ArtifactsPivots=dotnet"],
    command: [
      dotnet,
      "exec",
      "--runtimeconfig",
      join(checkout, "tests/csharp/runtimeconfig.json"),
      join(built, "dotnet/Match3.Tests.dll"),
    ],
  },
  mono: {
    missing: (!dotnet || !findProgram("mono") || !existsSync(monoLibraries)) && "it takes both dotnet and mono",
    properties: ["-p:ArtifactsPivots=mono", `-p:MonoLibraries=${monoLibraries}`],
    command: ["mono", "--debug", join(built, "mono/Match3.Tests.exe")],
  },
};

/** The runtime that TESTED_RUNTIME names. */
export const runtime = runtimes[process.env.TESTED_RUNTIME ?? "dotnet"];
