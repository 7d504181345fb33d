// Messages of any type, with awkward values in their fields.
import { create, ScalarType } from "@bufbuild/protobuf";
import { reflect } from "@bufbuild/protobuf/reflect";

const signed = [-(2 ** 31), 2 ** 31 - 1, 0];
const unsigned = [2 ** 32 - 1, 300, 0];
const values = {
  [ScalarType.BOOL]: [true, false],
  [ScalarType.BYTES]: [Uint8Array.of(0, 251, 255, 254), new Uint8Array()],
  [ScalarType.DOUBLE]: [0.1, -1e300, 0],
  [ScalarType.FIXED32]: unsigned,
  [ScalarType.FIXED64]: [2n ** 64n - 1n, 0n],
  [ScalarType.FLOAT]: [0.375, -1024.5, 0],
  [ScalarType.INT32]: signed,
  [ScalarType.INT64]: [-(2n ** 63n), 2n ** 63n - 1n, 0n],
  [ScalarType.SINT32]: signed,
  [ScalarType.SINT64]: [-(2n ** 63n), 2n ** 63n - 1n, 0n],
  [ScalarType.STRING]: ['Aïcha 李 🐸 "\\/\n\t\u0001', ""],
  [ScalarType.UINT32]: unsigned,
  [ScalarType.UINT64]: [2n ** 64n - 1n, 0n],
};

const pick = (list, variant) => list[variant % list.length];

function valueFor(field, variant) {
  if (field.enum) return pick(field.enum.values, field.enum.values.length - 1 + variant).number;
  return field.message ? reflect(field.message, filled(field.message, variant)) : pick(values[field.scalar], variant);
}

/** Each variant has other values, and another member of each oneof. */
export function filled(type, variant) {
  if (type.typeName === "google.protobuf.Timestamp") {
    return create(type, { seconds: 1_800_000_000n, nanos: pick([123_000_000, 0], variant) });
  }
  const message = reflect(type);
  for (const field of type.fields.filter((one) => !one.oneof || pick(one.oneof.fields, variant) === one)) {
    const two = [variant, variant + 1];
    if (field.fieldKind === "list") two.forEach((each) => message.get(field).add(valueFor(field, each)));
    else if (field.fieldKind !== "map") message.set(field, valueFor(field, variant));
    else two.forEach((each) => message.get(field).set(pick(values[field.mapKey], each), valueFor(field, each)));
  }
  return message.message;
}
