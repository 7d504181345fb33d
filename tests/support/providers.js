// Sign-in providers on loopback: a real one, and a stand-in whose tokens and faults a test chooses.
import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";

async function listen(test, answer) {
  const host = createServer(answer).listen(0, "127.0.0.1");
  await once(host, "listening");
  test.after(() => host.close().closeAllConnections());
  return host;
}

const base64url = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");

/** A provider's key, for RS256 or ES256. */
export class SigningKey {
  constructor(alg = "ES256", { kid = randomUUID(), modulusLength = 2048 } = {}) {
    const pair = generateKeyPairSync(alg === "ES256" ? "ec" : "rsa", { namedCurve: "P-256", modulusLength });
    Object.assign(this, pair, { alg, kid });
    this.jwk = { ...pair.publicKey.export({ format: "jwk" }), alg, kid, use: "sig" };
  }

  /** A token that is good for an hour, unless the claims say otherwise. */
  sign(claims, header = {}) {
    const iat = Math.floor(Date.now() / 1000);
    const parts = [
      { alg: this.alg, kid: this.kid, typ: "JWT", ...header },
      { iat, exp: iat + 3600, ...claims },
    ];
    const signed = parts.map(base64url).join(".");
    const signature = sign("sha256", Buffer.from(signed), { key: this.privateKey, dsaEncoding: "ieee-p1363" });
    return `${signed}.${signature.toString("base64url")}`;
  }
}

/** It serves its discovery document and `keys`, and leaves its token endpoint to `exchange`. */
export class StandInProvider {
  keys = [new SigningKey()];
  /** "up", "down" or "silent". */
  health = "up";
  keyFetches = 0;
  cacheControl = "max-age=3600";
  /** Takes the posted form, and gives the answer's JSON. */
  exchange = () => ({ error: "invalid_grant" });

  static async for(test) {
    const provider = new StandInProvider();
    const host = await listen(test, (asked, response) => provider.#answer(asked, response));
    provider.issuer = `http://127.0.0.1:${host.address().port}`;
    return provider;
  }

  /** For the audience "game". */
  token(sub, claims = {}) {
    return this.keys.at(-1).sign({ iss: this.issuer, aud: "game", sub, ...claims });
  }

  /** Its table in a settings file. */
  settings(name, more = "") {
    return `[sign_in.${name}]\nissuer = "${this.issuer}"\naudience = "game"\nkeys = "${this.issuer}/keys"\n${more}\n`;
  }

  async #answer(asked, response) {
    if (asked.url === "/keys") this.keyFetches++;
    if (this.health === "silent") return;
    if (this.health === "down") return response.writeHead(502).end();
    const { issuer } = this;
    const documents = {
      "/keys": () => ({ keys: this.keys.map((key) => key.jwk) }),
      "/token": async () => this.exchange(Object.fromEntries(new URLSearchParams(await text(asked)))),
      "/.well-known/openid-configuration": () => ({
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        jwks_uri: `${issuer}/keys`,
        token_endpoint_auth_methods_supported: ["client_secret_post"],
      }),
    };
    const body = await documents[asked.url]();
    response.writeHead(body.error ? 400 : 200, { "Cache-Control": this.cacheControl }).end(JSON.stringify(body));
  }
}

/** npm's oidc-provider. It demands PKCE, and its sign-in page takes any name as the subject. */
export class RealProvider {
  #host;

  static async for(test) {
    const provider = new RealProvider();
    provider.#host = await listen(test);
    // To a browser this is another site than 127.0.0.1, as a real provider is.
    provider.issuer = `http://localhost:${provider.#host.address().port}`;
    return provider;
  }

  /** Its table in a settings file. */
  settings(name, more = "") {
    return `[sign_in.${name}]\nissuer = "${this.issuer}"\nclient_id = "game"\nclient_secret = "a secret: +/%"\n${more}\n`;
  }

  /** It answers from now on, and sends browsers back only to these. */
  async register(...redirectUris) {
    const { default: Provider } = await import("oidc-provider");
    const provider = new Provider(this.issuer, {
      clients: [{ client_id: "game", client_secret: "a secret: +/%", redirect_uris: redirectUris }],
      jwks: { keys: [new SigningKey("RS256").privateKey.export({ format: "jwk" })] },
      cookies: { keys: [randomUUID()] },
      pkce: { required: () => true },
      features: { devInteractions: { enabled: false } },
      claims: { email: ["email", "email_verified"] },
      conformIdTokenClaims: false,
      ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
      findAccount: (_, sub) => ({
        accountId: sub,
        claims: () => ({ sub, email: `${sub}@example.com`, email_verified: true }),
      }),
    });
    const answer = provider.callback();
    this.#host.on("request", (asked, response) => {
      // It forgets who signed in last, so that each attempt shows its page.
      if (asked.url.startsWith("/auth?") || asked.url.startsWith("/auth/"))
        asked.headers.cookie = asked.headers.cookie?.replace(/_session[^;]*;? ?/g, "");
      return (asked.url.startsWith("/interaction/") ? interact.bind(null, provider) : answer)(asked, response);
    });
  }

  /** On its page, which a browser shows or is about to. With no name, the person declines. */
  async signIn(page, name) {
    await page.getByLabel("Account at the provider").fill(name ?? "");
    await page.getByRole("button", { name: "Continue" }).click({ noWaitAfter: true });
  }
}

async function interact(provider, asked, response) {
  if (asked.method === "GET") {
    const form = `<!doctype html><link rel="icon" href="data:,"><form method="post">
      <label>Account at the provider <input name="account"></label><button>Continue</button></form>`;
    return response.writeHead(200, { "Content-Type": "text/html" }).end(form);
  }
  const accountId = new URLSearchParams(await text(asked)).get("account");
  if (!accountId) return provider.interactionFinished(asked, response, { error: "access_denied" });
  const { params } = await provider.interactionDetails(asked, response);
  const grant = new provider.Grant({ accountId, clientId: params.client_id });
  grant.addOIDCScope(params.scope);
  await provider.interactionFinished(asked, response, {
    login: { accountId },
    consent: { grantId: await grant.save() },
  });
}
