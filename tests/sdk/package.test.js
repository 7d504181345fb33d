// What the npm package does beyond the conformance suite: accounts, storage, the admin API, replays and levels.
import assert from "node:assert/strict";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { build } from "esbuild";

import { checkout, freeAddresses, program, tempFolder } from "../support/process.js";
import { Server } from "../support/server.js";

const entry = (path) => import(pathToFileURL(join(program("TESTED_NPM_PACKAGE"), "dist", path)));
const { Booster, CloseCode, ErrorCode, Match3, memoryStorage, Mode, RefusalReason } = await entry("node/index.js");
const { AdminApi } = await entry("node/admin.js");
const { fileStorage } = await entry("node/node.js");
const { verifyReplay } = await entry("browser/verify.js");
const { loadLevel } = await entry("browser/levels.js");

const winningSwap = [
  { x: 2, y: 0 },
  { x: 2, y: 1 },
];

function tap(client, { x, y }) {
  for (const phase of ["down", "up"]) client.touch(phase, x + 0.5, y + 0.5);
}

test("the package, against a server", async (t) => {
  const server = await Server.for(t);
  const admin = new AdminApi({ server: server.adminUrl, token: server.token });
  const connected = async (t, options) => {
    const client = new Match3({ server: server.url, ...options });
    t.after(() => client.close());
    await client.connect();
    return client;
  };

  await t.test("a stored guest goes on with their game in another run, and can still check its seed", async (t) => {
    const file = join(await tempFolder(t), "player.json");
    const first = await connected(t, { storage: fileStorage(file) });
    const { gameId } = await first.play({ mode: Mode.SOLO, level: "one-swap" });
    first.close();
    assert.equal((await stat(file)).mode & 0o777, 0o600);

    const second = await connected(t, { storage: fileStorage(file) });
    assert.equal((await second.play({ mode: Mode.SOLO, level: "one-swap" })).gameId, gameId);
    second.swap(...winningSwap);
    assert.equal((await second.next("over")).seed, "fair");
  });

  await t.test("two taps swap, and the steps say which blocks go and where new ones come from", async (t) => {
    const client = await connected(t);
    await client.play({ mode: Mode.SOLO, level: "one-swap" });
    tap(client, { x: 0, y: 0 });
    assert.deepEqual(client.selection, { x: 0, y: 0 });
    tap(client, { x: 1, y: 0 });
    assert.equal(client.canMove, false);
    assert.equal((await client.next("refused")).reason, RefusalReason.NO_MATCH);

    for (const cell of winningSwap) tap(client, cell);
    const { steps, mine } = await client.next("update");
    const [swap, clear, score, fall] = steps;
    assert.deepEqual([mine, swap.kind, clear.kind, score.kind, fall.kind], [true, "swap", "clear", "score", "fall"]);
    assert.deepEqual(clear.cells.map(({ x, y, block }) => `${block.token}${x}${y}`).sort(), ["R01", "R11", "R21"]);
    assert.deepEqual(score.collected, [3]);
    const ways = (list) => list.map(({ from, to }) => `${from.x},${from.y} ${to.x},${to.y}`).sort();
    assert.deepEqual(ways(fall.moved), ["0,0 0,1", "1,0 1,1", "2,0 2,1"]);
    assert.deepEqual(ways(fall.entered), ["0,-1 0,0", "1,-1 1,0", "2,-1 2,0"]);
  });

  await t.test("an armed booster takes the next tap, and `afresh` gives the game up for a new one", async (t) => {
    const client = await connected(t);
    const { gameId } = await client.play({ mode: Mode.SOLO, level: "boosted" });
    client.arm(Booster.HAMMER);
    tap(client, { x: 3, y: 4 });
    assert.deepEqual((await client.next("update")).steps[0], {
      kind: "boost",
      booster: Booster.HAMMER,
      at: { x: 3, y: 4 },
    });
    assert.notEqual((await client.play({ mode: Mode.SOLO, level: "boosted", afresh: true })).gameId, gameId);
    assert.ok((await client.api.getGameById(gameId)).result);
  });

  await t.test("a wait that the app leaves is told so, and the bot ends one that it keeps", async (t) => {
    const client = await connected(t);
    const left = client.enterQueue(Mode.RACE);
    const kept = client.enterQueue(Mode.DUEL);
    await assert.rejects(left, { code: ErrorCode.STALE });
    assert.ok(client.playBot());
    assert.equal((await kept).mode, Mode.DUEL);
  });

  await t.test(
    "a code moves the account, which its old device is told, and signing out makes a new guest",
    async (t) => {
      const old = await connected(t);
      const { playerId } = old.welcome;
      const storage = memoryStorage();
      const client = await connected(t, { storage });
      await assert.rejects(client.redeem("AAAA-AAAA-AAAA"), { code: ErrorCode.BAD_CODE });
      const stopped = old.next("stopped");
      assert.equal((await client.redeem((await old.api.postMeTransferCode()).code)).playerId, playerId);
      const { code, cause } = await stopped;
      assert.deepEqual([code, cause.accountMoved], [CloseCode.REPLACED, true]);
      assert.equal(new Match3({ server: server.url, storage }).token, client.token);

      const recovery = await client.api.postMeRecoveryCode();
      await client.signOut();
      assert.notEqual((await client.connect()).playerId, playerId);
      assert.equal((await client.recover(recovery.code)).playerId, playerId);
    },
  );

  await t.test("a backend's new token takes the old one's place in mid-game, and neither is stored", async (t) => {
    const { playerId } = await admin.postPlayers({ studioId: "a simulated player" });
    const storage = memoryStorage();
    const client = await connected(t, { token: (await admin.postPlayerTokens(playerId)).token, storage });
    const { gameId } = await client.play({ mode: Mode.SOLO, level: "plain" });
    await assert.rejects(client.useToken("0".repeat(64)), { code: ErrorCode.UNAUTHENTICATED });
    const board = client.next("board");
    await client.useToken((await admin.postPlayerTokens(playerId)).token);
    assert.equal((await board).gameId, gameId);
    assert.equal(new Match3({ server: server.url, storage }).token, undefined);
  });

  await t.test("mistakes in a call are named, and reach no other route", async () => {
    await assert.rejects(admin.postPlayers({ studioID: "x" }), /has no field "studioID"/);
    for (const id of ["", "..", undefined]) await assert.rejects(admin.deletePlayerById(id), /is no id or name/);
    await assert.rejects(new AdminApi({ server: server.adminUrl, token: "wrong" }).getStatus(), {
      code: ErrorCode.UNAUTHENTICATED,
    });
    const [nobody] = await freeAddresses(1);
    await assert.rejects(new AdminApi({ server: `http://${nobody}`, tries: 1 }).getStatus(), /no answer from/);
    assert.throws(() => new Match3({ server: "localhost:8080" }), /must start with http/);
    assert.throws(() => new Match3({ server: server.url }).play({ mode: Mode.SOLO }), /await connect/);
  });

  await t.test("a replay verifies only whole, and only by a trusted key", async (t) => {
    const client = await connected(t);
    const { gameId } = await client.play({ mode: Mode.SOLO, level: "one-swap" });
    client.swap(...winningSwap);
    const { result } = await client.next("over");
    const [file, { publicKeys }] = [await client.api.getGameReplay(gameId), await client.api.getKeys()];
    const replay = await verifyReplay(file, publicKeys);
    assert.deepEqual([replay.valid, replay.gameId, replay.ending.seats[0].score], [true, gameId, result.score]);

    const faultOf = async (bytes, keys = publicKeys) => (await verifyReplay(bytes, keys)).fault;
    assert.equal(await faultOf(file, []), "untrustedSigner");
    assert.equal(await faultOf(file.map((byte, i) => byte ^ (i === file.length - 70))), "badSignature");
    assert.equal(await faultOf(new TextEncoder().encode("just some words, and no replay")), "notAReplay");
    assert.equal((await verifyReplay(file.subarray(0, 100), publicKeys)).valid, false);
  });
});

