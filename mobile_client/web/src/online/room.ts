import type { GameAssigned, Room as RoomNews } from "../../generated/match3/v1/lobby_pb.js";
import { asFailure, type LobbyNews } from "../net/lobby.js";
import { savePlace } from "../saved.js";
import { passOn } from "../screens/invite.js";
import { button, make, setText } from "../screens/page.js";
import type { PanelPlace } from "../screens/place.js";
import { showMessage } from "../screens/sheet.js";
import { describeFailure, nameMode } from "../screens/wording.js";
import { Countdown, list, repeat, showPanel, status } from "./panel.js";
import { mention, personRow } from "./people.js";
import { home, type Scene, type Shell } from "./shell.js";
import { turnAway } from "./waiting.js";

const fewestPlayers = 2;

/** A private room, for its host and for those who have its code. */
export class Room implements Scene {
  private readonly code = make("output", "figure code");
  private readonly link = Object.assign(make("input", "field link"), { readOnly: true });
  private readonly share = button("plain", () => void this.invite(), "share" in navigator ? "Share link" : "Copy link");
  private readonly life = make("small", "");
  private readonly members = list("Players");
  private readonly news = status();
  private readonly start = button("bold", () => this.shell.seat.ask({ case: "startRoom", value: {} }), "Start");
  private expiry: Countdown | undefined;
  private waiting = true;

  constructor(
    private readonly shell: Shell,
    private readonly place: PanelPlace & { page: "room" },
  ) {
    this.code.setAttribute("aria-label", "Room code");
    this.link.setAttribute("aria-label", "Link");
    this.link.addEventListener("focus", () => this.link.select());
    showPanel("Room", "", status("Opening the room…", "note late"));
    repeat(() => this.showLife());
  }

  linked(): void {
    const { key: requestKey, code, mode } = this.place;
    if (code === undefined) this.shell.seat.ask({ case: "createRoom", value: { requestKey, mode } });
    else this.shell.seat.ask({ case: "joinRoom", value: { requestKey, code } });
  }

  hear(news: LobbyNews): void {
    if (news.case === "refused") return setText(this.news, describeFailure(asFailure(news.value)));
    if (news.case === "unsupported") return turnAway(this.shell, "Room not opened", asFailure(news.value));
    if (!news.value || !("requestKey" in news.value) || news.value.requestKey !== this.place.key) return;
    if (news.case === "room") return this.show(news.value);
    this.waiting = false;
    if (news.case === "gameAssigned") return this.play(news.value);
    if (news.case === "startRefused") return turnAway(this.shell, "Room not opened", asFailure(news.value.error));
    this.shell.go(home);
    showMessage("Room closed", "Its code has expired. Open a new room to play.");
  }

  leave(): void {
    if (this.waiting) this.shell.seat.ask({ case: "stopWaiting", value: {} });
  }

  /** Whoever is looking at the room is ready. */
  private play({ gameId: id, readyWithinMs }: GameAssigned): void {
    this.shell.go({ screen: "game", id, ...(document.hidden && { readyBy: Date.now() + readyWithinMs }) });
  }

  private show({ code, mode, members, mostMembers, expiresInMs }: RoomNews): void {
    this.place.code = code;
    savePlace(this.place);
    if (!this.expiry) {
      const invitation = make("div", "card stack", make("div", "", this.code, this.life), this.link, this.share);
      const company = make("div", "stack", this.members, this.news, this.start);
      showPanel(`${nameMode(mode)} room`, "halves top", invitation, company);
    }
    this.expiry = new Countdown(expiresInMs);
    this.showLife();
    setText(this.code, code);
    this.link.value = `${location.origin}/#room=${code}`;

    const me = this.shell.seat.welcome?.playerId;
    const rows = members.map((one, i) => personRow(one, { mine: one.playerId === me, below: [i === 0 ? "Host" : ""] }));
    this.members.replaceChildren(...rows);
    const hosting = members[0]?.playerId === me;
    this.start.hidden = !hosting;
    this.start.disabled = members.length < fewestPlayers;
    const next = !hosting
      ? `${mention(members[0])} starts the game.`
      : this.start.disabled
        ? "Send the link or the code."
        : "";
    setText(this.news, `${members.length} of ${mostMembers} players. Unrated. ${next}`);
  }

  private showLife(): void {
    if (this.expiry) setText(this.life, `The code lasts for ${this.expiry.text}`);
  }

  private async invite(): Promise<void> {
    const outcome = await passOn(this.link, "Play match3 with me");
    if (outcome) setText(this.share, outcome);
  }
}
