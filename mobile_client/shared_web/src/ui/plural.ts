const rules = new Intl.PluralRules("en");

/** The form of a noun that goes with a number. */
export function plural(value: number, one: string, other = `${one}s`): string {
  return rules.select(value) === "one" ? one : other;
}

const ordinalRules = new Intl.PluralRules("en", { type: "ordinal" });
const ordinalEndings: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

/** A place as in "1st" or "1,012th". */
export function ordinal(place: number): string {
  return `${place.toLocaleString("en")}${ordinalEndings[ordinalRules.select(place)] ?? "th"}`;
}
