import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Rival, Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { newRequestKey } from "../../../shared_web/src/net/api.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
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
    if (!this.isPossible) return t("rematch.none");
    return this.key ? t("rematch.waiting") : t("rematch.ask");
  }

  get news(): string {
    const { rivals, remaining, keen } = this;
    if (this.missed) return t("rematch.missed");
    if (this.refusal) return this.refusal;
    const gone = rivals.filter((rival) => !remaining.includes(rival));
    const name = mention(gone[0]?.person);
    if (remaining.length === 0) return rivals.length > 1 ? t("rematch.allLeft") : t("rematch.rivalLeft", { name });
    const undecided = remaining.find(({ wantsRematch, person }) => !wantsRematch && !person?.bot);
    const lines = [];
    if (gone.length > 0)
      lines.push(t(gone.length > 1 ? "rematch.severalLeft" : "rematch.left", { name, count: gone.length }));
    if (this.key && undecided) lines.push(t("rematch.waitingFor", { name: mention(undecided.person) }));
    if (!this.key && keen) lines.push(t("rematch.wanted", { name: mention(keen.person) }));
    return sentences(...lines);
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
      if (failure.code === ErrorCode.BUSY || failure.detail?.playerId) showRefusal(context, t("rematch.none"), failure);
    } else if (news.case === "refused" && key) {
      this.key = undefined;
      this.refusal = t("rematch.refused");
    }
  }

  leave(): void {
    if (this.key) declineLateGame(this.context, this.key);
  }

  private get keen(): Rival | undefined {
    return this.remaining.find(({ wantsRematch, person }) => wantsRematch && !person?.bot);
  }
}
