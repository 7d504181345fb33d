// The C SDK as a developer meets it: installed outside the checkout, and used by its guides against the real server.
import assert from "node:assert/strict";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Authority } from "../../support/certificates.js";
import { daemon, program, run, tempFolder } from "../../support/process.js";
import { Server } from "../../support/server.js";
import { eventually } from "../../support/wait.js";
import { assertGuidesWork, blocksOf, compile } from "./guide.js";

const flags = "$(pkg-config --cflags --libs match3-network)";

/** The guide's other blocks are functions, and this calls some of them. */
const main = `
int main(int argc, char** argv) {
    match3_session_options options = {.server = argv[1], .transport = match3_network_new(argc > 2 ? argv[2] : NULL)};
    options.capabilities = MATCH3_EVERY_CAPABILITY;
    match3_session* session = match3_session_new(MATCH3_SDK_VERSION, &options, NULL);
    rename_player(session, "Zoë");
    show_map(session);
    match3_session_play(session, MATCH3_V1_MODE_SOLO, "one-swap");
    const match3_session_event* event = NULL;
    while (!(event = match3_session_wait(session, 1000)) || event->kind != MATCH3_ON_GAME_OVER) {
        if (event && event->error) fprintf(stderr, "%s\\n", event->error->message);
        if (event && event->kind == MATCH3_ON_BOARD) match3_session_swap(session, &(match3_swap){2, 0, 2, 1});
    }
    puts(event->seed == MATCH3_SEED_FAIR ? "fair" : "not fair");
    match3_session_free(session);
}`;

test("an installed C SDK", async (t) => {
  const prefix = await tempFolder(t);
  await run(["cmake", "--install", program("TESTED_BUILD"), "--component", "sdk", "--prefix", prefix]);
  const server = await Server.for(t);
  const { folder, options, token } = await assertGuidesWork(t, prefix, server);

  await t.test("plays as the same guest the next time", async () => {
    await run(["./play", server.url], options);
    assert.equal((await (await server.api(token, "GET", "games")).json()).games.length, 2);
  });

  const includes = ["match3/network.h", "match3/session.h", "stdio.h"].map((name) => `#include <${name}>\n`);
  await writeFile(join(folder, "rest.c"), [...includes, ...(await blocksOf("c-sdk.md", "c")).slice(1), main].join(""));
  await compile(folder, prefix, `rest.c -o rest ${flags}`);

  await t.test("speaks TLS, and only to a server that it can trust", async (t) => {
    const authority = await Authority.for(t);
    const { cert, key } = await authority.issue("server", 1);
    const secure = await Server.for(t, { files: { cert, key }, flags: ["--tls-cert", "cert", "--tls-key", "key"] });
    const printed = await run(["./rest", secure.url, authority.file], options);
    assert.match(printed, /^Hello, Zoë\n1 .*: 0 stars\n2 .*\n3 .*\nfair$/);

    const doubter = daemon(t, ["./play", secure.url], options);
    await eventually(() => assert.match(doubter.err, /certificate/));
    assert.equal(doubter.out, "");
  });

  await t.test("has headers that C++ can include too", async () => {
    const all = ["session", "network", "verify"].map((name) => `-include match3/${name}.h`).join(" ");
    await run([
      "sh",
      "-c",
      `c++ -std=c++11 -Wall -Wpedantic -Werror -fsyntax-only -I${prefix}/include ${all} -x c++ /dev/null`,
    ]);
  });
});
