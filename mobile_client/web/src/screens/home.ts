import { create } from "@bufbuild/protobuf";

import type { CampaignLevel, LevelSummary } from "../../generated/match3/v1/api_pb.js";
import { Color, Mode, ProfileSchema } from "../../generated/match3/v1/game_pb.js";
import { drawBlock } from "../board/blocks.js";
import { picture } from "../board/brush.js";
import { defaultTheme } from "../board/theme.js";
import type { Choice } from "../net/lobby.js";
import { element } from "./page.js";
import { count, describeTask } from "./wording.js";

export interface Levels {
  campaign: CampaignLevel[];
  /** All that can be practiced. */
  all: LevelSummary[];
}

interface Card {
  level: LevelSummary;
  mode: Mode;
  state: "locked" | "open" | "won";
  /** What its medal shows. */
  face: string | HTMLCanvasElement;
  note: string;
}

const jewelPixels = 192;
const jewelColors = [Color.BLUE, Color.RED, Color.YELLOW, Color.GREEN, Color.PURPLE, Color.ORANGE];

function jewel(place: number): HTMLCanvasElement {
  const color = jewelColors[place % jewelColors.length];
  const profile = create(ProfileSchema, { color, plain: true, swaps: true, falls: true });
  return picture(jewelPixels, (context) => drawBlock(context, defaultTheme, profile, 0));
}

/** The list of levels. */
export class Home {
  constructor(
    private readonly isUnfinished: (choice: Choice) => boolean,
    private readonly play: (choice: Choice) => void,
  ) {
    element("logo-jewels", HTMLElement).replaceChildren(jewel(0), jewel(1), jewel(2));
  }

  show({ campaign, all }: Levels): void {
    const steps = campaign.flatMap(({ level, unlocked, won, bestScore }, i): Card[] => {
      const state = won ? "won" : unlocked ? "open" : "locked";
      const note = won ? `Best ${count(bestScore)}` : "";
      return level ? [{ level, mode: Mode.CAMPAIGN, state, face: String(i + 1), note }] : [];
    });
    // The campaign's levels can be practiced too, but they have been seen above, so they come last.
    const inCampaign = (level: LevelSummary): number => Number(steps.some((step) => step.level.id === level.id));
    const drills = [...all]
      .sort((a, b) => inCampaign(a) - inCampaign(b))
      .map((level, i): Card => ({ level, mode: Mode.SOLO, state: "open", face: jewel(i), note: "" }));

    element("campaign", HTMLElement).replaceChildren(...steps.map((card) => this.render(card)));
    element("practice", HTMLElement).replaceChildren(...drills.map((card) => this.render(card)));
    element("levels", HTMLElement).hidden = false;
  }

  private render({ level, mode, state, face, note }: Card): DocumentFragment {
    const choice = { mode, level: level.id };
    const card = document.importNode(element("level-card", HTMLTemplateElement).content, true);
    const put = (part: string, content: string | Node): void => card.querySelector(`.${part}`)?.append(content);
    put("medal", face);
    put("name", level.title || level.id);
    put("task", describeTask(level));
    put("note", note);
    put("verb", this.isUnfinished(choice) ? "Continue" : { locked: "Locked", open: "Play", won: "Again" }[state]);
    for (const button of card.querySelectorAll("button")) {
      button.dataset.state = state;
      button.disabled = state === "locked";
      button.addEventListener("click", () => this.play(choice));
    }
    return card;
  }
}
