import type { Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { element, icon, make, setText } from "../../../shared_web/src/ui/page.js";
import { personRow } from "../../../shared_web/src/ui/people.js";
import { type Action, closeSheet, isSheetOpen, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { type Countdown, list } from "./panel.js";

export interface ReadyActions {
  /** The way to accept, which is absent if the player is ready already. */
  accept: (() => void) | undefined;
  withdraw: () => void;
}

/** The ready check, and then the wait for the others. */
export class ReadySheet {
  private readonly timer = make("p", "dial");
  private readonly seats = list(t("person.list"));
  private wholeMs = 1;
  private standings: Standings | undefined;

  constructor() {
    this.timer.setAttribute("role", "timer");
    this.timer.setAttribute("aria-label", t("game.timeLeft"));
  }

  /** Opens the sheet, unless another is in the way. */
  show(standings: Standings | undefined, me: number, time: Countdown, { accept, withdraw }: ReadyActions): void {
    if (!isSheetOpen()) {
      const actions: Action[] = accept ? [{ label: t("ready.accept"), stays: true, run: accept }] : [];
      actions.push({ label: t("action.notNow"), look: "link", run: withdraw });
      showSheet({
        look: "ready",
        title: accept ? t("ready.found") : t("ready.almost"),
        body: [this.timer, this.seats],
        actions,
        dismiss: withdraw,
      });
    }
    if (!this.isOpen) return;
    this.wholeMs = Math.max(this.wholeMs, time.leftMs);
    setText(this.timer, time.text);
    this.timer.style.setProperty("--share", `${(100 * time.leftMs) / this.wholeMs}%`);
    if (!accept) element("sheet-actions", HTMLElement).querySelector(".bold")?.remove();
    setSheetText(accept ? "" : t("ready.startsSoon"));
    if (standings === this.standings) return;
    this.standings = standings;
    const rows = standings?.seats.map(({ person, ready }, seat) => {
      const figure = ready ? make("span", "", icon("check"), make("span", "unseen", t("ready.isReady"))) : "…";
      return personRow(person, { mine: seat === me, figure });
    });
    this.seats.replaceChildren(...(rows ?? []));
  }

  close(): void {
    if (this.isOpen) closeSheet();
  }

  private get isOpen(): boolean {
    return isSheetOpen() && this.timer.isConnected;
  }
}
