// One token's time with the server: the seat, with its news as typed events and its waits as promises.
import { create } from "@bufbuild/protobuf";

import { type Error as Failure, ErrorCode } from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import {
  CloseCode,
  type ServerMessage,
  type Snapshot,
  StateSchema,
  type Update,
  type Welcome,
} from "../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import { Awaited } from "./awaited.js";
import { type ClientEvent, EventKind } from "./core/client.js";
import type { Emit, SeedCheck } from "./events.js";
import { type Game, gameOf } from "./game/board.js";
import type { Hands } from "./game/hands.js";
import type { Move, Mover } from "./game/mover.js";
import { stepsBetween } from "./game/steps.js";
import { commitmentOf } from "./net/commitment.js";
import type { Host } from "./net/host.js";
import { asFailure, RequestFailed } from "./net/http.js";
import type { Choice, GameRequest, LobbyEventKind } from "./net/lobby.js";
import { Seat } from "./net/seat.js";

export interface Surroundings {
  host: Host;
  emit: Emit;
  /** Calls off a game that came too late for a wait that the player has left. */
  withdraw(gameId: string): void;
}

const stopCauses: Partial<Record<CloseCode, ErrorCode>> = {
  [CloseCode.UNSUPPORTED]: ErrorCode.UNSUPPORTED,
  [CloseCode.UNAUTHENTICATED]: ErrorCode.UNAUTHENTICATED,
  [CloseCode.BANNED]: ErrorCode.BANNED,
};

/** With no level named, any unfinished game will do, except a daily one: that may be yesterday's. */
function continues(game: Choice, choice: Choice): boolean {
  return game.level === choice.level || (choice.level === "" && !game.level.startsWith("daily-"));
}

export class Session extends Seat {
  game: Game | undefined;
  readonly welcomes = new Awaited<Welcome>();
  readonly boards = new Awaited<Game>();
  /** The last that came, which the core has yet to judge. */
  private update: Update | undefined;
  private move: Move | undefined;
  private followed: string | undefined;
  /** A request for a rematch, while the link is down. The server takes it only from a player who is at the game. */
  private rematch: GameRequest | undefined;
  private abandonedKey: string | undefined;

  constructor(
    readonly mover: Mover,
    readonly hands: Hands,
    token: string,
    private readonly around: Surroundings,
  ) {
    super(mover, token, around.host, {
      linked: (online) => (online ? this.linked() : this.unlinked()),
      stopped: (code, cause) => this.stopped(code, cause),
      failed: (_, failure) => this.failed(failure),
      malformed: () => this.warn("the server sent a malformed frame; reconnecting"),
      continues,
      seated: (snapshot) => this.replaced(snapshot),
      lobby: (news) => this.heardLobby(news),
      news: (event) => this.heard(event),
    });
    mover.onMove = (move): void => around.emit("move", (this.move = move));
  }

  /** Sends a request that ends in a game, and again after each reconnect, and joins that game. */
  find(request: GameRequest): Promise<Game> {
    if (request.case !== "rematch") this.leave();
    this.lobby.start(request);
    this.flush();
    return this.boards.promise();
  }

  /** Ends the wait in a queue with a game against the bot, unless a rival has just been found. */
  takeBot(): boolean {
    const { waiting } = this.lobby;
    if (waiting?.case !== "enterQueue") return false;
    this.lobby.start({ case: "startGame", value: { requestKey: waiting.value.requestKey, mode: waiting.value.mode } });
    this.flush();
    return true;
  }

  follow(gameId: string): void {
    this.leave();
    this.followed = gameId;
    this.ask({ case: "follow", value: { gameId } });
  }

  override leave(): void {
    const { waiting } = this.lobby;
    if (waiting && waiting.case !== "startGame") {
      this.abandonedKey = waiting.value.requestKey;
      if (waiting.case !== "rematch") this.ask({ case: "stopWaiting", value: {} });
    }
    this.game = this.followed = this.rematch = undefined;
    this.boards.abandon();
    this.hands.boardChanged();
    super.leave();
  }

  /** Closes the link, and frees the core's memory. The game stays unfinished on the server. */
  end(): void {
    this.connection.end();
    this.giveUps.stopped = true;
    this.welcomes.abandon();
    this.boards.abandon();
    this.hands.free();
    this.mover.free();
  }

