// The schema as C structs, and the tables by which the codec reads and writes them.
import { tableOf } from "./layout.js";
import { comment, header, notice } from "./text.js";

const about = `/* The messages of proto/match3/v1 that a player's client sends and receives.
 *
 * In what the library hands out, a text is never NULL, and a message that is absent is. A list or a map NAME has
 * NAME_count items, none of which is NULL. A oneof holds the number of the field that is set. An enum's field may hold a
 * value that is newer than this header. In what you pass in, 0 and NULL stand for the default. */`;

function enumIn(type, commentOf) {
  const values = type.values.map(
    (value) => `${comment(commentOf(value), "    ")}    MATCH3_V1_${value.name} = ${value.number}`,
  );
  return `${comment(`${type.name}. ${commentOf(type)}`)}enum {\n${values.join(",\n")}\n};\n`;
}

function membersOf({ fields, padded }) {
  const oneofs = new Set();
  const lines = fields.map(({ name, type, shape, companion, note, comment: text = "" }) => {
    const repeats = shape === "list" || shape === "map";
    const listType = type.endsWith("*") ? `${type} const*` : `const ${type}*`;
    const opensOneof = shape === "choice" && !oneofs.has(companion);
    if (opensOneof) oneofs.add(companion);
    return [
      opensOneof ? `    uint32_t ${companion};\n` : "",
      comment(text, "    "),
      shape === "optional" ? `    bool ${companion};\n` : "",
      `    ${repeats ? listType : type} ${name};${note ? ` /* ${note} */` : ""}\n`,
      repeats ? `    uint32_t ${companion};\n` : "",
    ].join("");
  });
  return (padded ? "    uint8_t unused;\n" : "") + lines.join("");
}

function structIn(layout) {
  const cases = layout.fields.filter(({ constant }) => constant).map((f) => `    ${f.constant} = ${f.number}`);
  const constants = cases.length > 0 ? `enum {\n${cases.join(",\n")}\n};\n` : "";
  return `${comment(layout.comment)}struct ${layout.struct} {\n${membersOf(layout)}};\n${constants}`;
}

export function messagesHeader({ playerTypes, commentOf }, layouts) {
  const capabilities = playerTypes.enums.find(({ name }) => name === "Capability").values.slice(1);
  const every = capabilities.reduce((bits, { number }) => bits + 2 ** number, 0);
  const parts = [
    `/* One bit for each Capability that this header has. */\n#define MATCH3_EVERY_CAPABILITY 0x${every.toString(16)}U\n`,
    ...playerTypes.enums.map((type) => enumIn(type, commentOf)),
    layouts.map(({ struct }) => `typedef struct ${struct} ${struct};\n`).join(""),
    ...layouts.map(structIn),
  ];
  return header("MATCH3_V1_MESSAGES_H", about, "match3/base.h", parts.join("\n"));
}

function rowOf(struct, { number, json, kind, shape, name, companion, since, table, enumeration }) {
  const places = `offsetof(${struct}, ${name}), ${companion ? `offsetof(${struct}, ${companion})` : 0}`;
  const types = `${table ? `&types::${table}` : "nullptr"}, ${enumeration ? `&enums::${tableOf(enumeration)}` : "nullptr"}`;
  return `    {${number}, "${json}", Kind::${kind}, Shape::${shape}, ${places}, ${since}, ${types}},\n`;
}

function messageTable({ name, table, struct, fields }) {
  const list = `${struct}_fields`;
  const rows =
    fields.length > 0 ? `const Field ${list}[] = {\n${fields.map((f) => rowOf(struct, f)).join("")}};\n` : "";
  return `${rows}const MessageType types::${table}{"${name}", sizeof(${struct}), ${rows ? list : "{}"}};\n`;
}

function enumTable(type) {
  const values = type.values.map(({ number, name }) => `    {${number}, "${name}"},\n`).join("");
  const table = tableOf(type);
  return `const EnumValue values_of_${table}[] = {\n${values}};\nconst EnumType ${table}{"${type.name}", values_of_${table}};\n`;
}

function routeTable({ table, method, path, signed, takes, gives, mediaType }) {
  const typeOf = (message) => (message ? `&types::${tableOf(message)}` : "nullptr");
  const givesJson = gives !== undefined || mediaType === "application/json";
  const pattern = path.replace(/\{\w+\}/g, "{}");
  return `const Route routes::${table}{"${method}", "${pattern}", ${signed}, ${typeOf(takes)}, ${typeOf(gives)}, ${givesJson}};\n`;
}

function listOf(type, name, items) {
  const rows = items.map((item) => `    &${item},\n`).join("");
  return `const ${type}* const ${name}_list[] = {\n${rows}};\nconst std::span<const ${type}* const> ${name} = ${name}_list;\n`;
}

export function tablesHeader(layouts, routes) {
  return `${notice}#pragma once

#include "codec/schema.hpp"

namespace match3::sdk::types {
${layouts.map(({ table }) => `extern const MessageType ${table};\n`).join("")}}

namespace match3::sdk::routes {
${routes.map(({ table }) => `extern const Route ${table};\n`).join("")}}
`;
}

export function tablesSource({ playerTypes: { enums } }, layouts, routes) {
  const named = layouts.filter(({ name }) => name).map(({ table }) => `types::${table}`);
  const parts = [
    `namespace enums {\n${enums.map(enumTable).join("\n")}}\n`,
    ...layouts.map(messageTable),
    routes.map(routeTable).join(""),
    listOf("MessageType", "message_types", named),
    listOf(
      "EnumType",
      "enum_types",
      enums.map((type) => `enums::${tableOf(type)}`),
    ),
    listOf(
      "Route",
      "all_routes",
      routes.map(({ table }) => `routes::${table}`),
    ),
  ];
  return `${notice}#include "generated/tables.hpp"

#include "match3/v1/messages.h"

namespace match3::sdk {

${parts.join("\n")}
}
`;
}
