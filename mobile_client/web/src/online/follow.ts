import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Standings } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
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
  private readonly done = button("plain", () => this.goBack(), "Done");
  private time: Countdown | undefined;
  private ended = false;

  constructor(
    private readonly context: Context,
    private readonly gameId: string,
    private readonly modeName: string,
  ) {
    const note = make("p", "note", `The boards stay hidden until the ${modeName.toLowerCase()} is over.`);
    showPanel(modeName, "following", this.clock, this.lanes.root, note);
    repeat(() => setText(this.clock, this.time?.text ?? ""));
  }

  linked(): void {
    if (!this.ended) this.context.seat.ask({ case: "follow", value: { gameId: this.gameId } });
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "refused") {
      this.goBack();
      const title = news.value.code === ErrorCode.GAME_VOID ? "Game called off" : "Game not opened";
      showMessage(title, describeFailure(asFailure(news.value)));
    }
    if (news.case !== "standings" || news.value.gameId !== this.gameId) return;
    const standings = news.value;
    if (standings.void)
      return showPanel(this.modeName, "", status(`This ${this.modeName.toLowerCase()} was called off.`), this.done);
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
      const look = button("verb", () => this.context.go({ screen: "game", id: this.gameId, watch: seat }), "Board");
      look.setAttribute("aria-label", `Board of ${nameOf(standings.seats[seat]?.person)}`);
      row.append(look);
      return row;
    });
    showPanel(`${this.modeName} over`, "", resultList(...rows), status(explainEnding(standings, -1)), this.done);
  }
}
