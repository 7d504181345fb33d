// The client under test, as a script sees it: its driver, and the proxy that it talks through.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { afterSteps, checksumOf, swapsOn } from "./boards.js";
import { kindOf, Proxy } from "./proxy.js";

// Well past a client's first try to reconnect, which comes within 250 ms.
const quietMs = 700;
const startPatienceMs = 120_000;
const exitPatienceMs = 2000;

export class Client {
  /** Every event so far. */
  events = [];
  /** The latest `board` event. */
  board;
  #seen = 0;
  #moves = 0;
  #fault;
  #wake = () => undefined;
  #child;
  #ended;

  /** `suite` has the driver's command, the model and the patience. `log` takes the lines of the transcript. */
  constructor(suite, server, log) {
    Object.assign(this, { suite, server, log, proxy: new Proxy(server, suite.model) });
  }

  async launch() {
    await this.proxy.listen();
    this.proxy.on("traffic", () => this.#wake()).on("fault", (reason) => this.#fail(reason));
    const [program, ...words] = this.suite.command;
    const child = (this.#child = spawn(program, words));
    child.stdin.on("error", () => undefined);
    createInterface(child.stdout).on("line", (line) => this.#hear(line));
    createInterface(child.stderr).on("line", (line) => this.log(`   ${line}`));
    this.#ended = once(child, "close").then(
      ([status, signal]) => this.#fail(`the driver ended with ${status ?? signal}`),
      (failure) => this.#fail(`the driver cannot be run: ${failure.message}`),
    );
    this.can = (await this.until("the driver to be ready", () => this.events[0], startPatienceMs)).can ?? [];
    return this;
  }

  /** Checks what holds in every script. */
  judge() {
    if (this.#fault) throw this.#fault;
    assert.deepEqual(this.proxy.unsprung, [], "the script's fault was never met");
    let gameId;
    const moves = new Set();
    for (const [kind, fields] of this.proxy.sent.map(kindOf)) {
      if (kind === "join") gameId = fields.gameId;
      if (kind === "move") moves.add(`${gameId} ${JSON.stringify(fields)}`);
    }
    assert.ok(moves.size <= this.#moves, `it was told to make ${this.#moves} moves, and sent ${[...moves].join(", ")}`);
  }

  async close() {
    this.#child?.stdin.end();
    const impatience = setTimeout(() => this.#child?.kill("SIGKILL"), exitPatienceMs);
    this.proxy.close();
    await this.#ended;
    clearTimeout(impatience);
  }

  do(command, fields = {}) {
    if (["swap", "boost", "swipe"].includes(command)) this.#moves++;
    const line = JSON.stringify({ do: command, ...fields });
    this.log(`-> ${line}`);
    this.#child.stdin.write(`${line}\n`);
  }

  /** Waits until `find` gives something. It is asked again after each event, and each message through the proxy. */
  async until(what, find, patienceMs = this.suite.patienceMs) {
    let late = false;
    const timer = setTimeout(() => this.#wake((late = true)), patienceMs);
    try {
      for (;;) {
        const found = this.#fault ? undefined : find();
        if (found) return found;
        if (this.#fault) throw this.#fault;
        if (late) assert.fail(`waited ${patienceMs / 1000} s for ${what}`);
        await new Promise((wake) => (this.#wake = wake));
      }
    } finally {
      clearTimeout(timer);
    }
  }

  /** The next event of this name that has these fields. Those before it are passed over. */
  expect(name, fields = {}) {
    const fits = (event) => event.event === name && Object.entries(fields).every(([key, one]) => event[key] === one);
    return this.until(JSON.stringify({ event: name, ...fields }), () => {
      const place = this.events.findIndex((event, i) => i >= this.#seen && fits(event));
      if (place >= 0) this.#seen = place + 1;
      return this.events[place];
    });
  }

  /** Fails if the client opens another socket within a while. */
  async staysAway() {
    const { length } = this.proxy.links;
    await sleep(quietMs);
    assert.equal(this.proxy.links.length, length, "it connected again, after a close code that forbids that");
  }

  /** Connects with this token, or as a new guest whom the suite makes. */
  async start(token) {
    this.token = token ?? (await this.server.api(undefined, "POST", "guests")).token;
    this.do("start", { server: this.proxy.url, token: this.token });
    this.playerId = (await this.expect("connected")).playerId;
    return this;
  }

  play(level = "plain", mode = "MODE_SOLO") {
    this.do("play", { mode, level });
    return this.expect("board");
  }

  /** The server's last word on the game. */
  get state() {
    return this.proxy.received.map(kindOf).findLast(([, fields]) => fields?.state)[1].state;
  }

  /** A swap on the latest board that makes a match, or one that does not. */
  findSwap(matches = true) {
    const { profiles } = this.proxy.all("received", "snapshot").at(-1);
    return (matches && this.state.hint) || swapsOn(this.board, profiles).find((swap) => swap.matches === matches).cells;
  }

  /** Makes a legal move, and waits for the board after it. */
  move() {
    const { gameId, number } = this.board;
    this.do("swap", this.findSwap());
    return this.expect("board", { gameId, number: number + 1 });
  }

  #fail(reason) {
    this.#fault ??= new Error(reason);
    this.#wake();
  }

  #hear(line) {
    this.log(`<- ${line}`);
    try {
      const event = JSON.parse(line);
      if (event.event === "board") this.#check(event);
      this.events.push(event);
      this.#wake();
    } catch (failure) {
      this.#fail(
        failure instanceof SyntaxError ? `the driver wrote a line that is not JSON: ${line}` : failure.message,
      );
    }
  }

  /** A client may show only boards that the server has had. */
  #check(board) {
    const { gameId, number, cells, score, steps } = board;
    let joined;
    const states = this.proxy.received.flatMap(({ snapshot, update }) => {
      joined = snapshot?.gameId ?? joined;
      return joined === gameId && (snapshot ?? update) ? [(snapshot ?? update).state] : [];
    });
    const truth = states.find((state) => state.number === number);
    assert.ok(truth, `wrong board: the server has sent none with the number ${number}`);
    assert.ok(checksumOf(cells) === truth.checksum, `wrong board: number ${number} has other cells on the server`);
    assert.ok(score === truth.score, `wrong board: number ${number} has the score ${truth.score}, not ${score}`);
    const leadsThere = !steps || checksumOf(afterSteps(this.board.cells, steps)) === truth.checksum;
    assert.ok(leadsThere, `wrong steps: they do not lead to the board with the number ${number}`);
    this.board = board;
  }
}
