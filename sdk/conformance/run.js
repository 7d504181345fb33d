// Drives a client through every script, against the real server behind a faulty proxy. See docs/conformance.md.
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { checkout, readModel } from "../generate/model.js";
import { Client } from "./client.js";
import { scripts as accounts } from "./scripts/accounts.js";
import { scripts as features } from "./scripts/features.js";
import { scripts as frames } from "./scripts/frames.js";
import { scripts as http } from "./scripts/http.js";
import { scripts as link } from "./scripts/link.js";
import { scripts as lobby } from "./scripts/lobby.js";
import { scripts as play } from "./scripts/play.js";
import { Server } from "./server.js";

const usage = `usage: node sdk/conformance/run.js --server PROGRAM [OPTIONS] -- DRIVER [ARGUMENTS...]

  --server PROGRAM   match3-server, which the suite starts by itself
  --only WORDS       only the scripts whose names hold these words; may be given more than once
  --patience SECONDS how long to wait for each thing that the client should do; default 60
  --openapi FILE     the server's routes, if they are not those of docs/openapi.json
  --verbose          print what every driver was told and said, and not only where a script fails
  --list             print the scripts' names`;

// The slowest come first. They mostly wait, so more than the cores can run at once.
const allScripts = [...link, ...http, ...frames, ...accounts, ...lobby, ...play, ...features];
const scriptsAtOnce = 4;
const transcriptLines = 25;
const transcriptColumns = 200;

class Skipped extends Error {}

function readOptions() {
  const text = { type: "string" };
  const flag = { type: "boolean" };
  const options = {
    server: text,
    only: { ...text, multiple: true },
    patience: text,
    openapi: text,
    verbose: flag,
    list: flag,
  };
  const { values, positionals: command } = parseArgs({ options, allowPositionals: true });
  const patienceMs = 1000 * Number(values.patience ?? 60);
  const scripts = allScripts.filter(({ name }) => values.only?.some((words) => name.includes(words)) ?? true);
  if (!values.list && (!values.server || command.length === 0)) throw new Error("name the server and a driver");
  if (!(patienceMs > 0)) throw new Error("--patience takes a number of seconds");
  if (scripts.length === 0) throw new Error("no script has such a name; --list prints them");
  return { ...values, command, patienceMs, scripts };
}

/** Gives "ok", "skipped" or "FAILED", with the lines that explain it. */
async function perform({ needs = [], killsServer, extras, run }, suite) {
  const transcript = [];
  const clients = [];
  const hasOwnServer = killsServer || extras;
  const server = hasOwnServer ? new Server(suite.program, { extras }) : suite.server;
  const launch = async () => {
    const prefix = clients.length > 0 ? `[${clients.length + 1}] ` : "";
    const client = new Client(suite, server, (line) => transcript.push(prefix + line));
    clients.push(client);
    return client.launch();
  };
  try {
    const client = await launch();
    const missing = needs.filter((need) => !client.can.includes(need));
    if (missing.length > 0) throw new Skipped(`the driver cannot do "${missing.join('", "')}"`);
    if (hasOwnServer) await server.start();
    await run(client, launch);
    for (const each of clients) each.judge();
    return { verdict: "ok", notes: suite.verbose ? transcript : [] };
  } catch (failure) {
    if (failure instanceof Skipped) return { verdict: "skipped", notes: [failure.message] };
    const last = transcript.slice(-transcriptLines).map((line) => line.slice(0, transcriptColumns));
    return { verdict: "FAILED", notes: [...failure.message.split("\n"), ...(suite.verbose ? transcript : last)] };
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    if (hasOwnServer) await server.remove();
  }
}

async function performAll(options) {
  const program = options.server.includes("/") ? resolve(options.server) : options.server;
  const model = readModel(options.openapi ?? join(checkout, "docs/openapi.json"));
  const suite = { ...options, program, model, server: new Server(program) };
  const counts = { ok: 0, skipped: 0, FAILED: 0 };
  const waiting = [...options.scripts];
  const work = async () => {
    for (let script; (script = waiting.shift());) {
      const { verdict, notes } = await perform(script, suite);
      counts[verdict]++;
      console.log([`${verdict.padEnd(7)} ${script.name}`, ...notes].join("\n        "));
    }
  };
  try {
    await suite.server.start();
    await Promise.all(Array.from({ length: scriptsAtOnce }, work));
  } finally {
    await suite.server.remove();
  }
  console.log(`${counts.ok} passed, ${counts.FAILED} failed, ${counts.skipped} skipped`);
  return counts.FAILED > 0 ? 1 : 0;
}

let options;
try {
  options = readOptions();
  if (options.list) console.log(options.scripts.map(({ name }) => name).join("\n"));
  else process.exitCode = await performAll(options);
} catch (failure) {
  console.error(options ? failure.message : `${failure.message}\n${usage}`);
  process.exitCode = 2;
}
