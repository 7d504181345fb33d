import { create, type MessageInitShape, toBinary } from "@bufbuild/protobuf";

import type { Mode } from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import {
  type LobbyEvent,
  LobbyRequestSchema,
  type StartGame,
} from "../../../../mobile_client/shared_web/generated/match3/v1/lobby_pb.js";
import type { Client } from "../core/client.js";
import { asFailure, type RequestFailed } from "./http.js";

/** A way to play a level, as in StartGame. The level is empty in a mode that has its own. */
export interface Choice extends Partial<Omit<StartGame, "$typeName" | "$unknown" | "requestKey" | "daily">> {
  mode: Mode;
  level: string;
  /** The request key of a wait which this replaces, so that the two cannot both give a game. */
  key?: string;
  /** The daily try that the player was offered. */
  daily?: { day: string; ranked: boolean } | undefined;
}

export type LobbyRequestKind = NonNullable<MessageInitShape<typeof LobbyRequestSchema>["kind"]>;
export type LobbyEventKind = LobbyEvent["kind"];
/** A request that ends in a game, and has the key by which its answer is known. */
export type GameRequest = LobbyRequestKind & { value: { requestKey: string } };

/** Sees one request for a game through to its answer. */
export class Lobby {
  waiting: GameRequest | undefined;

  constructor(private readonly client: Client) {}

  start(request: GameRequest): void {
    this.waiting = request;
    this.repeat();
  }

  /** Sends the request again, as each new link needs. Its key makes that safe. */
  repeat(): void {
    if (this.waiting) this.ask(this.waiting);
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
    if (news.value.requestKey !== this.waiting.value.requestKey) return undefined;
    this.waiting = undefined;
    return news.case === "gameAssigned" ? news.value.gameId : asFailure(news.value.error);
  }
}
