// Chromium as a phone, with a player's hands and eyes.
import assert from "node:assert/strict";

import { newContext, plainHost } from "./chromium.js";
import { Player } from "./player.js";
import { pageTimeoutMs } from "./wait.js";
import { Wiretap } from "./wiretap.js";

export class Phone extends Player {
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
    super(page, url, new Wiretap(page));
    this.devtools = devtools;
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

  /** A button on the sheet if one is open, as for a player, and else on the screen. Text must be its whole name. */
  button(name) {
    return this.view.locator("dialog[open], body:not(:has(dialog[open]))").getByRole("button", { name, exact: true });
  }

  async tap(...names) {
    for (const name of names) await this.button(name).tap();
  }

  sheet(title) {
    return this.view.getByRole("dialog", { name: title, exact: true });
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
}
