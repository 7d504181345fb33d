import { EndReason, type SeatResult, Verdict } from "../../generated/match3/v1/game_pb.js";
import type { Standings } from "../../generated/match3/v1/lobby_pb.js";
import type { Snapshot } from "../../generated/match3/v1/play_pb.js";
import { newRequestKey } from "../net/api.js";
import { asFailure, type LobbyNews } from "../net/lobby.js";
import { fairness } from "../screens/fairness.js";
import { element, setText } from "../screens/page.js";
import { replayLinks } from "../screens/replay_links.js";
import { confetti } from "../screens/result.js";
import { type Action, isSheetOpen, setSheetText, showSheet } from "../screens/sheet.js";
import { count, describeFailure } from "../screens/wording.js";
import { list } from "./panel.js";
import { mention, ordinal, personRow, ratingChange } from "./people.js";
import { home, type Shell } from "./shell.js";

const forfeits: Partial<Record<EndReason, string>> = {
  [EndReason.RESIGNED]: "resigned",
  [EndReason.ABANDONED]: "stayed away too long",
  [EndReason.MISSED_TURNS]: "missed too many turns",
};

function nameVerdict({ verdict, place }: SeatResult, seats: number): string {
  if (verdict === Verdict.WON) return "You won!";
  if (verdict === Verdict.DRAWN) return "A draw";
  return seats > 2 ? `${ordinal(place)} place` : "You lost";
}

/** Why it ended, where that is not simply the last move or second. */
export function explainEnding({ ending, seats }: Standings, me: number): string {
  if (ending?.reason === EndReason.DRAW_AGREED) return "The draw was agreed.";
  const what = forfeits[ending?.reason ?? EndReason.UNSPECIFIED];
  const gone = seats.filter(({ forfeited }) => forfeited);
  if (!what || gone.length !== 1) return "";
  return `${gone[0] === seats[me] ? "You" : mention(gone[0]?.person)} ${what}.`;
}

/** Best first, each with its seat. */
export function resultRows({ seats, ending, rated }: Standings, me: number): [HTMLElement, number][] {
  const results = (ending?.seats ?? []).map((result, seat) => ({ ...result, seat }));
  return results
    .sort((a, b) => a.place - b.place)
    .map(({ place, score, seat }) => {
      const { person, rating, ratingChange: change = 0, forfeited } = seats[seat] ?? {};
      const below =
        rated && rating ? [`${rating.rating + change} `, ratingChange(change)] : [forfeited ? "Forfeited" : ""];
      return [personRow(person, { rank: place, mine: seat === me, below, figure: count(score) }), seat];
    });
}

/** The result of a race or a duel, and the asking for a rematch. */
export class Outcome {
  private readonly rows = list("Result");
  private rematchKey: string | undefined;
  private refusal = "";

  /** `me` is -1 for a watcher. */
  constructor(
    private readonly shell: Shell,
    private standings: Standings,
    private readonly me: number,
    snapshot: Snapshot,
  ) {
    const { go, seat, sound, account, client } = shell;
    const { gameId, mode, seats, ending, rated } = standings;
    const mine = ending?.seats[me];
    const won = mine?.verdict === Verdict.WON;
    const leave = (): void => go(mine ? home : { screen: "panel", page: "live" });
    const actions: Action[] = [];
    if (mine && !seat.welcome?.startsSwitchedOff) {
      actions.push({ label: "Rematch", stays: true, run: () => this.wantRematch() });
      const search = (): void => go({ screen: "panel", page: "queue", mode, key: newRequestKey() });
      if (rated || seats.some(({ person }) => person?.bot)) actions.push({ label: "New rival", run: search });
    }
    actions.push({ label: "Done", run: leave });
    const foot = [replayLinks(account.token, gameId)];
    if (mine) foot.push(fairness(snapshot, client.standing()?.ending?.secret));
    if (mine) sound.ending(won);
    showSheet({
      look: `outcome ${won ? "won" : mine?.verdict === Verdict.LOST ? "lost" : ""}`,
      title: mine ? nameVerdict(mine, seats.length) : "Game over",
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
    if (!isSheetOpen() || !this.rows.isConnected) return;
    this.rows.replaceChildren(...resultRows(standings, this.me).map(([row]) => row));
    const remarks = [explainEnding(standings, this.me), this.refusal || this.describeRematch()];
    setSheetText([standings.rated ? "" : "This game was unrated.", ...remarks].filter(Boolean).join("\n"));
    const first = element("sheet-actions", HTMLElement).querySelector("button");
    if (first && first.textContent !== "Done") setText(first, this.rematchKey ? "Waiting…" : "Rematch");
  }

  /** The server forgets the wish with the link that brought it. */
  seated(): void {
    if (this.rematchKey) this.shell.seat.ask({ case: "rematch", value: { requestKey: this.rematchKey } });
  }

  hear(news: LobbyNews): void {
    if (!this.rematchKey) return;
    if (news.case === "gameAssigned" && news.value.requestKey === this.rematchKey) {
      const { gameId: id, readyWithinMs } = news.value;
      this.shell.go({ screen: "game", id, ...(document.hidden && { readyBy: Date.now() + readyWithinMs }) });
    } else if (news.case === "refused" || news.case === "startRefused") {
      this.refusal =
        news.case === "refused" ? "This game has no rematch." : describeFailure(asFailure(news.value.error));
      this.rematchKey = undefined;
      this.show(this.standings);
    }
  }

  private wantRematch(): void {
    if (this.rematchKey) return;
    this.rematchKey = newRequestKey();
    this.refusal = "";
    this.seated();
    this.show(this.standings);
  }

  private describeRematch(): string {
    // The bot is always there, and always willing.
    const others = this.standings.seats.filter(({ person }, seat) => this.me >= 0 && seat !== this.me && !person?.bot);
    const gone = others.find(({ connected }) => !connected);
    if (gone) return `${mention(gone.person)} has left.`;
    const undecided = others.find(({ wantsRematch }) => !wantsRematch);
    if (this.rematchKey) return undecided ? `Waiting for ${mention(undecided.person)} to agree.` : "";
    const keen = others.find(({ wantsRematch }) => wantsRematch);
    return keen ? `${mention(keen.person)} wants a rematch!` : "";
  }
}
