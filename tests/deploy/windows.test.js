// The C SDK's package for Windows, unpacked outside the checkout and run under Wine against the real server.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { parseRecord } from "../../sdk/generate/c/abi.js";
import { assertPlayed } from "../sdk/c/guide.js";
import { checkout, daemon, program, run, tempFolder } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";

const build = join(checkout, "build/windows");
// Making one takes a while, so it is kept.
const env = { WINEPREFIX: join(build, "wine"), WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml=", DISPLAY: "" };

test("the package for Windows", async (t) => {
  const folder = await tempFolder(t);
  const name = readdirSync(join(build, "package")).find((file) => file.endsWith(".zip"));
  await run(["unzip", "-q", join(build, "package", name), "-d", folder]);
  const sdk = join(folder, name.replace(/\.zip$/, ""));
  const bin = join(sdk, "bin");
  const link = [`-I${sdk}/include`, `-L${sdk}/lib`, "-lmatch3_network", "-lmatch3_client"];
  await run(["wineboot", "--init"], { env });
  t.after(() => run(["wineserver", "--wait"], { env }));

  await t.test("has DLLs that need only Windows, and export only the recorded functions", async () => {
    const tables = await run(["x86_64-w64-mingw32-objdump", "-p", "match3_client.dll", "match3_network.dll"], {
      cwd: bin,
    });
    const found = (pattern) => [...new Set([...tables.matchAll(pattern)].map(([, word]) => word))].sort();
    assert.deepEqual(
      found(/DLL Name: (\S+)/g).filter((dll) => !/^(advapi32|kernel32|msvcrt|winhttp|match3_client)\./i.test(dll)),
      [],
    );
    const record = parseRecord(await readFile(join(checkout, "sdk/c/abi.txt"), "utf8"));
    const functions = [...record.keys()].filter((key) => /^function (?!match3_(verify|replay|level)_)/.test(key));
    assert.deepEqual(found(/^\t\[ *\d+\] (\w+)$/gm), functions.map((key) => key.split(" ")[1]).sort());
    assert.match(await readFile(join(sdk, "share/doc/match3/copyright"), "utf8"), /mingw-w64/);
  });

  await t.test("plays a level with the guide's program, twice as one guest", async (t) => {
    const server = await Server.for(t);
    const source = join(sdk, "share/doc/match3/examples/c/play.c");
    await run(["x86_64-w64-mingw32-gcc-posix", "-Wall", "-Werror", source, "-o", "play.exe", ...link], { cwd: bin });
    const play = async () => {
      const printed = await run(["wine", "play.exe", server.url], { cwd: bin, env, timeout: 300_000 });
      return (await assertPlayed(bin, server, printed.replaceAll("\r", ""))).token;
    };
    assert.equal(await play(), await play());
  });

  await t.test("speaks TLS, and only to a server that it can trust", async (t) => {
    // Wine matches only names against a certificate, and no addresses.
    const subject = ["-subj", `/CN=${randomUUID()}`, "-addext", "subjectAltName=DNS:localhost"];
    await run(
      ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-keyout", "key", "-out", "cert", ...subject],
      { cwd: bin },
    );
    await run(["openssl", "x509", "-in", "cert", "-outform", "der", "-out", "cert.der"], { cwd: bin });
    const secure = await Server.for(t, { flags: ["--tls-cert", join(bin, "cert"), "--tls-key", join(bin, "key")] });
    const [command, cwd] = [["wine", join(bin, "play.exe"), `https://localhost:${secure.port}`], await tempFolder(t)];

    const doubter = daemon(t, command, { cwd, env });
    await eventually(() => assert.match(doubter.err, /certificate is not trusted/));
    await doubter.kill();

    await run(
      ["x86_64-w64-mingw32-gcc-posix", join(checkout, "tests/deploy/trust.c"), "-o", "trust.exe", "-lcrypt32"],
      { cwd: bin },
    );
    await run(["wine", "trust.exe", "cert.der"], { cwd: bin, env });
    assert.match(await run(command, { cwd, env, timeout: 120_000 }), /\d+ points, \d stars$/);
  });

  await t.test("passes the conformance suite", async () => {
    const driver = join(bin, "driver.exe");
    const source = [join(checkout, "tests/sdk/c/driver.cpp"), "-std=c++20", `-I${build}/borrowed`];
    await run([
      "x86_64-w64-mingw32-g++-posix",
      ...source,
      "-o",
      driver,
      "-static",
      "-Wl,-Bdynamic",
      ...link,
      "-Wl,-Bstatic",
    ]);
    const suite = [join(checkout, "sdk/conformance/run.js"), "--server", program("TESTED_SERVER")];
    const report = await run(["node", ...suite, "--", "wine", driver], { env });
    assert.match(report, /^[1-9]\d+ passed, 0 failed, 0 skipped$/m);
  });
});
