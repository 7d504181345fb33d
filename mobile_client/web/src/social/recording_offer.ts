import type { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, setText } from "../../../shared_web/src/ui/page.js";
import type { Context } from "../online/context.js";
import { status } from "../online/panel.js";
import { challengeMode, mayChallenge } from "./challenge_sending.js";

/** A queue's offer of a game against a recorded player. Its two parts are hidden until the server has found one. */
export class RecordingOffer {
  readonly text = status("", "note recording");
  readonly button = button("plain", () => this.play(), t("challenge.playRecorded"));
  private asked = false;
  private challenge = "";

  /** With the wait's own `key`, the two cannot both give a game. */
  constructor(
    private readonly context: Context,
    private readonly mode: Mode,
    private readonly key: string,
  ) {
    this.button.hidden = true;
  }

  show(): void {
    if (this.asked || !mayChallenge(this.context)) return;
    this.asked = true;
    this.context.social.findRecording(this.mode).then(
      ({ challengeId, rating }) => {
        this.challenge = challengeId;
        this.button.hidden = false;
        setText(this.text, t("challenge.recordedText", { rating: String(rating) }));
      },
      () => undefined,
    );
  }

  private play(): void {
    const { challenge, key } = this;
    this.context.go({ screen: "game", choice: { mode: challengeMode, level: "", challenge, key } });
  }
}
