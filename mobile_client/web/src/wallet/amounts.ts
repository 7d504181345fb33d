// Shows amounts of items, with the game's own pictures and names.
import { count, figure, listOf } from "../../../shared_web/src/text/formats.js";
import { locale } from "../../../shared_web/src/text/language.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { kinds, nameOf, pictureOf } from "./kinds.js";
import { loadWallet } from "./lazy.js";

export type Items = Record<string, number>;

const minutesInHour = 60;

/** A spell is a length of time. */
function quantity(item: string, amount: number, unitDisplay: "narrow" | "long"): string {
  if (!kinds.get(item)?.unlimited) return count(amount);
  const [value, unit] = amount % minutesInHour === 0 ? [amount / minutesInHour, "hour"] : [amount, "minute"];
  const options = { style: "unit", unit, unitDisplay, numberingSystem: "latn" };
  return new Intl.NumberFormat(locale, options as Intl.NumberFormatOptions).format(value);
}

function inOrder(items: Items): [string, number][] {
  const order = [...kinds.keys()];
  const place = (item: string): number => (kinds.has(item) ? order.indexOf(item) : order.length);
  return Object.entries(items).sort(([one], [other]) => place(one) - place(other));
}

/** As words, for a sentence or a label. */
export function describeAmounts(items: Items): string {
  const describe = ([item, amount]: [string, number]): string =>
    t("wallet.amount", { name: nameOf(item), amount: quantity(item, amount, "long") });
  return listOf(inOrder(items).map(describe), "narrow");
}

/** A picture and a number for each item, in a row that a screen reader says in words. `sign` goes before each number. */
export function amounts(items: Items, sign = ""): HTMLElement {
  const row = make("span", "amounts");
  row.setAttribute("role", "img");
  const draw = (): void => {
    row.ariaLabel = row.title = describeAmounts(items);
    const show = ([item, amount]: [string, number]): HTMLElement =>
      make("span", "amount", pictureOf(item), make("b", "", figure(sign + quantity(item, amount, "narrow"))));
    row.replaceChildren(...inOrder(items).map(show));
  };
  draw();
  // The game's own pictures and names come with the shop.
  if (kinds.size === 0) void loadWallet().then(({ purse }) => purse.described.then(draw), console.warn);
  return row;
}
