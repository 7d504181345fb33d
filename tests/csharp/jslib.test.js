// The WebGL socket, linked by Emscripten as Unity links it, against the real server. WebGLSocket.cs itself cannot run
// here, so its imports are declared in C as they stand there, and called in the order in which it calls them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Linter } from "eslint";
import { WebSocket, WebSocketServer } from "ws";

import { readModel } from "../../sdk/generate/model.js";
import { checkout, run, tempFolder } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";

const read = (path) => readFile(join(checkout, "sdk/csharp/package", path), "utf8");
const jslib = join(checkout, "sdk/csharp/package/Unity/Match3Socket.jslib");
const kinds = (await read("Runtime/Net/INetwork.cs"))
  .match(/enum SocketNewsKind\s*\{([^}]*)/)[1]
  .match(/(?<=^ +)\w+(?=,$)/gm);
const { message } = readModel(join(checkout, "docs/openapi.json"));

/** The exports of a program that only passes each of WebGLSocket's imports on. */
async function link(t) {
  const folder = await tempFolder(t);
  const imports = (await read("Unity/WebGLSocket.cs")).matchAll(/static extern (\w+) Match3Socket(\w+)\((.*)\);/g);
  const functions = [...imports].map(([, result, name, declared]) => {
    const [parameters, names] = [declared.replaceAll("byte[]", "char*"), declared.replace(/[\w[\]]+ (\w+)/g, "$1")];
    return `${result} Match3Socket${name}(${parameters});
      __attribute__((export_name("${name}"))) ${result} ${name}(${parameters}) { return Match3Socket${name}(${names}); }`;
  });
  await writeFile(join(folder, "host.c"), functions.join("\n"));
  const settings = [
    "MODULARIZE",
    "SINGLE_FILE",
    "ENVIRONMENT=node",
    "EXPORTED_FUNCTIONS=_malloc",
    "NODEJS_CATCH_EXIT=0",
    "NODEJS_CATCH_REJECTION=0",
  ];
  const command = [
    "emcc",
    "host.c",
    "--no-entry",
    "--js-library",
    jslib,
    ...settings.map((one) => `-s${one}`),
    "-o",
    "host.cjs",
  ];
  await run(command, { cwd: folder, env: { NODE_PATH: "/usr/share/nodejs" } });
  globalThis.WebSocket = WebSocket;
  return (await import(join(folder, "host.cjs"))).default();
}

function socketIn(host, address) {
  const inHeap = (bytes) => {
    const at = host._malloc(bytes.length);
    host.HEAPU8.set(bytes, at);
    return at;
  };
  const id = host.asm.Open(inHeap(Buffer.from(`${address}\0`)));
  const poll = () => {
    const kind = kinds[host.asm.Next(id)];
    assert.notEqual(kind, "Nothing");
    if (kind !== "Frame") return { kind, code: host.asm.Value(id) };
    const size = host.asm.Value(id);
    const buffer = host._malloc(size);
    host.asm.Copy(id, buffer);
    return { kind, frame: host.HEAPU8.slice(buffer, buffer + size) };
  };
  return {
    next: () => soon(poll),
    isQuiet: () => host.asm.Next(id) === 0,
    send: (frame) => host.asm.Send(id, inHeap(frame), frame.length),
    close: () => host.asm.Close(id),
  };
}

test("the library is ES5, which is all that Unity takes", async () => {
  const languageOptions = { ecmaVersion: 5, sourceType: "script" };
  assert.deepEqual(new Linter().verify(await readFile(jslib, "utf8"), { languageOptions }), []);
});

test("the WebGL socket", async (t) => {
  const [host, server] = await Promise.all([link(t), Server.for(t)]);
  const address = `${server.url.replace("http", "ws")}/ws`;
  const frameOf = (name, value) =>
    toBinary(message("ClientMessage"), create(message("ClientMessage"), { kind: { case: name, value } }));
  const hear = async (socket) => fromBinary(message("ServerMessage"), (await socket.next()).frame).kind;
  const greet = async (token) => {
    const socket = socketIn(host, address);
    assert.equal((await socket.next()).kind, "Opened");
    socket.send(frameOf("hello", { protocolVersion: 1, token }));
    return socket;
  };

  await t.test("carries frames both ways in order, and tells why the server closes", async () => {
    const { token, playerId } = await (await server.api(undefined, "POST", "guests")).json();
    const first = await greet(token);
    assert.equal((await hear(first)).value.playerId, playerId);
    assert.ok(first.isQuiet());
    first.send(frameOf("join", { gameId: "0".repeat(32) }));
    assert.equal((await hear(first)).case, "joinRefused");

    const second = await greet(token);
    assert.equal((await hear(second)).case, "welcome");
    let news;
    do news = await first.next();
    while (news.kind === "Frame");
    assert.deepEqual(news, { kind: "Closed", code: 4004 });
    first.send(frameOf("ping", {}));
    [first, second].forEach((socket) => socket.close());
  });

  await t.test("counts a socket that cannot open as closed", async () => {
    t.mock.method(console, "error", () => {});
    for (const bad of [`${address}-not-there`, "no address"]) {
      const socket = socketIn(host, bad);
      assert.equal((await socket.next()).kind, "Closed");
      socket.close();
    }
  });

  await t.test("hands text on as a frame that is malformed, and drops the connection when it is closed", async () => {
    const talker = new WebSocketServer({ host: "127.0.0.1", port: 0 });
    t.after(() => talker.close());
    await once(talker, "listening");
    const socket = socketIn(host, `ws://127.0.0.1:${talker.address().port}`);
    const [peer] = await once(talker, "connection");
    peer.send("text");
    await socket.next();
    assert.deepEqual((await socket.next()).frame, Uint8Array.of(0));
    socket.close();
    await once(peer, "close");
  });
});
