import { t } from "../../../shared_web/src/text/messages.js";
import { icon, make } from "../../../shared_web/src/ui/page.js";

export const maxStars = 3;

/** Three stars, of which the first `earned` are lit. */
export function starRow(earned: number): HTMLElement {
  const stars = Array.from({ length: maxStars }, () => icon("star"));
  for (const star of stars.slice(0, earned)) star.classList.add("lit");
  const row = make("span", "stars", ...stars);
  row.setAttribute("role", "img");
  row.setAttribute("aria-label", t("stars.earned", { earned, count: maxStars }));
  return row;
}
