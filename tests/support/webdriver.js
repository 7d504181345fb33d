// Firefox and WebKit, which Playwright drives only in builds of its own, through the W3C's WebDriver protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";

import { findProgram, freeAddresses, tempFolder } from "./process.js";
import { eventually, pageTimeoutMs } from "./wait.js";

const engines = {
  Firefox: {
    programs: ["geckodriver", "firefox-esr"],
    command: (port) => ["geckodriver", "--port", port, "--websocket-port", "0"],
    capabilities: (animated) => ({
      "moz:firefoxOptions": {
        binary: findProgram("firefox-esr"),
        args: ["-headless"],
        // It then has no way to its maker's services.
        prefs: { "network.dns.disabled": true, "network.proxy.type": 0, "ui.prefersReducedMotion": Number(!animated) },
      },
    }),
  },
  WebKit: {
    // It has no headless mode.
    programs: ["WebKitWebDriver", "xvfb-run"],
    command: (port) => ["xvfb-run", "-a", "-s", "-screen 0 600x1000x24", "WebKitWebDriver", `--port=${port}`],
    capabilities: () => ({}),
  },
};

/** Why an engine cannot be run here, or false if it can. */
export function whyNot(engine) {
  const missing = engines[engine].programs.filter((name) => !findProgram(name));
  return missing.length > 0 && `${engine} needs ${missing.join(" and ")} on the PATH`;
}

export class WebDriver {
  #url;

  /** A browser with an empty profile, until the test ends. Unless `animated`, it asks for reduced motion. */
  static async start(test, engine, animated) {
    const { command, capabilities } = engines[engine];
    const [address] = await freeAddresses(1);
    const driver = new WebDriver();
    driver.#url = `http://${address}`;
    // The browser and its display are in the driver's group of processes, and must end before their folder goes.
    test.after(async () => {
      process.kill(-child.pid, "SIGTERM");
      await ended;
    });
    const home = await tempFolder(test);
    await mkdir(join(home, ".config/gtk-3.0"), { recursive: true });
    await writeFile(join(home, ".config/gtk-3.0/settings.ini"), `[Settings]\ngtk-enable-animations=${animated}\n`);
    const [program, ...words] = command(address.split(":")[1]);
    const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: "en_US.UTF-8" };
    const child = spawn(program, words, { env, detached: true, stdio: "ignore" });
    const ended = once(child, "exit");
    await eventually(() => driver.send("GET", "status"));
    const alwaysMatch = { ...capabilities(animated), timeouts: { script: pageTimeoutMs } };
    const { sessionId } = await driver.send("POST", "session", { capabilities: { alwaysMatch } });
    driver.#url += `/session/${sessionId}`;
    await driver.send("POST", "window/rect", { width: 500, height: 900 });
    return driver;
  }

  async send(method, path, body) {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`${this.#url}/${path}`, { method, headers, body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}: ${value.message}`);
    return value;
  }

  // These three are as in a page of Playwright's.

  goto(url) {
    return this.send("POST", "url", { url });
  }

  reload() {
    return this.send("POST", "refresh", {});
  }

  evaluate(script, argument = null) {
    return this.send("POST", "execute/sync", { script: `return (${script})(...arguments)`, args: [argument] });
  }

  /**
   * Puts a finger down at the first of these points of the page, moves it through the others, and lifts it. WebKit's
   * driver makes a mouse of the finger.
   */
  stroke(...points) {
    const [first, ...rest] = points.map(({ x, y }) => ({ type: "pointerMove", x: Math.round(x), y: Math.round(y) }));
    const actions = [first, { type: "pointerDown", button: 0 }, ...rest, { type: "pointerUp", button: 0 }];
    const parameters = { pointerType: "touch" };
    return this.send("POST", "actions", { actions: [{ type: "pointer", id: "finger", parameters, actions }] });
  }
}
