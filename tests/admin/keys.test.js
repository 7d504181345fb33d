// Wrapping and revoking the key that signs replays.
import assert from "node:assert/strict";
import { createPrivateKey, randomBytes, sign } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { startCluster } from "../support/cluster.js";
import { Phone } from "../support/phone.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { Desk } from "./desk.js";

const wrapping = () => ["--wrapping-secret", randomBytes(32).toString("hex")];
const keysOf = async (server) => (await server.api(undefined, "GET", "keys")).json();
const signerOf = (file) => file.subarray(8, 40).toString("hex");
const admin = (server, ...words) => run([tool, "admin", ...words, "--url", server.adminUrl, "--data", server.data]);

/** Gives the replay of a new game. */
async function play(server) {
  await run([tool, "bot", "--url", server.url, "--mode", "solo", "--resign-after", "1"]);
  const { replays } = await server.admin("GET", "replays");
  return Buffer.from(replays.at(-1).file, "base64");
}

async function verify(server, file, ...flags) {
  await server.write("game.m3replay", file);
  return run([tool, "verify", join(server.folder, "game.m3replay"), "--url", server.url, ...flags]);
}

/** The signing keys' secrets that anybody can read in a backup. */
async function secretsIn(server, backup) {
  const query = "SELECT hex(secret) FROM keys WHERE purpose = 'replay' AND secret <> zeroblob(32)";
  const script = "import sqlite3, sys; print(*(row[0] for row in sqlite3.connect(sys.argv[1]).execute(sys.argv[2])))";
  const secrets = await run(["python3", "-c", script, join(server.folder, backup), query]);
  return secrets.split(" ").filter(Boolean);
}

/** Another server's game, under the key of this secret. */
function signAgain(file, publicKey, secret) {
  const der = Buffer.from(`302e020100300506032b657004220420${secret}`, "hex");
  const message = Buffer.concat([file.subarray(0, 8), Buffer.from(publicKey, "hex"), file.subarray(40, -64)]);
  return Buffer.concat([message, sign(null, message, createPrivateKey({ key: der, format: "der", type: "pkcs8" }))]);
}

test("a wrapped key is new, is in no backup, and needs its secret or a replacement", async (t) => {
  const server = await Server.for(t);
  const early = await play(server);
  await server.runOnce("--backup", "plain");
  const [oldSecret] = await secretsIn(server, "plain");
  await server.stop();

  const secret = wrapping();
  await server.write("secret", `${secret[1]}\r\n`);
  await server.start("--wrapping-secret-file", "secret");
  const wrapped = signerOf(await play(server));
  assert.deepEqual((await keysOf(server)).publicKeys, [wrapped, signerOf(early)]);
  assert.match(await admin(server, "keys"), /signs now, and is wrapped/);
  await server.runOnce("--backup", "wrapped");
  assert.deepEqual(await secretsIn(server, "wrapped"), []);
  assert.ok(!(await readFile(join(server.folder, "wrapped"))).includes(Buffer.from(oldSecret, "hex")));
  await run([tool, "audit", "--data", server.data]);
  await server.stop();

  const wayOut = `.*--replace-signing-key ${wrapped}`;
  await assert.rejects(server.start(), { status: 2, err: RegExp(`no wrapping-secret is set${wayOut}`) });
  await assert.rejects(server.runOnce("--check-config", ...wrapping()), { err: RegExp(`not the one${wayOut}`) });
  await server.start(...secret);
  assert.equal(signerOf(await play(server)), wrapped);
  await server.stop();

  const afterLoss = [...wrapping(), "--replace-signing-key", wrapped];
  await server.start(...afterLoss);
  await server.stop();
  await server.start(...afterLoss);
  assert.deepEqual((await keysOf(server)).publicKeys, [signerOf(await play(server)), wrapped, signerOf(early)]);
  await verify(server, early);
});

test("under a revoked key only the server's own replays count, even after a restore", async (t) => {
  const server = await Server.for(t);
  const real = await play(server);
  const stolen = signerOf(real);
  await server.runOnce("--backup", "backup");
  const forged = signAgain(await play(await Server.for(t)), stolen, (await secretsIn(server, "backup"))[0]);
  await verify(server, forged);

  const desk = await Desk.for(t, server);
  await desk.page.getByRole("link", { name: "Signing keys" }).click();
  await desk.press(`Revoke ${stolen.slice(0, 8)}…`);
  await desk.answer("Revoke");
  await desk.sees("Revoked");
  await desk.check("signing-keys");
  await desk.page.setViewportSize({ width: 360, height: 740 });
  await desk.check("signing-keys-narrow");
  assert.match(await admin(server, "revoke-key", stolen), RegExp(`^\\w{64}  signs now\n${stolen}  revoked$`));
  await assert.rejects(admin(server, "revoke-key", "0".repeat(64)), { status: 1, err: /no such key/ });

  async function assertRevoked() {
    // The first list is all that a verifier of release 0.1 is given.
    const { publicKeys, revokedKeys } = await keysOf(server);
    assert.deepEqual([publicKeys, revokedKeys], [[signerOf(await play(server))], [stolen]]);
    assert.match(await verify(server, real), /valid only because the server holds the same bytes/);
    const untrusted = { status: 1, out: /which is revoked, and the server does not hold this replay/ };
    await assert.rejects(verify(server, forged, "--key", stolen), untrusted);
  }
  await assertRevoked();
  const { games_under_revoked_keys } = JSON.parse(await run([tool, "audit", "--data", server.data, "--json"]));
  assert.equal(games_under_revoked_keys, 1);

  const phone = await Phone.for(t, server, { deviceScaleFactor: 1 });
  await phone.open("replay/");
  for (const [buffer, verdict] of [
    [real, "Verified by this site's copy. Key revoked"],
    [forged, "Not trusted. Signed by a revoked key"],
  ]) {
    await phone.page.locator("#file").setInputFiles({ name: "game", mimeType: "application/octet-stream", buffer });
    await phone.button(verdict).waitFor();
    if (process.env.SCREENSHOTS) await phone.page.screenshot({ path: join(process.env.SCREENSHOTS, `${verdict}.png`) });
  }

  // The data folder remembers it, and on a new machine the setting does.
  for (const flags of [[], ["--revoked-keys", stolen]]) {
    await server.stop();
    if (flags.length > 0) await rm(server.data, { recursive: true });
    await server.runOnce("--restore", "backup");
    await server.start(...flags);
    await assertRevoked();
  }
});

test("nodes get the wrapping secret one at a time, and play goes on", async (t) => {
  const secret = wrapping();
  const { postgres, nodes } = await startCluster(t, [], secret);
  const [without, wrapped] = nodes;
  const [fresh, old] = (await keysOf(without)).publicKeys;
  assert.deepEqual([signerOf(await play(wrapped)), signerOf(await play(without))], [fresh, old]);
  await assert.rejects(without.admin("POST", "keys/rotate", { replaces: fresh }), /409.*lacks the wrapping-secret/);

  await without.stop();
  await without.start("--database", postgres.url, ...secret);
  const { publicKeys } = await wrapped.admin("POST", "keys/revoke", { publicKey: fresh });
  assert.deepEqual(publicKeys, [signerOf(await play(without)), old]);
  assert.equal(await postgres.query("SELECT count(*) FROM keys WHERE purpose = 'replay' AND public_key IS NULL"), "0");
  assert.match(await run([tool, "audit", "--database", postgres.url]), /signed by a revoked key +1\n/);
});
