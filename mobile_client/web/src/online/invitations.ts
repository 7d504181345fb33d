// Races and duels that a studio's backend has made for the player.
import { EndReason, ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Invitation } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element, make, setText } from "../../../shared_web/src/ui/page.js";
import { personRow } from "../../../shared_web/src/ui/people.js";
import { closeSheet, isSheetOpen, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { Context } from "./context.js";
import { attempt } from "./form.js";
import { Countdown, list, tickMs } from "./panel.js";

// The server says nothing when another player declines, unless the game is followed, which would leave the one in play.
const checkEveryMs = 3000;

interface Pending {
  invitation: Invitation;
  time: Countdown;
  /** An invitation's sheet opens unasked only once. */
  seen: boolean;
}

/** Between games, an invitation opens a sheet. In play, and at home once it has been put off, it is a button. */
export class Invitations {
  private readonly reminder = button("invitation", () => this.open());
  private readonly left = make("p", "");
  /** A player has one unfinished race or duel at most. */
  private pending: Pending | undefined;
  private timers: number[] = [];

  constructor(private readonly context: Context) {}

  hear(invitation: Invitation): void {
    const { gameId, mode, readyWithinMs } = invitation;
    const seen = this.pending?.invitation.gameId === gameId && this.pending.seen;
    this.forget();
    this.pending = { invitation, time: new Countdown(readyWithinMs), seen };
    this.timers = [setInterval(() => this.tick(), tickMs), setInterval(() => void this.check(), checkEveryMs)];
    setText(this.reminder, t("invitation.title", { mode: specOf(mode).name }));
    this.tick();
  }

  private get isOpen(): boolean {
    return isSheetOpen() && this.left.isConnected;
  }

  private tick(): void {
    const { pending, context, reminder } = this;
    if (!pending) return;
    const place = context.place();
    const id = pending.invitation.gameId;
    if (context.seat.joined === id || ("id" in place && place.id === id)) return this.forget();
    const playing = place.screen === "game";
    const holder = element(playing ? "game" : "home", HTMLElement);
    if (reminder.parentElement !== holder) holder.append(reminder);
    setText(this.left, t("invitation.answerWithin", { time: pending.time.text }));
    if (!pending.seen && !playing && !isSheetOpen()) this.open();
  }

  private open(): void {
    const { pending, context } = this;
    if (!pending) return;
    const { gameId: id, mode, people, rated } = pending.invitation;
    const others = people.filter(({ playerId }) => playerId !== context.seat.welcome?.playerId);
    const accept = (): void => context.go({ screen: "game", id, rivals: true });
    const decline = async (): Promise<void> => {
      try {
        await context.api.withdraw(id);
        this.dismiss(id);
      } catch (failure) {
        if (!failedWith(failure, ErrorCode.STALE)) throw failure;
        accept();
        showMessage(t("ready.tooLate"), t("ready.tooLateText"));
      }
    };
    if (!pending.seen) context.sound.star(3);
    pending.seen = true;
    showSheet({
      look: `invited ${specOf(mode).look}`,
      title: t("invitation.title", { mode: specOf(mode).name }),
      body: [
        make("div", "stack", list(t("invitation.rivals"), ...others.map((person) => personRow(person, {}))), this.left),
      ],
      text: sentences(t(rated ? "invitation.rated" : "invitation.unrated"), t("invitation.declining")),
      actions: [{ label: t("invitation.accept"), run: accept }, attempt(t("action.decline"), decline)],
      guarded: true,
      dismiss: context.resume,
    });
  }

  private async check(): Promise<void> {
    const id = this.pending?.invitation.gameId;
    if (id === undefined || document.hidden || !this.context.seat.online) return;
    const state = await this.context.api.game(id).then(
      ({ reason }) => (reason === EndReason.UNSPECIFIED ? "waiting" : "played"),
      (failure: unknown) => (failedWith(failure, ErrorCode.GAME_VOID) ? "void" : "waiting"),
    );
    if (state === "waiting" || this.pending?.invitation.gameId !== id) return;
    const wasRead = this.isOpen && state === "void";
    this.dismiss(id);
    if (wasRead) showMessage(t("calledOff.title"), t("invitation.calledOff"));
  }

  private dismiss(id: string): void {
    if (this.isOpen) closeSheet();
    if (this.pending?.invitation.gameId === id) this.forget();
    this.context.seat.unfinished.delete(id);
    this.context.refreshMenus();
  }

  private forget(): void {
    this.timers.forEach((timer) => window.clearInterval(timer));
    this.pending = undefined;
    this.reminder.remove();
  }
}
