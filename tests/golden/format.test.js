// Reads the golden replays by docs/replay-format.md alone, with none of the project's code and another Ed25519.
import assert from "node:assert/strict";
import { createHash, createPublicKey, verify } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";

const read = (name) => readFileSync(new URL(name, import.meta.url));
const sha256 = (...parts) =>
  createHash("sha256")
    .update(Buffer.concat(parts.map((part) => Buffer.from(part))))
    .digest();

/** For each field's number, its values in order: numbers and byte strings are the format's only wire types. */
function fieldsOf(bytes) {
  let at = 0;
  const varint = () => {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      value += (bytes[at] & 127) * scale;
      if (bytes.readUInt8(at++) < 128) return value;
    }
  };
  const fields = [];
  while (at < bytes.length) {
    const tag = varint();
    const number = varint();
    assert.ok((tag & 7) === 0 || (tag & 7) === 2);
    (fields[tag >> 3] ??= []).push((tag & 7) === 0 ? number : bytes.subarray(at, (at += number)));
  }
  assert.equal(at, bytes.length);
  return fields;
}

/** Steps 1 to 5 of the page. */
function open(file) {
  assert.equal(file.toString("ascii", 0, 4), "M3RP");
  assert.equal(file.readUInt32LE(4), 1);
  const signer = file.subarray(8, 40);
  const key = createPublicKey({ format: "jwk", key: { kty: "OKP", crv: "Ed25519", x: signer.toString("base64url") } });
  assert.ok(verify(null, file.subarray(0, -64), key, file.subarray(-64)), "the signature");

  const [, [level], [openingBytes], nonceBytes] = fieldsOf(file.subarray(40, -64));
  const [, [gameId], [rulesVersion], , , [levelHash], players, [commitment], [secret]] = fieldsOf(openingBytes);
  assert.deepEqual(sha256(level), levelHash);
  const version = Buffer.alloc(4);
  version.writeUInt32LE(rulesVersion);
  assert.deepEqual(sha256("match3 commitment", version, gameId, levelHash, secret), commitment);

  const nonces = [];
  for (const [, [seat] = [0], [nonce]] of nonceBytes.map(fieldsOf)) nonces[seat] = nonce;
  assert.equal(nonces.length, players.length);
  return {
    signer,
    gameId,
    levelHash,
    secret,
    commitment,
    nonce: nonces[0],
    seed: sha256("match3 seed", secret, ...nonces),
  };
}

test("every golden replay opens to the seed that is listed for it", () => {
  const games = read("games/hashes.txt").toString().trim().split("\n");
  assert.ok(games.length > 20);
  for (const [name, seed] of games.map((line) => line.split(" "))) {
    assert.equal(open(read(`games/${name}`)).seed.toString("hex"), seed, name);
  }
});

test("the races and duels open too", () => {
  const names = readdirSync(new URL("contests", import.meta.url));
  assert.equal(new Set(names.map((name) => open(read(`contests/${name}`)).seed.toString("hex"))).size, 4);
});

test("the page's example is true, and fails with one bit changed", () => {
  const page = read("../../docs/replay-format.md").toString();
  const file = read("games/classic-1.m3replay");
  for (const [name, bytes] of Object.entries(open(file))) assert.ok(page.includes(bytes.toString("hex")), name);
  file[file.length - 65] ^= 1;
  assert.throws(() => open(file), /the signature/);
});
