import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import { type Error as Failure, ErrorCode, type Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { type LobbyEvent, LobbyRequestSchema } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import type { Client } from "../../../shared_web/src/core/client.js";
import { newRequestKey, RequestFailed } from "../../../shared_web/src/net/api.js";

/** A way to play a level. The level is empty in a mode that has its own. */
export interface Choice {
  mode: Mode;
  level: string;
  /** The request key of a wait which this replaces, so that the two cannot both give a game. */
  key?: string;
  /** The daily try that the player was offered. */
  daily?: { day: string; ranked: boolean } | undefined;
}

export type LobbyRequestKind = NonNullable<MessageInitShape<typeof LobbyRequestSchema>["kind"]>;
export type LobbyEventKind = LobbyEvent["kind"];

export function asFailure(error: Failure | undefined): RequestFailed {
  return new RequestFailed(error?.code ?? ErrorCode.UNSPECIFIED, error?.message ?? "", error);
}

/** Sees one request for a game through to its answer. */
export class Lobby {
  private waiting: (Choice & { requestKey: string }) | undefined;

  constructor(private readonly client: Client) {}

  start({ mode, level, daily, key = newRequestKey() }: Choice): void {
    this.waiting = { mode, level, daily, requestKey: key };
    this.repeat();
  }

  cancel(): void {
    this.waiting = undefined;
  }

  /** Sends the request again, as each new link needs. Its key makes that safe. */
  repeat(): void {
    if (this.waiting) this.ask({ case: "startGame", value: this.waiting });
  }

  ask(kind: LobbyRequestKind): void {
    this.client.sendLobby(toBinary(LobbyRequestSchema, create(LobbyRequestSchema, { kind })));
  }

  /** The new game's id, or why there is none, or undefined if the news answers nothing that is awaited. */
  receive(news: LobbyEventKind): string | RequestFailed | undefined {
    if (!this.waiting) return undefined;
    if (news.case === "unsupported") {
      this.waiting = undefined;
      return asFailure(news.value);
    }
    if (news.case !== "gameAssigned" && news.case !== "startRefused") return undefined;
    if (news.value.requestKey !== this.waiting.requestKey) return undefined;
    this.waiting = undefined;
    return news.case === "gameAssigned" ? news.value.gameId : asFailure(news.value.error);
  }
}
