import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, utf8ToBytes } from "@noble/hashes/utils.js";

import type { Snapshot } from "../../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { fromHex } from "./hex.js";

/** What a game with this secret commits to, as docs/replay-format.md defines it, in hexadecimal. */
export function commitmentOf(
  { rulesVersion, gameId, levelHash }: Pick<Snapshot, "rulesVersion" | "gameId" | "levelHash">,
  secret: Uint8Array,
): string {
  const version = new Uint8Array(4);
  new DataView(version.buffer).setUint32(0, rulesVersion, true);
  const label = utf8ToBytes("match3 commitment");
  return bytesToHex(sha256(concatBytes(label, version, fromHex(gameId), levelHash, secret)));
}
