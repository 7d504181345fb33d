// The player's wallet and the shop, as the server last told of them.
import {
  type GameStakes,
  GameStakesSchema,
  type Shop,
  type ShopOffer,
  ShopSchema,
  type Wallet,
  WalletSchema,
} from "../../../shared_web/generated/match3/v1/wallet_pb.js";
import { loadImage } from "../../../shared_web/src/board/images.js";
import { parse, posting, request, signed } from "../../../shared_web/src/net/api.js";
import { clock } from "../../../shared_web/src/text/formats.js";
import { language } from "../../../shared_web/src/text/language.js";
import type { Items } from "./amounts.js";
import { kinds } from "./kinds.js";

type Time = Wallet["now"];

// A time that has passed may still be ahead on a node whose clock is behind, and the server may be out of reach.
const leastBetweenReadsMs = 2000;
const secondsInHour = 3600;

function msOf(time: Time): number {
  return time ? Number(time.seconds) * 1000 + time.nanos / 1e6 : 0;
}

export class Purse {
  wallet: Wallet | undefined;
  shop: Shop | undefined;
  private markDescribed = (): void => undefined;
  /** Resolves once the items' names and pictures are known. */
  readonly described = new Promise<void>((resolve) => (this.markDescribed = resolve));
  /** The server's time, less the page's steady clock. The phone's calendar is never asked. */
  private offsetMs = 0;
  private readAt = 0;
  private readonly views = new Map<Element, () => void>();

  constructor(private readonly token: string) {
    window.setInterval(() => this.tick(), 1000);
  }

  /** Calls `draw` now, on each change and once a second, until `view` has left the page. */
  follow(view: Element, draw: () => void): void {
    this.views.set(view, draw);
    draw();
  }

  count(item: string): number {
    return this.wallet?.items[item] ?? 0;
  }

  /** The first item of which the player has less than this. */
  lacking(price: Items): string | undefined {
    return Object.entries(price).find(([item, amount]) => amount > 0 && this.count(item) < amount)?.[0];
  }

  /** When the spells that make the item free will have ended, if any runs. */
  unlimitedUntil(item: string): Time {
    const spells = this.wallet?.spells.filter(({ unlimited }) => unlimited === item) ?? [];
    return spells.sort((one, other) => msOf(other.ends) - msOf(one.ends))[0]?.ends;
  }

  /** What a campaign game costs just now. */
  get cost(): Items {
    const parts = Object.entries(this.shop?.campaignCost ?? {});
    return Object.fromEntries(parts.filter(([item]) => !this.unlimitedUntil(item)));
  }

  /** Such as "12:30" or "1:05:00". */
  timeUntil(time: Time): string {
    const seconds = Math.max(0, Math.ceil((msOf(time) - this.nowMs) / 1000));
    const hours = Math.floor(seconds / secondsInHour);
    return hours > 0 ? `${hours}:${clock(seconds % secondsInHour).padStart(5, "0")}` : clock(seconds);
  }

  /** It never fails. What could not be read is asked for again. */
  async refresh(shopToo = false): Promise<void> {
    this.readAt = performance.now();
    const readWallet = async (): Promise<void> =>
      this.take(await parse(WalletSchema, await request("wallet", signed(this.token))));
    await Promise.all([readWallet(), (shopToo || !this.shop) && this.readShop()]).catch(console.warn);
  }

  /** The same key never buys twice, so a purchase that got no answer can be sent again. */
  async buy({ offer, price }: ShopOffer, requestKey: string): Promise<void> {
    await this.change("purchases", { requestKey, offer, price });
  }

  async collectReward(): Promise<Items> {
    return (await this.change("streak-rewards", {})).entry?.items ?? {};
  }

  async buyContinue(gameId: string, number: number): Promise<void> {
    await request(`games/${encodeURIComponent(gameId)}/continue-requests`, posting({ number }, this.token));
  }

  async stakes(gameId: string): Promise<GameStakes> {
    const answer = await request(`games/${encodeURIComponent(gameId)}/stakes`, signed(this.token));
    const stakes = await parse(GameStakesSchema, answer);
    if (stakes.wallet) this.take(stakes.wallet);
    return stakes;
  }

  private get nowMs(): number {
    return performance.now() + this.offsetMs;
  }

  private async change(path: string, body: object): Promise<Wallet> {
    const wallet = await parse(WalletSchema, await request(path, posting(body, this.token)));
    this.take(wallet);
    return wallet;
  }

  private async readShop(): Promise<void> {
    const shop = await parse(ShopSchema, await request(`shop?language=${language}`, signed(this.token)));
    await Promise.all(shop.items.flatMap(({ picture }) => (picture ? [loadImage(picture)] : [])));
    kinds.clear();
    for (const kind of shop.items) kinds.set(kind.item, kind);
    this.shop = shop;
    this.markDescribed();
    this.redraw();
  }

  private take(wallet: Wallet): void {
    // Answers can overtake each other. After a restore the ledger is shorter, but the time is later.
    const known = this.wallet;
    if (known && wallet.lastEntry < known.lastEntry && msOf(wallet.now) < msOf(known.now) + leastBetweenReadsMs) return;
    this.wallet = wallet;
    this.offsetMs = msOf(wallet.now) - performance.now();
    this.redraw();
  }

  private tick(): void {
    if (document.hidden) return;
    const { refills = [], spells = [], streak } = this.wallet ?? {};
    const times = [...refills.map(({ next }) => next), ...spells.map(({ ends }) => ends), streak?.nextDay];
    const isDue = times.some((time) => time && msOf(time) <= this.nowMs);
    if (isDue && performance.now() - this.readAt >= leastBetweenReadsMs) void this.refresh();
    this.redraw();
  }

  private redraw(): void {
    for (const [view, draw] of this.views) {
      if (view.isConnected && !view.closest("dialog:not([open])")) draw();
      else this.views.delete(view);
    }
  }
}
