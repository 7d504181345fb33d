import { stillToGo } from "./goals.js";
import { make, setText } from "./page.js";
import type { PromptWays, Shown } from "./prompts.js";
import { setSheetText, showSheet } from "./sheet.js";
import { clock } from "./wording.js";

/** The wait for a continue, which only the studio's backend can grant. */
export class OfferSheet {
  readonly number: number;
  declined = false;
  private readonly timer = make("p", "dial");
  private readonly wholeMs: number;

  constructor(
    { snapshot, standing, theme }: Shown,
    offer: { number: number; timeLeftMs: number },
    private readonly ways: PromptWays,
  ) {
    this.number = offer.number;
    this.wholeMs = Math.max(1, offer.timeLeftMs);
    this.timer.setAttribute("role", "timer");
    this.timer.setAttribute("aria-label", "Time left");
    showSheet({
      look: "offer",
      title: "Keep going?",
      body: [this.timer, stillToGo(theme, snapshot, standing) ?? make("p", "")],
      text: "You are out of moves. The game waits, and goes on as soon as you get more.",
      guarded: true,
      actions: [{ label: "End the game", look: "plain", stays: true, run: (): void => this.decline() }],
    });
  }

  showTime(leftMs: number): void {
    setText(this.timer, clock(Math.ceil(leftMs / 1000)));
    this.timer.style.setProperty("--share", `${(100 * leftMs) / this.wholeMs}%`);
  }

  private decline(): void {
    this.declined = true;
    setSheetText("The game ends as soon as the server hears of it.");
    this.ways.decline(this.number);
  }
}
