// A give-up that the player has confirmed is kept until the server has it, through leaving the game and reloading.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, posting, request } from "../../../shared_web/src/net/api.js";
import { recallList, saveList } from "../../../shared_web/src/saved.js";
import { Backoff } from "./backoff.js";

interface GiveUp {
  gameId: string;
  playerId: string;
}

// The limit is several times the unfinished games that a server allows by default.
const maxGiveUps = 100;

const all = (): GiveUp[] => recallList("give-ups");

export class GiveUps {
  private readonly underWay = new Set<string>();

  constructor(private readonly token: string) {}

  has(gameId: string): boolean {
    return all().some((one) => one.gameId === gameId);
  }

  add(giveUp: GiveUp): void {
    if (!this.has(giveUp.gameId)) saveList("give-ups", [...all(), giveUp].slice(-maxGiveUps));
  }

  remove(gameId: string): void {
    const others = all().filter((one) => one.gameId !== gameId);
    saveList("give-ups", others);
  }

  /** Sends this player's give-ups. Those of another account of this browser wait for its return. */
  deliver(playerId: string): void {
    for (const one of all()) {
      if (one.playerId === playerId && !this.underWay.has(one.gameId)) void this.send(one.gameId);
    }
  }

  private async send(gameId: string): Promise<void> {
    this.underWay.add(gameId);
    for (const backoff = new Backoff(); this.has(gameId); await backoff.wait()) {
      const failure = await request(`games/${encodeURIComponent(gameId)}/resign`, posting({}, this.token)).then(
        () => undefined,
        (failure: unknown) => failure,
      );
      if (failedWith(failure, ErrorCode.UNSPECIFIED, ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)) continue;
      // The account may be let in again, and the next link then tries once more.
      if (!failedWith(failure, ErrorCode.UNAUTHENTICATED, ErrorCode.BANNED)) this.remove(gameId);
      break;
    }
    this.underWay.delete(gameId);
  }
}
