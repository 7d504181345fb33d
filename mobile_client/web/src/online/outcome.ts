import { EndReason, type SeatResult, Verdict } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import type { Snapshot } from "../../../shared_web/generated/match3/v1/play_pb.js";
import { newRequestKey } from "../../../shared_web/src/net/api.js";
import { count } from "../../../shared_web/src/text/formats.js";
import { type MessageKey, t } from "../../../shared_web/src/text/messages.js";
import { ordinal } from "../../../shared_web/src/text/ordinal.js";
import { element, setText } from "../../../shared_web/src/ui/page.js";
import { mention, personRow, ratingChange } from "../../../shared_web/src/ui/people.js";
import { type Action, isSheetOpen, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { LobbyEventKind } from "../net/lobby.js";
import { fairness } from "../screens/fairness.js";
import { confetti } from "../screens/result.js";
import { resultLinks } from "./blocks.js";
import { home, type Context } from "./context.js";
import { list, repeat } from "./panel.js";
import { Rematch } from "./rematch.js";

const forfeits: Partial<Record<EndReason, [own: MessageKey, others: MessageKey]>> = {
  [EndReason.RESIGNED]: ["forfeit.youResigned", "forfeit.resigned"],
  [EndReason.ABANDONED]: ["forfeit.youAway", "forfeit.away"],
  [EndReason.MISSED_TURNS]: ["forfeit.youMissedTurns", "forfeit.missedTurns"],
};

function nameVerdict({ verdict, place }: SeatResult, seats: number): string {
  if (verdict === Verdict.WON) return t("result.won");
  if (verdict === Verdict.DRAWN) return t("outcome.draw");
  return seats > 2 ? t("outcome.place", { place: ordinal(place) }) : t("outcome.lost");
}

/** What a player who stayed at a game knows of it, besides its last standings. */
export interface ObservedFacts {
  byBackend?: boolean;
  /** A seat forfeited while it was present, and not by its own doing. */
  endedByBackend?: boolean;
}

/** Why it ended, where that is not simply the last move or second. */
export function explainEnding(
  { ending, seats }: Standings,
  me: number,
  { endedByBackend }: ObservedFacts = {},
): string {
  if (ending?.reason === EndReason.DRAW_AGREED) return t("draw.agreed");
  const what = forfeits[ending?.reason ?? EndReason.UNSPECIFIED];
  const gone = seats.filter(({ forfeited }) => forfeited);
  if (!what || gone.length !== 1) return "";
  const struck = ending?.reason === EndReason.ABANDONED && endedByBackend;
  const [own, others] = struck ? (["forfeit.youEnded", "forfeit.ended"] as const) : what;
  return t(gone[0] === seats[me] ? own : others, { name: mention(gone[0]?.person) });
}

export function resultList(...rows: HTMLElement[]): HTMLElement {
  const made = list(t("outcome.list"), ...rows);
  made.classList.add("result");
  return made;
}

/** Best first, each with its seat. */
export function resultRows({ seats, ending, rated }: Standings, me: number): [HTMLElement, number][] {
  const results = (ending?.seats ?? []).map((result, seat) => ({ ...result, seat }));
  return results
    .sort((a, b) => a.place - b.place)
    .map(({ place, score, seat }) => {
      const { person, rating, ratingChange: change = 0, forfeited } = seats[seat] ?? {};
      const below =
        rated && rating ? [`${rating.rating + change} `, ratingChange(change)] : [forfeited ? t("forfeit.label") : ""];
      return [personRow(person, { rank: place, mine: seat === me, below, figure: count(score) }), seat];
    });
}

/** The result of a race or a duel, and the ways on from it. */
export class Outcome {
  private readonly rows = resultList();
  private readonly rematch: Rematch | undefined;

  /** `me` is -1 for a watcher. */
  constructor(
    context: Context,
    private standings: Standings,
    private readonly me: number,
    snapshot: Snapshot,
    private readonly observed: ObservedFacts,
  ) {
    const { go, sound, client } = context;
    const { gameId, mode, seats, ending, rated } = standings;
    const mine = ending?.seats[me];
    const won = mine?.verdict === Verdict.WON;
    const leave = (): void => go(mine ? home : { screen: "panel", page: "live" });
    const actions: Action[] = [];
    if (mine && context.seat.mayStart(mode) && !observed.byBackend) {
      this.rematch = new Rematch(context, me);
      const page = rated || seats.some(({ person }) => person?.bot) ? "queue" : "room";
      const wait = (): void => go({ screen: "panel", page, mode, key: newRequestKey() });
      actions.push(
        { label: t("rematch.ask"), stays: true, run: () => this.wantRematch() },
        { label: page === "queue" ? t("outcome.newRival") : t("outcome.newRoom"), run: wait },
      );
      repeat(() => this.showNews());
    }
    actions.push({ label: t("action.done"), run: leave });
    const foot = [resultLinks(context, gameId, seats)];
    if (mine) foot.push(fairness(snapshot, client.standing()?.ending?.secret));
    if (mine) sound.ending(won);
    showSheet({
      look: `outcome ${won ? "won" : mine?.verdict === Verdict.LOST ? "lost" : ""}`,
      title: mine ? nameVerdict(mine, seats.length) : t("loss.over"),
      body: won ? [this.rows, confetti()] : [this.rows],
      actions,
      foot,
      // A race ends in the middle of a swipe.
      guarded: true,
      dismiss: leave,
    });
  }

  show(standings: Standings): void {
    this.standings = standings;
    this.rows.replaceChildren(...resultRows(standings, this.me).map(([row]) => row));
    this.showNews();
  }

  seated(): void {
    this.rematch?.seated();
  }

  hear(news: LobbyEventKind): void {
    this.rematch?.hear(news);
    this.showNews();
  }

  leave(): void {
    this.rematch?.leave();
  }

  private wantRematch(): void {
    this.rematch?.ask();
    this.showNews();
  }

  private showNews(): void {
    const { standings, rematch } = this;
    if (!isSheetOpen() || !this.rows.isConnected) return;
    rematch?.follow(standings);
    const remarks = [explainEnding(standings, this.me, this.observed), rematch?.news];
    setSheetText([standings.rated ? "" : t("outcome.unrated"), ...remarks].filter(Boolean).join("\n"));
    const first = element("sheet-actions", HTMLElement).querySelector("button");
    if (!rematch || !first) return;
    setText(first, rematch.label);
    // The button stays, so that no other moves under a finger.
    first.disabled = !rematch.isPossible;
    // Shown by the styles, so that a screen reader is not told of each second.
    first.dataset.timeLeft = rematch.timeLeft;
  }
}
