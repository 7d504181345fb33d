// A verified replay, and its game at any step. The verifier holds one at a time.
import { create, fromBinary } from "@bufbuild/protobuf";
import { bytesToHex } from "@noble/hashes/utils.js";
import instantiate, { type Verifier } from "match3-core/verifier.mjs";
import wasmUrl from "match3-core/verifier.wasm";

import { isSignedBy, sha256 } from "../../../sdk/typescript/src/crypto.js";
import { type Ending, EndingSchema } from "../../shared_web/generated/match3/v1/game_pb.js";
import { type Look, type Snapshot, SnapshotSchema } from "../../shared_web/generated/match3/v1/play_pb.js";
import {
  type Level,
  LevelSchema,
  type Nonce,
  type Opening,
  OpeningSchema,
  RecordSchema,
} from "../../shared_web/generated/match3/v1/replay_pb.js";
import { lend } from "../../shared_web/src/core/module.js";
import { specOf } from "../../shared_web/src/modes.js";
import { type MessageKey } from "../../shared_web/src/text/messages.js";
import { deadlineKinds, type Step, stepsOf } from "./steps.js";

export type { Verifier };

export function loadVerifier(): Promise<Verifier> {
  return instantiate({ locateFile: (): string => wasmUrl, sha256, isSignedBy });
}

/** In the order of the verifier's ReplayFault::Kind. */
const verdicts: MessageKey[] = [
  "verdict.notAReplay",
  "verdict.tooLarge",
  "verdict.cutShort",
  "verdict.unknownVersion",
  "verdict.badSignature",
  "verdict.badRecord",
  "verdict.breaksRules",
  "verdict.unfinished",
];

/** A file that the verifier refuses. The message is its reason in English, as `match3 verify` gives it. */
export class Invalid extends Error {
  readonly verdict: MessageKey;

  constructor(problem: Uint8Array) {
    super(new TextDecoder().decode(problem.subarray(1)));
    this.verdict = verdicts[problem[0] ?? 0] ?? "verdict.badRecord";
  }
}

/** One byte over the limit is enough for the verifier to refuse a file, however large. */
export async function readFile(verifier: Verifier, file: Blob): Promise<Uint8Array> {
  return new Uint8Array(await file.slice(0, verifier._match3_replay_max_bytes() + 1).arrayBuffer());
}

export class Replay {
  readonly signer: string;
  readonly gameId: string;
  readonly opening: Opening;
  readonly level: Level;
  readonly nonces: Nonce[];
  readonly steps: Step[];
  readonly ending: Ending;

  constructor(
    private readonly verifier: Verifier,
    readonly file: Uint8Array,
    private readonly look: Look | undefined,
  ) {
    const problem = lend(verifier, file, (bytes) => this.take(verifier._match3_replay_open(bytes, file.length)));
    if (problem.length > 0) throw new Invalid(problem);
    this.signer = bytesToHex(this.take(verifier._match3_replay_signer()));
    const record = fromBinary(RecordSchema, this.take(verifier._match3_replay_record()));
    this.opening = record.opening ?? create(OpeningSchema);
    this.gameId = bytesToHex(this.opening.gameId);
    this.level = fromBinary(LevelSchema, record.level);
    this.nonces = record.nonces;
    this.ending = record.ending ?? create(EndingSchema);
    this.steps = stepsOf(record.inputs, this.opening, {
      reason: this.ending.reason,
      points: (input) => verifier._match3_replay_points(input),
      deadline: (input) => {
        const [kind = 0, ...seats] = this.take(verifier._match3_replay_deadline(input));
        return { kind: deadlineKinds[kind] ?? "timeLimit", seats };
      },
    });
  }

  get seats(): number {
    return this.opening.players.length;
  }

  /** The number of boards. Seats that take turns share one. */
  get boards(): number {
    return specOf(this.opening.mode).takesTurns ? 1 : this.seats;
  }

  /** The time limit, or 0. A duel has none, but its turns do. */
  get seconds(): number {
    return this.opening.seconds || (this.level.allowance?.seconds ?? 0);
  }

  seek(played: number): void {
    this.verifier._match3_replay_seek(played);
  }

  step(): void {
    this.verifier._match3_replay_step();
  }

  /** The server's frame for what the last step did to a board. Empty if it did nothing. */
  update(seat: number): Uint8Array {
    return this.take(this.verifier._match3_replay_update(seat));
  }

  snapshot(seat: number): Snapshot {
    const { cells, state } = fromBinary(SnapshotSchema, this.take(this.verifier._match3_replay_position(seat)));
    const { gameId, look } = this;
    const { mode, commitment, turns } = this.opening;
    const { width, height, profiles, goal, terrain } = this.level;
    const allowance = { moves: this.level.allowance?.moves, seconds: this.seconds };
    const fixed = { gameId, mode, commitment, turns, look, width, height, profiles, goal, terrain, allowance };
    return create(SnapshotSchema, { ...fixed, seat, watching: true, cells, state });
  }

  timeLeftMs(seat: number, gameMs: number): number {
    return Number(this.verifier._match3_replay_time_left(seat, BigInt(Math.floor(gameMs))));
  }

  forfeited(seat: number): boolean {
    return this.verifier._match3_replay_forfeited(seat) !== 0;
  }

  private take(answer: number): Uint8Array {
    const [start = 0, size = 0] = this.verifier.HEAPU32.subarray(answer / 4, answer / 4 + 2);
    return this.verifier.HEAPU8.slice(start, start + size);
  }
}
