// The link and the game of match3/client.h, in TypeScript's terms.
import { type Booster, BoosterSchema, EndReason, type Verdict } from "../../generated/match3/v1/game_pb.js";
import { Capability } from "../../generated/match3/v1/play_pb.js";
import { type Core, field, lend, now, waitUntil } from "./module.js";

export enum EventKind {
  OpenSocket = 1,
  Send = 2,
  CloseSocket = 3,
  Connected = 10,
  Disconnected = 11,
  Stopped = 12,
  Error = 13,
  Lobby = 14,
  JoinRefused = 20,
  Snapshot = 21,
  Accepted = 22,
  Refused = 23,
  Updated = 24,
  GameOver = 25,
  Desync = 26,
}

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
  continueOffer: { number: number; timeLeftMs: number } | undefined;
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

const eventFields = { kind: 0, code: 1, data: 3, size: 4 };
const gameFields = {
  score: 13,
  moves: 14,
  endReason: 16,
  verdict: 17,
  secret: 19,
  movesLeft: 20,
  continueNumber: 21,
  stars: 22,
  bonus: 23,
  targetCount: 24,
  turn: 33,
};
const targetFields = { left: 3 };
const turnFields = { seat: 0, round: 1, movesLeft: 2, extraMoveEarned: 5 };
const capabilities = [
  Capability.CLOCK,
  Capability.SPECIALS,
  Capability.BLOCKERS,
  Capability.GOALS,
  Capability.CONTINUE,
  Capability.RIVALS,
  Capability.INVITATIONS,
].reduce((bits: number, capability) => bits | (1 << capability), 0);
const secretSize = 32;

/** It lives as long as the page, so it is never freed. */
export class Client {
  readonly handle: number;

  constructor(
    readonly core: Core,
    token: string,
  ) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    this.handle = lend(core, token, (text) => core._match3_client_new(text, capabilities, seed));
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
    const data = field(this.core, event, eventFields.data);
    return {
      kind: field(this.core, event, eventFields.kind),
      code: field(this.core, event, eventFields.code),
      data: this.core.HEAPU8.slice(data, data + field(this.core, event, eventFields.size)),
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
    const turn = game && field(this.core, game, gameFields.turn);
    if (turn === 0) return undefined;
    const read = (name: keyof typeof turnFields): number => field(this.core, turn, turnFields[name]);
    // A bool is one byte, and the rest of its word is padding.
    const extraMoveEarned = (read("extraMoveEarned") & 0xff) !== 0;
    return { seat: read("seat"), round: read("round"), movesLeft: read("movesLeft"), extraMoveEarned };
  }

  standing(): Standing | undefined {
    const { core, handle } = this;
    const game = core._match3_client_game(handle);
    if (game === 0) return undefined;
    const read = (name: keyof typeof gameFields): number => field(core, game, gameFields[name]);
    const reason: EndReason = read("endReason");
    const offer = { number: read("continueNumber"), timeLeftMs: core._match3_client_continue_time_left(handle, now()) };
    const boosters = BoosterSchema.values.map(({ number }) => [number, core._match3_client_boosters(handle, number)]);
    const secret = read("secret") ? core.HEAPU8.slice(read("secret"), read("secret") + secretSize) : undefined;
    return {
      score: read("score"),
      moves: read("moves"),
      movesLeft: read("movesLeft"),
      timeLeftMs: core._match3_client_time_left(handle, now()),
      targetsLeft: Array.from({ length: read("targetCount") }, (_, index) =>
        field(core, core._match3_client_target(handle, index), targetFields.left),
      ),
      boosters: Object.fromEntries(boosters) as Record<Booster, number>,
      continueOffer: offer.number === 0 ? undefined : offer,
      ending:
        reason === EndReason.UNSPECIFIED
          ? undefined
          : { reason, verdict: read("verdict"), stars: read("stars"), bonus: read("bonus"), secret },
    };
  }
}
