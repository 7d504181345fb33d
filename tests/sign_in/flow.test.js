// The code flow with no browser, against a stand-in that follows Apple's documentation.
import assert from "node:assert/strict";
import { createHash, randomUUID, verify } from "node:crypto";
import test from "node:test";

import { SigningKey, StandInProvider } from "../support/providers.js";
import { call, serverWith, signedIn, signIn } from "./calls.js";

const decoded = (part) => JSON.parse(Buffer.from(part, "base64url"));

test("the code flow", async (t) => {
  const [apple, developer] = [await StandInProvider.for(t), new SigningKey()];
  const client = 'client_id = "web"\nteam_id = "TEAM"\nkey_id = "KEY"\nprivate_key_file = "key.p8"';
  const settings =
    apple.settings("apple", client) + apple.settings("staff", 'client_id = "desk"\nplayers = false\nstaff = true');
  const server = await serverWith(t, settings, {
    files: { "key.p8": developer.privateKey.export({ type: "pkcs8", format: "pem" }) },
    flags: ["--allowed-origins", "*,https://cdn.example.com"],
  });
  const ask = (more) => {
    const body = { provider: "apple", browserKey: randomUUID(), server: server.url, page: `${server.url}/`, ...more };
    return call(server, "POST", "sign-in/begin", { body });
  };
  const begin = async (more) => {
    const browserKey = randomUUID();
    const { url } = await ask({ browserKey, ...more });
    return { browserKey, ...Object.fromEntries(new URL(url).searchParams) };
  };
  const finish = ({ state, browserKey }) =>
    call(server, "POST", "sign-in/finish", { body: { state, browserKey, code: "the code" } });
  const postBack = (state, provider = "apple") =>
    fetch(`${server.url}/sign-in/${provider}`, {
      method: "POST",
      headers: { Origin: "https://appleid.apple.com" },
      body: new URLSearchParams({ state, code: "the code", user: '{"name":{"firstName":"Ada"}}' }),
      redirect: "manual",
    });

  await t.test("takes a posted form, and signs the client's secret", async () => {
    const attempt = await begin();
    assert.deepEqual(
      [attempt.response_mode, attempt.scope, attempt.redirect_uri, attempt.code_challenge_method],
      ["form_post", "openid", `${server.url}/sign-in/apple`, "S256"],
    );
    const back = await postBack(attempt.state);
    assert.deepEqual([back.status, back.headers.get("Location")], [303, `/#code=the%20code&sign-in=${attempt.state}`]);

    let form;
    apple.exchange = (given) => (
      (form = given),
      { id_token: apple.token("ada", { aud: "web", nonce: attempt.nonce }) }
    );
    await signedIn(server, (await finish(attempt)).idToken);
    assert.deepEqual(
      [form.grant_type, form.client_id, form.code, form.redirect_uri],
      ["authorization_code", "web", "the code", attempt.redirect_uri],
    );
    assert.equal(createHash("sha256").update(form.code_verifier).digest("base64url"), attempt.code_challenge);
    const [header, claims, signature] = form.client_secret.split(".");
    const key = { key: developer.publicKey, dsaEncoding: "ieee-p1363" };
    assert.ok(verify("sha256", Buffer.from(`${header}.${claims}`), key, Buffer.from(signature, "base64url")));
    const { iat, exp, ...names } = decoded(claims);
    assert.deepEqual(names, { iss: "TEAM", sub: "web", aud: apple.issuer });
    assert.deepEqual([decoded(header).alg, decoded(header).kid, exp - iat], ["ES256", "KEY", 300]);
  });

  await t.test("ends only in the browser that began it, with its own state and nonce", async () => {
    const [own, other] = [await begin(), await begin()];
    const refusal = await signIn(server, "");
    const gives = (claims) => (apple.exchange = () => ({ id_token: apple.token("ada", claims) }));
    gives({ aud: "web", nonce: own.nonce });
    assert.equal((await finish(own)).status, 200);
    assert.deepEqual(await finish({ ...own, browserKey: other.browserKey }), refusal);
    assert.deepEqual(await finish({ ...own, state: "" }), refusal);
    assert.deepEqual(await finish(other), refusal);
    for (const flaw of [{ nonce: undefined }, { aud: "game" }, { azp: "app" }, { iss: "x" }, { exp: 1 }]) {
      gives({ aud: "web", nonce: own.nonce, ...flaw });
      assert.deepEqual(await finish(own), refusal, JSON.stringify(flaw));
    }
    apple.exchange = () => ({ error: "invalid_grant" });
    assert.deepEqual(await finish(own), refusal);
    apple.exchange = () => ({ error: "invalid_client" });
    assert.equal((await finish(own)).status, 503);
  });

  await t.test("hands the code only to a page whose origin is named", async () => {
    const { state } = await begin({ page: "https://cdn.example.com/frog/index.html" });
    assert.match((await postBack(state)).headers.get("Location"), /^https:\/\/cdn.example.com\/frog\/index.html#code=/);
    assert.equal((await postBack(state, "staff")).status, 400);
    for (const page of ["https://example.org/", `${server.url}//example.org`, `${server.url}/?to=x`, "data:,"])
      assert.equal((await ask({ page })).status, 400, page);
    const changed = (change) =>
      Buffer.from(JSON.stringify({ ...decoded(state.split(".")[0]), ...change })).toString("base64url");
    assert.equal((await postBack(changed({ provider: "staff", origin: "" }), "staff")).status, 303);
    assert.equal((await postBack(changed({ provider: "staff" }), "staff")).status, 400);
    const changes = [
      { origin: "https://example.org" },
      { origin: "https://cdn.example.com", path: ".example.org/" },
      { origin: "", path: "//example.org/" },
      { origin: "", path: "/\\example.org/" },
    ];
    for (const change of changes) assert.equal((await postBack(changed(change))).status, 400, JSON.stringify(change));
  });

  await t.test("offers players no provider of the staff's", async () => {
    assert.deepEqual((await call(server, "GET", "sign-in/providers")).providers, [{ name: "apple", label: "Apple" }]);
    assert.equal((await ask({ provider: "staff" })).status, 400);
    assert.equal((await signIn(server, apple.token("mia", { aud: "desk" }))).status, 401);
  });
});
