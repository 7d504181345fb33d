// Shows amounts of items, with the game's own pictures and names.
import { count, listOf } from "../../../shared_web/src/text/formats.js";
import { make } from "../../../shared_web/src/ui/page.js";

export type Items = Record<string, number>;

/** As words, for a sentence or a label. */
export function describeAmounts(items: Items): string {
  return listOf(Object.entries(items).map(([item, amount]) => `${count(amount)} ${item}`));
}

/** A picture and a number for each item, in a row that a screen reader says in words. */
export function amounts(items: Items): HTMLElement {
  return make("span", "amounts", describeAmounts(items));
}
