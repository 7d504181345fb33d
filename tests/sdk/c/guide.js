// Follows the C SDK's guides with an installed copy of it, in an empty folder.
import assert from "node:assert/strict";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { checkout, run, tempFolder } from "../../support/process.js";

/** The page's code blocks in one language. */
export async function blocksOf(page, language) {
  const text = await readFile(join(checkout, "docs", page), "utf8");
  return [...text.matchAll(RegExp("^```" + language + "\n(.*?)^```", "gms"))].map(([, block]) => block);
}

/** Saves the page's first program as NAME.c, and builds it with the page's own command. */
export async function buildFromGuide(folder, prefix, page, name) {
  const [source] = await blocksOf(page, "c");
  assert.equal(source, await readFile(join(prefix, `share/doc/match3/examples/c/${name}.c`), "utf8"));
  await writeFile(join(folder, `${name}.c`), source);
  const lines = (await blocksOf(page, "sh")).join("").split("\n");
  const command = lines.find((line) => line.startsWith(`cc ${name}.c `));
  await compile(folder, prefix, command.slice("cc ".length));
}

export function compile(folder, prefix, words) {
  const strict = "-std=c11 -Wall -Wextra -Wpedantic -Werror";
  const env = { PKG_CONFIG_PATH: join(prefix, "lib/pkgconfig") };
  return run(["sh", "-c", `${process.env.TESTED_CC ?? "cc"} ${strict} ${words}`], { cwd: folder, env });
}

/** The guide's program plays a level, and the other guide's verifies its replay. */
export async function assertGuidesWork(t, prefix, server) {
  const folder = await tempFolder(t);
  const options = { cwd: folder, env: { LD_LIBRARY_PATH: join(prefix, "lib") } };
  await buildFromGuide(folder, prefix, "c-sdk.md", "play");
  await buildFromGuide(folder, prefix, "verifying.md", "verify");

  const played = await run(["./play", server.url], options);
  const { token, game } = await assertPlayed(folder, server, played);

  const replay = await (await server.api(token, "GET", `games/${game.gameId}/replay`)).arrayBuffer();
  await writeFile(join(folder, "game.m3replay"), Buffer.from(replay));
  const { publicKeys } = await (await server.api("", "GET", "keys")).json();
  const verify = (key) => run(["sh", "-c", `./verify ${key} <game.m3replay`], options);
  assert.match(await verify(publicKeys[0]), RegExp(`^\\w{32} scored ${game.result.score} in ${game.gameId}$`));
  await assert.rejects(verify("0".repeat(64)), { status: 1, err: /is not trusted/ });
  return { folder, options, token };
}

/** What the guide's program printed is the newest game of the guest in its file. */
export async function assertPlayed(folder, server, printed) {
  const [, token] = /^token (.*)$/m.exec(await readFile(join(folder, "match3-session.txt"), "utf8"));
  const [game] = (await (await server.api(token, "GET", "games")).json()).games;
  assert.match(printed, /^\d+ cleared for \d+/);
  assert.equal(printed.split("\n").at(-1), `${game.result.score} points, ${game.result.stars} stars`);
  return { token, game };
}
