// A typed function for each route, each kind of answer and each request to the lobby.
import { safe, snake, structOf, tableOf } from "./layout.js";
import { comment, header, notice } from "./text.js";

const about = `/* The typed calls of a session. A program includes match3/session.h.
 *
 * match3_api_: each calls a route, and gives a number by which to know its one MATCH3_ON_ANSWER. The call waits for a
 * guest that is being made, and is repeated a few times if the server cannot be reached.
 *
 * match3_answer_: each gives an event's answer if it is of that type, and otherwise NULL. The event may be NULL.
 *
 * match3_lobby_: each sends a request, whose answer is a MATCH3_ON_LOBBY or a MATCH3_ON_FAILED. A request that has a key
 * takes the place of the one before, is repeated on each new link until it is answered, and its game is joined. So are
 * stop_waiting and follow repeated. Any other gives false if there is no link.
 *
 * A query or a request may be NULL. A request_key that is left empty is made up. */`;

const reaching = (type) => (type ? `const ${structOf(type)}*` : "");
const answerFunction = (type) => `match3_answer_${structOf(type).replace("match3_v1_", "")}`;

function apiCall({ name, table, method, path, summary, variables, query, takes, gives, mediaType }) {
  const ids = variables.map((variable) => safe(snake(variable)));
  // Every GET has it, so that a route can gain a parameter without a change to its function.
  const hasQuery = method === "GET" || query.length > 0;
  const parameters = [
    "match3_session* session",
    ...ids.map((id) => `const char* ${id}`),
    ...(hasQuery ? ["const match3_query* query"] : []),
    ...(takes ? [`${reaching(takes)} request`] : []),
  ];
  const answer = gives ? `${answerFunction(gives)} gives the answer.` : `The answer's body is ${mediaType}.`;
  const takesQuery = query.length > 0 ? `Query: ${query.map(snake).join(", ")}.` : "";
  return {
    about: `${method} ${path}: ${summary}. ${takesQuery} ${gives || mediaType !== "application/json" ? answer : ""}`,
    signature: `uint32_t match3_api_${snake(name)}(${parameters.join(", ")})`,
    body: `session->call(routes::${table}, {${ids.join(", ")}}, ${hasQuery ? "query" : "nullptr"}, ${takes ? "request" : "nullptr"})`,
  };
}

function answerCall(type) {
  return {
    about: "",
    signature: `${reaching(type)} ${answerFunction(type)}(const match3_session_event* event)`,
    body: `static_cast<${reaching(type)}>(answer_in(event, types::${tableOf(type)}))`,
  };
}

function lobbyCall({ name, number, message }, commentOf) {
  return {
    about: commentOf(message),
    signature: `bool match3_lobby_${name}(match3_session* session, ${reaching(message)} request)`,
    body: `session->ask_lobby(${number}, request)`,
  };
}

export function callsOf({ message, commentOf }, routes) {
  const answers = new Set(routes.map(({ gives }) => gives).filter(Boolean));
  const requests = message("LobbyRequest").fields.filter((field) => field.oneof && field.message);
  return [
    ...routes.map(apiCall),
    ...[...answers].map(answerCall),
    ...requests.map((field) => lobbyCall(field, commentOf)),
  ];
}

export function callsHeader(calls) {
  const body = calls.map((call) => `${comment(call.about)}${call.signature};\n`).join("\n");
  return header("MATCH3_V1_CALLS_H", about, "match3/v1/messages.h", body);
}

export function callsSource(calls) {
  return `${notice}#include "session/session.hpp"

using namespace match3::sdk;

${calls.map(({ signature, body }) => `${signature} {\n    return ${body};\n}\n`).join("\n")}`;
}
