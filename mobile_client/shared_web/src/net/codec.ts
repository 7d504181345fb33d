// The four functions of @bufbuild/protobuf that the pages call. The library reads its schema from descriptors, and the
// means to that would be a sixth of the first load. So the build puts this file in its place, and tables in the place
// of the descriptors (web/schema_tables.js). The types stay the library's, and a test holds both to the same results.

type Message = Record<string, unknown>;
type Choice = { case: string | undefined; value?: unknown };
type Enum = { values: { name: string; number: number }[] };
/** A function, so that messages may name each other, and the bundler drops those that nothing uses. */
type Schema = () => Field[];
type Kind = Scalar | Enum | Schema;
/** A label that is text names the field's oneof. A map's kind is that of its entries, which have a key and a value. */
type Field = [number: number, name: string, kind: Kind, label?: Label | string];

const enum Label {
  Optional = 1,
  Repeated,
  Map,
}

// The numbers are those of a descriptor.
const enum Scalar {
  Double = 1,
  Float,
  Int64,
  Uint64,
  Int32,
  Fixed32 = 7,
  Bool,
  String,
  Bytes = 12,
  Uint32,
  Sint32 = 17,
}

const enum Wire {
  Varint,
  Fixed64,
  Delimited,
  Fixed32 = 5,
}

const maxVarintBits = 70n;

export function enumOf(prefix: string, numbers: Record<string, number>): Enum {
  return { values: Object.entries(numbers).map(([name, number]) => ({ name: prefix + name, number })) };
}

export const TimestampSchema: Schema = () => [
  [1, "seconds", Scalar.Int64],
  [2, "nanos", Scalar.Int32],
];

/** How a kind is held. A message is held as bytes are, and an enum as its number. */
function scalarOf(kind: Kind): Scalar {
  return typeof kind === "function" ? Scalar.Bytes : typeof kind === "object" ? Scalar.Int32 : kind;
}

function wireOf(scalar: Scalar): Wire {
  if (scalar === Scalar.String || scalar === Scalar.Bytes) return Wire.Delimited;
  if (scalar === Scalar.Float || scalar === Scalar.Fixed32) return Wire.Fixed32;
  return scalar === Scalar.Double ? Wire.Fixed64 : Wire.Varint;
}

function zeroOf(kind: Kind): unknown {
  const scalar = scalarOf(kind);
  if (wireOf(scalar) !== Wire.Delimited) return fromVarint(scalar, 0n);
  return typeof kind === "function" ? undefined : scalar === Scalar.String ? "" : new Uint8Array();
}

/** Converts each value that `given` has for a field. */
function convertField([, name, kind, label]: Field, given: unknown, convert: typeof fromJson): Message {
  if (typeof label === "string") return { [label]: { case: name, value: convert(kind, given) } };
  if (label === Label.Repeated) return { [name]: (given as unknown[]).map((one) => convert(kind, one)) };
  if (label !== Label.Map) return { [name]: convert(kind, given) };
  const entries: [string, unknown][] = Object.entries(given as Message).map(([key, one]) => [
    key,
    convert(partOf(kind, 1), one),
  ]);
  return { [name]: Object.fromEntries(entries.filter(([, one]) => one !== undefined)) };
}

/** The kind of a map's keys, or of its values. */
function partOf(entry: Kind, part: 0 | 1): Kind {
  return ((entry as Schema)()[part] as Field)[2];
}

function valueOf(message: Message, [, name, , label]: Field): unknown {
  if (typeof label !== "string") return message[name];
  const choice = message[label] as Choice | undefined;
  return choice?.case === name ? choice.value : undefined;
}

export function create(schema: Schema, initial: Message = {}): Message {
  const message: Message = {};
  for (const field of schema()) {
    const [, name, kind, label] = field;
    const given = valueOf(initial, field);
    if (given !== undefined) Object.assign(message, convertField(field, given, complete));
    else if (typeof label === "string") message[label] ??= { case: undefined };
    else if (label === Label.Repeated) message[name] = [];
    else if (label === Label.Map) message[name] = {};
    else if (!label && typeof kind !== "function") message[name] = zeroOf(kind);
  }
  return message;
}

function complete(kind: Kind, given: unknown): unknown {
  return typeof kind === "function" ? create(kind, given as Message) : given;
}

/** The value is undefined for a name in an enum that this build does not know. */
function fromJson(kind: Kind, json: unknown): unknown {
  if (typeof kind === "object") return kind.values.find(({ name }) => name === json)?.number ?? knownByNumber(json);
  if (kind === TimestampSchema) {
    const [, whole, fraction = "", zone] = /^([^.]*:\d\d)(\.\d+)?(Z|[-+].*)$/.exec(json as string) ?? [];
    return { seconds: BigInt(Date.parse(`${whole}${zone}`) / 1000), nanos: Math.round(Number(fraction) * 1e9) };
  }
  if (typeof kind === "function") {
    if (typeof json !== "object") throw new TypeError("a message is not an object");
    const message = create(kind);
    for (const field of kind()) {
      const [, name, inner, label] = field;
      let given: unknown = (json as Message)[name] ?? undefined;
      if (typeof inner === "object" && given !== undefined) {
        const isKnown = (one: unknown): boolean => fromJson(inner, one) !== undefined;
        given = label === Label.Repeated ? (given as unknown[]).filter(isKnown) : fromJson(inner, given);
      }
      if (given !== undefined) Object.assign(message, convertField(field, given, fromJson));
    }
    return message;
  }
  const zero = zeroOf(kind);
  if (zero instanceof Uint8Array) return Uint8Array.from(atob(json as string), (letter) => letter.charCodeAt(0));
  return typeof zero === "bigint" ? BigInt(json as string) : typeof zero === "number" ? Number(json) : json;
}

