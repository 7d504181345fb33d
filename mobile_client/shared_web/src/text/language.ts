// Which language the page speaks.
import { recall, save } from "../saved.js";

const rightToLeftScripts = /Adlm|Arab|Hebr|Nkoo|Rohg|Syrc|Thaa/;

/** The tags of the game's languages. The first is for a phone that speaks none of them. */
export const languages = (document.documentElement.dataset.languages ?? "en").split(" ");

/** The language and its script, so that Taiwan's Chinese is not taken for the mainland's. */
function familyOf(tag: string): string {
  try {
    const { language, script } = new Intl.Locale(tag).maximize();
    return `${language}-${script}`;
  } catch {
    return "";
  }
}

function nearest(wanted: string): string | undefined {
  const family = languages.filter((tag) => familyOf(tag) === familyOf(wanted));
  return family.find((tag) => tag.toLowerCase() === wanted.toLowerCase()) ?? family.sort()[0];
}

/** What the player chose in Settings, or nothing. The history's entry has it even where storage is forbidden. */
export const chosenLanguage = recall("language") ?? (history.state as { language?: string } | null)?.language ?? "";

const wishes = [chosenLanguage, new URLSearchParams(location.search).get("language") ?? "", ...navigator.languages];

export const language = wishes.map(nearest).find(Boolean) ?? languages[0] ?? "en";

/** For numbers and dates. A phone that speaks the page's language also knows its region's habits. */
export const locale = navigator.languages.find((tag) => familyOf(tag) === familyOf(language)) ?? language;

export const rightToLeft = rightToLeftScripts.test(familyOf(language));

/** Starts the page again in that language, or in the phone's if the tag is empty. */
export function chooseLanguage(tag: string): void {
  save("language", tag || undefined);
  history.replaceState({ ...(history.state as object | null), language: tag }, "");
  location.reload();
}
