// "match3-client/verify": checks a replay in your own process, with the server's own rules.
import { create, fromBinary } from "@bufbuild/protobuf";
import instantiate, { type Verifier } from "match3-core/verifier.mjs";
import verifierWasm from "match3-core/verifier.wasm";

import { type Ending, EndingSchema } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import {
  type Level,
  LevelSchema,
  type Opening,
  OpeningSchema,
  type Record as GameRecord,
  RecordSchema,
} from "../../../mobile_client/shared_web/generated/match3/v1/replay_pb.js";
import { lend } from "./core/module.js";
import { isSignedBy, sha256 } from "./crypto.js";
import { answerAt, bytesOf } from "./embedded.js";
import { toHex } from "./net/hex.js";

export { EndReason, Mode, Verdict } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";

/** In the order of the verifier's ReplayFault::Kind. */
const faults = [
  "notAReplay",
  "tooLarge",
  "cutShort",
  "unknownVersion",
  "badSignature",
  "badRecord",
  "breaksRules",
  "unfinished",
] as const;

export interface ValidReplay {
  valid: true;
  gameId: string;
  /** The key that signed it, in hexadecimal. */
  signer: string;
  /** The mode, the players, the commitment and all else that was fixed before the first move. */
  opening: Opening;
  level: Level;
  /** Each seat's verdict and score, which playing the inputs again has given too. */
  ending: Ending;
  /** All that was signed, with the nonces and the inputs. */
  record: GameRecord;
}

export interface InvalidReplay {
  valid: false;
  fault: (typeof faults)[number] | "untrustedSigner";
  /** In English. */
  reason: string;
}

let loaded: Promise<Verifier> | undefined;

/**
 * Checks the signature and the seed, and plays the game again. Anybody can sign a game of their own making, so it also
 * needs the keys that you trust, in hexadecimal: the `publicKeys` of GET /api/v1/keys.
 */
export async function verifyReplay(
  file: Uint8Array,
  trustedKeys: readonly string[],
): Promise<ValidReplay | InvalidReplay> {
  if (!(file instanceof Uint8Array)) throw new TypeError("a replay must be a Uint8Array");
  const trusted = trustedKeys.map((key) => key.toLowerCase());
  const verifier = await (loaded ??= instantiate({ wasmBinary: bytesOf(verifierWasm), sha256, isSignedBy }));
  // One byte over the limit is enough for the verifier to refuse a file, however large.
  const bytes = file.subarray(0, verifier._match3_replay_max_bytes() + 1);
  const problem = answerAt(
    verifier,
    lend(verifier, bytes, (at) => verifier._match3_replay_open(at, bytes.length)),
  );
  if (problem.length > 0) {
    const reason = new TextDecoder().decode(problem.subarray(1));
    return { valid: false, fault: faults[problem[0] ?? 0] ?? "badRecord", reason };
  }
  const signer = toHex(answerAt(verifier, verifier._match3_replay_signer()));
  if (!trusted.includes(signer)) {
    return { valid: false, fault: "untrustedSigner", reason: `it is signed by ${signer}, which is not a trusted key` };
  }
  const record = fromBinary(RecordSchema, answerAt(verifier, verifier._match3_replay_record()));
  const { opening = create(OpeningSchema), ending = create(EndingSchema) } = record;
  const level = fromBinary(LevelSchema, record.level);
  return { valid: true, gameId: toHex(opening.gameId), signer, opening, level, ending, record };
}
