// A small client, written from docs/protocol.md in JSON, with a flaw planted in it. With none, it passes the same scripts.
//
// usage: node flawed_driver.js [FLAW]
import { randomBytes } from "node:crypto";
import { createInterface } from "node:readline";

import { WebSocket } from "ws";

import { afterSteps, checksumOf } from "../../sdk/conformance/boards.js";

const has = (flaw) => process.argv[2] === flaw;
const say = (event, fields) => console.log(JSON.stringify({ event, ...fields }));
const newKey = () => randomBytes(16).toString("hex");

let socket, account, wanted, gameId, nonce, board, unanswered;
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
const join = () => send({ join: { gameId } });

function show(cells, width, { number, checksum, score }) {
  if (checksumOf(cells) !== checksum && !has("trusts every update")) return join();
  board = { gameId, cells, width, number, score };
  return say("board", board);
}

function stepsOf({ swap, waves, shuffle }) {
  const sets = (list) => list.flatMap((at, i) => (i % 2 === 0 ? [["set", at, list[i + 1]]] : []));
  const ofWave = ({ cleared, changed, made, moved, entered }) => [
    ...cleared.map((at) => ["clear", at]),
    ...sets([...changed, ...made]),
    ["move", ...moved],
    ...sets(entered),
  ];
  const swapped = ["swap", swap.fromY * board.width + swap.fromX, swap.toY * board.width + swap.toX];
  return [swapped, ...[...waves, shuffle].filter(Boolean).flatMap(ofWave)];
}

const hearers = {
  welcome({ playerId }) {
    say("connected", { playerId });
    if (wanted)
      send({ lobby: { startGame: has("makes up a new key") ? { ...wanted, requestKey: newKey() } : wanted } });
    else if (gameId) join();
  },
  lobby({ gameAssigned }) {
    if (!gameAssigned) return;
    [wanted, gameId, nonce] = [undefined, gameAssigned.gameId, randomBytes(16).toString("base64")];
    join();
  },
  offer: () => send({ ready: { nonce } }),
  snapshot({ cells, width, state }) {
    show(cells, width, state);
    if (unanswered && has("repeats blindly")) unanswered.onNumber = state.number;
    if (unanswered?.onNumber !== state.number) unanswered = undefined;
    if (unanswered && !has("never repeats")) send({ move: unanswered });
  },
  update(update) {
    unanswered = undefined;
    show(afterSteps(board.cells, stepsOf(update)), board.width, update.state);
  },
};

function connect() {
  socket = new WebSocket(`${account.server.replace("http", "ws")}/ws`, "match3.json");
  socket.on("open", () =>
    send({ hello: { protocolVersion: 1, token: account.token, capabilities: ["CAPABILITY_SPECIALS"] } }),
  );
  socket.on("message", (frame) => {
    const [[kind, fields]] = Object.entries(JSON.parse(frame));
    if (hearers[kind] || (kind === "later" && has("crashes at news"))) hearers[kind](fields);
  });
  socket.on("error", () => undefined);
  socket.on("close", (code) => {
    const isFinal = code >= 4001 && code <= 4004;
    say(isFinal ? "stopped" : "disconnected", { code });
    if (!isFinal || has("always reconnects")) setTimeout(connect, 20);
  });
}

say("ready", { can: [] });
for await (const line of createInterface(process.stdin)) {
  const { do: command, ...fields } = JSON.parse(line);
  if (command === "start") connect((account = fields));
  if (command === "play") send({ lobby: { startGame: (wanted = { ...fields, requestKey: newKey() }) } });
  if (command === "swap") send({ move: (unanswered = { onNumber: board.number, swap: fields }) });
}
process.exit();
