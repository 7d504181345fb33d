import { create, fromBinary, toBinary } from "@bufbuild/protobuf";

import { ErrorCode, type Mode } from "../../generated/match3/v1/game_pb.js";
import { LobbyEventSchema, LobbyRequestSchema } from "../../generated/match3/v1/lobby_pb.js";
import type { Client } from "../core/client.js";
import { newRequestKey, RequestFailed } from "./api.js";

/** A way to play a level. */
export interface Choice {
  mode: Mode;
  level: string;
}

/** Sees one request for a game through to its answer. */
export class Lobby {
  private waiting: (Choice & { requestKey: string }) | undefined;

  constructor(private readonly client: Client) {}

  start({ mode, level }: Choice): void {
    this.waiting = { mode, level, requestKey: newRequestKey() };
    this.repeat();
  }

  cancel(): void {
    this.waiting = undefined;
  }

  /** For each new link: the key makes it safe. */
  repeat(): void {
    if (!this.waiting) return;
    const request = create(LobbyRequestSchema, { kind: { case: "startGame", value: this.waiting } });
    this.client.sendLobby(toBinary(LobbyRequestSchema, request));
  }

  /** The new game's id, or why there is none, or undefined if the event answers nothing that is awaited. */
  receive(bytes: Uint8Array): string | RequestFailed | undefined {
    const { kind } = fromBinary(LobbyEventSchema, bytes);
    if (kind.case === undefined || !this.waiting) return undefined;
    if (kind.case === "unsupported") {
      this.waiting = undefined;
      return new RequestFailed(kind.value.code, kind.value.message);
    }
    if (kind.value.requestKey !== this.waiting.requestKey) return undefined;
    this.waiting = undefined;
    if (kind.case === "gameAssigned") return kind.value.gameId;
    return new RequestFailed(kind.value.error?.code ?? ErrorCode.UNSPECIFIED, kind.value.error?.message ?? "");
  }
}
