// The two forms of a frame. The scripts see messages in protobuf's JSON mapping, whichever the client chose.
import { fromBinary, fromJson, toBinary, toJson } from "@bufbuild/protobuf";

export const jsonSubprotocol = "match3.json";

const whole = { alwaysEmitImplicit: true };

function varint(number) {
  return number < 0x80 ? [number] : [(number & 0x7f) | 0x80, ...varint(number >>> 7)];
}

/** A field that holds bytes or a message. */
function field(number, bytes) {
  return Buffer.concat([Buffer.from([...varint(8 * number + 2), ...varint(bytes.length)]), bytes]);
}

const unusedField = 2000;

const binary = {
  isBinary: true,
  decode: (schema, frame) => toJson(schema, fromBinary(schema, frame), whole),
  encode: (schema, message) => Buffer.from(toBinary(schema, fromJson(schema, message))),
  /** Holds `bytes` in a field that no release has, inside the messages that `path` names. */
  strange(schema, [name, ...path], bytes) {
    if (!name) return field(unusedField, bytes);
    return field(schema.field[name].number, this.strange(schema.field[name].message, path, bytes));
  },
  /** The message, with fields of every wire type that no release has at the end of its one kind. */
  extended(schema, message) {
    const [[name, value]] = Object.entries(message);
    const fixed = (wire, size) => [...varint(8 * (unusedField + wire) + wire), ...Array(size).fill(7)];
    const more = Buffer.from([...fixed(0, 1), ...fixed(1, 8), ...fixed(5, 4), ...field(unusedField + 2, Buffer.of(1))]);
    const { number, message: inner } = schema.field[name];
    return field(number, Buffer.concat([this.encode(inner, value), more]));
  },
  /** A sound frame whose lobby event cannot be read. */
  brokenLobbyEvent: (schema) => field(schema.field.lobby.number, Buffer.of(0x2a, 0x7f, 1)),
  garbage: Buffer.alloc(40, 0xff),
};

const json = {
  isBinary: false,
  decode: (schema, frame) => toJson(schema, fromJson(schema, JSON.parse(frame)), whole),
  encode: (_, message) => Buffer.from(JSON.stringify(message)),
  strange(schema, path, bytes) {
    const message = path.reduceRight((inner, name) => ({ [name]: inner }), { later: { text: bytes.toString("hex") } });
    return this.encode(schema, message);
  },
  extended(schema, message) {
    const [[name, value]] = Object.entries(message);
    return this.encode(schema, { [name]: { ...value, later: [{ depth: 1 }, "two"] } });
  },
  brokenLobbyEvent: () => Buffer.from('{"lobby": {"room": 7}}'),
  garbage: Buffer.from("<html>Bad Gateway</html>"),
};

export function codecFor(subprotocol) {
  return subprotocol === jsonSubprotocol ? json : binary;
}
