// What signing in does to accounts: on the embedded database, and on two nodes that take turns.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import test from "node:test";

import { Postgres } from "../support/postgres.js";
import { StandInProvider } from "../support/providers.js";
import { eventually } from "../support/wait.js";
import { call, get, newGuest, serverWith, signedIn, signIn } from "./calls.js";

const iPhone = "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) AppleWebKit/605.1.15 Version/17.5 Safari/604.1";

async function checkLinks(t, provider, one, two) {
  const id = (subject, claims) => provider.token(subject, claims);
  const subjectsOf = async (player) => (await get(one, player, "me/sign-ins")).identities.map(({ subject }) => subject);
  const remove = ({ token }, path) => call(two, "DELETE", path, { token });
  const recover = (code, headers) => call(two, "POST", "recoveries", { body: { code }, headers });
  const codeFor = ({ token }) => call(one, "POST", "me/recovery-code", { token });
  const named = async (name) => {
    const guest = await newGuest(one);
    await call(one, "PUT", "me/name", { token: guest.token, body: { name } });
    return guest;
  };

  await t.test("a guest who signs in keeps the account, and can sign in to it on more devices", async () => {
    const guest = await named("Ada");
    assert.equal((await get(one, guest, "me")).ranked, false);
    const linked = await signedIn(one, id("ada"), guest.token);
    assert.deepEqual([linked.playerId, linked.token], [guest.playerId, guest.token]);
    const requestKey = randomUUID();
    const other = await signedIn(two, id("ada"), undefined, { requestKey });
    assert.deepEqual(await signedIn(one, id("ada"), undefined, { requestKey }), other);
    for (const device of [guest, other]) {
      const { person, guest: isGuest, ranked, gamesUntilListed } = await get(two, device, "me");
      assert.deepEqual([person.name, isGuest, ranked, gamesUntilListed], ["Ada", false, true, 5]);
    }
    await signedIn(one, id("ada at work", { aud: "paid" }), guest.token);
    assert.equal((await get(one, guest, "me")).gamesUntilListed, 0);

    const { events } = await one.admin("GET", "events");
    const { identities } = await one.admin("GET", `players/${guest.playerId}`);
    assert.deepEqual(events.at(-1).linksChanged, { playerId: guest.playerId, studioId: "", identities });
    assert.deepEqual((await get(one, guest, "me/export")).signIns.identities, identities);
    assert.equal((await remove(await newGuest(one), `me/identities/${identities[0].identityId}`)).status, 200);
    assert.deepEqual(await subjectsOf(guest), ["ada", "ada at work"]);

    const answers = await Promise.all(
      [one, two].map((node, i) => call(node, "DELETE", `me/identities/${identities[i].identityId}`, guest)),
    );
    assert.deepEqual(answers.map(({ status }) => status).sort(), [200, 403]);
    assert.equal((await subjectsOf(guest)).length, 1);
  });

  await t.test("first sign-ins that meet make one account", async () => {
    const all = await Promise.all([one, two, one, two].map((node) => signedIn(node, id("crowd"))));
    assert.equal(new Set(all.map(({ playerId }) => playerId)).size, 1);
    const guests = [await newGuest(one), await newGuest(one)];
    const tries = await Promise.all([one, two].map((node, i) => signIn(node, id("shared"), guests[i].token)));
    assert.deepEqual(tries.map(({ status }) => status).sort(), [200, 409]);
  });

  await t.test("with two accounts nothing changes until the player has chosen, and neither is lost", async () => {
    const [first, second, token] = [await named("First"), await named("Second"), id("bob")];
    await signedIn(one, token, first.token);
    const { status, error, current, other } = await signIn(two, token, second.token);
    assert.deepEqual(
      [status, error.code, current.person.name, current.blank, other.person.name],
      [409, "ERROR_CODE_CONFLICT", "Second", false, "First"],
    );
    assert.equal((await signIn(one, token, (await newGuest(one)).token)).current.blank, true);
    assert.equal((await signIn(one, id("new"), "a token that has ended")).status, 401);

    assert.equal((await signedIn(one, token, second.token, { keep: "KEEP_OTHER" })).playerId, first.playerId);
    assert.deepEqual([await subjectsOf(first), await subjectsOf(second)], [["bob"], []]);
    const kept = await signedIn(one, token, second.token, { keep: "KEEP_CURRENT" });
    assert.deepEqual(await signedIn(two, token, second.token, { keep: "KEEP_CURRENT" }), kept);
    assert.equal((await get(two, { token: kept.otherToken }, "me")).person.name, "First");
    assert.deepEqual([await subjectsOf(first), await subjectsOf(second)], [[], ["bob"]]);
  });

  await t.test("a ban cannot be shed by unlinking, moving the identity or deleting the account", async () => {
    const [cheat, fresh] = [await signedIn(one, id("cheat")), await newGuest(one)];
    await signedIn(one, id("cheat 2"), cheat.token);
    const [{ identities }, { code }] = [await get(one, cheat, "me/sign-ins"), await codeFor(cheat)];
    await one.admin("PUT", `players/${cheat.playerId}/ban`, {});
    const assertBanned = async (...answers) => {
      for (const answer of await Promise.all(answers)) assert.equal(answer.error?.code, "ERROR_CODE_BANNED");
    };
    const comeBack = () => [signIn(two, id("cheat")), signIn(one, id("cheat"), fresh.token, { keep: "KEEP_CURRENT" })];
    await assertBanned(...comeBack(), remove(cheat, `me/identities/${identities[0].identityId}`), recover(code));
    assert.equal((await remove(cheat, "me")).status, 200);
    await assertBanned(...comeBack());
    assert.deepEqual((await one.admin("GET", `players/${cheat.playerId}`)).identities, []);

    await one.admin("DELETE", `players/${cheat.playerId}/ban`);
    const anew = await signedIn(two, id("cheat"));
    await remove(anew, "me");
    assert.equal(new Set([cheat, anew, await signedIn(one, id("cheat"))].map(({ playerId }) => playerId)).size, 3);
    assert.equal((await recover(code)).error.code, "ERROR_CODE_BAD_CODE");
  });

  await t.test("a backend links a guest to its own id", async () => {
    const [guest, later] = [await named("Cy"), await named("Later")];
    const link = ({ token }, studioId, keep) => two.admin("POST", "players", { studioId, guestToken: token, keep });
    const linked = await link(guest, "user-1");
    assert.deepEqual([linked.playerId, linked.name, linked.gamesUntilListed], [guest.playerId, "Cy", 0]);
    assert.deepEqual(await link(guest, "user-1"), linked);
    await assert.rejects(link(guest, "user-2"), /403.*another studio id/);
    await assert.rejects(link({ token: "unknown" }, "user-2"), /404/);
    await assert.rejects(link(later, "user-1"), /409.*"current".*"Later".*"other".*"Cy"/);
    assert.equal((await link(later, "user-1", "KEEP_OTHER")).playerId, guest.playerId);
    assert.equal((await link(later, "user-1", "KEEP_CURRENT")).playerId, later.playerId);
    assert.equal((await get(one, guest, "me")).guest, true);

    const forADay = await one.admin("POST", `players/${later.playerId}/tokens`, {});
    assert.deepEqual(
      [(await signIn(one, id("cy"), forADay.token)).status, (await codeFor(forADay)).status],
      [403, 403],
    );
    assert.equal((await codeFor(later)).status, 200);
  });

  await t.test("a recovery code signs devices in until the next is made, and each can be signed out", async () => {
    const guest = await newGuest(one);
    const [{ code: old }, { code }] = [await codeFor(guest), await codeFor(guest)];
    assert.match(code, /^\w{4}(-\w{4}){4}$/);
    assert.deepEqual(await recover(old), await recover(""));
    assert.deepEqual(await recover(`${code} ${"\u0301".repeat(4000)}`), await recover(""));
    const wide = code.replace(/./g, (letter) => String.fromCharCode(letter.charCodeAt(0) + 0xfee0));
    const phone = await recover(` ${code.toLowerCase().replaceAll("-", " – ")}\n`, { "User-Agent": iPhone });
    const app = await recover(wide, { "User-Agent": "UnityPlayer/6000.0 (libcurl/8)" });
    assert.deepEqual([phone.playerId, app.playerId], [guest.playerId, guest.playerId]);

    const { devices } = await get(one, app, "me/sign-ins");
    assert.deepEqual([devices.length, devices.find(({ current }) => current).kind], [3, "UnityPlayer"]);
    const path = `me/devices/${devices.find(({ kind }) => kind === "Safari, iPhone").deviceId}`;
    await remove(await newGuest(one), path);
    assert.equal((await get(one, phone, "me")).status, 200);
    const transfer = { code: (await call(one, "POST", "me/transfer-code", phone)).code, requestKey: randomUUID() };
    await remove(guest, path);
    assert.equal((await call(two, "POST", "transfers", { body: transfer })).error.code, "ERROR_CODE_BAD_CODE");
    const answers = await Promise.all([phone, guest, app].map((device) => get(one, device, "me")));
    assert.deepEqual([answers[0].error.accountMoved, answers[1].status, answers[2].status], [true, 200, 200]);
  });
}

