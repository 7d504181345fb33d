// The room and the game that the player is in, kept so that they are found again when the app is next opened.
import type { Mode } from "../../generated/match3/v1/game_pb.js";
import type { Seat } from "../net/seat.js";
import { recall, save } from "../saved.js";

export interface KeptRoom {
  code: string;
  /** That of the request to join it, which also finds the game that the room has made since. */
  key: string;
  /** When its code expires, by `Date.now()`. */
  until: number;
}

/** A race or a duel whose result the player has not seen. */
export interface KeptGame {
  id: string;
  /** Until it starts: the queue or the room to return to if it is called off. */
  queue?: Mode;
  room?: string;
  /** Play is over on the player's own board, so nothing is lost by staying away. */
  finished?: boolean;
}

interface Kept {
  playerId?: string | undefined;
  room?: KeptRoom | undefined;
  game?: KeptGame | undefined;
}

function read(): Kept {
  try {
    return { ...(JSON.parse(recall("online") ?? "{}") as Kept) };
  } catch {
    return {};
  }
}

export class Memory {
  private kept = read();

  constructor(private readonly seat: Seat) {}

  get room(): KeptRoom | undefined {
    return this.own.room;
  }

  set room(room: KeptRoom | undefined) {
    this.keep({ room });
  }

  get game(): KeptGame | undefined {
    return this.own.game;
  }

  set game(game: KeptGame | undefined) {
    this.keep({ game });
  }

  /** Forgets that game, and no later one. */
  takeGame(id: string): KeptGame | undefined {
    const { game } = this;
    if (game?.id !== id) return undefined;
    this.game = undefined;
    return game;
  }

  /** Another account may have used this browser last. */
  private get own(): Kept {
    const playerId = this.seat.welcome?.playerId ?? this.kept.playerId;
    return playerId === this.kept.playerId ? this.kept : { playerId };
  }

  private keep(change: Kept): void {
    this.kept = { ...this.own, ...change };
    // The app fetches the online screens at its start only if there is something here.
    save("online", this.kept.room || this.kept.game ? JSON.stringify(this.kept) : undefined);
  }
}
