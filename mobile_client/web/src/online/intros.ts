// The sheet before each mode: its numbers on this server, and the ways into it.
import type { Daily, GetModesResponse, Me, ModeSummary } from "../../generated/match3/v1/api_pb.js";
import { EndReason, Mode } from "../../generated/match3/v1/game_pb.js";
import { newRequestKey } from "../net/api.js";
import { element, icon, make } from "../screens/page.js";
import { hasRivals } from "../screens/place.js";
import { type Action, closeSheet, isSheetOpen, showMessage, showSheet } from "../screens/sheet.js";
import { amount, count, describeFailure, nameMode } from "../screens/wording.js";
import { askFor } from "./form.js";
import type { Shell } from "./shell.js";

const unranked = "This account's results are not ranked.";

export function lookOf(mode: Mode): string {
  return nameMode(mode).toLowerCase();
}

function describeMode({ mode, seconds, moves, turns }: ModeSummary): string {
  if (mode === Mode.TIMED) return `Score all you can in ${amount(seconds, "second")}.`;
  if (mode === Mode.RACE) return `The same board for each, and ${amount(seconds, "second")}. The best score wins.`;
  if (!turns) return `One board for everybody today${moves > 0 ? `, and ${amount(moves, "move")}` : ""}.`;
  const numbers = `${amount(turns.rounds, "round")} on one board, ${amount(turns.moves, "move")} a turn.`;
  return `${numbers} Match four or more for an extra move.`;
}

function describeDaily({ rankedTry, secondsLeft }: Daily): string {
  if (!rankedTry) return "Only your first try is ranked.";
  if (rankedTry.reason === EndReason.UNSPECIFIED) return "Your ranked try is waiting for you.";
  const minutes = Math.ceil(secondsLeft / 60);
  const wait = minutes > 90 ? amount(Math.round(minutes / 60), "hour") : amount(minutes, "minute");
  return `You scored ${count(rankedTry.result?.score ?? 0)} today. The next board comes in ${wait}.`;
}

function askForRoom({ go }: Shell): void {
  askFor({
    title: "Join a room",
    label: "Room code",
    isCode: true,
    text: "Your friend's screen shows the code.",
    verb: "Join",
    answer: (code) => go({ screen: "panel", page: "room", key: newRequestKey(), code }),
  });
}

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
  return [me.ranked ? `Your rating ${record}.` : unranked, actions];
}

function alone({ go, seat }: Shell, mode: Mode, { daily, ranked }: GetModesResponse): [string, Action[]] {
  const choice = { mode, level: "" };
  const today = mode === Mode.DAILY ? daily : undefined;
  const unfinished = today ? today.rankedTry?.reason === EndReason.UNSPECIFIED : seat.unfinishedGame(choice);
  const label = unfinished ? "Continue" : today?.rankedTry ? "Play unranked" : "Play";
  const actions: Action[] = [
    { label, run: () => go({ screen: "game", choice }) },
    { label: "Leaderboard", run: () => go({ screen: "panel", page: "ranks", id: today?.leaderboard ?? "timed." }) },
  ];
  const text = today ? describeDaily(today) : "Your best of the week is ranked, and your best ever.";
  return [ranked ? text : unranked, actions];
}

export async function introduceMode(shell: Shell, mode: Mode): Promise<void> {
  const movedOn = (): boolean => isSheetOpen() || element("home", HTMLElement).hidden;
  try {
    const [modes, me] = await Promise.all([shell.api.modes(), hasRivals(mode) ? shell.api.me() : undefined]);
    const summary = modes.modes.find((one) => one.mode === mode);
    if (movedOn()) return;
    if (!summary) return showMessage(nameMode(mode), "This server does not have this mode.");
    const [text, actions] = me ? withRivals(shell, mode, me) : alone(shell, mode, modes);
    const body = [make("div", "tray emblem", icon(lookOf(mode)), make("p", "", describeMode(summary)))];
    showSheet({ look: lookOf(mode), title: nameMode(mode), body, text, actions, dismiss: closeSheet });
  } catch (failure) {
    if (!movedOn()) showMessage(nameMode(mode), describeFailure(failure));
  }
}
