// The example of a native host, against the real server.
//
// usage: TESTED_SERVER=PATH node example.test.js [EMULATOR...] NATIVE_HOST
import assert from "node:assert/strict";
import test from "node:test";

import { start } from "../support/process.js";
import { Server } from "../support/server.js";

const host = process.argv.slice(2);
const level = 'moves = 3\ncolors = 5\nboard = """\n@ ? ? ? ?\n? ? ? ? ?\n? ?~ # ? ?\n? ? ? ? ?\n? ? ? ? .\n"""\n';

function playOn(server, token, gameId) {
  return start([...host, "127.0.0.1", String(server.port), gameId], { env: { MATCH3_TOKEN: token }, timeout: 120_000 });
}

test("the native host plays a backend's game to its end, and names what stops it", async (t) => {
  const server = await Server.for(t, { files: { "levels/short.toml": level }, adminToken: "a-long-enough-secret" });
  const { token, gameId } = await server.studioGame("short");
  const game = playOn(server, token, gameId);
  await game.ended;

  const { result } = (await server.admin("GET", `games/${gameId}`)).seats[0];
  assert.equal(result.moves, 3);
  assert.ok(game.out.endsWith(`Score ${result.score}, moves left 0\n\nWon with ${result.score} points\n`), game.out);
  assert.match(
    game.out,
    /^@ +(\w +){4}\n(\w +){5}\n(\w +){2}# +(\w +){2}\n(\w +){5}\n(\w +){4}\. +\nScore 0, moves left 3\n/,
  );

  await assert.rejects(playOn(server, "no such token", gameId).ended, { status: 1, err: /close code 4002/ });
  await assert.rejects(playOn(server, token, "no such game").ended, { status: 1, err: /refused the game/ });
});
