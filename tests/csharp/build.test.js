// Builds the program that the other tests run. The analyzers are left to "./dev lint".
import { join } from "node:path";
import test from "node:test";

import { checkout, run } from "../support/process.js";
import { runtimes } from "./runtimes.js";

const project = join(checkout, "tests/csharp/Match3.Tests.csproj");
const flags = ["--configuration", "Release", "--disable-build-servers", "-p:RunAnalyzers=false"];

for (const [name, { missing, properties }] of Object.entries(runtimes)) {
  test(`it compiles for ${name} with no warning`, { skip: missing }, async () => {
    await run(["dotnet", "build", project, ...flags, ...properties]);
  });
}
