// The wallet during one game: boosters from stock, the price of a continue, and the rewards at the end.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { LedgerCause } from "../../../shared_web/generated/match3/v1/items_pb.js";
import type { GameStakes } from "../../../shared_web/generated/match3/v1/wallet_pb.js";
import { type ClientEvent, EventKind } from "../../../shared_web/src/core/client.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { amounts, describeAmounts } from "./amounts.js";
import { balance } from "./balances.js";
import { boosterItems } from "./kinds.js";
import { stock, walletContext } from "./lazy.js";
import type { Purse } from "./purse.js";
import { explainWant } from "./shop.js";

const retryMs = 2000;

const rewardNames: Partial<Record<LedgerCause, MessageKey>> = {
  [LedgerCause.FIRST_WIN]: "wallet.firstWin",
  [LedgerCause.STARS]: "wallet.newStars",
  [LedgerCause.CHAPTER]: "wallet.chapterDone",
};

/** A continue that the player can buy with items. */
export interface ContinueSale {
  label: string;
  price: HTMLElement;
  /** What they have of those items. */
  balances: HTMLElement;
  /** Gives why it was not bought, if so. */
  buy(number: number): Promise<string | undefined>;
}

export class GameWallet {
  /** Undefined until the server has said what they are. */
  stakes: GameStakes | undefined;
  private readonly result = make("div", "rewards");
  private reads = 0;
  private left = false;
  /** The game's own boosters and its offer, when they were last looked at. */
  private held: Record<number, number> | undefined;
  private offer: number | undefined;

  constructor(
    readonly gameId: string,
    private readonly purse: Purse,
  ) {
    this.hear({ kind: EventKind.Snapshot });
  }

  leave(): void {
    this.left = true;
    stock.clear();
  }

  hear({ kind }: Pick<ClientEvent, "kind">): void {
    const { boosters, continueOffer } = walletContext.client.standing() ?? {};
    const arrived = boosterItems.filter(
      ({ booster }) => (boosters?.[booster] ?? 0) > (this.held?.[booster] ?? Infinity),
    );
    // A booster that has gone from the stock to the game must not count twice until the server says so.
    for (const { booster } of arrived) if (stock.get(booster)) stock.set(booster, (stock.get(booster) ?? 1) - 1);
    const offerEnded = this.offer !== undefined && this.offer !== continueOffer?.number;
    // The next continue has another price.
    if (offerEnded && this.stakes) this.stakes.continuePrice = {};
    [this.held, this.offer] = [boosters, continueOffer?.number];
    const isNews = kind === EventKind.Snapshot || kind === EventKind.GameOver;
    if (isNews || arrived.length > 0 || offerEnded) void this.read();
  }

  /** Call it when the wallet has changed. */
  showStock(): void {
    if (this.left || !this.stakes?.stakes?.boostersFromStock) return;
    const counts = boosterItems.map(({ booster, item }) => [booster, Math.max(0, this.purse.count(item))] as const);
    if (counts.every(([booster, held]) => stock.get(booster) === held)) return;
    for (const [booster, held] of counts) stock.set(booster, held);
    walletContext.game.update();
  }

  /** Whether an offer can be shown, with its price if it has one. */
  get knowsPrice(): boolean {
    const { stakes } = this;
    return stakes !== undefined && (!stakes.stakes?.continueMoves || Object.keys(stakes.continuePrice).length > 0);
  }

  sale(): ContinueSale | undefined {
    const { purse, gameId } = this;
    const { stakes, continuePrice: price = {} } = this.stakes ?? {};
    if (!stakes?.continueMoves) return undefined;
    const buy = async (number: number): Promise<string | undefined> => {
      try {
        await purse.buyContinue(gameId, number);
        return undefined;
      } catch (failure) {
        await purse.refresh();
        const item = failedWith(failure, ErrorCode.NOT_ENOUGH_ITEMS) && failure.detail?.item;
        return item ? explainWant(purse, price, item) : describeFailure(failure);
      }
    };
    return {
      label: t("wallet.moreMoves", { count: stakes.continueMoves }),
      price: amounts(price),
      balances: make("div", "balances", ...Object.keys(price).map((item) => balance(purse, item))),
      buy,
    };
  }

  /** What giving up would cost, if anything. */
  get stake(): string | undefined {
    const cost = this.cost;
    return Object.keys(cost).length > 0 ? t("wallet.giveUpCosts", { items: describeAmounts(cost) }) : undefined;
  }

  /** For the result. It fills itself in, if the server has yet to answer. */
  rewards(): HTMLElement {
    this.showRewards();
    return this.result;
  }

  private get cost(): Record<string, number> {
    return Object.fromEntries(Object.entries(this.stakes?.stakes?.cost ?? {}).filter(([, amount]) => amount > 0));
  }

  private async read(): Promise<void> {
    const read = ++this.reads;
    try {
      const stakes = await this.purse.stakes(this.gameId);
      if (read !== this.reads || this.left) return;
      this.stakes = stakes;
    } catch (failure) {
      if (failedWith(failure, ErrorCode.UNSPECIFIED, ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED))
        window.setTimeout(() => void (read === this.reads && !this.left && this.read()), retryMs);
      return;
    }
    this.showStock();
    if (this.result.isConnected) this.showRewards();
    walletContext.game.update();
  }

  private showRewards(): void {
    const { entries = [] } = this.stakes ?? {};
    const rows = entries.flatMap(({ cause, items }) => {
      const name = rewardNames[cause];
      return name ? [make("p", "", make("span", "", t(name)), amounts(items, "+"))] : [];
    });
    const isLost = walletContext.client.standing()?.ending?.stars === 0;
    const left = isLost ? Object.keys(this.cost).map((item) => balance(this.purse, item)) : [];
    this.result.replaceChildren(...rows, ...(left.length > 0 ? [make("div", "balances", ...left)] : []));
  }
}
