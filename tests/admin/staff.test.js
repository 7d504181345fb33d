// Staff's accounts, API keys and the admin token, with the real programs.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { startCluster } from "../support/cluster.js";
import { program, run, tool } from "../support/process.js";
import { RealProvider } from "../support/providers.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk } from "./desk.js";

const ownPassword = "a walrus in the pantry";

async function statusOf(server, token, path = "me", body = undefined) {
  const asked = { method: body ? "POST" : "GET", headers: { Authorization: `Bearer ${token}` } };
  return (await fetch(`${server.adminUrl}/admin/v1/${path}`, { ...asked, body: JSON.stringify(body) })).status;
}

const admin = (server, token, ...words) =>
  run([tool, "admin", ...words, "--url", server.adminUrl], { env: { MATCH3_ADMIN_TOKEN: token }, cwd: server.folder });

test("the first admin makes accounts and a key, and each person gets what their role allows", async (t) => {
  const provider = await RealProvider.for(t);
  const files = { "settings.toml": provider.settings("work", 'label = "Work"\nstaff = true\nplayers = false') };
  const server = await Server.for(t, { files, flags: ["--config", "settings.toml"] });
  await provider.register(`${server.adminUrl}/sign-in/work`);
  const { playerId, gameId } = await server.studioGame("plain");

  const desk = await Desk.for(t, server, { at: "#/staff" });
  const { page } = desk;
  const open = (name) => page.getByRole("link", { name, exact: true }).first().click();
  const secret = () => page.locator(".secret .id").textContent();
  const offered = (name) => page.getByRole("button", { name, exact: true }).count();
  const add = async (login, role, subject = "") => {
    await desk.press("Add a member");
    await page.getByLabel("Login").fill(login);
    await page.getByRole("checkbox", { name: role }).check();
    await page.getByLabel("Subject there").fill(subject);
    await desk.check("staff-add");
    await desk.answer("Add");
    await desk.sees(login.toLowerCase(), "row");
  };
  await add("Ada", /^admin/);
  const given = await secret();
  await desk.press("Sign out");

  await desk.signInAs("ada", "a wrong guess");
  await desk.sees("The login or the password is wrong.", "alert");
  await desk.check("staff-sign-in");
  await desk.signInAs("ada", given);
  await open("Choose your own");
  await page.getByLabel("Old password").fill(given);
  for (const label of ["New password", "New password again"])
    await page.getByLabel(label, { exact: true }).fill(ownPassword);
  await desk.check("staff-account");
  await desk.press("Change the password");
  await desk.sees("It has been changed", "status");
  assert.equal(await page.getByText("An admin chose").count(), 0);

  await open("API keys");
  await desk.press("Make a key");
  await page.getByLabel("Name", { exact: true }).fill("shop");
  await page.getByRole("checkbox", { name: /^read/ }).check();
  await desk.check("staff-key-add");
  await desk.answer("Make the key");
  await desk.sees("shop", "row");
  const key = await secret();
  await desk.check("staff-keys");
  assert.deepEqual([await statusOf(server, key, "events"), await statusOf(server, key, "staff")], [200, 403]);
  await desk.press("Revoke shop");
  await desk.answer("Revoke");
  assert.equal(await statusOf(server, key), 401);

  await open("Staff");
  await add("ola", /^viewer/);
  await add("mia", /^moderator/, "mia-at-work");
  await desk.check("staff");
  const session = await page.evaluate(() => sessionStorage.getItem("admin-token"));
  await page.setViewportSize({ width: 360, height: 740 });
  await desk.check("phone-staff");
  await page.setViewportSize({ width: 1280, height: 720 });
  await desk.press("Sign out");
  await page.getByLabel("Login").waitFor();
  assert.equal(await statusOf(server, session), 401);

  await page.goto(`${server.adminUrl}/#/player/${playerId}`);
  for (const [account, outcome] of [
    [undefined, "The provider did not sign you in."],
    ["a-stranger", 'your subject, "a-stranger"'],
    ["mia-at-work", "May play"],
  ]) {
    await desk.press("Sign in with Work");
    await provider.signIn(page, account);
    await desk.sees(outcome);
  }
  await desk.press("Ban player");
  assert.equal(await page.getByLabel("Your name").count(), 0);
  await page.getByLabel("Reason").fill("<b>spam</b>");
  await page.keyboard.press("Enter");
  await desk.sees(/^Banned$/);
  assert.equal(await page.getByRole("link", { name: /^(Staff|API keys|Changes)$/ }).count(), 0);
  await page.goto(`${server.adminUrl}/#/game/${gameId}`);
  await desk.sees("Seats");
  assert.deepEqual([await offered("Void game"), await offered("Cancel game")], [1, 0]);

  await server.admin("PUT", "staff/mia", { roles: ["ROLE_SUPPORT"] });
  await page.reload();
  await desk.sees("Seats");
  assert.deepEqual([await offered("Void game"), await offered("Cancel game")], [0, 1]);
  await server.admin("DELETE", "staff/mia");
  await open("Overview");
  await desk.sees("Your session has ended.", "alert");

  await desk.signInAs("ada", ownPassword);
  await open("Changes");
  await desk.sees(/^staff:mia.*kind ban.*reason <b>spam<\/b>/, "listitem");
  await desk.check("staff-changes");
  await open("staff:mia");
  await desk.sees("By staff:mia");
  assert.equal(await page.getByRole("listitem").count(), 2);
  for (const hidden of [given, ownPassword, key, session]) assert.ok(!server.process.err.includes(hidden));
});

