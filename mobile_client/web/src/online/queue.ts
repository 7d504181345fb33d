import { asFailure, type LobbyNews } from "../net/lobby.js";
import { button, icon, make, setText } from "../screens/page.js";
import type { PanelPlace } from "../screens/place.js";
import { clock, nameMode } from "../screens/wording.js";
import { lookOf } from "./intros.js";
import { repeat, showPanel, status } from "./panel.js";
import { home, type Scene, type Shell } from "./shell.js";
import { turnAway } from "./waiting.js";

/** The wait for a rival of a like rating. */
export class Queue implements Scene {
  private readonly reach = make("p", "note");
  private readonly bot: HTMLElement;
  private waiting = true;

  constructor(
    private readonly shell: Shell,
    private readonly place: PanelPlace & { page: "queue" },
  ) {
    const { mode, key, note } = place;
    const playBot = (): void => shell.go({ screen: "game", choice: { mode, level: "", key } });
    const offer = status("Nobody yet. Keep waiting, or play an unrated game.");
    this.bot = make("div", "stack", offer, button("bold", playBot, "Play a bot"));
    this.bot.hidden = true;

    const since = Date.now();
    const waited = make("p", "figure", clock(0));
    repeat(() => setText(waited, clock(Math.floor((Date.now() - since) / 1000))));
    const radar = make("div", "radar", make("i", ""), make("i", ""), icon(lookOf(mode)));
    const search = make("div", "stack close", status("Looking for a rival…", "headline"), waited, this.reach);
    const cancel = button("plain", () => shell.go(home), "Cancel");
    const ways = make("div", "stack", status(note, "bubble"), search, this.bot, cancel);
    showPanel(nameMode(mode), "halves", make("div", lookOf(mode), radar), ways);
  }

  linked(): void {
    this.shell.seat.ask({ case: "enterQueue", value: { requestKey: this.place.key, mode: this.place.mode } });
  }

  hear(news: LobbyNews): void {
    const { key, mode } = this.place;
    if (news.case === "unsupported") return turnAway(this.shell, "No rival found", asFailure(news.value));
    if (!news.value || !("requestKey" in news.value) || news.value.requestKey !== key) return;
    if (news.case === "queued") {
      setText(this.reach, `Within ${news.value.window} points of your rating`);
      this.bot.hidden = !news.value.botOffered;
    } else if (news.case === "gameAssigned") {
      this.waiting = false;
      const { gameId: id, readyWithinMs } = news.value;
      // With no time to get ready, it is a game from before a reload, and has begun.
      this.shell.go({
        screen: "game",
        id,
        queue: mode,
        ...(readyWithinMs > 0 && { readyBy: Date.now() + readyWithinMs }),
      });
    } else if (news.case === "startRefused") {
      turnAway(this.shell, "No rival found", asFailure(news.value.error));
    }
  }

  leave(): void {
    if (this.waiting) this.shell.seat.ask({ case: "stopWaiting", value: {} });
  }
}
