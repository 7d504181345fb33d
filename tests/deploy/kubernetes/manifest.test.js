// packaging/kubernetes.yaml, against Kubernetes' schema and against a real server. No cluster runs it.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";

import { Deployment } from "kubernetes-models/apps/v1/Deployment";
import { PodDisruptionBudget } from "kubernetes-models/policy/v1/PodDisruptionBudget";
import { Service } from "kubernetes-models/v1/Service";
import { parseAllDocuments } from "yaml";

import { Postgres } from "../../support/postgres.js";
import { checkout } from "../../support/process.js";
import { Server } from "../../support/server.js";

const schemas = { Deployment, PodDisruptionBudget, Service };
const text = await readFile(join(checkout, "packaging/kubernetes.yaml"), "utf8");
const objectsOf = (manifest) => parseAllDocuments(manifest).map((document) => document.toJS());

/** The schema lets unknown fields pass, so a field that its check never reads counts as a problem too. */
function problemsOf(object) {
  const unread = new Set();
  function watched(value, path) {
    if (typeof value !== "object" || value === null) return value;
    const fields = Array.isArray(value) ? [] : {};
    for (const [key, field] of Object.entries(value)) {
      unread.add(`${path}/${key}`);
      fields[key] = watched(field, `${path}/${key}`);
    }
    return new Proxy(fields, { get: (_, key) => (unread.delete(`${path}/${String(key)}`), fields[key]) });
  }
  try {
    schemas[object.kind].prototype.validate.call(watched(object, ""));
    return [...unread];
  } catch ({ errors }) {
    return [...errors.map((error) => error.instancePath), ...unread];
  }
}

const objects = objectsOf(text);
const { spec } = objects.find(({ kind }) => kind === "Deployment");
const [container] = spec.template.spec.containers;

test("every object fits its schema, which a wrong type or a misspelt field would not", () => {
  assert.deepEqual(objects.flatMap(problemsOf), []);
  const spoilt = text.replace("replicas: 3", "replicas: three").replace("periodSeconds: 10", "periodSecond: 10");
  assert.deepEqual(objectsOf(spoilt).flatMap(problemsOf), [
    "/spec/replicas",
    "/spec/template/spec/containers/0/livenessProbe/periodSecond",
  ]);
});

test("every object selects the nodes, and names a port that they have", () => {
  for (const { spec: own } of objects) {
    assert.deepEqual(own.selector.matchLabels ?? own.selector, spec.template.metadata.labels);
    for (const { targetPort } of own.ports ?? []) assert.ok(container.ports.some(({ name }) => name === targetPort));
  }
});

test("a real node takes its settings and answers its probes", async (t) => {
  const postgres = await Postgres.for(t);
  const given = container.env.filter(({ valueFrom }) => !valueFrom?.secretKeyRef.optional);
  const env = Object.fromEntries(given.map(({ name, value }) => [name, value.replace(/^\//, "")]));
  const node = await Server.for(t, { env, files: { [env.MATCH3_DATABASE_FILE]: postgres.url } });
  assert.doesNotMatch(node.process.err, /misspelled/);
  assert.equal(await postgres.query("SELECT count(*) FROM epochs"), "1");
  for (const { httpGet } of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
    const url = { players: node.url, admin: node.adminUrl }[httpGet.port] + httpGet.path;
    assert.equal((await fetch(url)).status, 200, url);
  }
});
