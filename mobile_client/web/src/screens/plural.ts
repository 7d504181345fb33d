const rules = new Intl.PluralRules("en");

/** The form of a noun that goes with a number. */
export function plural(value: number, one: string, other = `${one}s`): string {
  return rules.select(value) === "one" ? one : other;
}
