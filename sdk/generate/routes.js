// The routes that programs call, from the OpenAPI description that the server prints of its table.

const prefixes = { player: "/api/v1/", admin: "/admin/v1/" };
const methods = ["get", "post", "put", "patch", "delete"];

const capitalized = (text) => text.replace(/(?:^|[-_.])(\w)/g, (_, letter) => letter.toUpperCase());
const variableIn = (segment = "") => /^\{(\w+)\}$/.exec(segment)?.[1];
const singular = (word) =>
  word
    .replace(/ies$/, "y")
    .replace(/(ch|sh|x)es$/, "$1")
    .replace(/([^s])s$/, "$1");

/**
 * The method and then each segment, in the singular before a variable: GET games/{gameId}/replay is getGameReplay. A
 * variable at the end is named, unless it repeats the word before it: getGameById, getSharedGameByCode, getLevel.
 * Nothing else goes into a name, so no other route can change it.
 */
export function nameOf(method, path) {
  const words = path.split("/").map((segment, i, segments) => {
    const variable = variableIn(segment);
    if (!variable) return variableIn(segments[i + 1]) ? singular(segment) : segment;
    if (i < segments.length - 1 || variable === singular(segments[i - 1] ?? "")) return "";
    return variable.endsWith("Id") ? "by-id" : `by-${variable}`;
  });
  return method.toLowerCase() + words.map(capitalized).join("");
}

function bodyIn(content, message) {
  const [mediaType, { schema } = {}] = Object.entries(content ?? {})[0] ?? [];
  return schema ? { message: message(schema.$ref.split("/").at(-1)) } : { mediaType };
}

function routeOf(audience, method, path, { summary, security, parameters = [], requestBody, responses }, message) {
  const namesIn = (place) => parameters.filter((one) => one.in === place).map(({ name }) => name);
  const answer = bodyIn(responses[200].content, message);
  return {
    name: nameOf(method, path.slice(prefixes[audience].length)),
    audience,
    method: method.toUpperCase(),
    path,
    summary,
    signed: security.length > 0,
    scope: security[0]?.admin?.[0],
    variables: path.split("/").flatMap((segment) => variableIn(segment) ?? []),
    query: namesIn("query"),
    takes: bodyIn(requestBody?.content, message).message,
    gives: answer.message,
    mediaType: answer.mediaType,
  };
}

/** `message` finds a message's descriptor by its name. */
export function routesIn({ paths }, message) {
  const routes = new Map();
  for (const [path, operations] of Object.entries(paths)) {
    const audience = Object.keys(prefixes).find((one) => path.startsWith(prefixes[one]));
    for (const method of methods.filter((one) => audience && operations[one])) {
      const route = routeOf(audience, method, path, operations[method], message);
      const key = `${audience} ${route.name}`;
      if (routes.has(key)) throw new Error(`${path} and ${routes.get(key).path} would both be named ${route.name}`);
      routes.set(key, route);
    }
  }
  return [...routes.values()];
}
