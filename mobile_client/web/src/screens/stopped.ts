// The sheets that say why there is no playing here.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, newRequestKey, type RequestFailed } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { make, setText } from "../../../shared_web/src/ui/page.js";
import { type Action, closeSheet, type Sheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { idLine } from "../../../shared_web/src/ui/short_id.js";
import { describeFailure, describeWait } from "../../../shared_web/src/ui/wording.js";
import { type Account, startOver, takeOver } from "../account.js";
import { createGuest } from "../net/guests.js";
import type { StopReason } from "../stops.js";
import { offerEarlierGuests } from "./earlier_guests.js";
import { reload } from "./not_loaded.js";
import { showLinkNotice } from "./notices.js";

const openAgain = "Open the game again from the app or site that sent you here";
const noGuests = "There is no guest play here. Open the game from the app or site that you have an account with.";

/** The sheet that stays until the server has this page back. */
export class StoppedSheet {
  private readonly news = make("p", "news");
  private readonly earlier = make("div", "earlier-guests");
  /** The player has asked for another try, and waits for its answer. */
  private asked = false;

  constructor(
    { reason, playerId }: { reason: StopReason; playerId: string | undefined },
    private readonly account: Account,
    private readonly reconnect: () => void,
  ) {
    this.news.setAttribute("role", "status");
    const forSupport = playerId !== undefined && (reason === "banned" || reason === "refused");
    const foot = [this.news, ...(forSupport ? [idLine(playerId)] : [])];
    if (reason === "refused" && account.kind === "guest") foot.push(offerEarlierGuests(this.earlier));
    showSheet({ ...this.contents(reason), foot, guarded: true });
  }

  refusedAgain(): void {
    if (this.asked) setText(this.news, "Nothing has changed yet.");
    this.asked = false;
  }

  private contents(reason: StopReason): Sheet {
    switch (reason) {
      case "elsewhere": {
        const text = "Your game was opened in another tab or on another device.";
        return { title: "Playing elsewhere", text, actions: [this.retry("Play here")] };
      }
      case "outdated":
        return { title: "Time to update", text: "The server needs another version of the game.", actions: [reload] };
      case "banned": {
        const text =
          "This account may not play here. If that is a mistake, give the game's support the id below. Play goes on as soon as the ban is lifted.";
        return { title: "Account banned", text, actions: [this.retry("Check again")] };
      }
      case "moved": {
        const text = "Its transfer code was entered on another device, so this one is signed out.";
        return { title: "Account moved", text, actions: [this.newGuest("Play as a new guest")] };
      }
      case "refused":
        return this.account.kind === "studio" ? this.expired() : this.unknown();
    }
  }

  private expired(): Sheet {
    return {
      title: "Sign-in expired",
      text: `${openAgain}. Your progress is safe.`,
      actions: [{ label: "Play as a guest instead", look: "link", run: () => startOver(this.account) }],
    };
  }

  private unknown(): Sheet {
    return {
      title: "Account not found",
      text: "The server does not know your account just now, and this page keeps asking. If you start afresh, Settings offers the old account should it come back.",
      actions: [this.retry("Try again"), this.newGuest("Start afresh")],
    };
  }

  private retry(label: string): Action {
    const run = (): void => {
      this.asked = true;
      setText(this.news, "Asking the server…");
      this.reconnect();
    };
    return { label, stays: true, run };
  }

  /** The guest is made before the reload, which would otherwise find the old one in the cookie. */
  private newGuest(label: string): Action {
    // One key for all tries, so that they make one guest.
    const requestKey = newRequestKey();
    const run = async (): Promise<void> => {
      try {
        const token = await createGuest(requestKey);
        savePlace(undefined);
        takeOver(token);
      } catch (failure) {
        setText(this.news, failedWith(failure, ErrorCode.SWITCHED_OFF) ? noGuests : describeFailure(failure));
      }
    };
    return { label, stays: true, run: () => void run() };
  }
}

export function showNoGuests(): void {
  showLinkNotice("");
  showSheet({ title: "Sign in to play", text: noGuests, actions: [] });
}

export function showLinkExpired(goOn: () => void): void {
  showLinkNotice("");
  const text = `The sign-in in this link is no longer good, so nothing was changed. ${openAgain}, or go on as before.`;
  showSheet({ title: "Link expired", text, actions: [{ label: "Go on as before", run: goOn }], dismiss: goOn });
}

export function showTooManyStarts(failure: RequestFailed, again: () => void): void {
  showSheet({
    title: "Game not started",
    text: `Too many games have just been started, by you or from your network. ${describeWait(failure)}`,
    actions: [
      { label: "Try again", run: again },
      { label: "Not now", run: closeSheet },
    ],
    dismiss: closeSheet,
  });
}
