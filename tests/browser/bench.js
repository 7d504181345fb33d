// Measures the web client in Chromium against the real server, on this machine. `./dev bench client` runs it.
//
// usage: node tests/browser/bench.js [BUILD_DIR [load | swipe | map | frames | long-game]...]
import { join } from "node:path";

import { Network } from "../support/network.js";
import { Phone } from "../support/phone.js";
import { Server } from "../support/server.js";
import { firstLoadBytes } from "./first_load.js";
import { mapIsDrawn, meterApi, serveLongCampaign } from "./games.js";

const firstVisits = 7;
const slowLink = { delayMs: 75, bytesPerSecond: 200_000, handshakes: true };
const cpuSlowdown = 4;
const mapOpenings = 9;
const clears = 10;
const longGameMoves = 500;
const movesBetweenLooks = 100;

// Two bombs side by side clear the whole board when swapped.
const dealt = "? ? ? ? ? ? ? ? ?\n".repeat(4);
const wholeBoard = `moves = 50\nboard = """\n${dealt}? ? ? ? @ @ ? ? ?\n${dealt}"""\n`;

process.env.TESTED_SERVER ??= join(process.argv[2] ?? "build/release", "bin/match3-server");

function percentile(values, share) {
  return [...values].sort((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

function report(what, figure, aim = "") {
  console.log(`${what.padEnd(58)}${figure.padStart(16)}   ${aim}`);
}

/** Runs one measurement with a server of its own, and tidies up as a test would. */
async function measure(run) {
  const chores = [];
  const scope = { after: (chore) => chores.unshift(chore) };
  try {
    await run(scope, await Server.for(scope, { files: { "levels/whole-board.toml": wholeBoard } }));
  } finally {
    for (const chore of chores) await chore();
  }
}

async function firstLoad(scope, server) {
  report("First load, on the wire", `${((await firstLoadBytes(scope, server)) / 1000).toFixed(1)} KB`, "at most 110");
}

/** Runs in the page. It taps each button in the frame in which it appears, and notes when the board can be swiped. */
function hurry() {
  const steps = ["#play:not([hidden])", "dialog[open] button.bold"];
  window.times = [];
  const look = () => {
    const found = document.querySelector(steps[0] ?? "#game:not([hidden]) #board:not([hidden])[aria-busy=false]");
    if (found && !found.closest("[aria-disabled]")) {
      window.times.push(performance.now());
      if (steps.shift() === undefined) return;
      found.click();
    }
    requestAnimationFrame(look);
  };
  look();
}

/** From the start of the navigation, for an empty profile and a player who takes no time to read. */
async function firstSwipe(scope, server) {
  const visits = [];
  for (let visit = 0; visit < firstVisits; visit++) {
    const network = Object.assign(await Network.to(scope, server), slowLink);
    const phone = await Phone.for(scope, network, { secure: true, reducedMotion: "no-preference" });
    await phone.page.addInitScript(hurry);
    await phone.open();
    await phone.page.waitForFunction(() => window.times.length === 3, undefined, { polling: 500 });
    await phone.move();
    visits.push(await phone.page.evaluate(() => window.times));
    await phone.page.close();
  }
  const seconds = (step, share) => {
    const times = visits.map((times) => times[step] / 1000);
    return `${percentile(times, share).toFixed(2)} s`;
  };
  console.log(`${firstVisits} first visits at 1.6 Mbit/s, with round trips of 150 ms`);
  report("  until Play can be tapped: median", seconds(0, 0.5));
  report("  until the board can be swiped: median", seconds(2, 0.5), "at most 2");
  report("  until the board can be swiped: slowest", seconds(2, 1));
}

/**
 * The time inside each animation frame's callback, which is all the script that a frame runs. The slowing works by
 * making the page's thread spin, so it shows on that thread's own clock too. The wall's clock adds the time for which
 * the thread had no core, and with no GPU it shares them with the drawing and with the thread that slows it.
 */
async function frameTimes(scope, server) {
  const phone = await Phone.for(scope, server, { reducedMotion: "no-preference" });
  const browser = phone.page.context().browser();
  const frames = [];
  // Each is the first move of a fresh page, whose code and pictures are cold.
  for (let clear = 0; clear < clears; clear++) {
    await phone.practice("whole-board");
    await browser.startTracing(phone.page, { categories: ["devtools.timeline"] });
    await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate: cpuSlowdown });
    await phone.startMove("swipe", { from: { x: 4, y: 4 }, to: { x: 5, y: 4 } });
    if (phone.wire.update.waves[0].cleared.length !== 81) throw new Error("the swap did not clear the whole board");
    // The usual wait asks for frames of its own, which would count as quick ones.
    const atRest = (score) =>
      document.querySelector("#board[aria-busy=false]") && document.getElementById("score").textContent === score;
    await phone.page.waitForFunction(atRest, phone.wire.game.state.score.toLocaleString("en"), { polling: 100 });
    await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate: 1 });
    const { traceEvents } = JSON.parse(await browser.stopTracing());
    frames.push(...traceEvents.filter(({ name, tdur }) => name === "FireAnimationFrame" && tdur !== undefined));
    await phone.tap("Menu", "Give up", "Yes, give up");
    await phone.sheet("You gave up").waitFor();
  }
  console.log(`Script in ${frames.length} frames of a whole-board clear, CPU slowed ${cpuSlowdown}×`);
  for (const [clock, field] of Object.entries({ "thread's": "tdur", "wall's": "dur" })) {
    const times = frames.map((frame) => frame[field] / 1000);
    report(`  on the ${clock} clock: median`, `${percentile(times, 0.5).toFixed(1)} ms`);
    report(`  on the ${clock} clock: 99th percentile`, `${percentile(times, 0.99).toFixed(1)} ms`, "under 8");
  }
}

