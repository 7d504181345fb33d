// What can be said of the Unity package and its guide without Unity. The generator's check covers the .meta files.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { checkout } from "../support/process.js";

const root = "sdk/csharp/package";
const maxColumns = 120;
const read = (path) => readFileSync(join(checkout, path), "utf8");

function sourcesBelow(folder) {
  return readdirSync(join(checkout, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    return entry.isDirectory() ? sourcesBelow(path) : path.endsWith(".cs") ? [path] : [];
  });
}

test("the package has the project's version, and its sample is where it says", () => {
  const { version, samples } = JSON.parse(read(`${root}/package.json`));
  assert.equal(version, /project\(match3 VERSION (\S+)/.exec(read("CMakeLists.txt"))[1]);
  assert.ok(existsSync(join(checkout, root, samples[0].path)));
});

test("the library has no reflection, no code made at run time, and no thread of its own", () => {
  const barred =
    /System\.(Reflection|Linq\.Expressions)|Activator|\btypeof\b|GetType\(|\bdynamic\b|where \w+ : .*new\(\)|\bThread(Pool)?\b|\bTimer\b|Task\.(Run|Delay|Factory)/;
  for (const path of [...sourcesBelow(`${root}/Runtime`), ...sourcesBelow(`${root}/Unity`)]) {
    assert.equal(barred.exec(read(path).replace(/\/\/.*/g, ""))?.[0], undefined, path);
  }
});

test("the guide shows the examples that the tests run", () => {
  for (const name of ["FirstLevel.cs", "Program.cs"]) {
    assert.ok(read("docs/unity.md").includes(`\`\`\`csharp\n${read(`sdk/csharp/example/${name}`)}\`\`\``), name);
  }
});

test("the guide names each file that has only met a stand-in for Unity", () => {
  const section = read("docs/unity.md").split("## What has been tried")[1];
  for (const path of sourcesBelow("sdk/csharp").filter((one) => /^using UnityEngine|__Internal/m.test(read(one)))) {
    assert.ok(section.includes(path.split("/").at(-1)), path);
  }
});

test("no line is too long, which dotnet format does not check", () => {
  const written = [...sourcesBelow("sdk/csharp"), ...sourcesBelow("tests/csharp")].filter(
    (path) => !path.includes("/Generated/"),
  );
  const longLines = (path) =>
    read(path)
      .split("\n")
      .flatMap((line, i) => (line.length > maxColumns ? `${path}:${i + 1}` : []));
  assert.deepEqual(written.flatMap(longLines), []);
});
