import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Rival, Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { newRequestKey } from "../../../shared_web/src/net/api.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { asFailure, type LobbyEventKind } from "../net/lobby.js";
import type { Context } from "./context.js";
import { declineLateGame, enterGame, showRefusal } from "./navigation.js";
import { Countdown } from "./panel.js";

// The server waits for everybody who is still seated, so a player who does not answer gives up the seat after this.
const answerMs = 30_000;

/** A player's part in asking for the same game again. */
export class Rematch {
  private key: string | undefined;
  private refusal = "";
  private timeToAnswer: Countdown | undefined;
  private missed = false;
  /** Every rival, and those of them who are still at the game. The bot always is. */
  private rivals: Rival[] = [];
  private remaining: Rival[] = [];

  constructor(
    private readonly context: Context,
    private readonly me: number,
  ) {}

  get isPossible(): boolean {
    return this.remaining.length > 0 && !this.missed;
  }

  get label(): string {
    if (!this.isPossible) return "No rematch";
    return this.key ? "Waiting…" : "Rematch";
  }

  get news(): string {
    const { rivals, remaining, keen } = this;
    if (this.missed) return "You did not answer in time, so there is no rematch for you.";
    if (this.refusal) return this.refusal;
    const gone = rivals.filter((rival) => !remaining.includes(rival));
    const left =
      gone.length > 1 ? `${gone.length} players have left` : gone[0] && `${mention(gone[0].person)} has left`;
    if (remaining.length === 0) return `${rivals.length > 1 ? "The others have left" : left}, so there is no rematch.`;
    const undecided = remaining.find(({ wantsRematch, person }) => !wantsRematch && !person?.bot);
    const lines = left ? [`${left}.`] : [];
    if (this.key && undecided) lines.push(`Waiting for ${mention(undecided.person)} to agree.`);
    if (!this.key && keen) lines.push(`${mention(keen.person)} wants a rematch!`);
    return lines.join(" ");
  }

  /** The time to answer, which is empty unless somebody waits for the player. */
  get timeLeft(): string {
    return this.timeToAnswer?.text ?? "";
  }

  follow({ seats }: Standings): void {
    this.rivals = seats.filter((_, seat) => seat !== this.me);
    this.remaining = this.rivals.filter(({ connected, person }) => connected || person?.bot);
    const awaited = this.keen && !this.key && !this.missed;
    this.timeToAnswer = awaited ? (this.timeToAnswer ?? new Countdown(answerMs)) : undefined;
    if (this.timeToAnswer?.leftMs !== 0) return;
    this.missed = true;
    this.timeToAnswer = undefined;
    this.context.seat.leave();
  }

  ask(): void {
    if (this.key) return;
    this.key = newRequestKey();
    this.refusal = "";
    this.seated();
  }

  /** The server forgets the request with the link that brought it. */
  seated(): void {
    if (this.key) this.context.seat.ask({ case: "rematch", value: { requestKey: this.key } });
  }

  hear(news: LobbyEventKind): void {
    const { key, context } = this;
    if (news.case === "gameAssigned" && news.value.requestKey === key) {
      this.key = undefined;
      enterGame(context, news.value);
    } else if (news.case === "startRefused" && news.value.requestKey === key) {
      const failure = asFailure(news.value.error);
      this.key = undefined;
      this.refusal = describeFailure(failure);
      if (failure.code === ErrorCode.BUSY || failure.detail?.playerId) showRefusal(context, "No rematch", failure);
    } else if (news.case === "refused" && key) {
      this.key = undefined;
      this.refusal = "This game has no rematch.";
    }
  }

  leave(): void {
    if (this.key) declineLateGame(this.context, this.key);
  }

  private get keen(): Rival | undefined {
    return this.remaining.find(({ wantsRematch, person }) => wantsRematch && !person?.bot);
  }
}
