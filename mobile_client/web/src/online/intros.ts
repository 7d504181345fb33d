// The sheet before each mode: its numbers on this server, and the ways into it.
import type { GetModesResponse, Me } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { newRequestKey } from "../../../shared_web/src/net/api.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { type Action, closeSheet, isSheetOpen, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import type { Context } from "./context.js";
import { showDaily } from "./daily.js";
import { emblem } from "./mode_sheet.js";
import { askForRoom } from "./room_code.js";

function withRivals(context: Context, mode: Mode, me: Me, inviteLabel: MessageKey): [string, Action[]] {
  const { rating, games = 0 } = me.ratings.find((one) => one.mode === mode) ?? {};
  const record = t(games > 0 ? "mode.rating" : "mode.firstRating", { rating: String(rating?.rating), count: games });
  const wait = { screen: "panel", mode, key: newRequestKey() } as const;
  const actions: Action[] = [
    { label: t("mode.findRival"), run: () => context.go({ ...wait, page: "queue" }) },
    { label: t(inviteLabel), run: () => context.go({ ...wait, page: "room" }) },
    { label: t("room.enterCode"), run: () => askForRoom(context) },
  ];
  return [me.ranked ? record : t("mode.unrankedAccount"), actions];
}

function alone({ go, seat }: Context, mode: Mode, { ranked }: GetModesResponse): [string, Action[]] {
  const { leaderboard, rankedText } = specOf(mode);
  const choice = { mode, level: "" };
  const actions: Action[] = [
    {
      label: seat.unfinishedGame(choice) ? t("action.continue") : t("action.play"),
      run: () => go({ screen: "game", choice }),
    },
    { label: t("ranks.leaderboard"), run: () => go({ screen: "panel", page: "ranks", id: leaderboard?.("") }) },
  ];
  return [ranked ? (rankedText ? t(rankedText) : "") : t("mode.unrankedAccount"), actions];
}

/** `news` says why the sheet of a daily try has opened unasked. */
export async function introduceMode(context: Context, mode: Mode, news = ""): Promise<void> {
  const { name, look, rivals, oneRankedTry } = specOf(mode);
  const movedOn = (): boolean => isSheetOpen() || context.place().screen !== "home";
  try {
    const [modes, me] = await Promise.all([context.api.modes(), rivals ? context.api.me() : undefined]);
    const summary = modes.modes.find((one) => one.mode === mode);
    if (movedOn()) return;
    if (!summary) return showMessage(name, t("mode.missing"));
    if (!context.seat.mayStart(mode)) return showMessage(name, t("home.noStarts"));
    if (oneRankedTry) return showDaily(context, summary, modes, news);
    const [text, actions] =
      rivals && me ? withRivals(context, mode, me, rivals.inviteLabel) : alone(context, mode, modes);
    const body = [emblem(summary)];
    showSheet({ look, title: name, body, text, actions, dismiss: closeSheet });
  } catch (failure) {
    if (!movedOn()) showMessage(name, describeFailure(failure));
  }
}