async function longGame(scope, server) {
  // The clock runs fast, so that all the animations play in a few minutes.
  const phone = await Phone.for(scope, server, { reducedMotion: "no-preference", pace: 6, deviceScaleFactor: 1 });
  await phone.page.addInitScript(() => {
    const instantiate = WebAssembly.instantiateStreaming;
    WebAssembly.instantiateStreaming = async (...given) => {
      const made = await instantiate(...given);
      window.wasmMemory = Object.values(made.instance.exports).find((one) => one instanceof WebAssembly.Memory);
      return made;
    };
  });
  await phone.practice("classic");
  for (let move = 1; move <= longGameMoves; move++) {
    // The server's hint is any legal swap. The best one would set off more waves than a player does.
    const { fromX, fromY, toX, toY } = phone.wire.game.state.hint;
    await phone.move("swipe", { from: { x: fromX, y: fromY }, to: { x: toX, y: toY } });
    if (move % movesBetweenLooks !== 0) continue;
    await phone.devtools.send("HeapProfiler.collectGarbage");
    const { usedSize } = await phone.devtools.send("Runtime.getHeapUsage");
    const { nodes } = await phone.devtools.send("Memory.getDOMCounters");
    const wasm = await phone.page.evaluate(() => window.wasmMemory.buffer.byteLength);
    const rest = `WebAssembly ${Math.round(wasm / 1000)} KB, ${nodes} DOM nodes`;
    report(`Script heap after ${move} moves of classic`, `${Math.round(usedSize / 1000)} KB`, rest);
  }
  await phone.assertShowsTheServersGame();
  phone.assertNoErrors();
  report("Median update on classic", `${percentile(phone.wire.updateBytes, 0.5)} bytes`, "at most 120");
}

/** From the tap on a fresh page until the frame after the map has all of its levels and some of its props. */
async function mapOpening(scope) {
  for (const levels of [40, 10_000]) {
    const phone = await Phone.for(scope, await serveLongCampaign(scope, levels));
    const bytes = meterApi(phone.page);
    const times = [];
    let cost;
    await phone.devtools.send("Emulation.setCPUThrottlingRate", { rate: cpuSlowdown });
    for (let opening = 0; opening < mapOpenings; opening++) {
      await phone.open();
      await phone.button("Level map").waitFor();
      await bytes();
      times.push(
        await phone.button("Level map").evaluate(async (tile) => {
          const start = performance.now();
          tile.click();
          const drawn = () => document.querySelector("#campaign[aria-busy=false]") && document.querySelector("#land i");
          while (!drawn()) await new Promise(requestAnimationFrame);
          await new Promise(requestAnimationFrame);
          return performance.now() - start;
        }),
      );
      cost = `${await mapIsDrawn(phone.page)} elements, ${await bytes()} bytes from the API`;
    }
    report(
      `The map of ${levels} levels opens, CPU slowed ${cpuSlowdown}×`,
      `${percentile(times, 0.5).toFixed(0)} ms`,
      cost,
    );
  }
}

const parts = { load: firstLoad, swipe: firstSwipe, map: mapOpening, frames: frameTimes, "long-game": longGame };
const chosen = process.argv.length > 3 ? process.argv.slice(3) : Object.keys(parts);
if (!chosen.every((name) => Object.hasOwn(parts, name))) {
  console.error(`bench: the parts are ${Object.keys(parts).join(", ")}`);
  process.exit(2);
}
console.log("\nThe web client, as a 390×844 phone");
for (const name of chosen) await measure(parts[name]);
