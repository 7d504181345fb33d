// Other programs, and the folders and ports that they need.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

import { eventually } from "./wait.js";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));

/** The path of something that was built, from a variable such as TESTED_SERVER. */
export function program(variable) {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} must name what to test; CTest sets it`);
  return resolve(path);
}

/** The path of an installed program, or undefined. */
export function findProgram(name) {
  return process.env.PATH.split(delimiter)
    .map((folder) => join(folder, name))
    .find(existsSync);
}

/** The match3 command, for the tests that are given it. */
export const tool = process.env.TESTED_TOOL && program("TESTED_TOOL");

class Process {
  out = "";
  err = "";

  constructor([path, ...words], { env, cwd, timeout, input = false, show = false } = {}) {
    const output = show ? process.stderr : "pipe";
    const stdio = [input ? "pipe" : "ignore", output, output];
    this.child = spawn(path, words, { cwd, env: { ...process.env, ...env }, stdio, timeout });
    this.child.stdout?.setEncoding("utf8").on("data", (text) => (this.out += text));
    this.child.stderr?.setEncoding("utf8").on("data", (text) => (this.err += text));
    /** Gives what it printed, or rejects with an error that has its `status`, `out` and `err`. */
    this.ended = once(this.child, "close").then(([status, signal]) => {
      const { out, err } = this;
      if (status === 0) return out.trim();
      const failure = new Error(`${path} ${words.join(" ")} ended with ${status ?? signal}\n${out}${err}`);
      throw Object.assign(failure, { status, out, err });
    });
    // A failure is seen by whoever awaits it, however late.
    this.ended.catch(() => {});
  }

  /** Waits for its standard output to match, and gives the match. It rejects as soon as the program has ended. */
  async printed(pattern) {
    let over = false;
    const end = () => (over = true);
    this.ended.then(end, end);
    await eventually(() => assert.ok(over || pattern.test(this.out), `it has not printed ${pattern}\n${this.err}`));
    return pattern.exec(this.out) ?? assert.fail(`it ended without printing ${pattern}\n${await this.ended}`);
  }

  async kill(signal = "SIGKILL") {
    this.child.kill(signal);
    await this.ended.catch(() => {});
  }
}

/** `env` is added to ours. `input` opens a pipe to it, and `show` lets its output through, for long work. */
export function start(command, options) {
  return new Process(command, options);
}

export function run(command, options) {
  return start(command, options).ended;
}

/** Runs until the test ends. */
export function daemon(test, command, options) {
  const started = start(command, options);
  test.after(() => started.kill());
  return started;
}

export async function tempFolder(test) {
  const folder = await mkdtemp(join(tmpdir(), "match3-test-"));
  test.after(() => rm(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

let portsTried = 0;

/**
 * For a server that must find its port again after a restart. The system never hands these out by itself, and each of the
 * tests that run at once has a range of its own.
 */
export async function lastingPort() {
  const [lowest, ranges, portsPerRange] = [11_000, 500, 40];
  for (let tries = 0; tries < portsPerRange; tries++) {
    const port = lowest + (process.pid % ranges) * portsPerRange + (portsTried++ % portsPerRange);
    const probe = createServer().listen(port, "127.0.0.1");
    try {
      await once(probe, "listening");
    } catch {
      continue;
    }
    await once(probe.close(), "close");
    return port;
  }
  throw new Error(`all ${portsPerRange} ports of this test are in use`);
}

/** Different loopback addresses that nothing listens on, as HOST:PORT. */
export async function freeAddresses(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const addresses = servers.map((server) => `127.0.0.1:${server.address().port}`);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return addresses;
}
