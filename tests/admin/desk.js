// A member of staff at the admin port's pages. With SCREENSHOTS set to a folder, it leaves pictures there.
import assert from "node:assert/strict";
import { join } from "node:path";

import { newContext } from "../support/chromium.js";
import { eventually } from "../support/wait.js";

export const shortId = (id) => id.slice(0, 8).toUpperCase();

export class Desk {
  /** With no `token`, nobody signs in. The test fails on any error in the console, but for the browser's own reports of failed requests. */
  static async for(t, server, { at = "", token = server.token, ...options } = {}) {
    const desk = new Desk();
    const context = await newContext(t, { viewport: { width: 1280, height: 720 }, ...options });
    const page = (desk.page = await context.newPage());
    page.setDefaultTimeout(60_000);
    const errors = (desk.errors = []);
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on(
      "console",
      (line) => line.type() === "error" && !/^Failed to load/.test(line.text()) && errors.push(line.text()),
    );
    await page.goto(`${server.adminUrl}/${at}`);
    if (token) await desk.signIn(token);
    return desk;
  }

  async signIn(token) {
    await this.page.getByLabel("Admin token").fill(token);
    await this.page.keyboard.press("Enter");
  }

  async signInAs(login, password) {
    await this.page.getByLabel("Login").fill(login);
    await this.page.getByLabel("Password", { exact: true }).fill(password);
    await this.press("Sign in");
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Presses the button, and fills in its dialog. */
  async prepare(button, reason) {
    await this.page.getByRole("button", { name: button, exact: true }).first().click();
    const dialog = this.page.getByRole("dialog");
    await dialog.getByLabel("Your name").fill("Mia");
    await dialog.getByLabel("Reason").fill(reason);
  }

  async decide(button, verb, reason) {
    await this.prepare(button, reason);
    await this.answer(verb);
  }

  /** Presses the dialog's button, which must close it. */
  async answer(verb) {
    const dialog = this.page.getByRole("dialog");
    await dialog.getByRole("button", { name: verb, exact: true }).click();
    await dialog.waitFor({ state: "hidden" });
  }

  sees(text, role) {
    return (role ? this.page.getByRole(role).filter({ hasText: text }) : this.page.getByText(text)).first().waitFor();
  }

  async lookUp(text) {
    await this.page.getByRole("searchbox").fill(text);
    await this.page.keyboard.press("Enter");
  }

  hasRows(count, within = "body") {
    return eventually(async () => assert.equal(await this.page.locator(`${within} tbody tr`).count(), count));
  }

  /** What must hold on every screen. */
  async check(name) {
    if (process.env.SCREENSHOTS)
      await this.page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
    assert.ok(
      await this.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      "it scrolls sideways",
    );
    assert.deepEqual(this.errors, []);
  }
}
