import type {
  EndReason,
  Error as Failure,
  SeatResult,
} from "../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import type {
  CloseCode,
  RefusalReason,
  Welcome,
} from "../../../mobile_client/shared_web/generated/match3/v1/play_pb.js";
import type { Game } from "./game/board.js";
import type { Move } from "./game/mover.js";
import type { Step } from "./game/steps.js";
import type { RequestFailed } from "./net/http.js";
import type { LobbyEventKind } from "./net/lobby.js";

/** Whether the revealed secret is the one that the server was bound to. Unknown if the game began on another device. */
export type SeedCheck = "fair" | "unfair" | "unknown";

/** Each event's name, and what its listeners are given. */
export interface Events {
  /** The link is up, for the first time or again. */
  connected: Welcome;
  /** The link is down, and will be tried again. Moves and requests wait for it. */
  disconnected: undefined;
  /** The server will not have this client back until the app acts. */
  stopped: { code: CloseCode; cause: Failure | undefined };
  /** Something went wrong that the SDK mends by itself, such as a malformed frame. It is for your log. */
  error: RequestFailed;
  /** Draw this board afresh, and drop any animation: a game has begun, or has been joined again. */
  board: Game;
  /** The player's move has gone to the server. It comes again after a `board`, if it has to be sent again. */
  move: Move;
  /** That move changed nothing. */
  refused: Move & { reason: RefusalReason };
  /** The game has changed. `mine` says that the player's own move was the cause. */
  update: { game: Game; steps: Step[]; mine: boolean };
  /** It follows the game's last `update` or `board`. */
  over: { game: Game; reason: EndReason; result: SeatResult | undefined; seed: SeedCheck };
  /** A game could not be started, or joined, or joined again. */
  failed: RequestFailed;
  /** News of a queue, a room, standings, an invitation, and whatever else the lobby has to say. */
  lobby: LobbyEventKind;
}

export type Emit = <Name extends keyof Events>(name: Name, value: Events[Name]) => void;
type Listener = (value: never) => unknown;

export class Emitter {
  private readonly listeners = new Map<keyof Events, Set<Listener>>();

  /** Gives a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: (value: Events[Name]) => unknown): () => void {
    const listeners = this.listeners.get(name) ?? new Set();
    this.listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /** The next event of this name. */
  next<Name extends keyof Events>(name: Name): Promise<Events[Name]> {
    return new Promise((resolve) => {
      const off = this.on(name, (value) => {
        off();
        resolve(value);
      });
    });
  }

  /** Each listener runs on its own, in order, once the SDK's work is done. So it may call anything, and may throw. */
  protected readonly emit: Emit = (name, value) => {
    const listeners = this.listeners.get(name) ?? new Set();
    for (const listener of listeners) queueMicrotask(() => listeners.has(listener) && listener(value as never));
  };
}
