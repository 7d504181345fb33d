// The page's sign-in at a real OpenID Connect provider, and its recovery code.
import assert from "node:assert/strict";
import test from "node:test";

import { Phone } from "../support/phone.js";
import { run, tempFolder, tool } from "../support/process.js";
import { RealProvider } from "../support/providers.js";
import { Server } from "../support/server.js";
import { soon } from "../support/wait.js";
import { portal, staticHost } from "../support/web_hosts.js";
import { findInaccessible } from "./axe.js";
import { oneSwap, winningSwap } from "./games.js";

const small = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 1, hints: false };
const game = {
  "game/game.toml": 'name = "Pond"\n[[chapters]]\nname = "All"\nlevels = ["one", "two"]\n',
  "game/levels/one.toml": oneSwap,
  "game/levels/two.toml": oneSwap,
};
const flags = ["--game", "game", "--config", "settings.toml"];

/** It has two providers, the second of which answers with a form. */
async function serve(t, ...more) {
  const [acme, form] = [await RealProvider.for(t), await RealProvider.for(t)];
  const settings = acme.settings("acme") + form.settings("form", 'form_post = true\nlabel = "Form ID"');
  const files = { ...game, "settings.toml": settings };
  const server = await Server.for(t, { files, flags: [...flags, ...more], testLevels: false });
  await acme.register(`${server.url}/sign-in/acme`);
  await form.register(`${server.url}/sign-in/form`);
  return { server, provider: acme };
}

async function playerAfter({ wire }, act) {
  wire.playerId = undefined;
  await act();
  return soon(() => wire.playerId ?? assert.fail("no welcome came"));
}

async function win(phone) {
  await phone.enter(/^Play Level 1/, "Play");
  await phone.swipe(winningSwap);
  await phone.sheet("You won!").waitFor();
}

async function inspect(phone, title) {
  await phone.sheet(title).waitFor();
  assert.deepEqual(await findInaccessible(phone.view), []);
}

test("a guest signs in, a second device chooses between two accounts, and is signed out by the first", async (t) => {
  const { server, provider } = await serve(t);
  const open = async () => {
    const phone = await Phone.for(t, server, { ...small, secure: true });
    return [phone, await playerAfter(phone, () => phone.open())];
  };
  const signIn = async (phone, label, name) => {
    await phone.tap("Sign-in and recovery", `Sign in with ${label}`);
    await provider.signIn(phone.page, name);
  };
  const [first, ada] = await open();
  await win(first);
  await first.tap("Close", "Home", "Profile");
  await signIn(first, "Acme");
  await first.sheet("Not signed in").waitFor();
  await first.tap("OK");
  for (const label of ["Acme", "Form ID"]) {
    await signIn(first, label, "ada");
    await first.sheet("Signed in").waitFor();
    assert.equal(new URL(first.page.url()).hash, "");
    assert.equal(await playerAfter(first, () => first.tap("OK")), ada);
  }
  await first.tap("Sign-in and recovery");
  await inspect(first, "Your account");
  await first.tap("Unlink: Form ID", "Unlink", "OK");

  const [second, guest] = await open();
  await server.admin("PUT", `players/${guest}/name`, { name: "Second" });
  await second.tap("Profile");
  await signIn(second, "Acme", "ada");
  await inspect(second, "Two accounts");
  assert.match(await second.text("dialog"), /Levels won: 1 · Stars: 2.*Second\s+Levels won: 0/s);
  assert.equal(await playerAfter(second, () => second.tap("Use the saved account")), ada);
  await second.tap("Back", "Settings");
  await second.button(/^Switch back to .?Second/).waitFor();

  await first.tap("Play here", "Devices");
  await inspect(first, "Devices");
  await first.tap(/^Sign out: /, "Yes, sign out");
  await first.button(/^Sign out: /).waitFor({ state: "detached" });
  await first.button("Done").waitFor();
  await second.tap("Play here");
  await inspect(second, "Signed out");
  await second.tap("Sign in", "Sign in with Acme");
  assert.equal(await playerAfter(second, () => provider.signIn(second.page, "ada")), ada);
  for (const phone of [first, second]) phone.assertNoErrors({ refusals: true });
});

test("in a frame on another origin, a guest is asked to keep a code, and signs in by a popup", async (t) => {
  const folder = await tempFolder(t);
  const site = `http://localhost:${(await staticHost(t, folder)).port}`;
  const { server, provider } = await serve(t, "--allowed-origins", site);
  await run([tool, "export-web", folder, "--server", server.url, "--game", `${server.folder}/game`]);
  const { port } = await portal(t, `${site}/index.html`);
  const framed = Object.assign(await Phone.for(t, {}, small), { url: `http://localhost:${port}/` });
  const ada = await playerAfter(framed, () => framed.open());
  framed.view = framed.page.frames()[1];
  const asked = framed.page.waitForResponse(/sign-in\/providers/);
  await win(framed);
  await asked;
  await framed.tap("Next level");
  await inspect(framed, "Keep it safe");
  await framed.tap("Get a recovery code");
  await inspect(framed, "Recovery code");
  const code = await framed.text("output.code");
  await framed.tap("I have kept it");
  await framed.sheet("Level 2").waitFor();

  await framed.tap("Close", "Home", "Profile", "Sign-in and recovery");
  const [popup] = await Promise.all([framed.page.waitForEvent("popup"), framed.tap("Sign in with Form ID")]);
  await provider.signIn(popup, "ada");
  await framed.sheet("Signed in").waitFor();
  await soon(() => assert.ok(popup.isClosed()));

  const whole = Object.assign(await Phone.for(t, {}, small), { url: `${site}/index.html` });
  await whole.open();
  await whole.tap("Profile", "Sign-in and recovery", "Enter a recovery code");
  await whole.page.getByRole("textbox").fill(code.toLowerCase());
  await inspect(whole, "Recovery code");
  assert.equal(await playerAfter(whole, () => whole.tap("Recover my account")), ada);
  await whole.tap("Sign out");

  // The server that finishes the sign-in is not the one that began it.
  const restart = () => server.kill().then(() => server.start(...flags, "--allowed-origins", site, "--guests", "off"));
  await restart();
  await whole.tap("Yes, sign out");
  await whole.button("Sign in with Acme").waitFor();
  await inspect(whole, "Sign in to play");
  await whole.tap("Sign in with Form ID");
  await whole.page.waitForURL(/interaction/);
  await framed.page.close();
  await restart();
  assert.equal(await playerAfter(whole, () => provider.signIn(whole.page, "ada")), ada);
  for (const phone of [framed, whole]) phone.assertNoErrors({ refusals: true, outage: true });
});
