import { ErrorCode, type Mode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { nounOf, specOf } from "../../../shared_web/src/modes.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { nameOf } from "../../../shared_web/src/ui/people.js";
import { showMessage } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { asFailure, type LobbyEventKind } from "../net/lobby.js";
import type { Scene, Context } from "./context.js";
import { Lanes } from "./lanes.js";
import { explainEnding, resultList, resultRows } from "./outcome.js";
import { Countdown, repeat, showPanel, status } from "./panel.js";

/** A race, for a watcher: its scores while it runs, and its boards once it has ended. */
export class Follow implements Scene {
  private readonly clock = make("p", "figure");
  private readonly lanes = new Lanes(Infinity);
  private readonly done = button("plain", () => this.goBack(), t("action.done"));
  private time: Countdown | undefined;
  private ended = false;

  constructor(
    private readonly context: Context,
    private readonly gameId: string,
    private readonly mode: Mode,
  ) {
    const note = make("p", "note", t("watch.hidden", { mode: nounOf(mode) }));
    showPanel(specOf(mode).name, "following", this.clock, this.lanes.root, note);
    repeat(() => setText(this.clock, this.time?.text ?? ""));
  }

  linked(): void {
    if (!this.ended) this.context.seat.ask({ case: "follow", value: { gameId: this.gameId } });
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "refused") {
      this.goBack();
      const title = news.value.code === ErrorCode.GAME_VOID ? t("calledOff.title") : t("game.notOpened");
      showMessage(title, describeFailure(asFailure(news.value)));
    }
    if (news.case !== "standings" || news.value.gameId !== this.gameId) return;
    const standings = news.value;
    if (standings.void)
      return showPanel(
        specOf(this.mode).name,
        "",
        status(t("watch.calledOff", { mode: nounOf(this.mode) })),
        this.done,
      );
    if (standings.ending) return this.showResult(standings);
    this.time = new Countdown(standings.timeLeftMs);
    setText(this.clock, this.time.text);
    this.lanes.show(standings.seats);
  }

  goBack(): void {
    this.context.go({ screen: "panel", page: "live" });
  }

  private showResult(standings: Standings): void {
    if (this.ended) return;
    this.ended = true;
    const rows = resultRows(standings, -1).map(([row, seat]) => {
      const look = button(
        "verb",
        () => this.context.go({ screen: "game", id: this.gameId, watch: seat }),
        t("watch.board"),
      );
      look.setAttribute("aria-label", t("watch.boardOf", { name: nameOf(standings.seats[seat]?.person) }));
      row.append(look);
      return row;
    });
    showPanel(
      t("watch.over", { mode: specOf(this.mode).name }),
      "",
      resultList(...rows),
      status(explainEnding(standings, -1)),
      this.done,
    );
  }
}