test("a level is loaded, or its mistakes are named with their lines", async () => {
  const { level, problems } = await loadLevel(
    await readFile(join(checkout, "tests/support/levels/one-swap.toml"), "utf8"),
  );
  assert.deepEqual([level.width, level.height, level.allowance.moves, problems], [4, 4, 3, []]);
  for (const text of ['moves = 5\ncolors = "many"', "moves = 5\n\0colors = 1"]) {
    const broken = await loadLevel(text);
    assert.equal(broken.level, undefined);
    assert.equal(broken.problems[0].line, 2);
  }
});

test("malformed frames do not make the core's memory grow", async () => {
  const contents = 'export * from "./client.ts"; export * from "./module.ts";';
  const stdin = { contents, resolveDir: join(checkout, "sdk/typescript/src/core") };
  const { outputFiles } = await build({ stdin, bundle: true, format: "esm", write: false });
  const { Client, EventKind, startCore } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  const client = new Client(await startCore(await readFile(program("TESTED_CORE"))), "", 0, "");

  // An update of 20 sound waves, whose state is cut short.
  const field = (number, bytes) => [8 * number + 2, (bytes.length & 127) | 128, bytes.length >> 7, ...bytes];
  const waves = Array(20).fill(field(2, field(1, Array(100).fill(1))));
  const frame = Uint8Array.from(field(5, [...waves.flat(), ...field(4, [0xff])]));
  const before = client.core.HEAPU8.length;
  client.connect();
  for (let i = 0; i < 500; i++) {
    client.check();
    client.socketOpened();
    while (client.poll());
    client.socketReceived(frame);
    assert.equal(client.poll().kind, EventKind.CloseSocket);
  }
  assert.equal(client.core.HEAPU8.length, before);
});
