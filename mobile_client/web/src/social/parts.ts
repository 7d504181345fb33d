// What the screens for friends, challenges and the inbox share.
import type { Timestamp } from "@bufbuild/protobuf/wkt";

import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { Friend } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { publicPageUrl } from "../../../shared_web/src/net/addresses.js";
import { failedWith } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make, setText, shape } from "../../../shared_web/src/ui/page.js";
import { mention, personRow } from "../../../shared_web/src/ui/people.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import type { Context } from "../online/context.js";
import { list } from "../online/panel.js";
import { shareLink } from "../screens/invite.js";

export function msOf(time: Timestamp | undefined): number {
  return Number(time?.seconds ?? 0) * 1000;
}

export function giftIcon(): SVGElement {
  const d = "M4 8h16v4H4zM6 12v8h12v-8M12 8v12M12 8C7 8 6 3 9 3.5q2 .5 3 4.5q1-4 3-4.5C18 3 17 8 12 8";
  return shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, shape("path", { d, "stroke-width": 2 }));
}

/** A small button in a line of a list. `name` says whom it is about, for a screen reader. */
export function rowButton(look: string, name: string, run: () => void, ...face: (Node | string)[]): HTMLButtonElement {
  const made = button(`small ${look}`, run, ...face);
  made.setAttribute("aria-label", name);
  return made;
}

/** A link to the game with this in its fragment, and the button that shares it. */
export function sharing(fragment: string, text: string): HTMLElement[] {
  const value = `${publicPageUrl("")}#${fragment}`;
  const field = Object.assign(make("input", "field link"), { readOnly: true, dir: "ltr", value });
  field.setAttribute("aria-label", t("room.link"));
  field.addEventListener("focus", () => field.select());
  const share = async (): Promise<void> => {
    const outcome = await shareLink(field, text);
    if (outcome) setText(verb, outcome);
  };
  const verb = button(
    "bold share",
    () => void share(),
    "share" in navigator ? t("room.shareLink") : t("room.copyLink"),
  );
  return [field, verb];
}

export function friendRow(friend: Friend, figure: Node | string = ""): HTMLElement {
  const { person, online, levelNumber } = friend;
  const facts = [online && t("friends.online"), levelNumber > 0 && t("game.level", { number: levelNumber })];
  const row = personRow(person, { below: [facts.filter(Boolean).join(" · ")], figure });
  row.classList.toggle("online", online);
  return row;
}

export interface Sending {
  verb: string;
  send(friend: Friend): Promise<unknown>;
  /** Hears why one could not be sent, or nothing once one has been. */
  tell(text: string): void;
  explain?(failure: unknown): string;
}

/** Friends, each with a button that sends them something once. */
export function friendPicker(friends: Friend[], sending: Sending): HTMLElement {
  const row = (friend: Friend): HTMLElement => {
    const name = mention(friend.person);
    let sent = false;
    const send = async (): Promise<void> => {
      if (sent) return;
      sent = true;
      try {
        await sending.send(friend);
        verb.classList.add("done");
        setText(verb, t("friends.sent"));
        verb.setAttribute("aria-label", t("friends.sentTo", { name }));
        sending.tell("");
      } catch (failure) {
        sent = false;
        sending.tell(sending.explain?.(failure) ?? describeFailure(failure));
      }
    };
    const label = t("friends.verbFor", { verb: sending.verb, name });
    const verb = rowButton("verb", label, () => void send(), sending.verb);
    return friendRow(friend, verb);
  };
  return list(t("friends.title"), ...friends.map(row));
}

/** Why a request or its acceptance came to nothing. */
export function explainFriendship({ seat }: Context, failure: unknown): string {
  if (failedWith(failure, ErrorCode.NOT_FOUND)) return t("friends.gone");
  if (failedWith(failure, ErrorCode.NOT_ALLOWED) && !failure.detail?.keptApart) return t("friends.ownCode");
  if (!failedWith(failure, ErrorCode.FULL)) return describeFailure(failure);
  return failure.detail?.playerId === seat.welcome?.playerId ? t("friends.youAreFull") : t("friends.theyAreFull");
}
