import type { Inbox, InboxMessage, RoomInvitation } from "../../../shared_web/generated/match3/v1/inbox_pb.js";
import { specOf } from "../../../shared_web/src/modes.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, element } from "../../../shared_web/src/ui/page.js";
import { mention, personRow } from "../../../shared_web/src/ui/people.js";
import { isSheetOpen, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { Context } from "../online/context.js";
import { list } from "../online/panel.js";
import { joinInvitedRoom } from "./wordings.js";

// Time to see it, in a game that is not to be interrupted. The inbox keeps the invitation for longer.
const reminderMs = 20_000;

/** What happens on any screen when the inbox changes. Only an invitation to a room cannot wait until it is opened. */
export class Arrivals {
  private readonly seen = new Set<string>();
  private asks = 0;

  constructor(private readonly context: Context) {}

  hear(): void {
    const ask = ++this.asks;
    this.context.social.inbox().then((inbox) => ask === this.asks && this.take(inbox), console.warn);
  }

  private take({ messages, unread }: Inbox): void {
    const { context } = this;
    const fresh = messages.filter(({ id }) => !this.seen.has(id));
    for (const { id } of fresh) this.seen.add(id);
    if (fresh.some(({ kind }) => kind.value && ("items" in kind.value || "prize" in kind.value))) {
      document.dispatchEvent(new Event("wallet-changed"));
    }
    const place = context.place();
    if ("page" in place && place.page === "inbox") return;
    context.showUnread(unread);
    const invitation = fresh.find(({ kind, read }) => !read && kind.case === "roomInvitation");
    if (invitation?.kind.case === "roomInvitation") this.announce(invitation, invitation.kind.value);
  }

  private announce(message: InboxMessage, room: RoomInvitation): void {
    const { context } = this;
    const place = context.place();
    if ("code" in place && place.code === room.code) return;
    context.sound.star(3);
    if (place.screen !== "game" && !isSheetOpen()) return this.open(message, room);
    // Whoever is in a race or a duel cannot join another.
    if (element("game", HTMLElement).classList.contains("versus")) return;
    const open = (): void => {
      reminder.remove();
      this.open(message, room);
    };
    const reminder = button("invitation", open, t("invitation.title", { mode: specOf(room.mode).name }));
    element(place.screen === "game" ? "game" : "home", HTMLElement).append(reminder);
    window.setTimeout(() => reminder.remove(), reminderMs);
  }

  private open({ id, from }: InboxMessage, room: RoomInvitation): void {
    const { context } = this;
    const { name, look } = specOf(room.mode);
    const join = (): void => {
      context.social.deleteMessage(id).then(({ unread }) => context.showUnread(unread), console.warn);
      joinInvitedRoom(context, room);
    };
    showSheet({
      look: `invited ${look}`,
      title: t("invitation.title", { mode: name }),
      body: [list(t("invitation.rivals"), personRow(from, {}))],
      text: t("inbox.waitsInRoom", { name: mention(from) }),
      actions: [
        { label: t("room.join"), run: join },
        { label: t("action.notNow"), run: context.resume },
      ],
      guarded: true,
      dismiss: context.resume,
    });
  }
}
