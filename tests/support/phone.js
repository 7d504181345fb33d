// Chromium as a phone, with a player's hands and eyes.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { newContext, plainHost } from "./chromium.js";
import { bestSwap } from "./swaps.js";
import { pageTimeoutMs, soon } from "./wait.js";
import { Wiretap } from "./wiretap.js";

/** The middle shade of each color in a theme, with its plain piece's token. */
function shadesOf(theme) {
  const file = new URL(`../../mobile_client/shared_web/themes/${theme}.json`, import.meta.url);
  return Object.entries(JSON.parse(readFileSync(file)).colors).map(([name, { paint }]) => ({
    token: name[0],
    rgb: [...Buffer.from(paint[1].slice(1), "hex")],
  }));
}

export class Phone {
  /** Errors that the console showed, and that no script caught. */
  errors = [];

  /**
   * `secure` gives the page what https would. `pace` speeds up its clock, and so its animations. Without `hints`,
   * no cell lights up, however long a test takes. The other options are Playwright's for a context. Animations are the
   * short ones of reduced motion unless they say so.
   */
  static async for(test, server, { secure = false, pace = 1, hints = true, ...options } = {}) {
    const device = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
    const context = await newContext(test, { ...device, reducedMotion: "reduce", ...options });
    context.setDefaultTimeout(pageTimeoutMs);
    if (pace !== 1) {
      await context.addInitScript((pace) => {
        const now = performance.now.bind(performance);
        performance.now = () => pace * now();
      }, pace);
    }
    if (!hints) {
      await context.addInitScript(() => {
        localStorage.setItem("match3.taught", "yes");
        localStorage.setItem("match3.settings", JSON.stringify({ hints: false }));
      });
    }
    const page = await context.newPage();
    const url = `http://${secure ? "127.0.0.1" : plainHost}:${server.port}/`;
    return new Phone(page, await context.newCDPSession(page), url);
  }

