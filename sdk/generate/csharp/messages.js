// The schema's messages and enums as C# types. Runtime/Wire/Fields.cs reads and writes what they describe.
import { ScalarType } from "@bufbuild/protobuf";

import { block, indent, pascal, sourceFile, spaced, summary, typeName } from "./text.js";

/** The C# type, its member of FieldTypes, and the first value of one that is a class. */
const scalars = {
  [ScalarType.BOOL]: ["bool", "Bool"],
  [ScalarType.BYTES]: ["byte[]", "Bytes", "Array.Empty<byte>()"],
  [ScalarType.DOUBLE]: ["double", "Double"],
  [ScalarType.FIXED32]: ["uint", "Fixed32"],
  [ScalarType.FIXED64]: ["ulong", "Fixed64"],
  [ScalarType.FLOAT]: ["float", "Float"],
  [ScalarType.INT32]: ["int", "Int32"],
  [ScalarType.INT64]: ["long", "Int64"],
  [ScalarType.SINT32]: ["int", "SInt32"],
  [ScalarType.SINT64]: ["long", "SInt64"],
  [ScalarType.STRING]: ["string", "String", '""'],
  [ScalarType.UINT32]: ["uint", "UInt32"],
  [ScalarType.UINT64]: ["ulong", "UInt64"],
};
const ownMembers = ["Describe", "Equals", "FieldType", "FromBytes", "FromJson", "ToBytes", "ToJson", "ToString"];

function scalarType(scalar, field) {
  if (!scalars[scalar]) throw new Error(`C# has no type yet for the ${field}; add it to FieldTypes.cs`);
  const [name, member, zero] = scalars[scalar];
  return { name, codec: `FieldTypes.${member}`, zero, isClass: zero !== undefined };
}

/** The type of a field, of a list's items, or of a map's values. */
function valueType(field) {
  if (field.enum) return { name: typeName(field.enum), codec: `EnumTypes.${typeName(field.enum)}` };
  if (!field.message) return scalarType(field.scalar, field);
  if (field.message.typeName === "google.protobuf.Timestamp") {
    return { name: "DateTimeOffset", codec: "FieldTypes.Timestamp" };
  }
  const name = typeName(field.message);
  const isHidden = field.parent.fields.some((other) => propertyName(other) === name);
  return { name, codec: `${isHidden ? "global::Match3.Client." : ""}${name}.FieldType`, isClass: true };
}

function propertyName(field) {
  const name = pascal(field.name);
  // C# lets no member have the name of its class.
  if (name === typeName(field.parent)) return "Value";
  return ownMembers.includes(name) ? `${name}Value` : name;
}

/** A field's property, and its line in Describe. */
function memberOf(field) {
  const name = propertyName(field);
  const type = valueType(field);
  const call = (method, ...codecs) =>
    `fields.${method}(${[field.number, `"${field.jsonName}"`, ...codecs, name].join(", ")});`;
  if (field.fieldKind === "list") return [`List<${type.name}> ${name} { get; } = new();`, call("List", type.codec)];
  if (field.fieldKind === "map") {
    const key = scalarType(field.mapKey, field);
    return [`Dictionary<${key.name}, ${type.name}> ${name} { get; } = new();`, call("Map", key.codec, type.codec)];
  }
  if (field.message || field.oneof || field.proto.proto3Optional) {
    const method = type.isClass ? "Optional" : "OptionalValue";
    return [`${type.name}? ${name} { get; set; }`, `${name} = ${call(method, type.codec)}`];
  }
  return [
    `${type.name} ${name} { get; set; }${type.zero ? ` = ${type.zero};` : ""}`,
    `${name} = ${call("One", type.codec)}`,
  ];
}

function messageClass(message, { commentOf, routes }) {
  const name = typeName(message);
  const isKeyed =
    routes.some(({ takes }) => takes === message) && message.fields.some((field) => field.name === "request_key");
  const property = (field) => {
    const rivals = field.oneof?.fields.map(propertyName) ?? [];
    const choice = rivals[0] === propertyName(field) ? `Only one is set of ${rivals.join(", ")}.` : "";
    return [...summary(`${commentOf(field)} ${choice}`.trim()), `public ${memberOf(field)[0]}`];
  };
  const members = spaced([
    [`internal static readonly MessageType<${name}> FieldType = new(() => new ${name}());`],
    ...message.fields.map(property),
    isKeyed ? ["string? IKeyed.MadeKey { get; set; }"] : [],
    [`public static ${name} FromBytes(byte[] bytes) => FieldType.FromBytes(new ArraySegment<byte>(bytes));`],
    [`public static ${name} FromJson(string json) => FieldType.FromJson(JsonReader.Read(json));`],
    block(
      "internal override void Describe(Fields fields)",
      message.fields.map((field) => memberOf(field)[1]),
    ),
  ]);
  const head = `public sealed class ${name} : ProtocolMessage${isKeyed ? ", IKeyed" : ""}`;
  return [...summary(commentOf(message)), ...block(head, members)];
}

function enumeration(type, { commentOf }) {
  const member = (value) => [...summary(commentOf(value)), `${valueName(value)} = ${value.number},`];
  return [...summary(commentOf(type)), ...block(`public enum ${typeName(type)}`, type.values.flatMap(member))];
}

const valueName = (value) => pascal(value.localName.toLowerCase());

export function messagesFile(types, model) {
  return sourceFile(spaced(types.map((type) => (type.kind === "enum" ? enumeration : messageClass)(type, model))));
}

export function enumTypesFile(enums) {
  const list = (head, items, end) => [head, "{", ...indent(items.map((item) => `${item},`)), `}${end}`];
  const codec = (type) => {
    const name = typeName(type);
    const head = `public static readonly EnumType<${name}> ${name} = new(number => (${name})number, value => (int)value, new()`;
    return list(
      head,
      type.values.map((value) => `[${value.number}] = "${value.name}"`),
      ");",
    );
  };
  const capabilities = enums.find(({ name }) => name === "Capability").values.filter(({ number }) => number > 0);
  const all = list(
    "public static readonly Capability[] AllCapabilities =",
    capabilities.map((value) => `Client.Capability.${valueName(value)}`),
    ";",
  );
  return sourceFile(block("internal static class EnumTypes", spaced([...enums.map(codec), all])));
}
