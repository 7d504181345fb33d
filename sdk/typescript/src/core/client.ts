// The link and the game of match3/client.h, in TypeScript's terms.
import {
  type Booster,
  BoosterSchema,
  EndReason,
  type Verdict,
} from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import {
  Constant,
  type EventKind,
  FlagField,
  WordField,
} from "../../../../mobile_client/shared_web/generated/client.js";
import { type Core, flag, lend, now, waitUntil, word } from "./module.js";

export { EventKind } from "../../../../mobile_client/shared_web/generated/client.js";

export interface ClientEvent {
  kind: EventKind;
  code: number;
  data: Uint8Array<ArrayBuffer>;
}

/** The part of a game that changes. The rest is in its snapshot. */
export interface Standing {
  score: number;
  moves: number;
  movesLeft: number;
  timeLeftMs: number;
  targetsLeft: number[];
  boosters: Record<Booster, number>;
  continueOffer: { number: number; timeLeftMs: number; boosterOnly: boolean } | undefined;
  /** The moves left went to a finale. */
  finale: boolean;
  ending:
    { reason: EndReason; verdict: Verdict; stars: number; bonus: number; secret: Uint8Array | undefined } | undefined;
}

/** Whose move it is in a duel. */
export interface Turn {
  seat: number;
  round: number;
  movesLeft: number;
  extraMoveEarned: boolean;
}

export class Client {
  readonly handle: number;

  constructor(
    readonly core: Core,
    token: string,
    /** One bit for each Capability. */
    capabilities: number,
    /** The app's own. */
    version: string,
  ) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.handle = lend(core, token, (text) => core._match3_client_new(text, capabilities, seed));
    lend(core, version, (text) => core._match3_client_set_version(this.handle, text));
  }

  connect(): void {
    this.core._match3_client_connect(this.handle, now());
  }

  check(): void {
    this.core._match3_client_check(this.handle, now());
  }

  socketOpened(): void {
    this.core._match3_client_socket_opened(this.handle, now());
  }

  socketReceived(frame: Uint8Array): void {
    lend(this.core, frame, (bytes) =>
      this.core._match3_client_socket_received(this.handle, now(), bytes, frame.length),
    );
  }

  socketClosed(code: number): void {
    this.core._match3_client_socket_closed(this.handle, now(), code);
  }

  waitForTick(): number | undefined {
    return waitUntil(this.core._match3_client_deadline(this.handle));
  }

  tick(): void {
    this.core._match3_client_tick(this.handle, now());
  }

  sendLobby(request: Uint8Array): void {
    lend(this.core, request, (bytes) => this.core._match3_client_send_lobby(this.handle, now(), bytes, request.length));
  }

  poll(): ClientEvent | undefined {
    const event = this.core._match3_client_poll(this.handle);
    if (event === 0) return undefined;
    const data = word(this.core, event, WordField.EventData);
    return {
      kind: word(this.core, event, WordField.EventKind),
      code: word(this.core, event, WordField.EventCode),
      data: this.core.HEAPU8.slice(data, data + word(this.core, event, WordField.EventSize)),
    };
  }

  /** `nonce` is 16 random bytes. */
  join(gameId: string, nonce: Uint8Array): void {
    lend(this.core, gameId, (id) =>
      lend(this.core, nonce, (bytes) => this.core._match3_client_join(this.handle, now(), id, bytes)),
    );
  }

  watch(gameId: string, seat: number): void {
    lend(this.core, gameId, (id) => this.core._match3_client_watch(this.handle, now(), id, seat));
  }

  leave(): void {
    this.core._match3_client_leave(this.handle);
  }

  resign(): void {
    this.core._match3_client_resign(this.handle, now());
  }

  turn(): Turn | undefined {
    const game = this.core._match3_client_game(this.handle);
    const turn = game && word(this.core, game, WordField.GameTurn);
    if (turn === 0) return undefined;
    return {
      seat: word(this.core, turn, WordField.TurnSeat),
      round: word(this.core, turn, WordField.TurnRound),
      movesLeft: word(this.core, turn, WordField.TurnMovesLeft),
      extraMoveEarned: flag(this.core, turn, FlagField.TurnExtraMoveEarned),
    };
  }

  /** The contents of the mirror's cells, in reading order. */
  cells(): number[] {
    const { core } = this;
    const game = core._match3_client_game(this.handle);
    if (game === 0) return [];
    const first = word(core, game, WordField.GameCells) / 4;
    const count = word(core, game, WordField.GameWidth) * word(core, game, WordField.GameHeight);
    return [...core.HEAPU32.subarray(first, first + count)];
  }

  standing(): Standing | undefined {
    const { core, handle } = this;
    const game = core._match3_client_game(handle);
    if (game === 0) return undefined;
    const read = (field: WordField): number => word(core, game, field);
    const reason: EndReason = read(WordField.GameEndReason);
    const offer = {
      number: read(WordField.GameContinueNumber),
      timeLeftMs: core._match3_client_continue_time_left(handle, now()),
      boosterOnly: flag(core, game, FlagField.GameBoosterOnly),
    };
    const boosters = BoosterSchema.values.map(({ number }) => [number, core._match3_client_boosters(handle, number)]);
    const secretAt = read(WordField.GameSecret);
    const secret = secretAt ? core.HEAPU8.slice(secretAt, secretAt + Constant.SecretSize) : undefined;
    return {
      score: read(WordField.GameScore),
      moves: read(WordField.GameMoves),
      movesLeft: read(WordField.GameMovesLeft),
      timeLeftMs: core._match3_client_time_left(handle, now()),
      targetsLeft: Array.from({ length: read(WordField.GameTargetCount) }, (_, index) =>
        word(core, core._match3_client_target(handle, index), WordField.TargetLeft),
      ),
      boosters: Object.fromEntries(boosters) as Record<Booster, number>,
      continueOffer: offer.number === 0 ? undefined : offer,
      finale: flag(core, game, FlagField.GameFinale),
      ending:
        reason === EndReason.UNSPECIFIED
          ? undefined
          : {
              reason,
              verdict: read(WordField.GameVerdict),
              stars: read(WordField.GameStars),
              bonus: read(WordField.GameBonus),
              secret,
            },
    };
  }
}
