// The player's routes as methods of Api. Runtime/Http/Api.cs has what they call.
import { block, indent, pascal, sourceFile, spaced, summary, typeName } from "./text.js";

// The table of routes gives a parameter no type.
const numbers = ["first", "limit"];
// With a token it links an identity to that player, which the table of routes cannot say.
const tokenIsOptional = ["postSignIn"];
const keywords = /^(base|body|class|default|event|fixed|group|in|is|lock|new|object|operator|out|params|ref|string)$/;

const parameterName = (name) => (keywords.test(name) ? `${name}Value` : name);

function method(route) {
  const { variables, query, takes, gives, mediaType } = route;
  const parameters = [
    ...variables.map((name) => `string ${parameterName(name)}`),
    ...(takes ? [`${typeName(takes)} body`] : []),
    ...query.map((name) => `${numbers.includes(name) ? "int" : "string"}? ${parameterName(name)} = null`),
  ];
  const segment = (_, name) => `{Segment(${parameterName(name)}, nameof(${parameterName(name)}))}`;
  const pair = (name) => `("${name}", ${numbers.includes(name) ? `Digits(${name})` : parameterName(name)})`;
  const path =
    `${variables.length > 0 ? "$" : ""}"${route.path.replace(/\{(\w+)\}/g, segment)}"` +
    (query.length > 0 ? ` + Query(${query.map(pair).join(", ")})` : "");
  const signed = tokenIsOptional.includes(route.name) ? "requests.HasPlayer" : route.signed;
  const request = `new Request("${route.method}", ${path}, signed: ${signed}${takes ? ", body" : ""})`;
  const answer = gives ? typeName(gives) : mediaType === "application/json" && "EmptyAnswer";
  return [
    ...summary(`${route.method} ${route.path}: ${route.summary}.`),
    `public Call<${answer || "byte[]"}> ${pascal(route.name)}(${parameters.join(", ")}) =>`,
    ...indent([answer ? `Send(${request}, ${answer}.FieldType);` : `Download(${request});`]),
  ];
}

export function routesFile(routes) {
  return sourceFile(block("public sealed partial class Api", spaced(routes.map(method))));
}
