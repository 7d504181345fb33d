// The player's lives and currencies, as a row of buttons.
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, icon, make, pulse, setText } from "../../../shared_web/src/ui/page.js";
import { describeAmounts } from "./amounts.js";
import { boosterOf, giftBox, kinds, nameOf, pictureOf } from "./kinds.js";
import type { Purse } from "./purse.js";

// As many as a narrow phone has room for. The shop shows all.
const mostOnMenus = 3;

/** Those that are neither boosters nor spells. */
export function currencies(): string[] {
  return [...kinds.values()].filter(({ item, unlimited }) => !unlimited && !boosterOf(item)).map(({ item }) => item);
}

/** One item's count, with the time until the next if it refills. With `choose`, it is a button. */
export function balance(purse: Purse, item: string, choose?: () => void): HTMLElement {
  const [figure, note] = [make("b", ""), make("small", "")];
  const parts = [pictureOf(item), figure, note];
  const face = make("span", "face", ...parts);
  face.setAttribute("role", "img");
  const root = choose ? button("balance", choose, face) : make("span", "balance", face);
  root.dataset.item = item;
  let shown: number | undefined;
  purse.follow(root, () => {
    const held = purse.count(item);
    const until = purse.unlimitedUntil(item);
    const next = purse.wallet?.refills.find((refill) => refill.item === item)?.next;
    if (until && !figure.firstElementChild) figure.replaceChildren(icon("endless"));
    if (!until) setText(figure, count(held));
    const time = (until ?? next) && purse.timeUntil(until ?? next);
    setText(note, time ?? (kinds.get(item)?.most ? t("wallet.full") : ""));
    // With no seconds in it, or a screen reader would never stop.
    const label = until ? t("wallet.unlimited", { name: nameOf(item) }) : describeAmounts({ [item]: held });
    if (face.ariaLabel !== label) face.ariaLabel = label;
    if (shown !== undefined && held > shown) pulse(parts[0]);
    shown = held;
  });
  return root;
}

export interface BalanceActions {
  choose(item: string): void;
  shop(): void;
  streak(): void;
}

function streakButton(purse: Purse, open: () => void): HTMLElement {
  const root = button("balance daily-gift", open, giftBox());
  purse.follow(root, () => {
    const waits = purse.wallet?.streak?.collectedToday === false;
    root.classList.toggle("waits", waits);
    const label = waits ? t("wallet.streakWaits") : t("wallet.streak");
    if (root.ariaLabel !== label) root.ariaLabel = root.title = label;
  });
  return root;
}

/** Puts them into a menu's header. */
export function addBalances(header: Element, purse: Purse, actions: BalanceActions): void {
  const row = make("div", "balances");
  header.querySelector(".total")?.after(row);
  let layout = "";
  purse.follow(row, () => {
    const { shop, wallet } = purse;
    const wanted = JSON.stringify([shop?.items, shop?.offers.length, shop?.streak.length]);
    if (!shop || !wallet || wanted === layout) return;
    layout = wanted;
    const items = currencies().slice(0, mostOnMenus);
    row.replaceChildren(...items.map((item) => balance(purse, item, () => actions.choose(item))));
    if (shop.offers.length > 0) row.append(button("balance to-shop", () => actions.shop(), t("wallet.shop")));
    header.querySelector(".daily-gift")?.remove();
    if (shop.streak.length > 0) row.before(streakButton(purse, () => actions.streak()));
  });
}
