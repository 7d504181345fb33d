// The sheets that say why there is no playing here.
import { type Ban, BanCause, ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, newRequestKey, type RequestFailed } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { dateAndTime, sentences } from "../../../shared_web/src/text/formats.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { idLine } from "../../../shared_web/src/ui/id_line.js";
import { make, renew, setText } from "../../../shared_web/src/ui/page.js";
import { type Action, closeSheet, type Sheet, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure, describeWait } from "../../../shared_web/src/ui/wording.js";
import { type Account, startOver, takeOver } from "../account.js";
import { createGuest } from "../net/guests.js";
import type { StopReason } from "../stops.js";
import { offerEarlierGuests } from "./earlier_guests.js";
import { reload } from "./not_loaded.js";
import { showLinkNotice } from "./notices.js";
import { offerSignIn } from "./sign_in.js";
import { updateSheet } from "./update.js";

const banCauses: Partial<Record<BanCause, MessageKey>> = {
  [BanCause.CHEATING]: "ban.cheating",
  [BanCause.NAME]: "ban.name",
  [BanCause.CONDUCT]: "ban.conduct",
};

/** Why, and until when. Staff's own words may be in any language. */
function describeBan({ cause = BanCause.UNSPECIFIED, message = "", ends }: Partial<Ban> = {}): HTMLElement[] {
  const why = banCauses[cause];
  const until = ends ? t("ban.until", { time: dateAndTime(Number(ends.seconds) * 1000) }) : t("ban.noEnd");
  const words = Object.assign(make("blockquote", "", message), { dir: "auto", hidden: !message });
  return [make("p", "", sentences(why && t(why), until)), words];
}

/** The sheet that stays until the server has this page back. */
export class StoppedSheet {
  private readonly news = make("p", "news");
  private readonly earlier = make("div", "earlier-guests");
  private readonly sheet: Sheet;
  private readonly terms = make("div", "ban");
  /** The player has asked for another try, and waits for its answer. */
  private asked = false;

  constructor(
    { reason, playerId, ban }: { reason: StopReason; playerId: string | undefined; ban?: Ban | undefined },
    private readonly account: Account,
    private readonly reconnect: () => void,
  ) {
    this.news.setAttribute("role", "status");
    renew(this.terms, describeBan(ban));
    const forSupport = playerId !== undefined && (reason === "banned" || reason === "refused");
    const foot = [this.news, ...(forSupport ? [idLine(playerId)] : [])];
    if (reason === "refused" && account.kind === "guest") foot.push(offerEarlierGuests(this.earlier));
    this.sheet = { ...this.contents(reason), foot, guarded: true };
    showSheet(this.sheet);
  }

  refusedAgain(ban: Ban | undefined): void {
    renew(this.terms, describeBan(ban));
    if (this.asked) setText(this.news, t("stop.unchanged"));
    this.asked = false;
  }

  private contents(reason: StopReason): Sheet {
    switch (reason) {
      case "elsewhere": {
        const text = t("stop.elsewhereText");
        return { title: t("stop.elsewhere"), text, actions: [this.retry(t("stop.playHere"))] };
      }
      case "outdated":
        return { title: t("stop.outdated"), text: t("stop.outdatedText"), actions: [reload()] };
      case "too old":
        return updateSheet();
      case "banned": {
        const text = t("stop.bannedText");
        return { title: t("stop.banned"), body: [this.terms], text, actions: [this.retry(t("stop.checkAgain"))] };
      }
      case "moved": {
        const text = t("stop.movedText");
        return { title: t("stop.moved"), text, actions: [this.signIn(), this.newGuest(t("stop.newGuest"))] };
      }
      case "refused":
        return this.account.kind === "studio" ? this.expired() : this.unknown();
    }
  }

  private expired(): Sheet {
    return {
      title: t("stop.expired"),
      text: t("stop.expiredText"),
      actions: [{ label: t("stop.playAsGuest"), look: "link", run: () => startOver(this.account) }],
    };
  }

  private unknown(): Sheet {
    return {
      title: t("stop.unknown"),
      text: t("stop.unknownText"),
      actions: [this.retry(t("action.tryAgain")), this.signIn(), this.newGuest(t("stop.startAfresh"))],
    };
  }

  private retry(label: string): Action {
    const run = (): void => {
      this.asked = true;
      setText(this.news, t("stop.asking"));
      this.reconnect();
    };
    return { label, stays: true, run };
  }

  private signIn(): Action {
    const tell = (failure: unknown): void => setText(this.news, describeFailure(failure));
    const run = (): void => void offerSignIn(() => showSheet(this.sheet)).catch(tell);
    return { label: t("stop.signIn"), stays: true, run };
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
        setText(
          this.news,
          failedWith(failure, ErrorCode.SWITCHED_OFF) ? t("stop.noGuestsText") : describeFailure(failure),
        );
      }
    };
    return { label, stays: true, run: () => void run() };
  }
}

export function showNoGuests(): void {
  showLinkNotice("");
  showSheet({ title: t("stop.noGuests"), text: t("stop.noGuestsText"), actions: [] });
  offerSignIn().catch(console.warn);
}

export function showLinkExpired(goOn: () => void): void {
  showLinkNotice("");
  const text = t("stop.linkExpiredText");
  showSheet({ title: t("stop.linkExpired"), text, actions: [{ label: t("stop.goOn"), run: goOn }], dismiss: goOn });
}

export function showTooManyStarts(failure: RequestFailed, again: () => void): void {
  showSheet({
    title: t("game.notStarted"),
    text: sentences(t("stop.tooManyStarts"), describeWait(failure)),
    actions: [
      { label: t("action.tryAgain"), run: again },
      { label: t("action.notNow"), run: closeSheet },
    ],
    dismiss: closeSheet,
  });
}
