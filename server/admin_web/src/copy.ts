// Ids that staff pass on: the short one to a player, the whole one to "match3 admin" or a backend.
import { copyFrom, shortId } from "../../../mobile_client/shared_web/src/ui/short_id.js";
import { type Child, fill, make } from "./dom.js";

export function copyable(what: string, id: string): HTMLElement {
  const text = make("span", { class: "id" }, id);
  const button = make("button", { type: "button", class: "small", "aria-label": `Copy the ${what}` }, "Copy");
  const outcome = make("span", { class: "quiet", "aria-live": "polite" });
  button.addEventListener("click", () => {
    void copyFrom(text).then((copied) => fill(outcome, copied ? "Copied" : "Selected: copy it with the keyboard"));
  });
  button.addEventListener("blur", () => fill(outcome));
  return make("div", { class: "marked" }, text, button, outcome);
}

/** The first two facts about a player or a game. */
export function copyableIds(kind: "Player" | "Game", id: string): Record<string, Child> {
  return { [kind]: copyable("short id", shortId(id)), "Whole id": copyable("whole id", id) };
}
