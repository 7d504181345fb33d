import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Room as RoomNews } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { publicPageUrl } from "../../../shared_web/src/net/addresses.js";
import type { RequestFailed } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { sentences } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make, setText } from "../../../shared_web/src/ui/page.js";
import { mention, personRow } from "../../../shared_web/src/ui/people.js";
import { closeSheet, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { asFailure, type LobbyEventKind } from "../net/lobby.js";
import { shareLink } from "../screens/invite.js";
import type { PanelPlace } from "../screens/place.js";
import { friendInviter } from "../social/room_invitations.js";
import { home, type Scene, type Context } from "./context.js";
import { enterGame, stopWaiting, showRefusal } from "./navigation.js";
import { Countdown, list, repeat, showPanel, status } from "./panel.js";
import { askForRoom } from "./room_code.js";

const fewestPlayers = 2;

/** A private room, for its host and for those who have its code. */
export class Room implements Scene {
  private readonly code = make("output", "figure code");
  private readonly link = Object.assign(make("input", "field link"), { readOnly: true, dir: "ltr" });
  private readonly share = button(
    "plain",
    () => void this.invite(),
    "share" in navigator ? t("room.shareLink") : t("room.copyLink"),
  );
  private readonly life = make("small", "");
  private readonly members = list(t("person.list"));
  private readonly news = status();
  private readonly handover = make("p", "note");
  private readonly start = button("bold", () => this.begin(), t("room.start"));
  private room: RoomNews | undefined;
  private expiry: Countdown | undefined;
  private hostPasses: Countdown | undefined;
  private waiting = true;

  constructor(
    private readonly context: Context,
    private readonly place: PanelPlace & { page: "room" },
  ) {
    this.code.setAttribute("aria-label", t("room.code"));
    this.link.setAttribute("aria-label", t("room.link"));
    this.link.addEventListener("focus", () => this.link.select());
    showPanel(t("room.title"), "", status(t("room.opening"), "note late"));
    repeat(() => this.tick());
  }

  linked(): void {
    const { key: requestKey, code, mode } = this.place;
    if (code === undefined) this.context.seat.ask({ case: "createRoom", value: { requestKey, mode } });
    else this.context.seat.ask({ case: "joinRoom", value: { requestKey, code } });
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "refused") return setText(this.news, describeFailure(asFailure(news.value)));
    if (news.case === "unsupported") return showRefusal(this.context, t("room.notOpened"), asFailure(news.value));
    if (!news.value || !("requestKey" in news.value) || news.value.requestKey !== this.place.key) return;
    if (news.case === "room") return this.show(news.value);
    this.waiting = false;
    if (news.case === "gameAssigned") return enterGame(this.context, news.value, { room: this.place.code });
    if (news.case === "startRefused") return this.refused(asFailure(news.value.error));
    this.context.go(home);
    showMessage(t("room.closed"), t("room.expired"));
  }

  leave(): void {
    this.context.saved.room = undefined;
    if (this.waiting) stopWaiting(this.context, this.place.key);
  }

  private get me(): string | undefined {
    return this.context.seat.welcome?.playerId;
  }

  private begin(): void {
    this.context.seat.ask({ case: "startRoom", value: {} });
    if (!this.context.seat.online) setText(this.news, t("room.offline"));
  }

  private refused(failure: RequestFailed): void {
    const { context } = this;
    if (failure.code !== ErrorCode.BAD_CODE) return showRefusal(context, t("room.notOpened"), failure);
    context.go(home);
    if (this.place.returning) {
      return showMessage(t("room.closed"), sentences(this.place.note, t("room.closedSince")));
    }
    const actions = [{ label: t("room.enterCode"), run: (): void => askForRoom(context) }];
    showSheet({ title: t("room.notOpened"), text: describeFailure(failure), actions, dismiss: closeSheet });
  }

  private show(room: RoomNews): void {
    const { code, mode, members, away, expiresInMs, hostPassesInMs } = room;
    if (!this.room) {
      const note = status(this.place.note, "bubble");
      const friends = friendInviter(this.context, room, this.place.invite, (text) => setText(note, text));
      const invitation = make(
        "div",
        "card stack",
        make("div", "", this.code, this.life),
        this.link,
        this.share,
        friends,
      );
      const company = make("div", "stack", note, this.members, this.news, this.handover, this.start);
      showPanel(t("room.ofMode", { mode: specOf(mode).name }), "halves top", invitation, company);
    }
    this.room = room;
    savePlace(Object.assign(this.place, { code, note: undefined, invite: undefined, returning: true }));
    this.context.saved.room = { code, key: this.place.key, until: Date.now() + expiresInMs };
    this.expiry = new Countdown(expiresInMs);
    this.hostPasses = hostPassesInMs > 0 ? new Countdown(hostPassesInMs) : undefined;
    this.tick();
    setText(this.code, code);
    this.link.value = `${publicPageUrl("")}#room=${code}`;

    const rows = members.map((one, i) => {
      const isAway = away.includes(one.playerId);
      const below = [i === 0 ? (isAway ? t("room.hostAway") : t("room.host")) : isAway ? t("room.away") : ""];
      const row = personRow(one, { mine: one.playerId === this.me, below });
      row.classList.toggle("away", isAway);
      return row;
    });
    this.members.replaceChildren(...rows);
    this.start.hidden = members[0]?.playerId !== this.me;
    this.start.disabled = members.length - away.length < fewestPlayers;
    const present = t("room.members", { members: members.length, count: room.mostMembers });
    setText(this.news, sentences(present, this.describeNext(room)));
  }

  private describeNext({ members, away, mostMembers }: RoomNews): string {
    const [host] = members;
    if (host?.playerId !== this.me) return this.hostPasses ? "" : t("room.hostStarts", { name: mention(host) });
    if (!this.start.disabled) return away.length > 0 ? t("room.leftOut") : t("room.youStart");
    if (away.length === 0) return t("room.sendLink");
    return members.length < mostMembers ? t("room.waitForOthers") : t("room.waitForFriend");
  }

  private tick(): void {
    const { room, hostPasses } = this;
    if (!room) return;
    setText(this.life, t("room.codeLasts", { time: this.expiry?.text ?? "" }));
    const heir = room.members.find(({ playerId }) => !room.away.includes(playerId));
    const passes = heir?.playerId === this.me ? "room.hostPassesToYou" : "room.hostPasses";
    setText(this.handover, hostPasses ? t(passes, { name: mention(heir), time: hostPasses.text }) : "");
  }

  private async invite(): Promise<void> {
    const outcome = await shareLink(this.link, t("room.shareText", { game: document.title }));
    if (outcome) setText(this.share, outcome);
  }
}
