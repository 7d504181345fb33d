import assert from "node:assert/strict";

import { Server } from "../support/server.js";

export function serverWith(test, settings, { flags = [], files = {} } = {}) {
  const all = { "settings.toml": settings, ...files };
  return Server.for(test, { files: all, flags: ["--config", "settings.toml", ...flags] });
}

/** Gives the answer's JSON with its `status`, also for a refusal. */
export async function call(server, method, path, { token, body, headers } = {}) {
  const response = await fetch(`${server.url}/api/v1/${path}`, {
    method,
    headers: { ...headers, ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

export function signIn(server, idToken, token, more) {
  return call(server, "POST", "sign-in", { token, body: { idToken, ...more } });
}

/** The same, for one that must succeed. */
export async function signedIn(...asked) {
  const answer = await signIn(...asked);
  assert.equal(answer.status, 200, JSON.stringify(answer));
  return answer;
}

export const newGuest = (server) => call(server, "POST", "guests");
export const get = (server, { token }, path) => call(server, "GET", path, { token });
