// The verifier's cryptography. A page on plain http has no crypto.subtle, so none of it comes from the browser.
import { Point } from "@noble/ed25519";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

export { sha256 } from "@noble/hashes/sha2.js";

const order = Point.CURVE().n;

function littleEndian(bytes: Uint8Array): bigint {
  return bytes.reduceRight((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
}

/** Nothing for an encoding that is not canonical, or for a point of small order. */
function readPoint(bytes: Uint8Array): Point | undefined {
  try {
    const point = Point.fromBytes(bytes, false);
    return point.isSmallOrder() ? undefined : point;
  } catch {
    return undefined;
  }
}

/**
 * Accepts what libsodium accepts, so that a file cannot pass here and fail `match3 verify`. The library's own `verify`
 * multiplies by the cofactor, and so lets more through.
 */
export function isSignedBy(key: Uint8Array, message: Uint8Array, signature: Uint8Array): boolean {
  const r = signature.subarray(0, 32);
  const s = littleEndian(signature.subarray(32));
  const signer = readPoint(key);
  if (!signer || !readPoint(r) || s >= order) return false;
  const challenge = littleEndian(sha512.create().update(r).update(key).update(message).digest()) % order;
  return Point.BASE.multiplyUnsafe(s).subtract(signer.multiplyUnsafe(challenge)).toHex() === bytesToHex(r);
}