async function start(t, provider, ...flags) {
  const paid = provider.settings("paid", "trial = false").replace('"game"', '"paid"');
  return serverWith(t, provider.settings("free") + paid, { flags: ["--ranked-guests", "off", ...flags] });
}

test("on the embedded database", async (t) => {
  const provider = await StandInProvider.for(t);
  const server = await start(t, provider);
  await checkLinks(t, provider, server, server);

  await t.test("a link outlasts a crash, and needs no guests", async () => {
    const before = await signedIn(server, provider.token("dee"));
    await server.kill();
    await server.start("--config", "settings.toml", "--guests", "off");
    assert.equal((await signedIn(server, provider.token("dee"))).playerId, before.playerId);
    await signedIn(server, provider.token("eve"));
  });
});

test("among nodes", async (t) => {
  const [provider, postgres] = [await StandInProvider.for(t), await Postgres.for(t)];
  const flags = ["--database", postgres.url, "--max-stall-ms", "60000"];
  const [one, two] = [await start(t, provider, ...flags), await start(t, provider, ...flags)];
  await checkLinks(t, provider, one, two);

  await t.test("retention takes an unused guest, but not one with a way back in", async () => {
    const [unused, linked, coded] = [await newGuest(one), await newGuest(one), await newGuest(one)];
    await signedIn(one, provider.token("idle"), linked.token);
    await call(one, "POST", "me/recovery-code", coded);
    await postgres.query("UPDATE players SET unused_since_ms = 1 WHERE unused_since_ms IS NOT NULL");
    await eventually(async () => assert.equal((await get(one, unused, "me")).status, 401));
    for (const kept of [linked, coded]) assert.equal((await get(one, kept, "me")).status, 200);
    assert.equal(await postgres.query("SELECT count(*) FROM identities WHERE subject IS NULL"), "0");
  });
});
