// How the scripts have a client call a route, and judge what it makes of the answer.
import assert from "node:assert/strict";

import { fromJson, toJson } from "@bufbuild/protobuf";

/** Gives the driver's `answer` event. */
export function attempt(client, name, { variables = [], query = {}, body } = {}) {
  const route = client.suite.model.routes.find((one) => one.audience === "player" && one.name === name);
  assert.ok(route, `there is no route ${name}; is docs/openapi.json out of date?`);
  const rest = [...variables];
  const path = route.path.replace(/\{\w+\}/g, () => encodeURIComponent(rest.shift()));
  const url = Object.keys(query).length > 0 ? `${path}?${new URLSearchParams(query)}` : path;
  client.do("call", { route: name, method: route.method, url, variables, query, body });
  return client.expect("answer").then((answer) => ({ ...answer, route, url }));
}

/** Holds the client's typed answer to the server's own, field for field, and gives it with every field written out. */
export function sameAsServers(client, { route, url, code, body }) {
  assert.equal(code, undefined, `${route.name} failed with ${code}`);
  const last = client.proxy.exchanges.at(-1);
  const pathOf = (whole) => decodeURIComponent(whole.split("?")[0]);
  const queryOf = (whole) => Object.fromEntries(new URLSearchParams(whole.split("?")[1]));
  assert.deepEqual([last?.method, pathOf(last.url), queryOf(last.url)], [route.method, pathOf(url), queryOf(url)]);
  if (!route.gives) return undefined;
  const whole = (json) =>
    toJson(route.gives, fromJson(route.gives, json, { ignoreUnknownFields: true }), { alwaysEmitImplicit: true });
  assert.deepEqual(whole(body ?? {}), whole(JSON.parse(last.answer)));
  return whole(body ?? {});
}

export async function call(client, name, parts) {
  return sameAsServers(client, await attempt(client, name, parts));
}

export async function callFails(client, code, name, parts) {
  assert.equal((await attempt(client, name, parts)).code, code);
}
