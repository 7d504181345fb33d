// The room and the game that the player is in, kept so that they are found again when the app is next opened.
import type { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { recall, save } from "../../../shared_web/src/saved.js";
import type { Seat } from "../net/seat.js";

export interface SavedRoom {
  code: string;
  /** The key of the request to join the room, which also finds the game that the room has made since. */
  key: string;
  /** The time at which its code expires, by `Date.now()`. */
  until: number;
}

/** A race or a duel whose result the player has not seen. */
export interface SavedGame {
  id: string;
  /** The queue or the room to return to if the game is called off before it starts. */
  queue?: Mode;
  room?: string;
  /** Play is over on the player's own board, so nothing is lost by staying away. */
  finished?: boolean;
}

interface Saved {
  playerId?: string | undefined;
  room?: SavedRoom | undefined;
  game?: SavedGame | undefined;
}

function read(): Saved {
  try {
    return { ...(JSON.parse(recall("online") ?? "{}") as Saved) };
  } catch {
    return {};
  }
}

export class SavedMatch {
  private kept = read();

  constructor(private readonly seat: Seat) {}

  get room(): SavedRoom | undefined {
    return this.own.room;
  }

  set room(room: SavedRoom | undefined) {
    this.keep({ room });
  }

  get game(): SavedGame | undefined {
    return this.own.game;
  }

  set game(game: SavedGame | undefined) {
    this.keep({ game });
  }

  /** Forgets that game, and no later one. */
  takeGame(id: string): SavedGame | undefined {
    const { game } = this;
    if (game?.id !== id) return undefined;
    this.game = undefined;
    return game;
  }

  /** Another account may have used this browser last. */
  private get own(): Saved {
    const playerId = this.seat.welcome?.playerId ?? this.kept.playerId;
    return playerId === this.kept.playerId ? this.kept : { playerId };
  }

  private keep(change: Saved): void {
    this.kept = { ...this.own, ...change };
    // The app fetches the online screens at its start only if there is something here.
    save("online", this.kept.room || this.kept.game ? JSON.stringify(this.kept) : undefined);
  }
}
