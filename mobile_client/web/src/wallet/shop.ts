// The shop, and the sheet for a player who is out of something.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { ShopOffer } from "../../../shared_web/generated/match3/v1/wallet_pb.js";
import { failedWith, newRequestKey } from "../../../shared_web/src/net/api.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, make, pulse, setText } from "../../../shared_web/src/ui/page.js";
import { setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { tellHost } from "../host.js";
import { amounts, describeAmounts, type Items } from "./amounts.js";
import { balance, currencies } from "./balances.js";
import { asWords, kinds, nameOf, pictureOf } from "./kinds.js";
import { walletContext } from "./lazy.js";
import type { Purse } from "./purse.js";

/** Of purchases that got no answer, by the offer. Another tap then finishes that one, and does not buy again. */
const unanswered = new Map<string, string>();

/** Says what is missing, and lets a host that sells it for money open its own shop. */
export function explainWant(purse: Purse, price: Items, item: string): string {
  const missing = Math.max(1, (price[item] ?? 0) - purse.count(item));
  tellHost({ type: "match3:items-wanted", item, count: missing });
  return t("wallet.lacking", { items: describeAmounts({ [item]: missing }) });
}

function titleOf({ offer, name, gives }: ShopOffer): string {
  const [only, ...others] = Object.keys(gives);
  return name || (only && others.length === 0 ? nameOf(only) : asWords(offer));
}

function offerRow(purse: Purse, offer: ShopOffer, reopen: () => void): HTMLElement {
  const [gives, owned] = [amounts(offer.gives), make("small", "")];
  let buying = false;
  const buy = async (): Promise<void> => {
    const key = unanswered.get(offer.offer) ?? newRequestKey();
    unanswered.set(offer.offer, key);
    buying = true;
    try {
      await purse.buy(offer, key);
      unanswered.delete(offer.offer);
      walletContext.sound.grant();
      pulse(gives);
      if (row.isConnected) setSheetText(t("wallet.bought", { items: describeAmounts(offer.gives) }));
    } catch (failure) {
      const isStale = failedWith(failure, ErrorCode.STALE, ErrorCode.NOT_FOUND);
      await purse.refresh(isStale);
      if (!row.isConnected || !row.closest("dialog[open]")) return;
      if (isStale) reopen();
      const item = failedWith(failure, ErrorCode.NOT_ENOUGH_ITEMS) && failure.detail?.item;
      if (item) setSheetText(explainWant(purse, offer.price, item));
      else setSheetText(isStale ? t("wallet.priceChanged") : describeFailure(failure));
    } finally {
      buying = false;
    }
  };
  const pay = button("verb", () => void (buying || buy()), amounts(offer.price));
  pay.ariaLabel = t("wallet.buy", { items: describeAmounts(offer.gives), price: describeAmounts(offer.price) });
  const row = make("li", "", make("div", "", make("h3", "", titleOf(offer)), gives, owned), pay);
  row.dataset.offer = offer.offer;
  const [only, ...others] = Object.keys(offer.gives);
  const counts = only && others.length === 0 && !currencies().includes(only) && !kinds.get(only)?.unlimited;
  purse.follow(row, () => {
    pay.classList.toggle("short", purse.lacking(offer.price) !== undefined);
    setText(owned, counts ? t("wallet.owned", { amount: count(purse.count(only)) }) : "");
  });
  return row;
}

function balancesFor(purse: Purse, items: string[]): HTMLElement {
  return make("div", "balances", ...items.map((item) => balance(purse, item)));
}

export function showShop(purse: Purse, done: () => void): void {
  const rows = (purse.shop?.offers ?? []).map((offer) => offerRow(purse, offer, () => showShop(purse, done)));
  showSheet({
    look: "shop",
    title: rows.length > 0 ? t("wallet.shop") : t("wallet.title"),
    body: [balancesFor(purse, currencies()), make("ul", "offers", ...rows)],
    actions: [],
    dismiss: done,
  });
}

/**
 * How much the player has of one item, when more comes, and the offers that give it. With `play`, the item keeps them
 * from a game, which they can start here as soon as they have enough.
 */
export function showItem(purse: Purse, item: string, done: () => void, play?: () => void): void {
  const gives = (offer: ShopOffer): boolean =>
    Object.keys(offer.gives).some((given) => given === item || kinds.get(given)?.unlimited === item);
  const offers = purse.shop?.offers.filter(gives) ?? [];
  const [figure, caption, timer] = [make("b", ""), make("span", ""), make("b", "")];
  timer.setAttribute("role", "timer");
  const hero = make("div", "item-hero", make("div", "", pictureOf(item), figure), make("p", "", caption, timer));
  const paidWith = currencies().filter((each) => offers.some(({ price }) => each in price));
  const rows = offers.map((offer) => offerRow(purse, offer, () => showItem(purse, item, done, play)));
  const want = play && explainWant(purse, purse.cost, item);
  const outOf = item === "lives" && !kinds.get(item)?.name ? t("wallet.noLives") : t("wallet.notEnough");
  showSheet({
    look: "shop",
    title: play ? outOf : nameOf(item),
    body: [hero, ...(rows.length > 0 ? [balancesFor(purse, paidWith), make("ul", "offers", ...rows)] : [])],
    // For lives, the title has said it.
    text: item === "lives" ? undefined : want,
    actions: play ? [{ label: t("action.play"), run: play }] : [],
    dismiss: done,
  });
  const playButton = element("sheet-actions", HTMLElement).querySelector("button");
  purse.follow(hero, () => {
    const until = purse.unlimitedUntil(item);
    const next = purse.wallet?.refills.find((refill) => refill.item === item)?.next;
    const full = kinds.get(item)?.most ? t("wallet.full") : "";
    setText(figure, until ? "∞" : count(purse.count(item)));
    setText(caption, until ? t("wallet.unlimitedFor") : next ? t("wallet.nextIn") : full);
    setText(timer, (until ?? next) ? purse.timeUntil(until ?? next) : "");
    const isShort = purse.lacking(purse.cost) === item;
    if (!playButton || playButton.hidden === isShort) return;
    playButton.hidden = isShort;
    if (!isShort) setSheetText("");
  });
}
