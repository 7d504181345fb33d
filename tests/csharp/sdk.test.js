// The C# tests, the codec and the guide's console program, on one runtime against the real server.
//
// usage: TESTED_SERVER=PATH TESTED_C_LIBRARY=PATH [TESTED_RUNTIME=mono] node sdk.test.js [WORDS]
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { basename, dirname, join } from "node:path";
import { pipeline } from "node:stream";
import test from "node:test";
import { createServer } from "node:tls";

import { equals, fromBinary, fromJsonString, toBinary, toJsonString } from "@bufbuild/protobuf";

import { typeName } from "../../sdk/generate/csharp/text.js";
import { readModel } from "../../sdk/generate/model.js";
import { Authority } from "../support/certificates.js";
import { checkout, daemon, program, run, start } from "../support/process.js";
import { StandInProvider } from "../support/providers.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { runtime, runtimes } from "./runtimes.js";
import { filled } from "./samples.js";

const skip = runtime.missing;
// One has a clock, which a test must not race, and the other is there to be unplayable.
const unsuitable = ["timed", "stuck"];
const levels = ["tests/golden/levels", "tests/csharp/levels"]
  .flatMap((folder) => readdirSync(join(checkout, folder)).map((file) => join(checkout, folder, file)))
  .map((path) => ({ id: basename(path, ".toml"), text: readFileSync(path, "utf8") }))
  .filter(({ id }) => !unsuitable.includes(id));

const practice = ["plain", "boosted", ...levels.map(({ id }) => id)];
const game = `name = "C#"
chapters = [{ name = "One", levels = ["out-of-reach"] }]
practice.levels = ${JSON.stringify(practice)}
items.coins.start = 100
continues.prices = [{ coins = 60 }]
[friends]
`;
const played = /\n(Won|Lost) with [1-9]\d* points, seed Fair$/;

test("against the real server", { skip }, async (t) => {
  const provider = await StandInProvider.for(t);
  const files = Object.fromEntries(levels.map(({ id, text }) => [`levels/${id}.toml`, text]));
  files["settings.toml"] = provider.settings("provider");
  files["game.toml"] = game;
  const flags = ["--game", ".", "--config", "settings.toml", "--commit-wait-ms", "0"];
  const server = await Server.for(t, { files, flags });
  const env = {
    TESTED_URL: server.url,
    TESTED_ADMIN_URL: server.adminUrl,
    TESTED_ADMIN_TOKEN: server.token,
    TESTED_FOLDER: server.folder,
    TESTED_ID_TOKEN: provider.token("a simulated player"),
    TESTED_LEVELS: levels.map(({ id }) => id).join(" "),
    LD_LIBRARY_PATH: dirname(program("TESTED_C_LIBRARY")),
  };

  await t.test("the C# tests pass", () =>
    run([...runtime.command, "test", ...process.argv.slice(2)], { env, show: true }),
  );

  await t.test("the guide's console program plays a game", async () => {
    const printed = await run([...runtime.command, "example", server.url], { cwd: server.folder, timeout: 300_000 });
    assert.match(printed, played);
  });
});

// Mono has a store of its own for authorities, which a test should not change.
if (runtime === runtimes.dotnet) {
  test("over TLS it plays with a server that it trusts, and with no other", { skip }, async (t) => {
    const [server, authority] = await Promise.all([Server.for(t), Authority.for(t)]);
    const relay = createServer(await authority.issue("server", 1), (outer) => {
      const inner = connect(server.port, "127.0.0.1");
      pipeline(outer, inner, outer, () => {});
    });
    t.after(() => relay.close());
    await once(relay.listen(0, "127.0.0.1"), "listening");
    const command = [...runtime.command, "example", `https://127.0.0.1:${relay.address().port}`];

    const wary = daemon(t, command, { cwd: server.folder });
    await eventually(() => assert.match(wary.err, /certificate/));
    await wary.kill();
    assert.match(
      await run(command, { cwd: server.folder, env: { SSL_CERT_FILE: authority.file }, timeout: 300_000 }),
      played,
    );
  });
}

test("every message is read and written as protobuf-es does, in both encodings", { skip }, async () => {
  const { messages } = readModel(join(checkout, "docs/openapi.json")).playerTypes;
  const variants = messages.flatMap((type) =>
    Array.from({ length: Math.max(2, type.fields.length) }, (_, i) => [type, filled(type, i)]),
  );
  const line = ([type, message]) =>
    `${typeName(type)}\t${Buffer.from(toBinary(type, message)).toString("base64")}\t${toJsonString(type, message)}\n`;
  const transcoder = start([...runtime.command, "transcode"], { input: true });
  transcoder.child.stdin.end(variants.map(line).join(""));

  const answers = (await transcoder.ended).split("\n");
  assert.equal(answers.length, variants.length);
  variants.forEach(([type, message], i) => {
    const [bytes, json] = answers[i].split("\t");
    for (const back of [fromBinary(type, Buffer.from(bytes, "base64")), fromJsonString(type, json)]) {
      assert.ok(equals(type, back, message), `${toJsonString(type, back)}\nis not\n${toJsonString(type, message)}`);
    }
  });
});