test("among nodes, keys and tries count everywhere, and no backup gives the admin token away", async (t) => {
  const { postgres, nodes } = await startCluster(t, [], []);
  const [first, second] = nodes;
  assert.notEqual(first.token, second.token);
  assert.equal(await statusOf(second, first.token), 200);

  const key = await admin(first, first.token, "add-api-key", "Shop", "--scope", "READ,accounts");
  assert.equal(await statusOf(second, key, "players", { studioId: "a simulated player" }), 200);
  assert.match(await admin(second, first.token, "api-keys"), /^shop .* admin-token +20.* read,accounts$/m);
  await assert.rejects(admin(second, key, "staff"), /ended with 1\n.*needs SCOPE_STAFF/);
  await admin(first, first.token, "revoke-api-key", "shop");
  await assert.rejects(admin(second, key, "status"), /ended with 2\n.*does not accept the API key/);

  await assert.rejects(admin(first, first.token, "add-staff", "mia", "--role", "boss"), /one of viewer, support/);
  const made = await admin(first, first.token, "add-staff", "mia", "--role", "moderator", "--json");
  await second.write("password", `${JSON.parse(made).password}\r\n`);
  const signIn = () => admin(second, "", "sign-in", "mia", "--password-file", "password");
  const session = await signIn();
  assert.match(await admin(first, session, "whoami"), /staff:mia\nRoles +moderator/);
  assert.match(await admin(first, session, "hide", "--studio-id", "a simulated player", "--by", "ola"), /By +mia\n/);
  assert.match(await admin(first, first.token, "changes"), /staff:mia .* POST \/admin\/v1\/actions +player \w{32} /);

  const guess = (_, i) => statusOf(nodes[i % 2], "", "sessions", { login: "mia", password: `guess ${i}` });
  const statuses = await Promise.all(Array.from({ length: 16 }, guess));
  assert.deepEqual(statuses.sort(), [...Array(10).fill(401), ...Array(6).fill(429)]);
  await assert.rejects(signIn(), /ended with 1\n.*tried too often/);
  await admin(first, first.token, "set-staff", "mia", "--password-file", join(second.folder, "password"));
  assert.deepEqual([await statusOf(second, session), await statusOf(first, await signIn())], [401, 200]);

  // As release 0.1 made it.
  const sha256 = (...parts) => createHash("sha256").update(Buffer.concat(parts)).digest();
  const stored = await postgres.query("SELECT encode(secret, 'hex') FROM keys WHERE purpose = 'token'");
  const exposed = sha256(Buffer.from(stored, "hex"), sha256(Buffer.from("admin token"))).toString("hex");
  await second.stop();
  const flags = ["--database", postgres.url];
  for (const task of [["--check-config"], ["--listen", "127.0.0.1:0", "--admin-listen", "127.0.0.1:0"]]) {
    const command = [
      program("TESTED_SERVER"),
      "--data",
      second.data,
      "--node-listen",
      "127.0.0.1:0",
      ...flags,
      ...task,
    ];
    await assert.rejects(
      run(command, { env: { MATCH3_ADMIN_TOKEN: exposed } }),
      /ended with 2\n[^]*backup gives it away/,
    );
  }
  await second.write("data/admin-token", `${exposed}\n`);
  await second.start(...flags);
  assert.notEqual((await readFile(join(second.data, "admin-token"), "utf8")).trim(), exposed);
  assert.deepEqual([await statusOf(first, exposed), await statusOf(second, exposed)], [401, 401]);

  // A token in the settings ends those that nodes have made, and a node with another secret gets no link.
  const secret = ["--node-secret", "a-secret-that-the-others-lack"];
  const third = await Server.for(t, { flags: [...flags, ...secret], adminToken: "a-long-enough-secret" });
  assert.deepEqual([await statusOf(third, first.token), await statusOf(second, first.token)], [401, 401]);
  const refusals = (node) => node.metric('match3_limits_hit_total{limit="link_proof"}');
  await eventually(async () => assert.ok((await refusals(first)) + (await refusals(third)) > 0));
});
