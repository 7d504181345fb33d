import { button, make } from "../../../shared_web/src/ui/page.js";
import type { Action } from "../../../shared_web/src/ui/sheet.js";

/** A line in a list of devices, identities or accounts. */
export function entry(name: string, remark: string, action?: Action): HTMLElement {
  const about = make("span", "about", make("b", "", make("bdi", "", name)), " ", make("small", "", remark));
  if (!action) return make("li", "", about);
  const control = button("plain", () => action.run(), action.label);
  // Each line's button has the same words.
  control.setAttribute("aria-label", `${action.label}: ${name}`);
  return make("li", "", about, " ", control);
}