  protected override read(kind: ServerMessage["kind"]): void {
    super.read(kind);
    this.update = kind.case === "update" ? kind.value : undefined;
  }

  private warn(message: string): void {
    this.around.emit("error", new RequestFailed(ErrorCode.MALFORMED, message));
  }

  private linked(): void {
    const welcome = this.welcome as Welcome;
    if (this.followed) this.ask({ case: "follow", value: { gameId: this.followed } });
    this.around.emit("connected", welcome);
    this.welcomes.resolve(welcome);
  }

  private unlinked(): void {
    if (this.lobby.waiting?.case === "rematch") [this.rematch, this.lobby.waiting] = [this.lobby.waiting, undefined];
    this.around.emit("disconnected", undefined);
  }

  /** A wait for a game goes on, since the app may connect again. */
  private stopped(code: CloseCode, cause: Failure | undefined): void {
    this.around.emit("stopped", { code, cause });
    const unexplained = new RequestFailed(stopCauses[code] ?? ErrorCode.UNSPECIFIED, `the server closed with ${code}`);
    this.welcomes.reject(cause ? asFailure(cause) : unexplained);
  }

  private failed(failure: RequestFailed): void {
    if (this.mover.cells().length === 0) this.game = undefined;
    this.around.emit("failed", failure);
    this.boards.reject(failure);
  }

  private heardLobby(news: LobbyEventKind): void {
    if (news.case === undefined) return;
    const { waiting } = this.lobby;
    const requestKey = waiting?.value.requestKey;
    this.around.emit("lobby", news);
    if (news.case === "gameAssigned" && news.value.requestKey === this.abandonedKey) {
      this.around.withdraw(news.value.gameId);
    } else if (news.case === "room" && news.value.requestKey === requestKey) {
      // After a reconnect, the host too returns by the room's code.
      this.lobby.waiting = { case: "joinRoom", value: { requestKey, code: news.value.code } };
    } else if (news.case === "waitEnded" && news.value.requestKey === requestKey) {
      this.lobby.waiting = undefined;
      this.failed(
        new RequestFailed(ErrorCode.STALE, news.value.expired ? "the room has expired" : "the wait has ended"),
      );
    } else if (news.case === "refused" && waiting?.case === "rematch") {
      this.lobby.waiting = undefined;
      this.failed(asFailure(news.value));
    }
  }

  private replaced(snapshot: Snapshot): void {
    const isSame = snapshot.gameId === this.game?.gameId;
    this.game = gameOf(snapshot, this.mover.cells(), snapshot.state ?? create(StateSchema));
    this.hands.boardChanged();
    this.around.emit("board", this.game);
    if (this.rematch) this.lobby.start(this.rematch);
    this.rematch = undefined;
    if (!isSame || this.lobby.waiting?.case !== "rematch") this.boards.resolve(this.game);
  }

  private heard({ kind, code }: ClientEvent): void {
    const { game, move, cause } = this;
    if (kind === EventKind.Error) this.around.emit("error", asFailure(cause));
    if (kind === EventKind.Desync) this.warn("the board disagreed with the server's; asking for it again");
    // It is an unfinished game that is being given up to make way for a new one.
    if (!game) return;
    if (kind === EventKind.Accepted || kind === EventKind.Updated) this.updated(game, kind === EventKind.Accepted);
    if (kind === EventKind.GameOver) this.ended(game);
    if (kind === EventKind.Refused && move) {
      this.hands.boardChanged();
      this.around.emit("refused", { ...move, reason: code });
    }
  }

  private updated(before: Game, mine: boolean): void {
    const { update } = this;
    const game = (this.game = gameOf(before, this.mover.cells(), update?.state ?? before.state));
    const steps = update && stepsBetween(before, update, game);
    this.hands.boardChanged();
    if (steps) this.around.emit("update", { game, steps, mine });
    else this.around.emit("board", game);
  }

  private ended(game: Game): void {
    const { reason = 0, seats = [] } = game.state.ending ?? {};
    this.around.emit("over", { game, reason, result: seats[game.seat], seed: this.checkSeed(game) });
  }

  private checkSeed(game: Game): SeedCheck {
    const promised = this.around.host.seeds.recall(game.gameId)?.commitment;
    if (promised === undefined) return "unknown";
    return commitmentOf(game, game.state.secret) === promised ? "fair" : "unfair";
  }
}
