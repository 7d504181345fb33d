import { Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { button, element, make, setText } from "../../../shared_web/src/ui/page.js";

/** The boosters, in the order of the bar. `field` is a booster's name in the message Boosters. */
export const boosterKinds = [
  { booster: Booster.STARTING_SPECIALS, field: "startingSpecials", name: "booster.startingSpecials" },
  { booster: Booster.HAMMER, field: "hammer", name: "booster.hammer" },
  { booster: Booster.FREE_SWAP, field: "freeSwap", name: "booster.freeSwap" },
  { booster: Booster.SHUFFLE, field: "shuffle", name: "booster.shuffle" },
  { booster: Booster.EXTRA_MOVES, field: "extraMoves", name: "booster.extraMoves" },
] as const;

/** What to do with those that wait for a cell. */
export const armedAdvice: Partial<Record<Booster, MessageKey>> = {
  [Booster.HAMMER]: "advice.hammer",
  [Booster.FREE_SWAP]: "advice.freeSwap",
};

const iconPixels = 40;

/** A button for each booster that the game has granted. One that is used up keeps its place. */
export class BoosterBar {
  private readonly slots = boosterKinds.map(({ booster, name }) => {
    const badge = make("b", "");
    const root = button("booster", () => this.use(booster), badge);
    root.title = t(name);
    return { booster, name: root.title, root, badge };
  });

  constructor(private readonly use: (booster: Booster) => void) {
    element("boosters", HTMLElement).replaceChildren(...this.slots.map(({ root }) => root));
  }

  draw(theme: Theme): void {
    for (const { booster, root, badge } of this.slots)
      root.replaceChildren(boosterIcon(theme, booster, iconPixels), badge);
  }

  clear(): void {
    for (const { root } of this.slots) root.hidden = true;
  }

  show({ boosters, moves, ending, continueOffer }: Standing, armed: Booster): void {
    for (const { booster, name, root, badge } of this.slots) {
      const left = booster === Booster.STARTING_SPECIALS && moves > 0 ? 0 : boosters[booster];
      const disabled = left === 0 || ending !== undefined || continueOffer !== undefined;
      // This runs in many frames, and an attribute that is set again costs a new style.
      if (left > 0 && root.hidden) root.hidden = false;
      if (root.disabled !== disabled) root.disabled = disabled;
      if (badge.textContent !== String(left)) root.setAttribute("aria-label", t("booster.left", { name, count: left }));
      setText(badge, String(left));
      const pressed = String(armed === booster);
      if (armedAdvice[booster] && root.getAttribute("aria-pressed") !== pressed) {
        root.setAttribute("aria-pressed", pressed);
      }
    }
  }
}
