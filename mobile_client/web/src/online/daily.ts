// The day's level: the sheet that offers a try, and what tells a ranked try from another in play.
import type { GetModesResponse, ModeSummary } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { EndReason, Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { element, make, setText } from "../../../shared_web/src/ui/page.js";
import { type Action, closeSheet, isSheetOpen, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { Place } from "../screens/place.js";
import type { Scene, Context } from "./context.js";
import { emblem } from "./mode_sheet.js";
import { adviseNewcomer } from "./newcomers.js";
import { Countdown } from "./panel.js";

const checkEveryMs = 1000;

/** The server refuses it if that try is no longer the one that is due. */
export function dailyTry(mode: Mode, day: string, ranked: boolean): Place {
  return { screen: "game", choice: { mode, level: "", daily: { day, ranked } } };
}

function describeTry({ daily, ranked, gamesUntilListed }: GetModesResponse, leftMs: number): string {
  const rankedTry = daily?.rankedTry;
  if (!ranked) return t("mode.unrankedAccount");
  if (!rankedTry) return sentences(t("daily.firstTry"), adviseNewcomer(gamesUntilListed));
  if (rankedTry.reason === EndReason.UNSPECIFIED) return t("daily.waiting");
  const minutes = Math.max(1, Math.ceil(leftMs / 60_000));
  const wait =
    minutes > 90
      ? t("daily.nextInHours", { count: Math.round(minutes / 60) })
      : t("daily.nextInMinutes", { count: minutes });
  return sentences(t("daily.scored", { score: rankedTry.result?.score ?? 0 }), wait);
}

function offerTry({ go }: Context, mode: Mode, { daily, ranked }: GetModesResponse): Action {
  const { day = "", rankedTry } = daily ?? {};
  if (rankedTry?.reason === EndReason.UNSPECIFIED) {
    return { label: t("action.continue"), run: () => go({ screen: "game", id: rankedTry.gameId }) };
  }
  const isRanked = ranked && !rankedTry;
  return {
    label: isRanked ? t("daily.playRanked") : t("daily.playUnranked"),
    run: () => go(dailyTry(mode, day, isRanked)),
  };
}

export function showDaily(context: Context, summary: ModeSummary, modes: GetModesResponse, news: string): void {
  const { day, leaderboard: id = "", secondsLeft = 0 } = modes.daily ?? {};
  const { name, look } = specOf(summary.mode);
  const picture = emblem(summary);
  const isOpen = (): boolean => isSheetOpen() && picture.isConnected;
  let dayLeft = new Countdown(secondsLeft * 1000);
  const describe = (): string => sentences(news, describeTry(modes, dayLeft.leftMs));
  // A timer that is set once would sleep when the phone does.
  const followDay = async (): Promise<void> => {
    const fresh = isOpen() && dayLeft.leftMs === 0 ? await context.api.modes().catch(() => undefined) : undefined;
    if (!isOpen()) return;
    if (fresh?.daily?.day === day) dayLeft = new Countdown((fresh?.daily?.secondsLeft ?? 0) * 1000);
    else if (fresh) return showDaily(context, summary, fresh, t("daily.newDay"));
    setSheetText(describe());
    window.setTimeout(() => void followDay(), checkEveryMs);
  };
  showSheet({
    look,
    title: name,
    body: [picture],
    text: describe(),
    actions: [
      offerTry(context, summary.mode, modes),
      { label: t("ranks.leaderboard"), run: (): void => context.go({ screen: "panel", page: "ranks", id }) },
    ],
    // The sheet's first button may have changed under a finger.
    guarded: news !== "",
    dismiss: closeSheet,
  });
  void followDay();
}

/** A daily game in play. Its snapshot does not say whether it is the ranked try, so the server is asked. */
export class DailyGame implements Scene {
  private readonly label = make("span", "try");
  private ranked: boolean | undefined;

  constructor(
    private readonly context: Context,
    private readonly gameId: string,
  ) {
    const place = context.place();
    element("level-title", HTMLElement).after(this.label);
    this.show("choice" in place ? place.choice.daily?.ranked : undefined);
    this.linked();
  }

  get stake(): string | undefined {
    if (this.ranked === false) return undefined;
    return sentences(t(this.ranked ? "daily.isRanked" : "daily.mayBeRanked"), t("daily.stake"));
  }

  linked(): void {
    if (this.ranked !== undefined) return;
    // The next link asks again.
    this.context.api.game(this.gameId).then(
      ({ rankedTry }) => this.show(rankedTry),
      () => undefined,
    );
  }

  leave(): void {
    this.label.remove();
  }

  private show(ranked: boolean | undefined): void {
    this.ranked = ranked;
    if (ranked !== undefined) setText(this.label, ranked ? t("daily.ranked") : t("daily.unranked"));
  }
}
