// What a studio's game shows of itself, and of us.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { run, tempFolder, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { staticHost } from "../support/web_hosts.js";
import { oneSwap, serveGame } from "./games.js";

const device = { deviceScaleFactor: 1 };
const chapters = '[[chapters]]\nname = "Shore"\nlevels = ["pond"]\n';
const offered = ({ page }) => page.locator("#modes button").allTextContents();

test("a new game shows its own name, pieces and colors, and none of ours", async (t) => {
  const folder = join(await tempFolder(t), "game");
  await run([tool, "new", folder]);
  const phone = await Phone.for(t, await Server.for(t, { flags: ["--game", folder] }), device);
  const { page } = phone;
  await phone.open();
  await page.getByRole("heading", { name: "Frog Pond" }).waitFor();
  await phone.button("Level map").waitFor();
  assert.equal(await page.title(), "Frog Pond");
  assert.doesNotMatch(await page.locator("body").innerText(), /match3/i);
  const { buttons } = JSON.parse(await readFile(join(folder, "themes/pond.json")));
  const shade = `rgb(${[...Buffer.from(buttons.plain[1].slice(1), "hex")].join(", ")})`;
  assert.ok(
    (await phone.button("Level map").evaluate((tile) => getComputedStyle(tile).backgroundImage)).includes(shade),
  );
  assert.ok(await page.locator(".scenery svg").isHidden());
  await phone.tap("Settings");
  await soon(async () =>
    assert.deepEqual(await page.getByLabel("Theme").locator("option").allTextContents(), ["Automatic", "Cave", "Pond"]),
  );
  phone.assertNoErrors();
});

test("home has the game's logo and links, and no practice if the game has none", async (t) => {
  const links = '[links]\nprivacy = "https://pond.example/privacy"\nsupport = "mailto:help@pond.example"\n';
  const server = await serveGame(
    t,
    {
      "game.toml": `name = "<b>Pond</b>"\nlogo = "pictures/logo.svg"\n${links}${chapters}`,
      "levels/pond.toml": oneSwap,
      "pictures/logo.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30"/>',
    },
    ["--client-games", "campaign,solo,daily"],
  );
  const phone = await Phone.for(t, server, device);
  const { page } = phone;
  await phone.open();
  await page.getByRole("heading").getByRole("img", { name: "<b>Pond</b>" }).waitFor();
  await soon(async () => assert.deepEqual(await offered(phone), ["Daily", "Level map", "Watch", "Ranks"]));
  const shown = await page.getByRole("link").evaluateAll((all) => all.map(({ text, href }) => `${text} ${href}`));
  assert.deepEqual(shown, ["Privacy https://pond.example/privacy", "Support mailto:help@pond.example"]);

  await page.route("**/logo.svg", (route) => route.abort());
  await page.reload();
  await page.locator(".lettered").getByText("<b>Pond</b>").waitFor();
  phone.assertNoErrors({ outage: true });
});

test("a client that is older than the game allows leads to its store, by today's link", async (t) => {
  const toml = (oldest) =>
    `name = "Pond"\n${chapters}[client]\noldest = "${oldest}"\napp_store = "https://ios.example/"\nplay_store = "https://android.example/${oldest}"\n`;
  const app = join(await tempFolder(t), "app");
  const host = await staticHost(t, app);
  const origin = `http://127.0.0.1:${host.port}`;
  const flags = ["--allowed-origins", origin];
  const server = await serveGame(t, { "game.toml": toml("1.9"), "levels/pond.toml": oneSwap }, flags);
  await run([tool, "export-web", app, "--server", server.url, "--game", join(server.folder, "game")]);
  const phone = await Phone.for(t, server, { ...device, userAgent: "Mozilla/5.0 (Linux; Android 14) Chrome/120" });
  const { page } = phone;
  await page.goto(`${origin}/index.html`);
  await phone.button("Level map").waitFor();

  await server.stop();
  await server.write("game/game.toml", toml("1.10"));
  await server.start("--game", "game", ...flags);
  const links = () =>
    phone
      .sheet("Time to update")
      .getByRole("link")
      .evaluateAll((all) => all.map(({ text, href }) => `${text} ${href}`));
  await soon(async () => assert.deepEqual(await links(), ["Update on Google Play https://android.example/1.10"]));
  await page.keyboard.press("Escape");
  await phone.sheet("Time to update").waitFor();
  phone.assertNoErrors({ outage: true });
});
