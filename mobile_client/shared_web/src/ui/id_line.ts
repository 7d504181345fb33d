import { t } from "../text/messages.js";
import { button, make, setText } from "./page.js";
import { copyFrom, shortId } from "./short_id.js";

/** "Player 3FA9C271", with a button that copies the short id. */
export function idLine(id: string): HTMLElement {
  const digits = make("b", "", shortId(id));
  digits.dir = "ltr";
  const copy = async (): Promise<void> => setText(control, t((await copyFrom(digits)) ? "id.copied" : "id.copyByHand"));
  const control = button("plain", () => void copy(), t("id.copy"));
  control.setAttribute("aria-live", "polite");
  return make("p", "id-line", make("span", "", t("id.player"), " ", digits), " ", control);
}
