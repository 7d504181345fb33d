// Wallets for those behind the game: the example that sells items for money, the command, and the operations page.
import assert from "node:assert/strict";
import { generateKeyPairSync, randomUUID, sign } from "node:crypto";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";

import { checkout, run, start, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk } from "./desk.js";

const example = join(checkout, "examples/purchases");
const secret = "Bearer a-secret-for-the-store";

/** The game of `match3 new`, and a guest in it. */
async function starterGame(t) {
  const folder = join(await tempFolder(t), "game");
  await run([tool, "new", folder]);
  const flags = ["--game", folder];
  const server = await Server.for(t, { flags, testLevels: false });
  const { playerId, token } = await (await server.api("", "POST", "guests", {})).json();
  const items = async () => (await (await server.api(token, "GET", "wallet")).json()).items;
  return { server, flags, playerId, items };
}

/** In place of AdMob: its list of keys, and callbacks that are signed as its documentation says. */
async function adNetwork(t) {
  const { publicKey, privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const keys = [{ keyId: 1916455855, pem: publicKey.export({ type: "spki", format: "pem" }) }];
  const keyServer = createServer((_, response) => response.end(JSON.stringify({ keys }))).listen(0, "127.0.0.1");
  t.after(() => keyServer.close().closeAllConnections());
  await once(keyServer, "listening");
  const callback = (given) => {
    const usual = { ad_network: "5450213213286189855", ad_unit: "1234567890", reward_amount: 1, reward_item: "A life" };
    const pairs = Object.entries({ ...usual, timestamp: Date.now(), ...given }).sort();
    const query = (encode) => pairs.map(([name, value]) => `${name}=${encode(value)}`).join("&");
    const signature = sign("sha256", Buffer.from(query(String)), privateKey).toString("base64url");
    return `${query(encodeURIComponent)}&signature=${signature}&key_id=${keys[0].keyId}`;
  };
  return { adKeysUrl: `http://127.0.0.1:${keyServer.address().port}/`, callback };
}

test("the example grants each purchase and ad once, takes refunds back, and repeats all after a restore", async (t) => {
  const { server, flags, playerId, items } = await starterGame(t);
  const { adKeysUrl, callback } = await adNetwork(t);
  const settings = JSON.parse(await readFile(join(example, "settings.json"), "utf8"));
  const own = { port: 0, adminUrl: server.adminUrl, adKeysUrl };
  await writeFile(join(server.folder, "settings.json"), JSON.stringify({ ...settings, ...own }));
  const key = await server.admin("POST", "api-keys", { keyName: "store", scopes: ["SCOPE_GRANTS", "SCOPE_READ"] });
  const env = { MATCH3_API_KEY: key.token, REVENUECAT_AUTHORIZATION: secret };
  const backend = start([process.execPath, join(example, "purchases.js"), "settings.json"], {
    cwd: server.folder,
    env,
  });
  t.after(() => backend.kill());
  const url = `http://127.0.0.1:${(await backend.printed(/port (\d+)/))[1]}`;

  const store = async (type, transaction, more = {}, authorization = secret) => {
    const event = {
      type,
      id: randomUUID(),
      app_user_id: playerId,
      product_id: "com.example.frogpond.coins500",
      transaction_id: transaction,
      store: "APP_STORE",
      environment: "PRODUCTION",
      ...more,
    };
    const body = JSON.stringify({ api_version: "1.0", event });
    return (await fetch(`${url}/revenuecat`, { method: "POST", headers: { authorization }, body })).status;
  };
  const ad = async (query) => (await fetch(`${url}/admob?${query}`)).status;
  const bought = "NON_RENEWING_PURCHASE";

  assert.deepEqual([await store(bought, "1"), await store(bought, "1")], [200, 200]);
  assert.equal(await store(bought, "2", {}, "Bearer a-guess"), 401);
  assert.equal(await store(bought, "3", { environment: "SANDBOX" }), 200);
  assert.equal(await store("TEST", "4"), 200);
  assert.equal((await items()).coins, 600);
  await server.runOnce("--backup", "backup.db");

  const watched = callback({ transaction_id: "18fa792de1bca816", user_id: playerId });
  assert.deepEqual([await ad(watched), await ad(watched)], [200, 200]);
  assert.equal(await ad(watched.replace("18fa", "28fa")), 403);
  assert.equal(await ad(callback({ ad_unit: "7", transaction_id: "aa", user_id: playerId })), 200);
  assert.equal(await ad(callback({ custom_data: "a&transaction_id=1", transaction_id: "bb", user_id: playerId })), 400);
  await store(bought, "5");
  await store(bought, "6");
  for (const refunded of ["1", "7"]) await store("CANCELLATION", refunded, { cancel_reason: "CUSTOMER_SUPPORT" });
  await store(bought, "7");
  const due = { coins: 1100, lives: 6, hammer: 0, unlimited_lives: 0 };
  assert.deepEqual(await items(), due);

  await server.kill();
  assert.equal(await store(bought, "6"), 503);
  await server.loseData();
  await server.runOnce("--restore", "backup.db");
  await server.start(...flags);
  await eventually(async () => assert.deepEqual(await items(), due));
  await backend.kill();
  assert.equal(JSON.parse(await run([tool, "audit", "--data", server.data, "--json"])).ledger_entries, 8);
});

test("support sees a wallet and its ledger, grants with a reason, and takes a grant back", async (t) => {
  const { server, playerId, items } = await starterGame(t);
  const admin = (...words) => run([tool, "admin", "--url", server.adminUrl, "--data", server.data, ...words]);
  const key = ["--key", "ticket-4711-of-support"];
  assert.match(
    await admin("grant", playerId, "--items", "coins=5,hammer=2", "--reason", "<b>Sorry", ...key),
    /coins +105/,
  );
  assert.match(await admin("ledger", playerId), /grant +\+5 coins, \+2 hammer .* admin-token +<b>Sorry/);
  assert.match(await admin("wallet", playerId), /hammer +2/);

  const desk = await Desk.for(t, server);
  await desk.lookUp(playerId);
  await desk.sees("<b>Sorry", "cell");
  const dialog = desk.page.getByRole("dialog");
  await desk.press("Take back");
  await dialog.getByLabel("Reason").fill("the wrong player");
  await desk.answer("Take back");
  await desk.sees("the wrong player", "cell");
  await desk.press("Grant items");
  await dialog.getByLabel("Item").selectOption("lives");
  await dialog.getByLabel("How many").fill("3");
  await dialog.getByLabel("Reason").fill("lost in the outage");
  await desk.check("wallet-grant");
  await desk.answer("Grant");
  await desk.sees("lost in the outage", "cell");
  await desk.check("wallet");
  assert.match(await admin("refund", playerId, "--reason", "again", ...key), /-5 coins/);
  assert.deepEqual(await items(), { coins: 100, lives: 8, hammer: 0, unlimited_lives: 0 });
});
