import { fromBinary } from "@bufbuild/protobuf";

import {
  type Error as Failure,
  ErrorSchema,
  type Mode,
} from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { LobbyEventSchema } from "../../../../mobile_client/shared_web/generated/match3/v1/lobby_pb.js";
import {
  type CloseCode,
  type ServerMessage,
  type Snapshot,
  SnapshotSchema,
  type Welcome,
  WelcomeSchema,
} from "../../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { type Client, type ClientEvent, EventKind } from "../core/client.js";
import { Connection } from "./connection.js";
import { GiveUps } from "./give_ups.js";
import { fromHex, toHex } from "./hex.js";
import type { Host } from "./host.js";
import { asFailure, newRequestKey, RequestFailed } from "./http.js";
import { type Choice, Lobby, type LobbyEventKind, type LobbyRequestKind } from "./lobby.js";

export interface SeatListener {
  /** The link came up, or went down and will be tried again. */
  linked(online: boolean): void;
  /** The server will not have this client back. */
  stopped(code: CloseCode, cause: Failure | undefined): void;
  /** The game that was asked for is not to be had. */
  failed(step: "start" | "join", failure: RequestFailed): void;
  /** The link is dropped for a frame that could not be read, and will be tried again. */
  malformed(): void;
  /** Whether to go on with this unfinished game, of the choice's mode, in place of starting one. */
  continues(game: Choice, choice: Choice): boolean;
  seated(snapshot: Snapshot): void;
  /** What the lobby says, but for the answer to `play`. */
  lobby(news: LobbyEventKind): void;
  /** Anything else that happens in the joined game. */
  news(event: ClientEvent): void;
}

/** A try at a competition or a challenge is no ordinary game of its mode. The server gives an unfinished one again. */
const isTry = ({ competition, challenge }: Choice): boolean => !!(competition || challenge);

/** Gets the player into a game and out of it, whatever the link does meanwhile. */
export class Seat {
  /** The unfinished games, by id. */
  unfinished = new Map<string, Choice>();
  /** The latest. */
  welcome: Welcome | undefined;
  online = false;
  protected readonly connection: Connection;
  protected readonly lobby: Lobby;
  protected readonly giveUps: GiveUps;
  private gameId = "";
  /** Whether that game's first snapshot has come. */
  private dealt = false;
  /** What the server said before it last closed the link. */
  cause: Failure | undefined;
  /** The game to start. It waits for a welcome, which tells of an unfinished one, or for that to be given up. */
  private wanted: { choice: Choice; afresh: boolean } | undefined;

  constructor(
    private readonly client: Client,
    token: string,
    private readonly host: Host,
    private readonly listener: SeatListener,
  ) {
    this.connection = new Connection(client, host, {
      message: (kind): void => this.read(kind),
      news: (event): void => this.hear(event),
      malformed: (): void => listener.malformed(),
    });
    this.lobby = new Lobby(client);
    this.giveUps = new GiveUps(host, token);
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

  /** Whether the client may offer to start a mode's games. It may not where a studio's backend makes them. */
  mayStart(mode: Mode): boolean {
    const { startableModes = [], startsSwitchedOff } = this.welcome ?? {};
    // During a deploy, a node of the release before lists none.
    return startableModes.length > 0 ? startableModes.includes(mode) : !startsSwitchedOff;
  }

  unfinishedGame(choice: Choice): string | undefined {
    const fits = (game: Choice): boolean =>
      game.mode === choice.mode && !isTry(game) && !isTry(choice) && this.listener.continues(game, choice);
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
    this.host.save("game", gameId);
    this.client.join(gameId, fromHex(this.host.seeds.keep(gameId).nonce));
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
    this.host.save("game", undefined);
    this.gameId = "";
    this.wanted = undefined;
    this.lobby.waiting = undefined;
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
    if (gameId === undefined)
      this.lobby.start({ case: "startGame", value: { ...choice, requestKey: choice.key ?? newRequestKey() } });
    else this.join(gameId);
  }

  /** Keeps the commitment. Only an offer comes before the nonce is sent. A snapshot's commitment would prove nothing. */
  protected read({ case: kind, value }: ServerMessage["kind"]): void {
    if (kind === "offer" && value.gameId === this.gameId && !this.dealt)
      this.host.seeds.keep(this.gameId, toHex(value.commitment));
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
        // The close that follows decides what the player is told.
        return this.listener.news(event);
      case EventKind.Lobby:
        return this.assigned(fromBinary(LobbyEventSchema, data).kind);
      case EventKind.JoinRefused:
        this.unfinished.delete(this.gameId);
        if (this.wanted) return this.startWanted();
        return this.listener.failed("join", asFailure(fromBinary(ErrorSchema, data)));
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
    const asked = this.lobby.waiting?.value as Choice | undefined;
    const answer = this.lobby.receive(news);
    // No snapshot says that its game is a try.
    if (typeof answer === "string" && asked && isTry(asked)) this.unfinished.set(answer, asked);
    if (answer instanceof RequestFailed) this.listener.failed("start", answer);
    else if (answer !== undefined) this.join(answer);
    else this.listener.lobby(news);
  }

  private seated(snapshot: Snapshot): void {
    this.dealt = true;
    const goesOn = !snapshot.state?.ending && !this.giveUps.has(snapshot.gameId);
    const { gameId, mode, level } = snapshot;
    if (goesOn && !snapshot.watching) this.unfinished.set(gameId, { ...this.unfinished.get(gameId), mode, level });
    if (this.wanted) this.client.resign();
    else this.listener.seated(snapshot);
  }
}
