// docker/compose.yaml with its profiles, and each file that it mounts.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { get } from "node:https";
import { join } from "node:path";
import { test } from "node:test";

import { Phone } from "../support/phone.js";
import { checkout, run, tempFolder } from "../support/process.js";
import { eventually } from "../support/wait.js";
import { commandsOfTheManual, composeProject } from "./compose.js";
import { assertServesAGame, signingKey } from "./game.js";
import { askPrometheus, assertPanelsDraw, clusterMetrics, metricsSeen, queries } from "./monitoring.js";
import { imageLike, imageOfThePackage, runCommand } from "./podman.js";
import { caddyImage, prometheusImage } from "./stand_ins.js";

const read = (path) => readFile(join(checkout, path), "utf8");

test("the services", async (t) => {
  const images = {
    match3: await imageOfThePackage(t),
    caddy: await caddyImage(t),
    prometheus: await prometheusImage(t),
  };
  const { play, admin, https, prometheus, compose, shell } = await composeProject(t, "compose.yaml", images);
  const inside = (service, ...words) => compose("exec", "-T", service, ...words);
  const port = https.split(":")[1];

  await t.test("are the server alone, until a profile is chosen", async (t) => {
    await compose("--profile=tls", "--profile=monitoring", "config", "--quiet");
    await compose("up", "--detach", "--no-build");
    assert.equal(await compose("ps", "--services", "--filter", "status=running"), "match3");
    await assertServesAGame(t, play);
    await compose("--profile=tls", "up", "--detach", "--no-build");
    await compose("--profile=monitoring", "up", "--detach", "--no-build", "prometheus");
  });

  await t.test("pass their own tools' checks", async () => {
    await inside("caddy", "caddy", "validate", "--config", "/etc/caddy/Caddyfile");
    await inside("prometheus", "promtool", "check", "config", "/etc/prometheus/prometheus.yml");
    const promtool = [
      ...runCommand,
      "--rm",
      "--user=root",
      "--volume",
      `${checkout}:/src:ro`,
      images.prometheus,
      "promtool",
    ];
    await run([...promtool, "test", "rules", "/src/tests/deploy/alerts.test.yml"]);
    const metrics = await (await fetch(`http://${admin}/metrics`)).text();
    await inside("prometheus", "sh", "-c", 'printf %s "$0" | promtool check metrics', metrics);
  });

  await t.test("leave the proxy a port for each player that the server takes", async () => {
    const [first, last] = (await inside("caddy", "cat", "/proc/sys/net/ipv4/ip_local_port_range")).split("\t");
    const [, players] = /max-connections\b.*?(\d+)/s.exec(await inside("match3", "match3-server", "--help"));
    assert.ok(players > 30_000 && last - first > players, `${first} to ${last}, for ${players}`);
  });

  await t.test("show a certificate for the domain, and not the admin port", async () => {
    const ca = await eventually(() => inside("caddy", "cat", "/data/caddy/pki/authorities/local/root.crt"));
    const statusOf = (path) =>
      new Promise((resolve, reject) => {
        get({ host: "localhost", family: 4, port, path, ca }, (answer) => resolve(answer.resume().statusCode)).on(
          "error",
          reject,
        );
      });
    await eventually(async () => assert.equal(await statusOf("/readyz"), 200));
    assert.deepEqual([await statusOf("/metrics"), await statusOf("/admin/v1/status")], [404, 404]);
  });

  await t.test("let a browser play over wss://, through a restart of the server", async (t) => {
    const phone = await Phone.for(t, { port }, { ignoreHTTPSErrors: true, serviceWorkers: "block" });
    phone.url = `https://localhost:${port}/`;
    const sockets = new Set();
    phone.page.on("websocket", (socket) => sockets.add(socket.url()));
    await phone.practice("classic");
    await phone.move("swipe");
    await phone.untilSeated(() => compose("restart", "match3"));
    await phone.move("swipe");
    await phone.assertShowsTheServersGame();
    assert.equal(phone.wire.game.state.moves, 2);
    assert.deepEqual([...sockets], [`wss://localhost:${port}/ws`]);
  });

  await t.test("give every panel of the dashboard something to draw", async () => {
    await inside("match3", "match3-server", "--backup", "/data/backup");
    await assertPanelsDraw(prometheus, "Only on PostgreSQL");
  });

  await t.test("have every metric that an alert, the dashboard or the manual names", async () => {
    const { groups } = await askPrometheus(prometheus, "rules");
    const rules = groups.flatMap((group) => group.rules);
    const [manual, tests] = [await read("docs/operating.md"), await read("tests/deploy/alerts.test.yml")];
    const named = [...rules.map((rule) => rule.query), ...queries, manual]
      .join(" ")
      .match(/\b(match3|process)_[a-z_]+/g);
    // Only a server with TLS or a webhook has these, and the tests of those read them.
    const optionalMetrics = ["certificate_expiry_timestamp_seconds", "certificate_ok", "webhook_lag_seconds"].map(
      (name) => `match3_${name}`,
    );
    const known = [...(await metricsSeen(prometheus)), ...clusterMetrics, ...optionalMetrics];
    const missing = named.filter((name) => !known.includes(name) && !known.includes(`${name}_bucket`));
    assert.deepEqual(missing, []);
    assert.ok(rules.length > 0);
    for (const { name, health } of rules) {
      assert.equal(health, "ok", name);
      assert.ok(tests.includes(name), `${name} needs a test`);
    }
    const unexplained = rules.map((rule) => rule.name).filter((name) => !manual.includes(name));
    assert.deepEqual(unexplained, [], `${unexplained} needs an entry in the manual`);
  });

  await t.test("are backed up and restored as the manual says", async (t) => {
    const backup = join(await tempFolder(t), "backup");
    await compose.redirected(`>${backup}`, "exec", "-T", "match3", "match3-server", "--backup", "-");
    await compose("stop", "match3");
    await compose.redirected(`<${backup}`, "run", "--rm", "-T", "match3", "--restore", "-");
    await compose("up", "--detach", "--no-build");
    await assertServesAGame(t, play);
    assert.match(await inside("match3", "match3", "admin", "events"), / restored /);
  });

  await t.test("are upgraded as the manual says", async (t) => {
    const [upgrade] = await commandsOfTheManual("deploying.md", "## Upgrade and roll back");
    const key = await signingKey(play);
    // Beside a running container, this Compose's "run" asks for a link, which podman lacks.
    await compose("stop", "match3");
    await shell(upgrade, { built: await imageLike(t, images.match3, "RELEASE=next") });
    assert.equal(await inside("match3", "printenv", "RELEASE"), "next");
    await assertServesAGame(t, play);
    assert.equal(await signingKey(play), key);
  });

  await t.test("raise an alert when the server is gone", async () => {
    const down = async () =>
      (await askPrometheus(prometheus, "alerts")).alerts.some((a) => a.labels.alertname === "Match3Down");
    await eventually(async () => assert.ok(!(await down())));
    await compose("stop", "match3");
    await eventually(async () => assert.ok(await down()));
  });
});
