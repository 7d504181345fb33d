import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { nameOf, routesIn } from "../../sdk/generate/routes.js";
import { checkout, run, tempFolder } from "../support/process.js";

const described = JSON.parse(await readFile(join(checkout, "docs/openapi.json"), "utf8"));
const withRoute = (path) => ({ paths: { ...described.paths, [path]: described.paths["/api/v1/games"] } });

test("a route's name follows from its method and path", () => {
  assert.equal(nameOf("GET", "games"), "getGames");
  assert.equal(nameOf("GET", "games/{gameId}"), "getGameById");
  assert.equal(nameOf("POST", "games/{gameId}/continue-requests"), "postGameContinueRequests");
  assert.equal(nameOf("DELETE", "me/identities/{identityId}"), "deleteMeIdentityById");
  assert.equal(nameOf("GET", "levels/{level}"), "getLevel");
  assert.equal(nameOf("PUT", "staff/{login}"), "putStaffByLogin");
});

test("two routes cannot have one name", () => {
  assert.throws(() => routesIn(withRoute("/api/v1/live/games"), String), /would both be named getLiveGames/);
});

test("the check fails once a route is missing from an SDK", async (t) => {
  const file = join(await tempFolder(t), "openapi.json");
  await writeFile(file, JSON.stringify(withRoute("/api/v1/novelties")));
  const check = [process.execPath, join(checkout, "sdk/generate/main.js"), "--check", "--openapi", file, "typescript"];
  await assert.rejects(run(check), { status: 1, err: /player_api\.ts is out of date/ });
});
