import type { ListFriendsResponse } from "../../../shared_web/generated/match3/v1/friends_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { type Friend, FriendState } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { game } from "../../../shared_web/src/game.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, icon, make, renew, setText } from "../../../shared_web/src/ui/page.js";
import { mention, personRow } from "../../../shared_web/src/ui/people.js";
import type { LobbyEventKind } from "../net/lobby.js";
import type { Context, Scene } from "../online/context.js";
import { list, load, repeat, showPanel, status } from "../online/panel.js";
import type { PanelPlace } from "../screens/place.js";
import { amounts } from "../wallet/amounts.js";
import { friendsIn, idOf } from "./api.js";
import { askForFriendCode, showFriend, showOwnCode } from "./friend_sheets.js";
import { explainFriendship, friendRow, giftIcon, rowButton } from "./parts.js";
import { socialTabs } from "./tabs.js";

// Nobody is told when a friend comes or goes, so the list is asked for again.
const refreshEveryMs = 15_000;

/** The player's friends, and the requests that wait. */
export class Friends implements Scene {
  private readonly body = make("div", "stack");
  private readonly news = status("", "bubble");
  private readonly summary = make("p", "note");
  private readonly asking = list(t("friends.requests"));
  private readonly friends = list(t("friends.title"));
  private readonly asked = list(t("friends.asked"));
  private readonly gifts = make("p", "note gift-note");
  private asks = 0;

  constructor(
    private readonly context: Context,
    place: PanelPlace & { page: "friends" },
  ) {
    const changed = (): void => this.refresh();
    const ways = make(
      "div",
      "two",
      button("plain lead", () => showOwnCode(context), t("friends.invite")),
      button("plain", () => askForFriendCode(context, changed), t("room.enterCode")),
    );
    const unnamed = button("bubble", () => context.go({ screen: "panel", page: "profile" }), t("friends.chooseName"));
    unnamed.hidden = true;
    context.api.me().then(({ person }) => (unnamed.hidden = Boolean(person?.name)), console.warn);
    this.body.tabIndex = -1;
    showPanel(t("friends.title"), "social", ...socialTabs(context, "friends"), ways, unnamed, this.news, this.body);
    void load(
      this.body,
      () => context.social.circle(),
      (circle) => {
        this.draw(circle);
        return [this.asking, this.summary, this.friends, this.gifts, this.asked];
      },
    );
    repeat(() => document.hidden || this.refresh(), refreshEveryMs);
    if (place.code === undefined || !game.hasFriends) return;
    askForFriendCode(context, changed, place.code);
    savePlace(Object.assign(place, { code: undefined }));
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "inboxChanged") this.refresh();
  }

  /** If it fails, the list stays as it is until the next. */
  private refresh(): void {
    const ask = ++this.asks;
    this.context.social.circle().then((circle) => ask === this.asks && this.draw(circle), console.warn);
  }

  private draw(circle: ListFriendsResponse): void {
    const waiting = (state: FriendState): Friend[] => circle.friends.filter((each) => each.state === state);
    const friends = friendsIn(circle);
    const hasGift = Object.keys(circle.gift).length > 0;
    const hadFocus = this.body.contains(document.activeElement);
    renew(
      this.asking,
      waiting(FriendState.ASKING).map((each) => this.requestRow(each)),
    );
    renew(
      this.friends,
      friends.map((each) => this.row(each, hasGift)),
    );
    renew(
      this.asked,
      waiting(FriendState.ASKED).map((each) => this.askedRow(each)),
    );
    if (hadFocus && !this.body.contains(document.activeElement)) this.body.focus({ preventScroll: true });
    setText(this.summary, friends.length === 0 ? t("friends.none") : "");
    const received = { received: circle.giftsReceived, most: circle.giftsPerDay };
    const about = [
      t("friends.giftText"),
      " ",
      amounts(circle.gift),
      make("small", "", t("friends.received", received)),
    ];
    this.gifts.replaceChildren(...(hasGift && friends.length > 0 ? about : []));
  }

  private act(
    done: Promise<unknown>,
    explain = (failure: unknown): string => explainFriendship(this.context, failure),
  ): void {
    done
      .then(
        () => setText(this.news, ""),
        (failure: unknown) => {
          setText(this.news, explain(failure));
          this.news.scrollIntoView({ block: "nearest" });
        },
      )
      .then(() => this.refresh(), reportError);
  }

  private row(friend: Friend, hasGift: boolean): HTMLElement {
    const { context } = this;
    const name = mention(friend.person);
    const explain = (failure: unknown): string =>
      failedWith(failure, ErrorCode.FULL) ? t("friends.giftsFull", { name }) : explainFriendship(context, failure);
    const give = (): void => this.act(context.social.give(idOf(friend)), explain);
    const gift = friend.giftSent
      ? rowButton("done", t("friends.giftSent", { name }), () => undefined, icon("check"))
      : rowButton("plain give", t("friends.giveTo", { name }), give, giftIcon());
    if (friend.giftSent) gift.ariaDisabled = "true";
    const open = (): void => showFriend(context, friend, () => this.refresh());
    const play = rowButton("verb", t("friends.playWith", { name }), open, t("action.play"));
    return this.withId(friend, friendRow(friend, make("span", "buttons", ...(hasGift ? [gift] : []), play)));
  }

  private requestRow(friend: Friend): HTMLElement {
    const { social } = this.context;
    const [id, name] = [idOf(friend), mention(friend.person)];
    const about = (verb: string): string => t("friends.verbFor", { verb, name });
    const figure = make(
      "span",
      "buttons",
      rowButton("plain", about(t("action.decline")), () => this.act(social.part(id)), icon("close")),
      rowButton("verb", about(t("invitation.accept")), () => this.act(social.accept(id)), t("invitation.accept")),
    );
    return this.withId(friend, personRow(friend.person, { below: [t("friends.asks")], figure }), "new");
  }

  private askedRow(friend: Friend): HTMLElement {
    const label = t("friends.verbFor", { verb: t("action.cancel"), name: mention(friend.person) });
    const figure = rowButton("plain", label, () => this.act(this.context.social.part(idOf(friend))), icon("close"));
    return this.withId(friend, personRow(friend.person, { below: [t("friends.notAnswered")], figure }));
  }

  /** A line that looks the same keeps its listeners, and two players may have one name. */
  private withId(friend: Friend, row: HTMLElement, ...looks: string[]): HTMLElement {
    row.dataset.player = idOf(friend);
    row.classList.add(...looks);
    return row;
  }
}
