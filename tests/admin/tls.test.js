// The server's own TLS, with the tool, a browser and clients that misbehave.
import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { get } from "node:https";
import { connect as connectPlain } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { connect } from "node:tls";

import { WebSocket } from "ws";

import { Authority } from "../support/certificates.js";
import { Phone } from "../support/phone.js";
import { run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";

const pairFlags = ["--tls-cert", "tls.crt", "--tls-key", "tls.key"];
const expiry = "match3_certificate_expiry_timestamp_seconds";
const failedHandshakes = "match3_failed_tls_handshakes_total";

async function serveTls(t, ...flags) {
  const authority = await Authority.for(t);
  const { cert, key } = await authority.issue("first", 30);
  const server = await Server.for(t, { flags: [...pairFlags, ...flags], files: { "tls.crt": cert, "tls.key": key } });
  const open = async (options) => {
    const socket = connect({ host: "127.0.0.1", port: server.port, ca: authority.ca, ...options });
    t.after(() => socket.destroy());
    await once(socket, "secureConnect");
    return socket;
  };
  const status = async () => {
    const [answer] = await once(get(`${server.url}/healthz`, { ca: authority.ca, agent: false }), "response");
    return answer.resume().statusCode;
  };
  return { server, authority, open, status };
}

/** A signed-in WebSocket. `ask` sends a message, and gives the next that comes. */
async function signIn(t, server, options) {
  const { playerId } = await server.admin("POST", "players", { studioId: randomUUID() });
  const { token } = await server.admin("POST", `players/${playerId}/tokens`, {});
  const socket = new WebSocket(`wss://127.0.0.1:${server.port}/ws`, "match3.json", options);
  t.after(() => socket.terminate());
  await once(socket, "open");
  const ask = async (message, padding = 0) => {
    socket.send(JSON.stringify(message) + " ".repeat(padding));
    return JSON.parse((await once(socket, "message"))[0]);
  };
  assert.ok((await ask({ hello: { protocolVersion: 1, token } })).welcome);
  return { socket, ask };
}

test("the tool and a browser use both ports over TLS", async (t) => {
  const { server, authority } = await serveTls(t, "--admin-tls", "on");
  const adminUrl = `https://127.0.0.1:${server.adminPort}`;
  assert.ok(server.process.out.includes(`Admin API at ${adminUrl}/`) && server.url.startsWith("https://"));
  const match3 = (...words) => run([tool, ...words], { env: { SSL_CERT_FILE: authority.file } });
  const replays = join(server.folder, "replays");
  const backend = ["--admin-url", adminUrl, "--admin-token-file", join(server.data, "admin-token")];
  await match3("bot", "--url", server.url, "--mode", "timed", "--resign-after", "2", "--save", replays, ...backend);
  assert.equal(JSON.parse(await match3("verify", replays, "--url", server.url, "--json")).valid, 1);
  await match3("load", "--url", server.url, "--players", "5", "--rate", "20", "--seconds", "0.3", "--warm-up", "0");
  assert.match(await match3("admin", "status", "--url", adminUrl, "--data", server.data), /Certificate expires +20/);
  await match3("admin", "export", replays, "--url", adminUrl, "--data", server.data);
  assert.equal(await server.runOnce("--health-check", "--admin-listen", `0.0.0.0:${server.adminPort}`), "ready");

  const bot = (url) => ["bot", "--url", url, "--mode", "solo"];
  await assert.rejects(run([tool, ...bot(server.url)]), { status: 2, err: /certificate is not trusted/ });
  await assert.rejects(match3(...bot(`https://localhost:${server.port}`)), { status: 2, err: /hostname mismatch/ });
  await assert.rejects(match3(...bot(`http://127.0.0.1:${server.port}`)), { status: 2, err: /need https:/ });

  const phone = await Phone.for(t, server, { ignoreHTTPSErrors: true });
  phone.url = `${server.url}/`;
  await phone.practice("plain");
  const cookies = await phone.page.context().cookies();
  assert.ok(cookies.length > 0 && cookies.every((cookie) => cookie.secure));
});

test("a new certificate drops nobody, and a bad one leaves the old in use", async (t) => {
  const { server, authority, open } = await serveTls(t);
  const nameInUse = async () => (await open()).getPeerCertificate().subject.CN;
  const problem = async () => (await server.admin("GET", "status")).certificates[0].problem;
  const players = [
    await signIn(t, server, { ca: authority.ca }),
    await signIn(t, server, { ca: authority.ca, maxVersion: "TLSv1.2" }),
  ];
  const before = await server.metric(expiry);
  const second = await authority.issue("second", 90);

  for (const [cert, cause] of [
    [second.cert, /tls.key: it is not the key of the certificate in tls.crt/],
    [second.cert.slice(0, -100), /tls.crt: it must hold whole certificates/],
  ]) {
    await server.write("tls.crt", cert);
    server.process.child.kill("SIGHUP");
    await eventually(async () => assert.match(await problem(), cause));
    assert.equal(await nameInUse(), "first");
    assert.equal(await server.metric("match3_certificate_ok"), 0);
    await assert.rejects(server.runOnce("--check-config", ...pairFlags), { status: 2, err: cause });
  }
  assert.match(server.process.err, /certificate not reloaded, so the old one stays/);

  await server.write("tls.crt", second.cert);
  await server.write("tls.key", second.key);
  await eventually(async () => assert.equal(await problem(), ""));
  assert.equal(await nameInUse(), "second");
  assert.equal(Math.round(((await server.metric(expiry)) - before) / 86400), 60);
  // A record of this size takes the server two reads.
  for (const { ask } of players) assert.ok((await ask({ ping: {} }, 3000)).pong);
  players[0].socket.send("x".repeat(40_000));
  assert.equal((await once(players[0].socket, "close"))[0], 1009);
  assert.ok((await players[1].ask({ ping: {} })).pong);
});

test("bytes that are not TLS end their own connection, and no other", async (t) => {
  const { server, authority, open } = await serveTls(t);
  const player = await signIn(t, server, { ca: authority.ca });
  const raw = connectPlain(server.port, "127.0.0.1");
  const createConnection = () => connect({ socket: raw, host: "127.0.0.1", ca: authority.ca });
  const broken = await signIn(t, server, { createConnection });
  broken.socket.on("error", () => {});
  const closed = new Promise((resolve) => broken.socket.on("close", resolve));
  // One whole record that does not decrypt, and more behind it.
  raw.write(Buffer.concat([Buffer.from("1703030020", "hex"), Buffer.alloc(200, 7)]));
  await closed;
  assert.ok((await player.ask({ ping: {} })).pong);

  const plain = await fetch(`http://127.0.0.1:${server.port}/`);
  assert.equal(plain.status, 400);
  assert.match(await plain.text(), /begins with https:/);
  await assert.rejects(open({ minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "ALL:@SECLEVEL=0" }), /version/);
  await eventually(async () => assert.equal(await server.metric(failedHandshakes), 1));
});

test("an unfinished handshake counts against the limit until its deadline", async (t) => {
  const { server, status } = await serveTls(t, "--max-connections", "2", "--max-handshake-seconds", "2");
  const stalled = ["", "\x16\x03\x01"].map((start) => {
    const socket = connectPlain(server.port, "127.0.0.1").resume();
    socket.write(start);
    return socket;
  });
  const closed = Promise.all(stalled.map((socket) => once(socket, "close")));
  await Promise.all(stalled.map((socket) => once(socket, "connect")));
  assert.equal(await status(), 503);
  await closed;
  assert.equal(await status(), 200);
  assert.equal(await server.metric(failedHandshakes), 1);
});

test("half a setting, or a file that is missing, stops the start and says why", async (t) => {
  const server = await Server.for(t);
  for (const [flags, err] of [
    [["--tls-cert", "tls.crt"], /tls-cert needs tls-key/],
    [["--admin-tls", "on"], /admin-tls needs tls-cert/],
    [pairFlags, /tls.crt: /],
  ]) {
    await assert.rejects(server.runOnce("--check-config", ...flags), { status: 2, err });
  }
});
