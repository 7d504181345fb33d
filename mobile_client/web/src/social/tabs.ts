import { game } from "../../../shared_web/src/game.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import type { Context } from "../online/context.js";

/** The way between friends and challenges, in a game that has both. */
export function socialTabs({ go }: Context, shown: "friends" | "challenges"): HTMLElement[] {
  const tab = (page: typeof shown, label: string): HTMLElement => {
    const made = button("tab", () => page !== shown && go({ screen: "panel", page }), label);
    made.setAttribute("aria-pressed", String(page === shown));
    return made;
  };
  if (!game.hasFriends || !game.hasChallenges) return [];
  return [make("div", "tabs", tab("friends", t("friends.title")), tab("challenges", t("challenge.list")))];
}