  constructor(page, devtools, url) {
    Object.assign(this, { page, devtools, url, wire: new Wiretap(page) });
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (message) => {
      // Every first visit asks for a guest's cookie, and the browser reports the answer that there is none.
      const noCookie = message.location().url.endsWith("/guest-cookie/token") && message.text().includes("404");
      if (message.type() === "error" && !noCookie) this.errors.push(message.text());
    });
  }

  /** Fails on any error, but for the browser's own reports of a server that is down, or that refuses a request. */
  assertNoErrors({ outage = false, refusals = false } = {}) {
    const network = /^(WebSocket connection to .* failed|Failed to load resource: net::)/;
    assert.deepEqual(
      this.errors.filter((text) => !(outage && network.test(text)) && !(refusals && /status of 4\d\d/.test(text))),
      [],
    );
  }

  /** `entry` is a query or a fragment. */
  async open(entry = "") {
    await this.page.goto(this.url + entry);
  }

  /** Goes straight into a solo game. */
  async practice(levelId) {
    await this.untilSeated(() => this.open(`?level=${levelId}`));
  }

  /** A button on the sheet if one is open, as for a player, and else on the screen. Text must be its whole name. */
  button(name) {
    return this.page.locator("dialog[open], body:not(:has(dialog[open]))").getByRole("button", { name, exact: true });
  }

  async tap(...names) {
    for (const name of names) await this.button(name).tap();
  }

  sheet(title) {
    return this.page.getByRole("dialog", { name: title, exact: true });
  }

  /** Does something that brings a snapshot, and waits until its board is at rest. */
  async untilSeated(act) {
    const before = this.wire.snapshots;
    await act();
    await soon(() => assert.ok(this.wire.snapshots > before, "no snapshot came"));
    await this.settled();
  }

  /** Taps the buttons that lead into a game. */
  async enter(...names) {
    await this.untilSeated(() => this.tap(...names));
  }

  /** Waits until the page has drawn what it was last told. */
  async drawn() {
    await this.page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
  }

  /** The blocks are then at rest. Points may still float over them, and the score may still be counting up. */
  async settled() {
    await this.drawn();
    await this.page.waitForFunction(() => document.querySelector("#board:not([hidden])[aria-busy=false]"));
  }

  /** No animation gets any further, and no timeout comes. */
  async stopClock() {
    await this.page.evaluate(() => {
      const running = performance.now.bind(performance);
      const stoppedAt = running();
      performance.now = () => stoppedAt;
      window.startClock = () => {
        const lost = running() - stoppedAt;
        performance.now = () => running() - lost;
      };
    });
  }

  async withClockStopped(act) {
    await this.stopClock();
    await act();
    await this.page.evaluate(() => window.startClock());
  }

  /** The middle of a cell on the screen. Fractions reach into the next. */
  async spot({ x, y }) {
    const box = await this.page.locator("#board").boundingBox();
    const { width, height } = this.wire.game;
    return { x: box.x + ((x + 0.5) * box.width) / width, y: box.y + ((y + 0.5) * box.height) / height };
  }

  /** `type` is touchStart, touchMove, touchEnd or touchCancel, and `cells` are where the fingers now are. */
  async touch(type, ...cells) {
    const touchPoints = await Promise.all(cells.map(async (cell, id) => ({ ...(await this.spot(cell)), id })));
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async swipe({ from, to }) {
    await this.touch("touchStart", from);
    await this.touch("touchMove", { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 });
    await this.touch("touchEnd");
  }

  /** Slowly, and all the way. */
  async drag({ from, to }) {
    await this.touch("touchStart", from);
    for (const part of [0.05, 0.1, 0.4, 0.7, 1]) {
      await this.touch("touchMove", { x: from.x + part * (to.x - from.x), y: from.y + part * (to.y - from.y) });
    }
    await this.touch("touchEnd");
  }

  async tapTap({ from, to }) {
    for (const cell of [from, to]) {
      await this.touch("touchStart", cell);
      await this.touch("touchEnd");
    }
  }

  /** Makes a swap with the gesture of that name, and waits for the server to accept it. */
  async startMove(gesture = "swipe", swap = bestSwap(this.wire.board)) {
    const { moves } = this.wire.game.state;
    await this[gesture](swap);
    await soon(() => assert.equal(this.wire.game.state.moves, moves + 1));
  }

  async move(gesture, swap) {
    await this.startMove(gesture, swap);
    await this.settled();
  }

  /** The plain pieces on the canvas, told apart by the color of their pixels alone. */
  async drawnBoard() {
    const { width, height } = this.wire.game;
    const pixels = await this.page.evaluate(
      ([width, height]) => {
        const canvas = document.getElementById("blocks");
        const stage = canvas.getBoundingClientRect();
        const board = document.getElementById("board").getBoundingClientRect();
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d", { willReadFrequently: true });
        copy.drawImage(canvas, 0, 0);
        const ratio = canvas.width / stage.width;
        // Just below the middle, clear of the glint.
        const read = (x, y) => [
          ...copy.getImageData(
            (board.x - stage.x + ((x + 0.53) * board.width) / width) * ratio,
            (board.y - stage.y + ((y + 0.6) * board.height) / height) * ratio,
            1,
            1,
          ).data,
        ];
        return Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => read(x, y)));
      },
      [width, height],
    );
    const shades = shadesOf(this.wire.game.look.theme || "dusk");
    const matches = (pixel, rgb) => pixel[3] === 255 && Math.hypot(...rgb.map((value, i) => value - pixel[i])) < 40;
    return pixels.map((row) => row.map((pixel) => shades.find(({ rgb }) => matches(pixel, rgb))?.token ?? ""));
  }

  async assertDraws(board) {
    await soon(async () => assert.deepEqual(await this.drawnBoard(), board));
  }

  async assertShowsTheServersGame() {
    await soon(async () => {
      const { state, allowance } = this.wire.game;
      assert.deepEqual(await this.drawnBoard(), this.wire.board);
      assert.equal(await this.page.locator("#score").textContent(), state.score.toLocaleString("en"));
      assert.equal(
        await this.page.locator("#moves").textContent(),
        String(allowance.moves ? state.movesLeft : state.moves),
      );
    });
  }
}
