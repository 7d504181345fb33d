// Building from a git URL, and using the libraries in another CMake project. Git sees only what is committed.
import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { cp, readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { assertGuidesWork, assertPlayed } from "../sdk/c/guide.js";
import { checkout, daemon, freeAddresses, run, tempFolder } from "../support/process.js";
import { Server } from "../support/server.js";
import { assertServesAGame } from "./game.js";

const gitUrl = pathToFileURL(checkout).href;
const fetched = [`-DGIT_URL=${gitUrl}`, `-DGIT_TAG=${await run(["git", "-C", checkout, "rev-parse", "HEAD"])}`];

/** Builds a copy of a project outside the checkout, and gives its build folder. */
async function buildProject(t, project, flags) {
  const folder = await tempFolder(t);
  const [source, build] = [join(folder, "source"), join(folder, "build")];
  await cp(join(checkout, project), source, { recursive: true });
  await run(["cmake", "-G", "Ninja", "-S", source, "-B", build, ...flags]);
  await run(["cmake", "--build", build]);
  return build;
}

async function unpackTarball(t) {
  const prefix = await tempFolder(t);
  const packages = join(checkout, "build/package");
  const tarball = readdirSync(packages).find((name) => name.endsWith(".tar.gz"));
  await run(["tar", "-xf", join(packages, tarball), "-C", prefix, "--strip-components=1"]);
  return prefix;
}

async function assertUsesBothLibraries(build) {
  assert.match(await run([join(build, "uses_rules")]), /^scored [1-9]\d*0$/);
  assert.equal(await run([join(build, "uses_client")]), "asks for a socket");
}

test("a clone builds and installs a server that outlives it", async (t) => {
  const folder = await tempFolder(t);
  const [clone, prefix] = [join(folder, "clone"), join(folder, "prefix")];
  await run(["git", "clone", "--quiet", gitUrl, clone]);
  await run(["./dev", "build"], { cwd: clone, show: true });
  await run(["cmake", "--install", "build/release", "--prefix", prefix], { cwd: clone });
  await rm(clone, { recursive: true });

  const [address, admin] = await freeAddresses(2);
  daemon(t, [join(prefix, "bin/match3-server"), "--listen", address, "--admin-listen", admin], { cwd: folder });
  await assertServesAGame(t, address, { match3: [join(prefix, "bin/match3")] });
});

test("find_package gives the rules and the client from the tarball", async (t) => {
  const prefix = await unpackTarball(t);
  await assertUsesBothLibraries(await buildProject(t, "tests/deploy/consumer", [`-DCMAKE_PREFIX_PATH=${prefix}`]));
});

test("the C SDK's guides work with the tarball, and so does its example for CMake", async (t) => {
  const prefix = await unpackTarball(t);
  const server = await Server.for(t);
  await assertGuidesWork(t, prefix, server);
  const build = await buildProject(t, "examples/c", [`-DCMAKE_PREFIX_PATH=${prefix}`]);
  await assertPlayed(build, server, await run([join(build, "play"), server.url], { cwd: build }));
  assert.match(await readFile(join(prefix, "share/doc/match3/copyright"), "utf8"), /nlohmann.*@noble\/hashes/s);
});

test("FetchContent gives them without looking for Boost, Emscripten or any other package", async (t) => {
  const build = await buildProject(t, "tests/deploy/consumer", [...fetched, "-DCMAKE_POSITION_INDEPENDENT_CODE=ON"]);
  await assertUsesBothLibraries(build);
  assert.doesNotMatch(await readFile(join(build, "CMakeCache.txt"), "utf8"), /boost|em\+\+|protobuf|sodium|npm/i);
  const headers = (await run(["ninja", "-C", build, "-t", "deps"])).split("\n");
  const headersOf = (library) => headers.filter((path) => new RegExp(`/${library}[/.]`).test(path));
  assert.notDeepEqual(headersOf("protozero"), []);
  assert.deepEqual(["boost", "protobuf", "sodium"].flatMap(headersOf), []);
});

test("the rules alone do not even need protozero", async (t) => {
  const build = await buildProject(t, "tests/deploy/consumer", [
    ...fetched,
    "-DCMAKE_IGNORE_PATH=/usr/include;/include",
  ]);
  assert.match(await run([join(build, "uses_rules")]), /^scored /);
  assert.ok(!existsSync(join(build, "uses_client")));
});
