import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import type { RequestFailed } from "../../../shared_web/src/net/api.js";
import { clock } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, icon, make, setText } from "../../../shared_web/src/ui/page.js";
import { asFailure, type LobbyEventKind } from "../net/lobby.js";
import type { PanelPlace } from "../screens/place.js";
import { RecordingOffer } from "../social/recording_offer.js";
import { home, type Scene, type Context } from "./context.js";
import { enterGame, stopWaiting, showRefusal } from "./navigation.js";
import { Countdown, repeat, showPanel, status } from "./panel.js";

// On a server that has no bot, and so never says that a wait has been long.
const longWaitMs = 20_000;

/** The wait for a rival of a like rating. */
export class Queue implements Scene {
  private readonly headline = status(t("queue.searching"), "headline");
  private readonly figure = make("p", "figure", clock(0));
  private readonly reach = make("p", "note");
  private readonly offer = status();
  private readonly bot: HTMLElement;
  private readonly recording: RecordingOffer;
  private waiting = true;
  private since = Date.now();
  /** The time until the server will take the player into the queue. */
  private delay: Countdown | undefined;

  constructor(
    private readonly context: Context,
    private readonly place: PanelPlace & { page: "queue" },
  ) {
    const { mode, key, note } = place;
    const playBot = (): void => context.go({ screen: "game", choice: { mode, level: "", key } });
    this.bot = button("bold", playBot, t("queue.playBot"));
    this.bot.hidden = true;
    this.recording = new RecordingOffer(context, mode, key);

    repeat(() => this.tick());
    const radar = make("div", "radar", make("i", ""), make("i", ""), icon(specOf(mode).look));
    const search = make("div", "stack close", this.headline, this.figure, this.reach);
    const cancel = button("plain", () => context.go(home), t("action.cancel"));
    const ways = make(
      "div",
      "stack",
      status(note, "bubble"),
      search,
      this.offer,
      this.recording.text,
      make("div", "stack pair", this.bot, this.recording.button, cancel),
    );
    showPanel(specOf(mode).name, "halves searching", make("div", specOf(mode).look, radar), ways);
  }

  linked(): void {
    if (this.delay) return;
    this.context.seat.ask({ case: "enterQueue", value: { requestKey: this.place.key, mode: this.place.mode } });
  }

  hear(news: LobbyEventKind): void {
    const { key, mode } = this.place;
    if (news.case === "unsupported") return showRefusal(this.context, t("queue.noRival"), asFailure(news.value));
    if (!news.value || !("requestKey" in news.value) || news.value.requestKey !== key) return;
    if (news.case === "queued") {
      setText(this.reach, t("queue.reach", { count: news.value.window }));
      this.offerBot(news.value.botOffered);
    } else if (news.case === "gameAssigned") {
      this.waiting = false;
      enterGame(this.context, news.value, { queue: mode });
    } else if (news.case === "startRefused") {
      this.refused(asFailure(news.value.error));
    }
  }

  leave(): void {
    if (this.waiting) stopWaiting(this.context, this.place.key);
  }

  private offerBot(offered: boolean): void {
    this.bot.hidden = !offered;
    if (offered) this.recording.show();
    setText(this.offer, offered ? t("queue.nobodyYet") : "");
  }

  private refused(failure: RequestFailed): void {
    const seconds = failure.code === ErrorCode.RATE_LIMITED ? failure.detail?.retryAfterSeconds : undefined;
    if (seconds === undefined) return showRefusal(this.context, t("queue.noRival"), failure);
    this.delay = new Countdown(Math.max(1, seconds) * 1000);
    this.offerBot(false);
    setText(this.headline, t("queue.delay"));
    setText(this.reach, t("queue.delayText"));
    this.tick();
  }

  private tick(): void {
    if (this.delay?.leftMs === 0) {
      this.delay = undefined;
      this.since = Date.now();
      setText(this.headline, t("queue.searching"));
      setText(this.reach, "");
      this.linked();
    }
    if (!this.delay && Date.now() - this.since > longWaitMs) this.recording.show();
    setText(this.figure, this.delay?.text ?? clock(Math.floor((Date.now() - this.since) / 1000)));
  }
}
