// Nodes on PostgreSQL, as the operations page and "match3 admin" show and drain them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { startCluster } from "../support/cluster.js";
import { freeAddresses, run, tool } from "../support/process.js";
import { Server } from "../support/server.js";
import { eventually } from "../support/wait.js";
import { Desk } from "./desk.js";
import { seatPlayers } from "./games.js";

const phone = { viewport: { width: 360, height: 740 }, colorScheme: "dark" };

const readiness = async (node) => (await fetch(`${node.url}/readyz`)).status;
const untilReadiness = (node, status) => eventually(async () => assert.equal(await readiness(node), status));
const admin = (node, ...words) => run([tool, "admin", ...words, "--url", node.adminUrl, "--data", node.data]);
const column = (desk, number) => desk.page.locator(`tbody td:nth-child(${number})`).allTextContents();
const showsStates = (desk, ...states) => eventually(async () => assert.deepEqual(await column(desk, 2), states));

async function toggle(desk, verb, node) {
  await desk.press(`${verb} ${node.address}`);
  await desk.press(verb);
}

test("the page lists the nodes, says whose figures it shows, and follows one that leaves", async (t) => {
  const { nodes } = await startCluster(t, [], [], []);
  await seatPlayers(t, nodes[1], 4);
  const desk = await Desk.for(t, nodes[1]);
  await showsStates(desk, "leads", "serves", "serves");
  const { version, started } = await nodes[1].admin("GET", "status");
  const since = `${started.slice(0, 10)} ${started.slice(11, 19)} UTC`;
  const row = [`${nodes[1].address}answers this page`, "serves", "Drain", "4", "4", version, since, nodes[1].id];
  const cells = desk.page.locator("tbody tr").nth(1).locator("td");
  await eventually(async () => assert.deepEqual(await cells.allTextContents(), row));
  assert.equal(await desk.page.getByText("answers this page").count(), 1);
  await desk.sees(`only those of the node that answers, ${nodes[1].address}.`);
  assert.match(await desk.page.getByRole("region", { name: "Server" }).textContent(), /DatabasePostgreSQL$/);
  await desk.check("nodes");

  const button = desk.page.getByRole("button", { name: `Drain ${nodes[0].address}` });
  await button.focus();
  await nodes[2].stop();
  await showsStates(desk, "leads", "serves");
  assert.ok(await button.evaluate((element) => element === document.activeElement));
});

test("the page drains a node after asking, shows a refusal, and undrains it", async (t) => {
  const [first, second] = (await startCluster(t, [], [])).nodes;
  const desk = await Desk.for(t, first, phone);
  await showsStates(desk, "leads", "serves");
  await desk.press(`Drain ${second.address}`);
  await desk.check("phone-drain");
  await desk.press("Cancel");

  await desk.press(`Drain ${second.address}`);
  await first.admin("PUT", `nodes/${second.id}/drain`);
  await showsStates(desk, "leads", "draining");
  await desk.press("Drain");
  await desk.sees("This node is draining already.", "alert");
  await desk.answer("Show the present state");
  await toggle(desk, "Undrain", second);
  await showsStates(desk, "leads", "serves");

  await toggle(desk, "Drain", first);
  await showsStates(desk, "draining", "leads");
  await desk.sees("StateDraining", "group");
  assert.deepEqual([await readiness(first), await readiness(second)], [503, 200]);
  await desk.check("phone-nodes");

  await toggle(desk, "Drain", second);
  await desk.sees("no other node could take its players", "dialog");
  await desk.check("phone-drain-refused");
  await desk.press("Cancel");

  await toggle(desk, "Undrain", first);
  await showsStates(desk, "leads", "serves");
  await desk.sees("StateReady", "group");
  assert.deepEqual([await readiness(first), await readiness(second)], [200, 200]);
});

test("the page and the command show a node that cannot be reached, and the page an outage of the database", async (t) => {
  const [nowhere] = await freeAddresses(1);
  const cluster = await startCluster(t, ["--node-address", nowhere], []);
  const [cutOff, node] = cluster.nodes;
  const desk = await Desk.for(t, node);
  await showsStates(desk, "unreachable", "leads");
  assert.deepEqual(await column(desk, 4), ["?", "0"]);
  assert.match(await admin(node, "nodes"), new RegExp(`^${cutOff.id} +${nowhere} .* UNREACHABLE `, "m"));
  await desk.check("nodes-unreachable");

  await cluster.postgres.stop();
  await desk.sees("The nodes cannot be listed", "alert");
  await desk.sees("StateNot ready", "group");
  await desk.check("nodes-outage");
  await cluster.postgres.start();
  await desk.sees("StateReady", "group");
  await eventually(async () => assert.equal(await desk.page.getByRole("alert").count(), 0));
  await desk.page.getByText("commits are not replicated synchronously").waitFor();
});

test("the command lists, drains and undrains nodes", async (t) => {
  const [first, second] = (await startCluster(t, [], [])).nodes;
  const lists = (node, state) =>
    eventually(async () =>
      assert.match(await admin(second, "nodes"), new RegExp(`^${node.id} +${node.address} .* ${state} +0 +0$`, "m")),
    );
  await lists(first, "leads");
  await lists(second, "serves");
  const status = await admin(first, "status");
  assert.match(status, /^Database:? +PostgreSQL$/m);
  assert.doesNotMatch(status, /backup/);

  assert.match(await admin(second, "drain", first.id), /is to drain$/);
  await untilReadiness(first, 503);
  await lists(first, "draining");
  await lists(second, "leads");
  const { nodes } = JSON.parse(await admin(first, "nodes", "--json"));
  assert.deepEqual(
    nodes.map((node) => [node.nodeId, node.draining, node.answering]),
    [
      [first.id, true, true],
      [second.id, false, false],
    ],
  );

  await assert.rejects(admin(second, "drain", second.id), /ended with 1\n.*no other node could take its players/);
  await assert.rejects(admin(second, "drain", "0".repeat(32)), /ended with 1\n.*no such node/);
  await assert.rejects(admin(second, "drain", first.address), /ended with 2\n.*NODE/);

  assert.match(await admin(second, "undrain", first.id), /is to take players$/);
  await untilReadiness(first, 200);
  await lists(first, "leads");
});

test("the command says that a server on the embedded database has no nodes", async (t) => {
  assert.match(await admin(await Server.for(t), "nodes"), /embedded database/);
});
