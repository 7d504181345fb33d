// Numbers, times and lists as the player's language writes them.
import { locale, rightToLeft } from "./language.js";

// The board writes its points in these digits, and one screen should not have two kinds.
const digits = { numberingSystem: "latn" };
// The score is written in every frame.
const numbers = new Intl.NumberFormat(locale, digits as Intl.NumberFormatOptions);

export function count(value: number): string {
  return numbers.format(value);
}

export function clock(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** Text that must not turn the words around it, nor be turned by them. The marks do what a bdi element does. */
export function isolate(text: string): string {
  return `\u2068${text}\u2069`;
}

/** A figure with a sign, such as "+12", keeps the sign on its left in every language. */
export function figure(text: string): string {
  return rightToLeft ? isolate(text) : text;
}

/** A narrow list has no "and" in English. */
export function listOf(items: string[], style: "long" | "narrow" = "long"): string {
  return new Intl.ListFormat(locale, { style }).format(items);
}

export function dateAndTime(ms: number): string {
  return new Date(ms).toLocaleString(locale, { ...digits, dateStyle: "medium", timeStyle: "short" });
}

/** A day of the server's calendar, given as "2027-01-31" or by a time in it. */
export function day(when: string | number): string {
  return new Date(when).toLocaleDateString(locale, { ...digits, dateStyle: "medium", timeZone: "UTC" });
}

/** Whole sentences, one after another. Empty ones are left out. */
export function sentences(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
