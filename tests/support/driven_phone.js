// Firefox or WebKit as a phone. It does what the main jobs need of a `Phone`, whose page must be Playwright's.
import assert from "node:assert/strict";

import { Player } from "./player.js";
import { soon } from "./wait.js";
import { ReverseProxy } from "./web_hosts.js";
import { WebDriver } from "./webdriver.js";
import { Wiretap } from "./wiretap.js";

/** Runs in the page. Gives the middle of a button that is ready for a tap. */
function findButton(pattern) {
  const within = document.querySelector("dialog[open]") ?? document.body;
  const button = [...within.querySelectorAll("button, a")].find(
    (one) =>
      one.getClientRects().length > 0 &&
      RegExp(pattern).test((one.getAttribute("aria-label") ?? one.innerText).replace(/\s+/g, " ").trim()),
  );
  const isMoving = within !== document.body && within.getAnimations().some(({ playState }) => playState === "running");
  if (!button || button.closest(":disabled, [aria-disabled=true]") || isMoving) return null;
  button.scrollIntoView({ block: "nearest" });
  const { x, y, width, height } = button.getBoundingClientRect();
  const middle = { x: x + width / 2, y: y + height / 2 };
  return button.contains(document.elementFromPoint(middle.x, middle.y)) ? middle : null;
}

/** Runs in the page. Gives the errors since the last call. */
function takeErrors() {
  if (!window.errors) {
    window.errors = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
      addEventListener(type, (event) => window.errors.push(`${event.message ?? event.reason ?? event.blockedURI}`));
    }
  }
  return window.errors.splice(0);
}

export class DrivenPhone extends Player {
  /** WebDriver shows no WebSocket's frames, so the phone has a proxy of its own. */
  static async for(test, server, engine, { animated = false } = {}) {
    const proxy = await ReverseProxy.to(test, { "/": server });
    const url = `http://127.0.0.1:${proxy.port}/`;
    return new DrivenPhone(await WebDriver.start(test, engine, animated), url, new Wiretap(proxy));
  }

  async open(entry) {
    await super.open(entry);
    await this.collectErrors();
  }

  async collectErrors() {
    this.errors.push(...(await this.page.evaluate(takeErrors)));
  }

  async assertNoErrors() {
    await this.collectErrors();
    assert.deepEqual(this.errors, []);
  }

  async tap(...names) {
    for (const name of names) {
      await this.collectErrors();
      const find = async () =>
        (await this.page.evaluate(findButton, name.source ?? `^${name}$`)) ??
        assert.fail(`there is no button ${name} in:\n${await this.text()}`);
      await this.page.stroke(await soon(find));
    }
  }

  async swipe({ from, to }) {
    await this.page.stroke(await this.spot(from), await this.spot(to));
  }

  async tapTap({ from, to }) {
    for (const cell of [from, to]) await this.page.stroke(await this.spot(cell));
  }
}
