// docker/compose.cluster.yaml, and each file that it mounts.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { daemon, run, tempFolder, tool } from "../support/process.js";
import { eventually } from "../support/wait.js";
import { commandsOfTheManual, composeProject } from "./compose.js";
import { assertServesAGame, signingKey, untilReady } from "./game.js";
import { askPrometheus, assertPanelsDraw, clusterMetrics, metricsSeen } from "./monitoring.js";
import { imageLike, imageOfThePackage, podman } from "./podman.js";
import { haproxyImage, postgresImage, prometheusImage } from "./stand_ins.js";

const password = "p@ss/w:rd #%41";

test("the cluster", async (t) => {
  const images = {
    match3: await imageOfThePackage(t),
    postgres: await postgresImage(t),
    balancer: await haproxyImage(t),
    prometheus: await prometheusImage(t),
  };
  const settings = { POSTGRES_PASSWORD: password, TLS_PROXIES: "" };
  const project = await composeProject(t, "compose.cluster.yaml", images, settings);
  const { play, admin, prometheus, env, compose, shell } = project;
  const inside = (service, ...words) => compose("exec", "-T", service, ...words);
  const replicas = async () => (await compose("ps", "--quiet", "match3")).split("\n");
  const up = (...words) => compose("up", "--detach", "--no-build", ...words);
  let token;

  async function start() {
    await up("postgres");
    // Without systemd, podman runs a health check only when it is asked to.
    const database = await compose("ps", "--quiet", "postgres");
    await eventually(() => podman(["healthcheck", "run", database]));
    await up();
  }

  async function ask(path) {
    const answer = await fetch(`http://${admin}/admin/v1/${path}`, { headers: { Authorization: `Bearer ${token}` } });
    assert.equal(answer.status, 200);
    return answer.json();
  }

  /** Gives the nodes' ids. */
  function untilServing(count) {
    return eventually(async () => {
      const { nodes } = await ask("nodes");
      assert.deepEqual(
        nodes.map((node) => node.reachable && !node.draining),
        Array(count).fill(true),
      );
      return nodes.map((node) => node.nodeId);
    });
  }

  await t.test("has no password until it is given one", async () => {
    env.POSTGRES_PASSWORD = "";
    await assert.rejects(compose("config", "--quiet"), /choose a password/).finally(() => Object.assign(env, settings));
    await compose("--profile=monitoring", "config", "--quiet");
  });

  await t.test("starts three nodes that find each other, none as root or with a root to write to", async (t) => {
    await start();
    await compose("--profile=monitoring", "up", "--detach", "--no-build", "prometheus");
    token = await eventually(() => inside("match3", "cat", "/data/admin-token"));
    await untilServing(3);
    await assertServesAGame(t, play);
    for (const service of ["postgres", "match3", "balancer"]) {
      assert.notEqual(await inside(service, "stat", "-c", "%u", "/proc/1"), "0");
      assert.match(await inside(service, "grep", " / ", "/proc/mounts"), / ro,/);
    }
  });

  await t.test("passes its tools' checks", async () => {
    await inside("balancer", "haproxy", "-c", "-dW", "-f", "/usr/local/etc/haproxy/haproxy.cfg");
    assert.equal(await inside("balancer", "cat", "/proc/sys/net/ipv4/ip_local_port_range"), "1024\t65535");
    await inside("prometheus", "promtool", "check", "config", "/etc/prometheus/prometheus.yml");
    const metrics = await (await fetch(`http://${admin}/metrics`)).text();
    await inside("prometheus", "sh", "-c", 'printf %s "$0" | promtool check metrics', metrics);
  });

  await t.test("shows the operations page from one node, and not to players", async () => {
    assert.match(await (await fetch(`http://${admin}/`)).text(), /page\.js/);
    const answers = await Promise.all(Array.from({ length: 6 }, () => ask("nodes")));
    assert.equal(new Set(answers.map(({ nodes }) => nodes.find((node) => node.answering).nodeId)).size, 1);
    for (const path of ["metrics", "admin/v1/status"])
      assert.equal((await fetch(`http://${play}/${path}`)).status, 404);
  });

  await t.test("plays duels", async (t) => {
    const replays = await tempFolder(t);
    const duel = ["--url", `http://${play}`, "--mode", "duel", "--players", "4", "--save", replays];
    const played = JSON.parse(await run([tool, "bot", "--json", ...duel]));
    assert.deepEqual([played.desyncs, played.lost_moves, played.doubled_moves], [0, 0, 0]);
    const checked = JSON.parse(await run([tool, "verify", "--json", "--key", await signingKey(play), replays]));
    assert.deepEqual([checked.valid, checked.invalid], [2, 0]);
  });

  await t.test("is watched node by node, with something for each panel and no alert", async () => {
    const query = 'count(up{job="match3"} == 1)';
    await eventually(async () =>
      assert.equal((await askPrometheus(prometheus, "query", { query })).result[0].value[1], "3"),
    );
    await assertPanelsDraw(prometheus, "Only on the embedded database");
    const seen = await metricsSeen(prometheus);
    for (const name of clusterMetrics) assert.ok(seen.includes(name), name);
    const rules = () => askPrometheus(prometheus, "rules").then(({ groups }) => groups[0].rules);
    await eventually(async () => {
      for (const { name, health, state } of await rules()) assert.deepEqual([health, state], ["ok", "inactive"], name);
    });
  });

  await t.test("is upgraded and rolled back as the manual says, under players who lose no move", async (t) => {
    const crowd = ["--players", "30", "--rate", "1", "--seconds", "900", "--sleep"];
    const load = daemon(t, [tool, "load", "--json", "--url", `http://${play}`, ...crowd]);
    const untilSpread = () =>
      eventually(async () => {
        const games = (await ask("nodes")).nodes.map((node) => node.liveGames);
        assert.ok(games.every((count) => count > 0) && games[0] + games[1] + games[2] >= 30, String(games));
      });
    await untilSpread();

    const database = await compose("ps", "--quiet", "postgres");

    /** There are always three nodes or four, and the page is always there. */
    async function watch(deploy) {
      const counts = new Set();
      let over = false;
      const done = deploy.finally(() => (over = true));
      done.catch(() => {});
      for (; !over; await sleep(500)) {
        counts.add(
          Number(await podman(["exec", database, "psql", "-XAtU", "match3", "-c", "SELECT count(*) FROM epochs"])),
        );
        assert.equal((await fetch(`http://${play}/`)).status, 200);
      }
      await done;
      assert.deepEqual([...counts].sort(), [3, 4]);
    }

    const releases = async () =>
      Promise.all((await replicas()).map((node) => podman(["exec", node, "sh", "-c", "echo $RELEASE"])));
    const [upgrade, rollBack] = await commandsOfTheManual("scaling.md", "### Upgrade and roll back");
    const [next, broken, lost] = await Promise.all(
      ["RELEASE=next", "MATCH3_LEVELS=/nowhere", "PGPORT=1"].map((variable) => imageLike(t, images.match3, variable)),
    );
    await watch(shell(upgrade, { built: next }));
    assert.deepEqual(await releases(), ["next", "next", "next"]);

    // The first fails to start, and the second finds no database to start on.
    const before = await replicas();
    for (const [built, cause] of [
      [broken, /nowhere.*0 of 3 were replaced/s],
      [lost, /Connection refused.*0 of 3 were replaced/s],
    ]) {
      const again = upgrade.replace(/^docker tag .*/m, "");
      await assert.rejects(shell(again, { built, MAX_SECONDS_TO_START: "10" }), { status: 1, err: cause });
      assert.deepEqual(await replicas(), before);
    }

    await untilServing(3);
    await watch(shell(rollBack));
    assert.deepEqual(await releases(), ["", "", ""]);
    await untilServing(3);

    load.child.kill("SIGINT");
    const played = JSON.parse(await load.ended);
    t.diagnostic(JSON.stringify(played));
    assert.deepEqual([played.lost_moves, played.doubled_moves], [0, 0]);
    assert.ok(played.reconnects >= 60);
  });

  await t.test("raises an alert when two nodes are gone from the DNS", async () => {
    const missing = async () =>
      (await askPrometheus(prometheus, "alerts")).alerts.filter((a) => a.labels.alertname === "Match3NodesMissing");
    assert.deepEqual(await missing(), []);
    const gone = (await replicas()).slice(1);
    await podman(["stop", ...gone]);
    await eventually(async () => assert.equal(Number((await missing())[0]?.value), 2));
    await podman(["start", ...gone]);
    await untilServing(3);
  });

  await t.test("believes X-Forwarded-For only from a proxy that is named", async () => {
    /** More tries at a transfer code than three nodes allow one address. */
    async function isLimited(addressOf) {
      const statuses = new Set();
      for (let i = 0; i < 90; ++i) {
        const request = { method: "POST", headers: { "X-Forwarded-For": addressOf(i) }, body: "{}" };
        statuses.add((await fetch(`http://${play}/api/v1/transfers`, request)).status);
      }
      return statuses.has(429);
    }

    assert.equal(await isLimited((i) => `192.0.2.${i}`), true);
    env.TLS_PROXIES = "127.0.0.1 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16";
    await up("--no-deps", "balancer");
    await untilReady(play);
    assert.equal(await isLimited((i) => `192.0.2.${i}`), false);
    assert.equal(await isLimited((i) => `192.0.2.${i}, 198.51.100.1`), true);
  });

  await t.test("keeps its data in the database's volume", async (t) => {
    const key = await signingKey(play);
    await compose("--profile=monitoring", "down");
    await start();
    await untilServing(3);
    await assertServesAGame(t, play);
    assert.equal(await signingKey(play), key);
  });
});
