// Real nodes on a real PostgreSQL, all on 127.0.0.1.
import assert from "node:assert/strict";

import { Postgres } from "./postgres.js";
import { Server } from "./server.js";
import { eventually } from "./wait.js";

/** Each of `flags` is one node's. They start in turn, so the first leads. Each is a Server with an `id` and `address`. */
export async function startCluster(test, ...flags) {
  const postgres = await Postgres.for(test);
  const nodes = [];
  for (const own of flags) {
    const node = await Server.for(test, { flags: ["--database", postgres.url, ...own] });
    const { nodeId, address } = await eventually(async () => {
      const listed = await node.admin("GET", "nodes");
      return listed.nodes.find((each) => each.answering) ?? assert.fail("it does not list itself");
    });
    nodes.push(Object.assign(node, { id: nodeId, address }));
  }
  return { postgres, nodes };
}
