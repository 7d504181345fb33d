// The times when the server will not have this page, and the way back from each.
import { type Ban, type Error as Failure, ErrorCode } from "../../shared_web/generated/match3/v1/game_pb.js";
import { CloseCode } from "../../shared_web/generated/match3/v1/play_pb.js";
import { closeSheet, isSheetOpen } from "../../shared_web/src/ui/sheet.js";
import { type Account, startOver } from "./account.js";
import { withDeferred } from "./defer.js";
import { Backoff } from "./net/backoff.js";
import type { Seat } from "./net/seat.js";
import { showLinkNotice } from "./screens/notices.js";

export type StopReason = "elsewhere" | "outdated" | "too old" | "banned" | "moved" | "refused";

function reasonFor(code: CloseCode, cause: Failure | undefined): StopReason {
  if (cause?.accountMoved || (code === CloseCode.REPLACED && cause?.code === ErrorCode.UNAUTHENTICATED)) return "moved";
  if (code === CloseCode.REPLACED) return "elsewhere";
  if (code === CloseCode.BANNED) return "banned";
  if (cause?.code === ErrorCode.CLIENT_TOO_OLD) return "too old";
  return code === CloseCode.UNSUPPORTED ? "outdated" : "refused";
}

interface Stop {
  reason: StopReason;
  playerId: string | undefined;
  ban?: Ban | undefined;
  backoff: Backoff;
  retryIsDue?: boolean;
  sheet?: { refusedAgain(ban: Ban | undefined): void };
}

/** Says why there is no playing, for as long as that lasts. */
export class Stops {
  private current: Stop | undefined;

  constructor(
    private readonly account: Account,
    private readonly seat: Seat,
  ) {}

  get active(): boolean {
    return this.current !== undefined;
  }

  begin(code: CloseCode, cause: Failure | undefined): void {
    const reason = reasonFor(code, cause);
    const { account, seat } = this;
    // Each preview has a new database. One that refuses the guest it has just made would reload the page for ever.
    if (reason === "refused" && account.kind === "preview" && (!account.isNew || seat.welcome)) {
      return startOver(account);
    }
    showLinkNotice("");
    if (this.current?.reason !== reason) {
      this.current = { reason, playerId: cause?.playerId ?? seat.welcome?.playerId, backoff: new Backoff() };
    }
    this.current.ban = cause?.ban;
    const { sheet } = this.current;
    if (sheet && isSheetOpen()) sheet.refusedAgain(cause?.ban);
    else this.show();
    // A ban can be lifted, and a database restored.
    if (reason === "banned" || reason === "refused") void this.retry(this.current);
  }

  /** Opens the sheet, also after something else has closed it. */
  show(): void {
    const { current: stop, account, seat } = this;
    withDeferred(({ StoppedSheet }) => {
      if (stop && stop === this.current) stop.sheet = new StoppedSheet(stop, account, () => seat.connect());
    });
  }

  /** Takes note of a welcome, and says whether that has ended a stop. */
  end(): boolean {
    if (!this.current) return false;
    this.current = undefined;
    closeSheet();
    return true;
  }

  private async retry(stop: Stop): Promise<void> {
    if (stop.retryIsDue) return;
    stop.retryIsDue = true;
    await stop.backoff.wait();
    stop.retryIsDue = false;
    if (stop === this.current) this.seat.connect();
  }
}
