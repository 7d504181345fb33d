// A running Prometheus, and the dashboard's questions to it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";

import { checkout } from "../support/process.js";
import { eventually } from "../support/wait.js";

const dashboard = JSON.parse(await readFile(join(checkout, "docker/grafana/dashboards/match3.json"), "utf8"));

export const queries = dashboard.panels.flatMap((panel) => panel.targets.map((target) => target.expr));

export async function askPrometheus(address, path, query = {}) {
  const answer = await (await fetch(`http://${address}/api/v1/${path}?${new URLSearchParams(query)}`)).json();
  assert.equal(answer.status, "success", answer.error);
  return answer.data;
}

/** Every panel has something to draw, but for those that show `excuse` when they have not. */
export async function assertPanelsDraw(address, excuse) {
  const panels = dashboard.panels.filter((panel) => panel.fieldConfig.defaults.noValue !== excuse);
  for (const { expr } of panels.flatMap((panel) => panel.targets)) {
    const query = expr.replaceAll("$__rate_interval", "5m");
    await eventually(async () =>
      assert.ok((await askPrometheus(address, "query", { query })).result.length > 0, query),
    );
  }
}

/** The names of the metrics that it has seen. */
export function metricsSeen(address) {
  return askPrometheus(address, "label/__name__/values");
}

/** Those that only a node on PostgreSQL has. */
export const clusterMetrics = [
  "match3_draining",
  "match3_leads",
  "match3_nodes",
  "match3_nodes_unreachable",
  "match3_stand_ins",
];
