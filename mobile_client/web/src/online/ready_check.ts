import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import type { GamePlace } from "../screens/place.js";
import { home, type Context } from "./context.js";
import { leaveCalledOff, returnToRoom } from "./navigation.js";
import { Countdown, repeat } from "./panel.js";
import { ReadySheet } from "./ready_sheet.js";

// Others who are ready at once should not make a sheet flash by.
const quietWaitMs = 700;
// Well within the grace period of a game that has started meanwhile.
const withdrawAgainMs = 2000;

/** A player's part in a race or a duel until it starts: getting ready, waiting for the others, or calling it off. */
export class ReadyCheck {
  private readonly sheet = new ReadySheet();
  private readonly quiet = new Countdown(quietWaitMs);
  private state: "asked" | "ready" | "withdrawing" | "over";
  private time: Countdown | undefined;
  private standings: Standings | undefined;
  private me = -1;
  private requesting = false;
  private toldOfOutage = false;

  constructor(
    private readonly context: Context,
    private readonly place: GamePlace,
  ) {
    const leftMs = (place.readyBy ?? 0) - Date.now();
    this.state = place.readyBy === undefined ? "ready" : "asked";
    if (leftMs > 0) this.time = new Countdown(leftMs);
    if (context.saved.game?.id !== place.id) context.saved.game = { id: place.id };
    repeat(() => this.show());
    repeat(() => void this.requestWithdrawal(), withdrawAgainMs);
  }

  /** Enters a game that has not been joined yet. */
  enter(): void {
    if (this.state === "ready") this.context.seat.join(this.place.id);
    else this.context.sound.star(3);
    this.show();
  }

  linked(): void {
    if (this.state === "asked") this.context.seat.ask({ case: "follow", value: { gameId: this.place.id } });
    void this.requestWithdrawal();
  }

  follow(standings: Standings, me: number): void {
    Object.assign(this, { standings, me });
    if (standings.void) return this.calledOff();
    this.time = standings.readyLeftMs > 0 ? new Countdown(standings.readyLeftMs) : undefined;
    // The game was started from another tab, or before a reload.
    if (this.state === "asked" && !this.time && standings.seats.every(({ ready }) => ready)) this.accept();
    this.show();
  }

  /** The standings say why, unless the player was away when it happened. */
  calledOff(): void {
    if (this.state === "withdrawing") return this.withdrawn();
    const seats = this.standings?.void ? this.standings.seats : [];
    const leave = (reason: string, letDown: boolean): void =>
      leaveCalledOff(this.context, this.place.id, reason, letDown);
    const quitter = seats.find(({ withdrew }) => withdrew);
    if (quitter && quitter === seats[this.me]) return this.withdrawn();
    if (quitter) return leave(t("calledOff.byPlayer", { name: mention(quitter.person) }), true);
    if (seats.length === 0) return leave(t("calledOff.beforeStart"), this.state === "ready");
    if (this.state === "asked") return leave(t("calledOff.youLate"), false);
    const late = seats.find(({ ready, connected }, seat) => seat !== this.me && !(ready && connected));
    leave(late ? t("calledOff.playerLate", { name: mention(late.person) }) : t("calledOff.somebodyLate"), true);
  }

  withdraw(): void {
    if (this.state === "withdrawing") return;
    this.state = "withdrawing";
    this.toldOfOutage = false;
    // A game does not start with an empty seat, and the next link must not take the seat again.
    this.context.seat.leave();
    showSheet({ title: t("action.notNow"), text: t("ready.withdrawing"), actions: [] });
    void this.requestWithdrawal();
  }

  /** The game has started, or the player has left its screen. */
  end(): void {
    this.state = "over";
    this.sheet.close();
  }

  private accept(): void {
    this.state = "ready";
    savePlace(undefined);
    this.context.seat.join(this.place.id);
    this.show();
  }

  private async requestWithdrawal(): Promise<void> {
    if (this.state !== "withdrawing" || this.requesting) return;
    this.requesting = true;
    const outcome = await this.context.api.withdraw(this.place.id).then(
      () => (): void => this.withdrawn(),
      (failure: unknown) => (): void => this.notWithdrawn(failure),
    );
    this.requesting = false;
    if (this.state === "withdrawing") outcome();
  }

  private withdrawn(): void {
    const { context, place } = this;
    const room = context.saved.takeGame(place.id)?.room;
    context.seat.unfinished.delete(place.id);
    if (room === undefined) context.go(home);
    else returnToRoom(context, room, t("calledOff.byYou"));
  }

  private notWithdrawn(failure: unknown): void {
    const { go, resume } = this.context;
    if (failedWith(failure, ErrorCode.STALE)) {
      this.time = undefined;
      const text = t("ready.tooLateRunning");
      showSheet({
        title: t("ready.tooLate"),
        text,
        actions: [{ label: t("action.play"), run: resume }],
        dismiss: resume,
      });
      this.accept();
    } else if (!failedWith(failure, ErrorCode.UNSPECIFIED, ErrorCode.UNAVAILABLE, ErrorCode.RATE_LIMITED)) {
      go(home);
      showMessage(t("ready.notCalledOff"), describeFailure(failure));
    } else if (!this.toldOfOutage) {
      this.toldOfOutage = true;
      const text = t("ready.notYetText");
      showSheet({
        title: t("ready.notYet"),
        text,
        actions: [{ label: t("ready.playAfterAll"), run: (): void => this.accept() }],
      });
    }
  }

  private show(): void {
    const { state, time } = this;
    if (!time || (state !== "asked" && (state !== "ready" || this.quiet.leftMs > 0))) return;
    const accept = state === "asked" ? (): void => this.accept() : undefined;
    this.sheet.show(this.standings, this.me, time, { accept, withdraw: () => this.withdraw() });
  }
}
