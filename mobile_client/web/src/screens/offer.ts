import { Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { posting, request } from "../../../shared_web/src/net/api.js";
import { clock, sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { stillToGo } from "../../../shared_web/src/ui/goals.js";
import { element, make, setText } from "../../../shared_web/src/ui/page.js";
import { isSheetOpen, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { tellHost } from "../host.js";
import type { ContinueSale } from "../wallet/in_game.js";
import { stock, wallet } from "../wallet/lazy.js";
import type { PromptActions, Shown } from "./prompts.js";

/** How many boosters for extra moves the player can use now that the moves have run out. */
export function extraMovesOf({ snapshot, standing }: Shown): number {
  return snapshot.rulesVersion > 1 ? standing.boosters[Booster.EXTRA_MOVES] + (stock.get(Booster.EXTRA_MOVES) ?? 0) : 0;
}

/** The wait for a continue, which the player buys or the studio's backend grants, or for the player's own extra moves. */
export class OfferSheet {
  readonly number: number;
  readonly extraMoves: number;
  declined = false;
  private readonly timer = make("p", "dial");
  private readonly gameId: string;
  private readonly wholeMs: number;
  private leftMs: number;
  private asking = false;

  constructor(
    shown: Shown,
    offer: { number: number; timeLeftMs: number; boosterOnly: boolean },
    private readonly actions: PromptActions,
  ) {
    const { snapshot, standing, theme } = shown;
    this.number = offer.number;
    this.extraMoves = extraMovesOf(shown);
    this.gameId = snapshot.gameId;
    this.leftMs = offer.timeLeftMs;
    this.wholeMs = Math.max(1, offer.timeLeftMs);
    this.timer.setAttribute("role", "timer");
    this.timer.setAttribute("aria-label", t("game.timeLeft"));
    const useOwn = {
      label: t("booster.left", { name: t("offer.useExtraMoves"), count: this.extraMoves }),
      stays: true,
      run: (): void => actions.useExtraMoves(),
    };
    const sale = wallet?.game?.sale();
    const ask = sale
      ? { label: sale.label, stays: true, run: (): void => void this.buy(sale) }
      : { label: t("offer.accept"), stays: true, run: (): void => void this.accept() };
    showSheet({
      look: "offer",
      title: t("offer.title"),
      body: [this.timer, stillToGo(theme, snapshot, standing) ?? make("p", ""), ...(sale ? [sale.balances] : [])],
      text: t("offer.text"),
      guarded: true,
      actions: [
        ...(this.extraMoves > 0 ? [useOwn] : []),
        ...(offer.boosterOnly ? [] : [ask]),
        { label: t("offer.decline"), stays: true, run: (): void => this.decline() },
      ],
    });
    if (sale) this.yesButton?.append(sale.price);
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

  /** The last one declines. */
  private get buttons(): Element[] {
    return [...element("sheet-actions", HTMLElement).children];
  }

  private get yesButton(): Element | null {
    return this.buttons.at(-2) ?? null;
  }

  private async buy(sale: ContinueSale): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    const problem = await sale.buy(this.number);
    if (problem && this.isOpen) setSheetText(problem);
    this.asking = false;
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
    for (const yes of this.buttons.slice(0, -1)) yes.setAttribute("disabled", "");
    setSheetText(t("offer.declined"));
    this.actions.decline(this.number);
  }
}
