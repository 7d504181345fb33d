import type { Inbox, InboxMessage } from "../../../shared_web/generated/match3/v1/inbox_pb.js";
import { dateAndTime } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, icon, make, setText } from "../../../shared_web/src/ui/page.js";
import type { LobbyEventKind } from "../net/lobby.js";
import type { Context, Scene } from "../online/context.js";
import { load, showPanel, status } from "../online/panel.js";
import { explainFriendship, msOf, rowButton } from "../social/parts.js";
import { amounts } from "../wallet/amounts.js";
import { word, type Wording } from "./wordings.js";

/** The player's messages. Showing one is reading it. */
export class InboxScreen implements Scene {
  private readonly body = make("div", "stack");
  private readonly news = status("", "bubble");
  private readonly cards = make("ol", "stack cards");
  private readonly empty = make("div", "stack close vacant", icon("inbox"), status(t("inbox.none")));
  /** By their messages' ids. One that stays keeps its look of being new, and the keyboard's place. */
  private shown = new Map<string, HTMLElement>();
  private asks = 0;

  constructor(private readonly context: Context) {
    this.body.tabIndex = -1;
    this.cards.setAttribute("aria-label", t("inbox.title"));
    showPanel(t("inbox.title"), "social", this.news, this.body);
    void load(
      this.body,
      () => context.social.inbox(),
      (inbox) => {
        this.draw(inbox);
        return [this.cards, this.empty];
      },
    );
  }

  linked(): void {
    if (this.cards.isConnected) this.refresh();
  }

  hear(news: LobbyEventKind): void {
    if (news.case === "inboxChanged") this.refresh();
  }

  private refresh(): void {
    const ask = ++this.asks;
    const draw = (inbox: Inbox): unknown => ask === this.asks && this.body.isConnected && this.draw(inbox);
    this.context.social.inbox().then(draw, console.warn);
  }

  private draw({ messages }: Inbox): void {
    const { context, cards } = this;
    const hadFocus = cards.contains(document.activeElement);
    const earlier = this.shown;
    this.shown = new Map();
    for (const message of messages) {
      const wording = earlier.has(message.id) ? undefined : word(context, message);
      const card = wording ? this.card(message, wording) : earlier.get(message.id);
      if (card) this.shown.set(message.id, card);
    }
    for (const [id, card] of earlier) if (!this.shown.has(id)) card.remove();
    [...this.shown.values()].forEach(
      (card, i) => card !== cards.children[i] && cards.insertBefore(card, cards.children[i] ?? null),
    );
    if (hadFocus && !cards.contains(document.activeElement)) this.body.focus({ preventScroll: true });
    this.empty.hidden = this.shown.size > 0;

    const unread = messages.filter(({ read }) => !read).map(({ id }) => id);
    context.showUnread(0);
    if (unread.length > 0) context.social.markRead(unread).then((now) => context.showUnread(now.unread), console.warn);
  }

  private act(done: Promise<unknown> | void): void {
    const failed = (failure: unknown): void => setText(this.news, explainFriendship(this.context, failure));
    done?.then(() => setText(this.news, ""), failed).then(() => this.refresh(), reportError);
  }

  private card({ id, read, time }: InboxMessage, wording: Wording): HTMLElement {
    const { title, detail = "", items = {}, actions = [] } = wording;
    const when = make(
      "small",
      "when",
      ...(read ? [] : [make("b", "badge", t("inbox.new")), " "]),
      dateAndTime(msOf(time)),
    );
    const about = make("div", "about", make("h2", "", title), make("p", "", detail), when);
    if (Object.keys(items).length > 0) when.before(amounts(items));
    const verbs = actions.map((action, i) =>
      button(i === 0 ? "small verb" : "small plain", () => this.act(action.run()), action.label),
    );
    if (verbs.length > 0) about.append(make("div", "buttons", ...verbs));
    const remove = (): void => this.act(this.context.social.deleteMessage(id));
    const label = t("friends.verbFor", { verb: t("inbox.delete"), name: title });
    const emblem = make("span", "kind", wording.icon);
    return make(
      "li",
      read ? "list-card" : "list-card new",
      emblem,
      about,
      rowButton("discard", label, remove, icon("close")),
    );
  }
}
