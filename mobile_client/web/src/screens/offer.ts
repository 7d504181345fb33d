import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import type { Theme } from "../board/theme.js";
import type { Standing } from "../core/client.js";
import { GoalList } from "./goals.js";
import { make, setText } from "./page.js";
import { showSheet } from "./sheet.js";
import { clock } from "./wording.js";

/** The wait for a continue. Only the studio's backend can grant one, so all that the player can do here is decline. */
export class OfferSheet {
  private readonly timer = make("p", "dial");
  private readonly wholeMs: number;

  constructor(snapshot: Snapshot, standing: Standing, theme: Theme, decline: () => void) {
    this.wholeMs = Math.max(1, standing.continueOffer?.timeLeftMs ?? 0);
    this.timer.setAttribute("role", "timer");
    this.timer.setAttribute("aria-label", "Time left");
    const goals = GoalList.make(theme, snapshot).show(standing);
    showSheet({
      look: "offer",
      title: "Keep going?",
      body: [this.timer, make("div", "tray", goals.root, make("p", "", "still to go"))],
      text: "You are out of moves. The game waits, and goes on as soon as you get more.",
      guarded: true,
      actions: [{ label: "End the game", look: "plain", run: decline }],
    });
  }

  showTime(leftMs: number): void {
    setText(this.timer, clock(Math.ceil(leftMs / 1000)));
    this.timer.style.setProperty("--share", `${(100 * leftMs) / this.wholeMs}%`);
  }
}
