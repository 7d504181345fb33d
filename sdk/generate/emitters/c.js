// The C SDK's structs, calls and tables, and the record of its ABI.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { recordOf, releasedIn, versionNumber } from "../c/abi.js";
import { callsHeader, callsOf, callsSource } from "../c/calls.js";
import { layoutsOf, safe, snake } from "../c/layout.js";
import { messagesHeader, tablesHeader, tablesSource } from "../c/messages.js";
import { notice } from "../c/text.js";
import { checkout } from "../model.js";

const generated = "sdk/c/generated";
const record = "sdk/c/abi.txt";
const writtenHeaders = [
  "mobile_client/core/include/match3/client.h",
  ...["base", "session", "transport", "wave"].map((name) => `sdk/c/include/match3/${name}.h`),
  "sdk/c/net/include/match3/network.h",
  "sdk/c/verify/include/match3/verify.h",
];

export const folders = [generated];

const read = (path) => readFileSync(join(checkout, path), "utf8");

function versionHeader(release) {
  return `${notice}#ifndef MATCH3_VERSION_H
#define MATCH3_VERSION_H

/* The release of these headers, ${release}, as major * 10000 + minor * 100. */
#define MATCH3_SDK_VERSION ${versionNumber(release)}U

#endif
`;
}

/** No message has a field of this enum, but an event has. */
function withCloseCodes(model) {
  const enums = new Set([...model.playerTypes.enums, model.registry.getEnum("match3.v1.CloseCode")]);
  return { ...model, playerTypes: { ...model.playerTypes, enums: [...enums] } };
}

export function emit(schema) {
  const model = withCloseCodes(schema);
  const [, release] = /project\(match3 VERSION (\d+\.\d+)/.exec(read("CMakeLists.txt"));
  const released = releasedIn(join(checkout, record), release);
  const routes = model.routes
    .filter(({ audience }) => audience === "player")
    .map((route) => ({ ...route, table: safe(snake(route.name)) }));
  const layouts = layoutsOf(model, routes, released, release);
  const calls = callsOf(model, routes);
  const headers = { messages: messagesHeader(model, layouts), calls: callsHeader(calls) };
  return new Map([
    [`${generated}/include/match3/version.h`, versionHeader(release)],
    [`${generated}/include/match3/v1/messages.h`, headers.messages],
    [`${generated}/include/match3/v1/calls.h`, headers.calls],
    [`${generated}/tables.hpp`, tablesHeader(layouts, routes)],
    [`${generated}/tables.cpp`, tablesSource(model, layouts, routes)],
    [`${generated}/calls.cpp`, callsSource(calls)],
    [record, recordOf([...writtenHeaders.map(read), ...Object.values(headers)], released, release)],
  ]);
}
