import { button, make } from "../../../shared_web/src/ui/page.js";
import type { Action } from "../../../shared_web/src/ui/sheet.js";

/** A line in a list of devices or identities. `lang` is the name's, if that is not the page's. */
export function entry(name: string, remark: string, action?: Action, lang?: string): HTMLElement {
  const title = Object.assign(make("bdi", "", name), lang && { lang });
  const about = make("span", "about", make("b", "", title), " ", make("small", "", remark));
  if (!action) return make("li", "", about);
  const control = button("plain", () => action.run(), action.label);
  // Each line's button has the same words.
  control.setAttribute("aria-label", `${action.label}: ${name}`);
  return make("li", "", about, " ", control);
}
