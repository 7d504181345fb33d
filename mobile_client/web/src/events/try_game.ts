// A try at an event, in play and at its end.
import type { Competition } from "../../../shared_web/generated/match3/v1/competitions_pb.js";
import { EndReason } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import { element, make, setText } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeLoss } from "../../../shared_web/src/ui/wording.js";
import type { Context, Scene } from "../online/context.js";
import { fairness } from "../screens/fairness.js";
import type { Place } from "../screens/place.js";
import { replayLinks } from "../screens/replay_links.js";
import { confetti } from "../screens/result.js";
import { starRow } from "../screens/stars.js";
import { eventPage, getEvent, nextTry } from "./api.js";
import { isEmpty, scoreLabel } from "./wording.js";

// The result is shown without its standing if the server takes longer.
const patienceMs = 2000;

function line(label: string, value: string): HTMLElement {
  return make("p", "placing", make("span", "", label), " ", make("b", "", value));
}

function standingIn({ mine, terms, triesLeft }: Competition): HTMLElement[] {
  if (!mine || !terms) return [];
  const lines = [
    line(t("events.place"), mine.place > 0 ? ordinal(mine.place) : "–"),
    line(scoreLabel(terms), count(mine.score)),
    ...(terms.tries > 0 ? [line(t("events.triesLeft"), count(triesLeft))] : []),
  ];
  return [make("div", "tray placings", ...lines), ...(mine.place === 1 && !isEmpty(mine.prize) ? [confetti()] : [])];
}

export class TryGame implements Scene {
  readonly exit: Place;
  /** In place of the mode's name. */
  private readonly label = make("small", "event-label", t("events.event"));
  private left = false;

  constructor(
    private readonly context: Context,
    private readonly id: string,
  ) {
    this.exit = eventPage(id);
    element("level-mode", HTMLElement).before(this.label);
    void this.fetch().then((event) => event?.terms && setText(this.label, event.terms.name));
  }

  get stake(): string {
    return t("events.stake");
  }

  leave(): void {
    this.left = true;
    this.label.remove();
  }

  async ended(snapshot: Snapshot, { score, ending }: Standing): Promise<void> {
    const { go, sound, account } = this.context;
    const late = new Promise<undefined>((resolve) => window.setTimeout(resolve, patienceMs));
    const event = await Promise.race([this.fetch(), late]);
    if (this.left) return;
    const reason = ending?.reason ?? EndReason.UNSPECIFIED;
    const playedOut = [EndReason.OUT_OF_TIME, EndReason.OUT_OF_MOVES, EndReason.GOAL_REACHED].includes(reason);
    const stars = specOf(snapshot.mode).scoreOnly ? 0 : (ending?.stars ?? 0);
    const actions: Action[] = [{ label: t("events.standings"), run: () => go(this.exit) }];
    if (event?.triesLeft) actions.unshift({ label: t("events.nextTry"), run: () => go(nextTry(event)) });
    sound.ending(playedOut);
    showSheet({
      look: stars ? "won" : "timed",
      title: stars
        ? t("result.won")
        : reason === EndReason.OUT_OF_TIME
          ? t("result.timeUp")
          : playedOut
            ? t("result.wellPlayed")
            : describeLoss(reason)[0],
      body: [
        ...(stars ? [starRow(stars)] : []),
        make("p", "figure", make("small", "", t("game.score"), " "), count(score)),
        ...(event ? standingIn(event) : []),
      ],
      actions,
      foot: [replayLinks(account.token, snapshot.gameId), fairness(snapshot, ending?.secret)],
      guarded: true,
      dismiss: () => go(this.exit),
    });
  }

  private fetch(): Promise<Competition | undefined> {
    return getEvent(this.context.account.token, this.id).then(
      ({ competition }) => competition,
      () => undefined,
    );
  }
}
