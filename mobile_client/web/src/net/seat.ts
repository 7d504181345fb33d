import { fromBinary } from "@bufbuild/protobuf";

import { type Error as Failure, ErrorSchema, type Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { LobbyEventSchema } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import {
  type CloseCode,
  ServerMessageSchema,
  type Snapshot,
  SnapshotSchema,
  type Welcome,
  WelcomeSchema,
} from "../../../shared_web/generated/match3/v1/play_pb.js";
import { type Client, type ClientEvent, EventKind } from "../../../shared_web/src/core/client.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { RequestFailed } from "../../../shared_web/src/net/api.js";
import { fromHex, toHex } from "../../../shared_web/src/net/hex.js";
import { keepSeedInputs } from "../../../shared_web/src/net/seed_inputs.js";
import { save } from "../../../shared_web/src/saved.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { Connection } from "./connection.js";
import { GiveUps } from "./give_ups.js";
import { asFailure, type Choice, Lobby, type LobbyEventKind, type LobbyRequestKind } from "./lobby.js";

export interface SeatListener {
  /** The link came up, or went down and will be tried again. */
  linked(online: boolean): void;
  /** The server will not have this client back. */
  stopped(code: CloseCode, cause: Failure | undefined): void;
  /** The game that was asked for is not to be had. */
  failed(title: string, failure: RequestFailed): void;
  seated(snapshot: Snapshot): void;
  /** What the lobby says, but for the answer to `play`. */
  lobby(news: LobbyEventKind): void;
  /** Anything else that happens in the joined game. */
  news(event: ClientEvent): void;
}

/** Gets the player into a game and out of it, whatever the link does meanwhile. */
export class Seat {
  /** The unfinished games, by id. */
  unfinished = new Map<string, Choice>();
  /** The latest. */
  welcome: Welcome | undefined;
  online = false;
  private readonly connection: Connection;
  private readonly lobby: Lobby;
  private readonly giveUps: GiveUps;
  private gameId = "";
  /** Whether that game's first snapshot has come. */
  private dealt = false;
  /** What the server said before it last closed the link. */
  private cause: Failure | undefined;
  /** The game to start. It waits for a welcome, which tells of an unfinished one, or for that to be given up. */
  private wanted: { choice: Choice; afresh: boolean } | undefined;

  constructor(
    private readonly client: Client,
    token: string,
    private readonly listener: SeatListener,
  ) {
    this.connection = new Connection(
      client,
      (event) => this.hear(event),
      (frame) => this.keepCommitment(frame),
    );
    this.lobby = new Lobby(client);
    this.giveUps = new GiveUps(token);
  }

  /** Opens the link. After another device has taken over, this asks for the account back. */
  connect(): void {
    this.cause = undefined;
    this.client.connect();
    this.flush();
  }

  /** Sends what a touch or a key has left in the core. */
  flush(): void {
    this.connection.drain();
  }

  /** Whether the page may offer to start a mode's games. It may not where a studio's backend makes them. */
  mayStart(mode: Mode): boolean {
    const { startableModes = [], startsSwitchedOff } = this.welcome ?? {};
    // During a deploy, a node of the release before lists none.
    return startableModes.length > 0 ? startableModes.includes(mode) : !startsSwitchedOff;
  }

  unfinishedGame({ mode, level }: Choice): string | undefined {
    const { continuesAnyLevel = false } = specOf(mode);
    const fits = (game: Choice): boolean => game.mode === mode && (game.level === level || continuesAnyLevel);
    return [...this.unfinished].find(([, game]) => fits(game))?.[0];
  }

  /** Goes on with the level's unfinished game, or else starts one. `afresh` gives up the unfinished one first. */
  play(choice: Choice, afresh = false): void {
    this.leave();
    this.wanted = { choice, afresh };
    this.startWanted();
    this.flush();
  }

  join(gameId: string): void {
    this.dealt &&= gameId === this.gameId;
    this.gameId = gameId;
    save("game", gameId);
    this.client.join(gameId, fromHex(keepSeedInputs(gameId).nonce));
    this.flush();
  }

  watch(gameId: string, seat: number): void {
    this.gameId = gameId;
    this.client.watch(gameId, seat);
    this.flush();
  }

  /** Sends a request once, if there is a link. */
  ask(request: LobbyRequestKind): void {
    this.lobby.ask(request);
    this.flush();
  }

  /** The id of the game last joined or watched, until it is left. */
  get joined(): string {
    return this.gameId;
  }

  leave(): void {
    save("game", undefined);
    this.gameId = "";
    this.wanted = undefined;
    this.lobby.cancel();
    this.client.leave();
    this.flush();
    if (this.online && this.welcome) this.giveUps.deliver(this.welcome.playerId);
  }

  /** Gives the game up, or declines the continue that it offers. An offer that nobody answers ends by itself. */
  resign(): void {
    const { gameId, welcome } = this;
    const standing = this.client.standing();
    if (welcome && standing && !standing.ending && !standing.continueOffer) {
      this.giveUps.add({ gameId, playerId: welcome.playerId });
      this.unfinished.delete(gameId);
    }
    this.client.resign();
    this.flush();
  }

  private startWanted(): void {
    if (!this.wanted || !this.online) return;
    const { choice, afresh } = this.wanted;
    const gameId = this.unfinishedGame(choice);
    if (gameId === undefined || !afresh) this.wanted = undefined;
    if (gameId === undefined) this.lobby.start(choice);
    else this.join(gameId);
  }

  /** Only an offer comes before the nonce is sent. A snapshot's commitment would prove nothing. */
  private keepCommitment(frame: Uint8Array): void {
    if (this.dealt) return;
    try {
      const { kind } = fromBinary(ServerMessageSchema, frame);
      if (kind.case === "offer" && kind.value.gameId === this.gameId)
        keepSeedInputs(this.gameId, toHex(kind.value.commitment));
    } catch {
      // The core drops a link that brings such a frame.
    }
  }

  private hear(event: ClientEvent): void {
    const { kind, code, data } = event;
    switch (kind) {
      case EventKind.Connected:
        return this.welcomed(fromBinary(WelcomeSchema, data));
      case EventKind.Disconnected:
        this.online = false;
        return this.listener.linked(false);
      case EventKind.Stopped:
        return this.listener.stopped(code, this.cause);
      case EventKind.Error:
        this.cause = fromBinary(ErrorSchema, data);
        // The close that follows decides what the player is told. This is for whoever has to find the cause.
        return console.warn(`The server is closing the link: ${this.cause.message}`);
      case EventKind.Lobby:
        return this.assigned(fromBinary(LobbyEventSchema, data).kind);
      case EventKind.JoinRefused:
        this.unfinished.delete(this.gameId);
        if (this.wanted) return this.startWanted();
        return this.listener.failed(t("game.notOpened"), asFailure(fromBinary(ErrorSchema, data)));
      case EventKind.Snapshot:
        return this.seated(fromBinary(SnapshotSchema, data));
      case EventKind.GameOver:
        this.giveUps.remove(this.gameId);
        this.unfinished.delete(this.gameId);
        return this.wanted ? this.startWanted() : this.listener.news(event);
      default:
        return this.listener.news(event);
    }
  }

  private welcomed(welcome: Welcome): void {
    this.online = true;
    this.cause = undefined;
    this.welcome = welcome;
    const unfinished = welcome.unfinished.filter(({ gameId }) => !this.giveUps.has(gameId));
    this.unfinished = new Map(unfinished.map((game) => [game.gameId, game]));
    this.giveUps.deliver(welcome.playerId);
    this.lobby.repeat();
    this.startWanted();
    this.listener.linked(true);
  }

  private assigned(news: LobbyEventKind): void {
    const answer = this.lobby.receive(news);
    if (answer instanceof RequestFailed) this.listener.failed(t("game.notStarted"), answer);
    else if (answer !== undefined) this.join(answer);
    else this.listener.lobby(news);
  }

  private seated(snapshot: Snapshot): void {
    this.dealt = true;
    const goesOn = !snapshot.state?.ending && !this.giveUps.has(snapshot.gameId);
    if (goesOn && !snapshot.watching) this.unfinished.set(snapshot.gameId, snapshot);
    if (this.wanted) this.client.resign();
    else this.listener.seated(snapshot);
  }
}
