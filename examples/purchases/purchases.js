#!/usr/bin/env node
// Turns RevenueCat's purchase webhooks and AdMob's callbacks for rewarded ads into grants. It needs only Node.js.
// docs/purchases.md explains it.
//
// usage: node purchases.js SETTINGS.json, with the secrets in MATCH3_API_KEY and REVENUECAT_AUTHORIZATION
import { createHash, timingSafeEqual, verify } from "node:crypto";
import { appendFileSync, existsSync, fsyncSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";

const maxBodyBytes = 1_000_000;
const patienceMs = 10_000;
// AdMob's keys may be kept for a day at most.
const adKeysLifeMs = 3_600_000;
// Covers clocks that differ, and grants that were under way during a backup.
const repeatMarginMs = 3_600_000;

const settings = JSON.parse(readFileSync(process.argv[2], "utf8"));
const { MATCH3_API_KEY: apiKey, REVENUECAT_AUTHORIZATION: storeSecret } = process.env;
if (!apiKey || !storeSecret) throw new Error("set MATCH3_API_KEY and REVENUECAT_AUTHORIZATION");

const sha256 = (text) => createHash("sha256").update(text).digest();
const own = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

/** A request that will never succeed. */
class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Throws for whatever may pass, so that the caller tries again. */
async function admin(path, body) {
  const answer = await fetch(`${settings.adminUrl}/admin/v1/${path}`, {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${apiKey}` },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(patienceMs),
  });
  if (![200, 404, 409, 410].includes(answer.status)) throw new Error(`${path}: ${await answer.text()}`);
  return { status: answer.status, ...(await answer.json()) };
}

// The journal has a line for each order, so that all can be repeated after a restore.
const journal = openSync(settings.journal, "a");

/** The server makes a grant and its refund once for their key, so any of this can be sent again. */
async function deliver({ playerId, requestKey, items, reason, refunded }) {
  // A refund may arrive before its purchase, which then finds its key used.
  const granted = await admin(`players/${playerId}/grants`, { requestKey, items, reason });
  if (granted.error) console.error(`${reason}: ${granted.error.message}`);
  if (refunded) await admin(`players/${playerId}/refunds`, { requestKey, reason: `refund of ${reason}` });
}

async function order(playerId, items, reason, refunded = false) {
  if (!/^[0-9a-f]{32}$/.test(playerId)) return console.error(`${reason}: the app gave no player's id`);
  const line = { at: Date.now(), playerId, requestKey: sha256(reason).toString("hex"), items, reason, refunded };
  // A line that a crash has cut short ends here.
  appendFileSync(journal, `\n${JSON.stringify(line)}`);
  fsyncSync(journal);
  await deliver(line);
}

async function onStoreEvent(request) {
  if (!timingSafeEqual(sha256(request.headers.authorization ?? ""), sha256(storeSecret)))
    throw new Refusal(401, "the Authorization header is wrong");
  const chunks = [];
  for await (const chunk of request) {
    chunks.push(chunk);
    if (Buffer.concat(chunks).length > maxBodyBytes) throw new Refusal(413, "the body is too large");
  }
  const { type, environment, store, ...event } = JSON.parse(Buffer.concat(chunks)).event;
  // For a product that does not renew, a cancellation is a refund.
  if (type !== "NON_RENEWING_PURCHASE" && type !== "CANCELLATION") return;
  if (environment !== settings.environment) return;
  const items = own(settings.products, event.product_id);
  if (!items) return console.error(`the product ${event.product_id} gives nothing`);
  await order(event.app_user_id, items, `${store} purchase ${event.transaction_id}`, type === "CANCELLATION");
}

let adKeys = { readAt: 0 };

async function adKey(id) {
  if (Date.now() - adKeys.readAt > adKeysLifeMs) {
    const answer = await fetch(settings.adKeysUrl, { signal: AbortSignal.timeout(patienceMs) });
    adKeys = { keys: (await answer.json()).keys, readAt: Date.now() };
  }
  return adKeys.keys.find(({ keyId }) => String(keyId) === id)?.pem;
}

async function onAdWatched(query) {
  // What AdMob signs is the query, decoded, up to its last two parameters.
  const [, signed, signature, keyId] = /^(.*)&signature=([\w=-]+)&key_id=(\d+)$/s.exec(decodeURIComponent(query)) ?? [];
  const key = keyId && (await adKey(keyId));
  if (!key || !verify("sha256", Buffer.from(signed), key, Buffer.from(signature, "base64url")))
    throw new Refusal(403, "the signature is wrong");
  // The app chooses some of the values, and could hide another transaction_id in one.
  const pairs = signed.split("&").map((pair) => pair.split("="));
  const ad = Object.fromEntries(pairs);
  if (Object.keys(ad).length !== pairs.length) throw new Refusal(400, "a parameter comes twice");
  // The same keys sign every other publisher's ads.
  const items = own(settings.adUnits, ad.ad_unit);
  if (items) await order(ad.user_id, items, `rewarded ad ${ad.transaction_id}`);
}

async function repeatSince(ms) {
  for (const text of readFileSync(settings.journal, "utf8").split("\n")) {
    const line = /"refunded":\w+}$/.test(text) && JSON.parse(text);
    if (line && line.at >= ms - repeatMarginMs) await deliver(line);
  }
}

/** Gives whether there may be more to read. */
async function followFeed(cursorFile) {
  const after = existsSync(cursorFile) ? readFileSync(cursorFile, "utf8") : "";
  const { error, events = [], cursor = "" } = await admin(`events?limit=1000&after=${encodeURIComponent(after)}`);
  // The cursor has expired, so a restore may have been missed.
  if (error) await repeatSince(0);
  for (const { restored } of events) if (restored) await repeatSince(Date.parse(restored.backupTaken));
  writeFileSync(`${cursorFile}.new`, cursor);
  renameSync(`${cursorFile}.new`, cursorFile);
  return events.length > 0;
}

const server = createServer(async (request, response) => {
  const [, path, query] = /^([^?]*)\??(.*)$/s.exec(request.url);
  try {
    if (request.method === "POST" && path === "/revenuecat") await onStoreEvent(request);
    else if (request.method === "GET" && path === "/admob") await onAdWatched(query);
    else throw new Refusal(404, "there is no such route");
    response.end();
  } catch (failure) {
    console.error(`${path}: ${failure.message}`);
    // Both senders try again after any answer but 200.
    response.writeHead(failure instanceof Refusal ? failure.status : 503).end();
  }
});
server.listen(settings.port, "127.0.0.1", () => console.log(`Listening on port ${server.address().port}`));

for (;;) {
  const more = await followFeed(`${settings.journal}.cursor`).catch((failure) => console.error(failure.message));
  if (!more) await sleep(1000);
}
