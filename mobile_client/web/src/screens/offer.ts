import { posting, request } from "../../../shared_web/src/net/api.js";
import { clock, sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { stillToGo } from "../../../shared_web/src/ui/goals.js";
import { element, make, setText } from "../../../shared_web/src/ui/page.js";
import { isSheetOpen, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { tellHost } from "../host.js";
import type { PromptActions, Shown } from "./prompts.js";

/** The wait for a continue, which only the studio's backend can grant. */
export class OfferSheet {
  readonly number: number;
  declined = false;
  private readonly timer = make("p", "dial");
  private readonly gameId: string;
  private readonly wholeMs: number;
  private leftMs: number;
  private asking = false;

  constructor(
    { snapshot, standing, theme }: Shown,
    offer: { number: number; timeLeftMs: number },
    private readonly actions: PromptActions,
  ) {
    this.number = offer.number;
    this.gameId = snapshot.gameId;
    this.leftMs = offer.timeLeftMs;
    this.wholeMs = Math.max(1, offer.timeLeftMs);
    this.timer.setAttribute("role", "timer");
    this.timer.setAttribute("aria-label", t("game.timeLeft"));
    showSheet({
      look: "offer",
      title: t("offer.title"),
      body: [this.timer, stillToGo(theme, snapshot, standing) ?? make("p", "")],
      text: t("offer.text"),
      guarded: true,
      actions: [
        { label: t("offer.accept"), stays: true, run: (): void => void this.accept() },
        { label: t("offer.decline"), stays: true, run: (): void => this.decline() },
      ],
    });
  }

  showTime(leftMs: number): void {
    this.leftMs = leftMs;
    setText(this.timer, clock(Math.ceil(leftMs / 1000)));
    this.timer.style.setProperty("--share", `${(100 * leftMs) / this.wholeMs}%`);
  }

  /** Whether the sheet is still up, with its question undecided. */
  private get isOpen(): boolean {
    return !this.declined && isSheetOpen() && this.timer.isConnected;
  }

  private get yesButton(): Element | null {
    return element("sheet-actions", HTMLElement).firstElementChild;
  }

  private async accept(): Promise<void> {
    if (this.asking) return;
    const { gameId, number } = this;
    this.asking = true;
    setSheetText(t("offer.asking"));
    try {
      await request(`games/${encodeURIComponent(gameId)}/continue-requests`, posting({ number }, this.actions.token));
      // A host that heard of an offer which has passed might sell it a second time.
      if (!this.isOpen) return;
      setSheetText(t("offer.waiting"));
      // The player may have closed the host's shop by mistake.
      if (this.yesButton) setText(this.yesButton, t("offer.askAgain"));
      tellHost({ type: "match3:continue-requested", gameId, number, timeLeftMs: this.leftMs });
    } catch (failure) {
      if (this.isOpen) setSheetText(sentences(t("offer.failed"), describeFailure(failure)));
    } finally {
      this.asking = false;
    }
  }

  private decline(): void {
    if (this.declined) return;
    this.declined = true;
    this.yesButton?.setAttribute("disabled", "");
    setSheetText(t("offer.declined"));
    this.actions.decline(this.number);
  }
}
