// A replay signed anew, in the ways on which implementations of Ed25519 differ.
import { createHash } from "node:crypto";

import { Point } from "@noble/ed25519";

const order = Point.CURVE().n;
const ofOrderTwo = Point.fromHex(`ec${"ff".repeat(30)}7f`);
const secret = 123456789n;
const nonce = 987654321n;

const toNumber = (bytes) => BigInt(`0x${Buffer.from(bytes).reverse().toString("hex")}`);
const toBytes = (number) => Buffer.from(number.toString(16).padStart(64, "0"), "hex").reverse();

function sign(file, { a = secret, r = nonce, twist = Point.ZERO, excess = 0n }) {
  const key = Point.BASE.multiplyUnsafe(a).toBytes();
  const message = Buffer.concat([file.subarray(0, 8), key, file.subarray(40, -64)]);
  const point = Point.BASE.multiplyUnsafe(r).add(twist).toBytes();
  const challenge = toNumber(createHash("sha512").update(point).update(key).update(message).digest());
  return Buffer.concat([message, point, toBytes(((r + challenge * a) % order) + excess)]);
}

/** With a key of the test's own, soundly. */
export function signedByAStranger(file) {
  return sign(file, {});
}

/** Each satisfies the equation that lenient verifiers check. */
export function doubtfullySigned(file) {
  return {
    "a scalar beyond the order": sign(file, { excess: order }),
    "a key of small order": sign(file, { a: 0n }),
    "a point of small order": sign(file, { r: 0n }),
    "a point that is off by one of small order": sign(file, { twist: ofOrderTwo }),
  };
}
