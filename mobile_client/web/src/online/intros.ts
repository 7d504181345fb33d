// The sheet before each mode: its numbers on this server, and the ways into it.
import type { GetModesResponse, Me } from "../../generated/match3/v1/api_pb.js";
import { Mode } from "../../generated/match3/v1/game_pb.js";
import { newRequestKey } from "../net/api.js";
import { hasRivals } from "../screens/place.js";
import { type Action, closeSheet, isSheetOpen, showMessage, showSheet } from "../screens/sheet.js";
import { amount, describeFailure, nameMode, noStarts } from "../screens/wording.js";
import { showDaily } from "./daily.js";
import { emblem, lookOf, unrankedAccount } from "./modes.js";
import { askForRoom } from "./room_code.js";
import type { Shell } from "./shell.js";

function withRivals(shell: Shell, mode: Mode, me: Me): [string, Action[]] {
  const { rating, games = 0 } = me.ratings.find((one) => one.mode === mode) ?? {};
  const record = games > 0 ? `is ${rating?.rating} after ${amount(games, "game")}` : `starts at ${rating?.rating}`;
  const wait = { screen: "panel", mode, key: newRequestKey() } as const;
  const actions: Action[] = [
    { label: "Find a rival", run: () => shell.go({ ...wait, page: "queue" }) },
    {
      label: mode === Mode.RACE ? "Invite friends" : "Invite a friend",
      run: () => shell.go({ ...wait, page: "room" }),
    },
    { label: "Enter a code", run: () => askForRoom(shell) },
  ];
  return [me.ranked ? `Your rating ${record}.` : unrankedAccount, actions];
}

function timed({ go, seat }: Shell, { ranked }: GetModesResponse): [string, Action[]] {
  const choice = { mode: Mode.TIMED, level: "" };
  const actions: Action[] = [
    { label: seat.unfinishedGame(choice) ? "Continue" : "Play", run: () => go({ screen: "game", choice }) },
    { label: "Leaderboard", run: () => go({ screen: "panel", page: "ranks", id: "timed." }) },
  ];
  return [ranked ? "Your best of the week is ranked, and your best ever." : unrankedAccount, actions];
}

/** `news` says why the Daily sheet has opened unasked. */
export async function introduceMode(shell: Shell, mode: Mode, news = ""): Promise<void> {
  const movedOn = (): boolean => isSheetOpen() || shell.place().screen !== "home";
  try {
    const [modes, me] = await Promise.all([shell.api.modes(), hasRivals(mode) ? shell.api.me() : undefined]);
    const summary = modes.modes.find((one) => one.mode === mode);
    if (movedOn()) return;
    if (!summary) return showMessage(nameMode(mode), "This server does not have this mode.");
    if (!shell.seat.mayStart(mode)) return showMessage(nameMode(mode), noStarts);
    if (mode === Mode.DAILY) return showDaily(shell, summary, modes, news);
    const [text, actions] = me ? withRivals(shell, mode, me) : timed(shell, modes);
    const body = [emblem(summary)];
    showSheet({ look: lookOf(mode), title: nameMode(mode), body, text, actions, dismiss: closeSheet });
  } catch (failure) {
    if (!movedOn()) showMessage(nameMode(mode), describeFailure(failure));
  }
}