function knownByNumber(json: unknown): number | undefined {
  return typeof json === "number" ? json : undefined;
}

/** It reads what the server writes, and always ignores unknown fields. */
export function fromJsonString(schema: Schema, json: string): Message {
  return fromJson(schema, JSON.parse(json)) as Message;
}

function fromVarint(scalar: Scalar, bits: bigint): unknown {
  if (scalar === Scalar.Uint64 || scalar === Scalar.Int64) {
    return scalar === Scalar.Int64 ? BigInt.asIntN(64, bits) : BigInt.asUintN(64, bits);
  }
  const low = Number(BigInt.asUintN(32, bits));
  if (scalar === Scalar.Sint32) return (low >>> 1) ^ -(low & 1);
  return scalar === Scalar.Bool ? bits !== 0n : scalar === Scalar.Int32 ? low | 0 : low;
}

class Reader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get done(): boolean {
    return this.at === this.bytes.length;
  }

  varint(): bigint {
    for (let bits = 0n, shift = 0n; shift < maxVarintBits && !this.done; shift += 7n) {
      const byte = this.bytes[this.at++] ?? 0;
      bits |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return bits;
    }
    throw new RangeError("a number in a message has no end");
  }

  /** A value of any wire type but the varint. */
  take(wire: Wire): Uint8Array {
    const size = wire === Wire.Delimited ? Number(this.varint()) : wire === Wire.Fixed32 ? 4 : 8;
    if (size > this.bytes.length - this.at) throw new RangeError("a message is cut short");
    return this.bytes.subarray(this.at, (this.at += size));
  }

  value(kind: Kind): unknown {
    const scalar = scalarOf(kind);
    if (wireOf(scalar) === Wire.Varint) return fromVarint(scalar, this.varint());
    const bytes = this.take(wireOf(scalar));
    if (typeof kind === "function") return fromBinary(kind, bytes);
    if (scalar === Scalar.Bytes) return bytes;
    if (scalar === Scalar.String) return new TextDecoder().decode(bytes);
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    if (scalar === Scalar.Fixed32) return view.getUint32(0, true);
    return scalar === Scalar.Float ? view.getFloat32(0, true) : view.getFloat64(0, true);
  }
}

/** Unlike an assignment, this is safe with the key "__proto__". */
function withEntry(map: Message, kind: Kind, { key, value }: Message): Message {
  return {
    ...map,
    [(key ?? zeroOf(partOf(kind, 0))) as string]: value ?? zeroOf(partOf(kind, 1)) ?? complete(partOf(kind, 1), {}),
  };
}

export function fromBinary(schema: Schema, bytes: Uint8Array): Message {
  const fields = schema();
  const message = create(schema);
  for (const reader = new Reader(bytes); !reader.done;) {
    const key = Number(reader.varint());
    const wire: Wire = key & 7;
    const [, name = "", kind, label] = fields.find(([number]) => number === key >>> 3) ?? [];
    if (kind && wire === wireOf(scalarOf(kind))) {
      const value = reader.value(kind);
      if (typeof label === "string") message[label] = { case: name, value };
      else if (label === Label.Repeated) (message[name] as unknown[]).push(value);
      else message[name] = label === Label.Map ? withEntry(message[name] as Message, kind, value as Message) : value;
    } else if (kind && wire === Wire.Delimited && label === Label.Repeated) {
      const packed = new Reader(reader.take(wire));
      while (!packed.done) (message[name] as unknown[]).push(packed.value(kind));
    } else if (wire === Wire.Varint) reader.varint();
    else reader.take(wire);
  }
  return message;
}

function varint(value: number | bigint | boolean): number[] {
  const bits = BigInt.asUintN(64, BigInt(value));
  return bits < 0x80n ? [Number(bits)] : [Number(bits & 0x7fn) | 0x80, ...varint(bits >> 7n)];
}

function encode(kind: Kind, value: unknown): number[] {
  const scalar = scalarOf(kind);
  const number = value as number;
  if (wireOf(scalar) === Wire.Varint)
    return varint(scalar === Scalar.Sint32 ? ((number << 1) ^ (number >> 31)) >>> 0 : number);
  if (wireOf(scalar) !== Wire.Delimited) {
    const List = scalar === Scalar.Float ? Float32Array : scalar === Scalar.Double ? Float64Array : Uint32Array;
    return [...new Uint8Array(new List([number]).buffer)];
  }
  if (typeof kind === "function") return encode(Scalar.Bytes, toBinary(kind, value as Message));
  const bytes = scalar === Scalar.String ? new TextEncoder().encode(value as string) : (value as Uint8Array);
  return [...varint(bytes.length), ...bytes];
}

export function toBinary(schema: Schema, message: Message): Uint8Array {
  const parts = schema().flatMap((field) => {
    const [number, , kind, label] = field;
    const given = valueOf(message, field);
    const wire = wireOf(scalarOf(kind));
    const keyed = (value: unknown): number[] => [...varint(8 * number + wire), ...encode(kind, value)];
    if (label === Label.Map) return Object.entries(given as Message).flatMap(([key, value]) => keyed({ key, value }));
    if (label !== Label.Repeated) {
      const isZero = !label && (given === zeroOf(kind) || (given instanceof Uint8Array && given.length === 0));
      return given === undefined || isZero ? [] : keyed(given);
    }
    const list = given as unknown[];
    if (wire === Wire.Delimited || list.length === 0) return list.flatMap(keyed);
    const packed = list.flatMap((value) => encode(kind, value));
    return [...varint(8 * number + Wire.Delimited), ...varint(packed.length), ...packed];
  });
  return Uint8Array.from(parts);
}
