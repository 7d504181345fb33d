import { Booster } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { boosterIcon } from "../../../shared_web/src/board/icons.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { button, element, make, pulse, setText } from "../../../shared_web/src/ui/page.js";
import { stock } from "../wallet/lazy.js";

/** The boosters, in the order of the bar. `field` is a booster's name in the message Boosters. */
export const boosterKinds = [
  { booster: Booster.STARTING_SPECIALS, field: "startingSpecials", name: "booster.startingSpecials" },
  { booster: Booster.HAMMER, field: "hammer", name: "booster.hammer" },
  { booster: Booster.ROW, field: "row", name: "booster.row" },
  { booster: Booster.COLUMN, field: "column", name: "booster.column" },
  { booster: Booster.FREE_SWAP, field: "freeSwap", name: "booster.freeSwap" },
  { booster: Booster.SHUFFLE, field: "shuffle", name: "booster.shuffle" },
  { booster: Booster.EXTRA_MOVES, field: "extraMoves", name: "booster.extraMoves" },
] as const;

/** What to do with those that wait for a cell. */
export const armedAdvice: Partial<Record<Booster, MessageKey>> = {
  [Booster.HAMMER]: "advice.hammer",
  [Booster.ROW]: "advice.row",
  [Booster.COLUMN]: "advice.column",
  [Booster.FREE_SWAP]: "advice.freeSwap",
};

const iconPixels = 40;

/** A button for each booster that the game has granted, or the player has in stock. One that is used up keeps its place. */
export class BoosterBar {
  private readonly slots = boosterKinds.map(({ booster, name }) => {
    const badge = make("b", "");
    const root = button("booster", () => this.use(booster), badge);
    root.title = t(name);
    root.hidden = true;
    return { booster, name: root.title, root, badge };
  });

  private theme: Theme | undefined;
  /** Undefined until a game has been shown. */
  private held: Standing["boosters"] | undefined;

  constructor(
    private readonly use: (booster: Booster) => void,
    private readonly granted: (name: string) => void,
  ) {
    element("boosters", HTMLElement).replaceChildren(...this.slots.map(({ root }) => root));
  }

  draw(theme: Theme): void {
    this.theme = theme;
    // The picture of one that is not on show might have to be fetched.
    for (const { booster, root, badge } of this.slots)
      if (!root.hidden) root.replaceChildren(boosterIcon(theme, booster, iconPixels), badge);
  }

  clear(): void {
    for (const { root } of this.slots) root.hidden = true;
    this.held = undefined;
  }

  show({ boosters, moves, ending, continueOffer }: Standing, armed: Booster): void {
    for (const { booster, name, root, badge } of this.slots) {
      const left =
        booster === Booster.STARTING_SPECIALS && moves > 0 ? 0 : boosters[booster] + (stock.get(booster) ?? 0);
      const disabled = left === 0 || ending !== undefined || continueOffer !== undefined;
      // This runs in many frames, and an attribute that is set again costs a new style.
      if (left > 0 && root.hidden) {
        root.hidden = false;
        if (this.theme) this.draw(this.theme);
      }
      if (this.held && left > this.held[booster] && stock.size === 0) {
        pulse(root);
        this.granted(name);
      }
      if (root.disabled !== disabled) root.disabled = disabled;
      if (badge.textContent !== String(left)) root.setAttribute("aria-label", t("booster.left", { name, count: left }));
      setText(badge, String(left));
      const pressed = String(armed === booster);
      if (armedAdvice[booster] && root.getAttribute("aria-pressed") !== pressed) {
        root.setAttribute("aria-pressed", pressed);
      }
    }
    this.held = boosters;
  }
}
