// The example of a native host, against the real server.
//
// usage: TESTED_SERVER=PATH node example.test.js [EMULATOR...] NATIVE_HOST
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import test from "node:test";
import { promisify } from "node:util";

import { Server } from "../browser/server.js";

const [program, ...words] = process.argv.slice(2);
const level = 'moves = 3\ncolors = 5\nboard = """\n@ ? ? ? ?\n? ? ? ? ?\n? ?~ # ? ?\n? ? ? ? ?\n? ? ? ? .\n"""\n';

function run(server, token, gameId) {
  const options = { env: { ...process.env, MATCH3_TOKEN: token }, timeout: 120_000 };
  return promisify(execFile)(program, [...words, "127.0.0.1", String(server.port), gameId], options);
}

test("the native host plays a backend's game to its end, and names what stops it", async (t) => {
  const server = await Server.for(t, { files: { "levels/short.toml": level } });
  const { token, gameId } = await server.studioGame("short");
  const { stdout } = await run(server, token, gameId);

  const { result } = (await server.admin("GET", `games/${gameId}`)).seats[0];
  assert.equal(result.moves, 3);
  assert.ok(stdout.endsWith(`Score ${result.score}, moves left 0\n\nWon with ${result.score} points\n`), stdout);
  assert.match(
    stdout,
    /^@ +(\w +){4}\n(\w +){5}\n(\w +){2}# +(\w +){2}\n(\w +){5}\n(\w +){4}\. +\nScore 0, moves left 3\n/,
  );

  await assert.rejects(run(server, "no such token", gameId), { code: 1, stderr: /close code 4002/ });
  await assert.rejects(run(server, token, "no such game"), { code: 1, stderr: /refused the game/ });
});
