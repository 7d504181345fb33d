// Lets match3's conformance suite drive this SDK. docs/conformance.md of the manual describes the lines.
import { createInterface } from "node:readline";

import { toJson } from "@bufbuild/protobuf";
import { Booster, ErrorCode, Match3, Mode, RefusalReason, schema } from "match3-client";

let client;

const say = (event, fields) => console.log(JSON.stringify({ event, ...fields }));
const codeOf = (failure) => `ERROR_CODE_${ErrorCode[failure.code]}`;
const modeOf = ({ mode }) => Mode[mode.replace("MODE_", "")];
const cellsOf = ({ fromX, fromY, toX, toY }) => [
  { x: fromX, y: fromY },
  { x: toX, y: toY },
];

function linesOf(step, { width }) {
  const set = ({ index, contents }) => ["set", index, contents];
  switch (step.kind) {
    case "swap":
      return [["swap", step.from.index, step.to.index]];
    case "clear":
      return step.cells.map(({ index }) => ["clear", index]);
    case "change":
    case "make":
      return step.cells.map(set);
    case "fall":
      return [
        ["move", ...step.moved.flatMap(({ from, to }) => [from.y * width + from.x, to.index])],
        ...step.entered.map(({ to }) => set(to)),
      ];
    default:
      return [];
  }
}

function sayBoard(game, steps) {
  const { gameId, width, state } = game;
  const cells = game.cells.map(({ contents }) => contents);
  const told = steps?.flatMap((step) => linesOf(step, game));
  say("board", { gameId, number: state.number, score: state.score, width, cells, steps: told });
}

function start({ server, token }) {
  client = new Match3({ server, token });
  client.on("connected", ({ playerId }) => say("connected", { playerId }));
  client.on("disconnected", () => say("disconnected"));
  client.on("stopped", ({ code }) => say("stopped", { code }));
  client.on("error", ({ message }) => say("error", { message }));
  client.on("board", (game) => sayBoard(game));
  client.on("update", ({ game, steps }) => sayBoard(game, steps));
  client.on("refused", ({ reason }) => say("refused", { reason: `REFUSAL_REASON_${RefusalReason[reason]}` }));
  client.on("failed", (failure) => say("failed", { code: codeOf(failure) }));
  client.on("over", ({ game, seed }) => say("over", { gameId: game.gameId, seed }));
  client.on("lobby", (news) =>
    say("lobby", { kind: news.case, code: news.case === "room" ? news.value.code : undefined }),
  );
  return client.connect();
}

function swipe({ fromX, fromY, toX, toY }) {
  client.touch("down", fromX, fromY);
  client.touch("move", toX, toY);
  client.touch("up", toX, toY);
}

async function call({ route, variables, body, query }) {
  try {
    const answer = await client.api[route](...variables, ...(body ? [body] : []), query);
    const type = answer?.$typeName?.split(".").at(-1);
    say("answer", { body: type ? toJson(schema[`${type}Schema`], answer) : {} });
  } catch (failure) {
    say("answer", { code: codeOf(failure) });
  }
}

const commands = {
  start,
  swipe,
  call,
  connect: () => client.connect(),
  play: (command) => client.play({ mode: modeOf(command), level: command.level }),
  join: ({ gameId }) => client.join(gameId),
  watch: ({ gameId, seat }) => client.watch(gameId, seat),
  swap: (command) => client.swap(...cellsOf(command)),
  boost: (command) => client.boost(Booster[command.booster.replace("BOOSTER_", "")], ...cellsOf(command)),
  resign: () => client.resign(),
  leave: () => client.leave(),
  enterQueue: (command) => client.enterQueue(modeOf(command)),
  createRoom: (command) => client.createRoom(modeOf(command)),
  joinRoom: ({ code }) => client.joinRoom(code),
  startRoom: () => client.startRoom(),
  stopWaiting: () => client.leave(),
  rematch: () => client.rematch(),
  draw: ({ wanted }) => client.draw(wanted),
};

say("ready", { can: ["http", "seed", "touch", "waves"] });
for await (const line of createInterface(process.stdin)) {
  const command = JSON.parse(line);
  // The suite goes by events, which tell of a failure too.
  Promise.resolve(commands[command.do](command)).catch(({ message }) => console.error(message));
}
client?.close();
