// What the Compose files publish with the settings of docker/.env. Reading them takes no engine.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { checkout, run } from "../support/process.js";

async function resolved(...files) {
  const flags = ["--profile=tls", "--profile=monitoring", ...files.flatMap((file) => ["--file", file])];
  const options = { cwd: join(checkout, "docker"), env: { POSTGRES_PASSWORD: "unused" } };
  const text = await run(["docker-compose", ...flags, "config"], options);
  const ports = [...text.matchAll(/^ {4}ports:\n((?: {4}[- ].*\n)+)/gm)].flatMap(([, list]) =>
    list.split(/^ *- /m).slice(1),
  );
  return { text, ports };
}

test("no port is on IPv6 while the network has none, since Docker would hide the players' addresses", async () => {
  for (const file of ["compose.yaml", "compose.cluster.yaml"]) {
    const { ports } = await resolved(file);
    assert.ok(ports.length >= 4, file);
    for (const port of ports) assert.match(port, /127\.0\.0\.1|0\.0\.0\.0/);
  }
});

test("the file for IPv6 adds Caddy's two ports, and IPv6 to the network", async () => {
  const { text, ports } = await resolved("compose.yaml", "compose.ipv6.yaml");
  assert.equal(ports.filter((port) => port.includes("::")).length, 2);
  assert.match(text, /enable_ipv6: true/);
});
