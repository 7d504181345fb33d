import { EndReason, Verdict } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import type { Theme } from "../../../shared_web/src/board/theme.js";
import type { Standing } from "../../../shared_web/src/core/client.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { stillToGo } from "../../../shared_web/src/ui/goals.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeLoss, isEndless } from "../../../shared_web/src/ui/wording.js";
import type { Sound } from "../sound.js";
import { wallet } from "../wallet/lazy.js";
import { fairness } from "./fairness.js";
import { replayLinks } from "./replay_links.js";
import { countWin } from "./sign_in.js";
import { starRow } from "./stars.js";

const confettiPieces = 28;

export interface ResultOptions {
  token: string;
  theme: Theme;
  sound: Sound;
  /** Whether the level was the campaign's last. */
  last: boolean;
  /** An action is absent where the player cannot take it. */
  next: (() => void) | undefined;
  again: (() => void) | undefined;
  leave: () => void;
}

export function confetti(): HTMLElement {
  const pieces = Array.from({ length: confettiPieces }, () => {
    const piece = make("i", "");
    for (const name of ["--across", "--delay", "--hue"]) piece.style.setProperty(name, Math.random().toFixed(2));
    return piece;
  });
  return make("div", "confetti", ...pieces);
}

/** Each lit star sounds as the styles bring it in. */
function earnedStars(stars: number, sound: Sound): HTMLElement {
  const row = starRow(stars);
  row.querySelectorAll(".lit").forEach((star, i) => star.addEventListener("animationstart", () => sound.star(i + 1)));
  return row;
}

export function showResult(snapshot: Snapshot, standing: Standing, options: ResultOptions): void {
  const { token, theme, sound, last, again } = options;
  const { score, ending } = standing;
  const won = ending?.verdict === Verdict.WON;
  const lead = won && specOf(snapshot.mode).unlocksLevels ? countWin(token) : undefined;
  const led = (goOn: () => void): (() => void) => (lead ? (): void => lead(goOn) : goOn);
  const [next, leave] = [options.next && led(options.next), led(options.leave)];
  const missed = won ? undefined : stillToGo(theme, snapshot, standing);
  const finished = ending?.reason === EndReason.RESIGNED && isEndless(snapshot);

  const actions: Action[] = [];
  if (next) actions.push({ label: t("result.nextLevel"), run: next });
  if (again) actions.push({ label: missed ? t("action.tryAgain") : t("action.playAgain"), run: again });
  if (!next) actions.push({ label: t("action.done"), run: leave });

  const figure = make("p", "figure", make("small", "", t("game.score"), " "), count(score));
  const body = won ? [earnedStars(ending.stars, sound), figure, confetti()] : [figure];
  if (missed) body.push(missed);
  if (wallet?.game) body.push(wallet.game.rewards());

  const [lossTitle, lossText] = finished
    ? [t("result.wellPlayed"), ""]
    : describeLoss(ending?.reason ?? EndReason.UNSPECIFIED);
  const remarks = [];
  if (won && ending.bonus > 0) remarks.push(t("result.bonus", { points: ending.bonus }));
  const nextMark = won ? snapshot.goal?.stars[ending.stars] : undefined;
  if (nextMark) remarks.push(t("result.nextStar", { score: nextMark }));
  if (won && last) remarks.push(t("result.lastLevel"));

  sound.ending(won || finished);
  showSheet({
    look: won ? "won" : finished ? "" : "lost",
    title: won ? t("result.won") : lossTitle,
    body,
    text: won ? remarks.join("\n") : lossText,
    actions,
    foot: [replayLinks(token, snapshot.gameId), fairness(snapshot, ending?.secret)],
    guarded: true,
    dismiss: leave,
  });
}
