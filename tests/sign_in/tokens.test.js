// Which ID tokens the server takes, and how it keeps up with a provider's keys.
import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import test from "node:test";

import { SigningKey, StandInProvider } from "../support/providers.js";
import { eventually } from "../support/wait.js";
import { get, newGuest, serverWith, signedIn, signIn } from "./calls.js";

const now = () => Math.floor(Date.now() / 1000);
const jwks = (...keys) => JSON.stringify({ keys: keys.map((key) => key.jwk) });
const encoded = (...parts) => parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
const rsa = new SigningKey("RS256");

test("every bad token gets the same refusal, and changes nothing", async (t) => {
  const [elliptic, weak] = [new SigningKey(), new SigningKey("RS256", { modulusLength: 1024 })];
  const settings = '[sign_in.own]\nissuer = "our studio"\naudience = ["game", "app"]\nkeys = "keys.json"';
  const server = await serverWith(t, settings, { files: { "keys.json": jwks(rsa, elliptic, weak) } });
  const good = { iss: "our studio", aud: "game", sub: "ada", exp: now() + 600 };
  const [header, , signature] = rsa.sign(good).split(".");
  const asHmac = encoded({ alg: "HS256", kid: rsa.kid }, good);
  const publicPem = rsa.publicKey.export({ type: "spki", format: "pem" });
  const bad = {
    empty: "",
    "no JWT": "a.b.c",
    "another issuer": rsa.sign({ ...good, iss: "our studio/" }),
    "another audience": rsa.sign({ ...good, aud: ["games", "other"] }),
    "no audience": rsa.sign({ ...good, aud: undefined }),
    expired: rsa.sign({ ...good, exp: now() - 1 }),
    "no expiry": rsa.sign({ ...good, exp: undefined }),
    "an expiry in words": rsa.sign({ ...good, exp: String(good.exp) }),
    "not valid yet": rsa.sign({ ...good, nbf: now() + 300 }),
    "issued tomorrow": rsa.sign({ ...good, iat: now() + 86_400 }),
    "no subject": rsa.sign({ ...good, sub: undefined, email: "ada@example.com" }),
    "a subject that is cut short in C": rsa.sign({ ...good, sub: "ada\0x" }),
    unsigned: `${encoded({ alg: "none" }, good)}.`,
    "unsigned, with a signature": `${encoded({ alg: "none", kid: rsa.kid }, good)}.${signature}`,
    "the public key as a secret": `${asHmac}.${createHmac("sha256", publicPem).update(asHmac).digest("base64url")}`,
    "another key's algorithm": elliptic.sign(good, { kid: rsa.kid }),
    "a stranger's key": new SigningKey().sign(good),
    "a stranger's key under our id": new SigningKey("ES256", { kid: elliptic.kid }).sign(good),
    "a short key": weak.sign(good),
    "other claims": `${header}.${encoded({ ...good, sub: "bob" })}.${signature}`,
    "more after the signature": `${rsa.sign(good)}\0`,
    "an unknown extension": rsa.sign(good, { crit: ["x"], x: 1 }),
  };
  const guest = await newGuest(server);
  const refusal = await signIn(server, "");
  assert.deepEqual([refusal.status, refusal.error.code], [401, "ERROR_CODE_UNAUTHENTICATED"]);
  for (const [flaw, token] of Object.entries(bad)) {
    for (const bearer of [undefined, guest.token]) assert.deepEqual(await signIn(server, token, bearer), refusal, flaw);
  }
  assert.deepEqual((await server.admin("GET", "events")).events, []);
  await eventually(() => assert.match(server.process.err, /provider=own cause="it has expired/));
  assert.ok(!server.process.err.includes(signature));

  const { playerId } = await signedIn(server, rsa.sign(good));
  const alike = [
    elliptic.sign(good),
    rsa.sign({ ...good, aud: ["other", "app"] }),
    elliptic.sign(good, { kid: undefined, typ: undefined }),
    rsa.sign({ ...good, iat: now() + 20, exp: good.exp + 0.5 }),
  ];
  for (const token of alike) assert.equal((await signedIn(server, token)).playerId, playerId);

  await t.test("a file of keys counts as it is now", async () => {
    const next = new SigningKey();
    await server.write("keys.json", `\uFEFF${jwks(next)}\r\n`);
    assert.deepEqual(await signIn(server, rsa.sign(good)), refusal);
    assert.equal((await signedIn(server, next.sign(good))).playerId, playerId);
    await server.write("keys.json", "{");
    assert.equal((await signIn(server, next.sign(good))).status, 503);
  });
});

test("tokens in the forms that Apple, Google, Firebase and Unity document are taken", async (t) => {
  const providers = {
    apple: ["https://appleid.apple.com", "com.example.frog"],
    google: ["https://accounts.google.com", "1234-web.apps.googleusercontent.com"],
    firebase: ["https://securetoken.google.com/frog-1", "frog-1"],
    unity: ["https://player-auth.services.api.unity.com", "upid:5f0c"],
  };
  const tables = Object.entries(providers).map(
    ([name, [issuer, audience]]) => `[sign_in.${name}]\nissuer="${issuer}"\naudience="${audience}"\nkeys="keys.json"\n`,
  );
  const server = await serverWith(t, tables.join(""), { files: { "keys.json": jwks(rsa) } });
  const playerOf = async (name, claims, header) => {
    const [iss, aud] = providers[name];
    const token = rsa.sign({ iss, aud, sub: "1001", email: "ada@example.com", ...claims }, header);
    return (await signedIn(server, token)).playerId;
  };
  const ofAndroid = { azp: "1234-android.apps.googleusercontent.com", email_verified: true };
  const ids = [
    await playerOf("apple", { email_verified: "true", nonce_supported: true, c_hash: "x" }, { typ: undefined }),
    await playerOf("google", ofAndroid),
    await playerOf("google", { sub: "1002" }),
    await playerOf("firebase", { auth_time: now(), firebase: { identities: {}, sign_in_provider: "anonymous" } }),
    await playerOf("unity", { aud: ["idd:1", "envName:production", "envId:2", "upid:5f0c"], nbf: now() }),
  ];
  assert.equal(new Set(ids).size, ids.length, "neither a subject alone nor an address is an identity");
  assert.equal(await playerOf("google", { iss: "accounts.google.com", email: "new@example.com" }), ids[1]);
  const ofAnotherGame = { iss: providers.unity[0], sub: "1001", aud: ["envName:production", "upid:9999"] };
  assert.equal((await signIn(server, rsa.sign(ofAnotherGame))).status, 401);
});

test("keys are cached and follow a rotation, and unknown ones do not reach the provider each time", async (t) => {
  const provider = await StandInProvider.for(t);
  const server = await serverWith(t, provider.settings("own"));
  const old = provider.token("ada");
  const ids = await Promise.all(Array.from({ length: 8 }, async () => (await signedIn(server, old)).playerId));
  assert.deepEqual([new Set(ids).size, provider.keyFetches], [1, 1]);

  provider.keys = [new SigningKey()];
  assert.equal((await signedIn(server, provider.token("ada"))).playerId, ids[0]);
  assert.equal(provider.keyFetches, 2);
  const began = Date.now();
  for (let i = 0; i < 30; i++) assert.equal((await signIn(server, old)).status, 401);
  assert.ok(provider.keyFetches <= 4 + (Date.now() - began) / 10_000, `${provider.keyFetches} fetches`);
});

test("a provider that is down or silent holds up no other, and signs nobody out", async (t) => {
  const [ill, well] = [await StandInProvider.for(t), await StandInProvider.for(t)];
  const server = await serverWith(t, ill.settings("ill") + well.settings("well"));
  const known = ill.token("ada");
  const ada = await signedIn(server, known);
  ill.keys.push(new SigningKey());
  ill.health = "down";
  assert.equal((await signIn(server, ill.token("ada"))).error.code, "ERROR_CODE_UNAVAILABLE");

  ill.health = "silent";
  let answered = false;
  const waiting = signIn(server, ill.token("ada")).finally(() => (answered = true));
  waiting.catch(() => undefined);
  await eventually(() => assert.equal(ill.keyFetches, 3));
  await Promise.all([signedIn(server, well.token("bob")), signedIn(server, known)]);
  assert.equal((await get(server, ada, "me")).status, 200);
  assert.ok(!answered);
  await server.stop();
});
