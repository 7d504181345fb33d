import { language } from "./language.js";
import { type MessageKey, t } from "./messages.js";

const forms: Partial<Record<Intl.LDMLPluralRule, MessageKey>> = {
  one: "ordinal.one",
  two: "ordinal.two",
  few: "ordinal.few",
  many: "ordinal.many",
};

/** A place as in "1st" or "1,012th". */
export function ordinal(place: number): string {
  return t(forms[new Intl.PluralRules(language, { type: "ordinal" }).select(place)] ?? "ordinal.other", { place });
}
