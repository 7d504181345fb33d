// A give-up that the player has confirmed is kept until the server has it, through leaving the game and reloading.
import { ErrorCode } from "../../../../mobile_client/shared_web/generated/match3/v1/game_pb.js";
import { failedWith, posting, send } from "./http.js";
import { type Host, listIn } from "./host.js";
import { Backoff } from "./backoff.js";

interface GiveUp {
  gameId: string;
  playerId: string;
}

// The limit is several times the unfinished games that a server allows by default.
const maxGiveUps = 100;

export class GiveUps {
  private readonly underWay = new Set<string>();

  /** Once it is set, nothing is tried again. */
  stopped = false;

  constructor(
    private readonly host: Host,
    private readonly token: string,
  ) {}

  has(gameId: string): boolean {
    return this.all().some((one) => one.gameId === gameId);
  }

  add(giveUp: GiveUp): void {
    if (!this.has(giveUp.gameId)) this.save([...this.all(), giveUp].slice(-maxGiveUps));
  }

  remove(gameId: string): void {
    this.save(this.all().filter((one) => one.gameId !== gameId));
  }

  /** Sends this player's give-ups. Those of another account of this device wait for its return. */
  deliver(playerId: string): void {
    for (const one of this.all()) {
      if (one.playerId === playerId && !this.underWay.has(one.gameId)) void this.insist(one.gameId);
    }
  }

  private all(): GiveUp[] {
    return listIn(this.host.recall("give-ups"));
  }

  private save(giveUps: GiveUp[]): void {
    this.host.save("give-ups", giveUps.length > 0 ? JSON.stringify(giveUps) : undefined);
  }

  private async insist(gameId: string): Promise<void> {
    this.underWay.add(gameId);
    const url = this.host.url(`api/v1/games/${encodeURIComponent(gameId)}/resign`);
    for (const backoff = new Backoff(); this.has(gameId) && !this.stopped; await backoff.wait()) {
      const failure = await send(url, posting({}, this.token)).then(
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
