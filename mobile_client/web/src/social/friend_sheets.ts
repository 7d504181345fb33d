// The sheets of the friends' screen: the player's own code, another's, and what can be done with one friend.
import { type Friend, FriendState } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { game } from "../../../shared_web/src/game.js";
import { modes, specOf } from "../../../shared_web/src/modes.js";
import { newRequestKey } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button, make } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { type Action, closeSheet, showMessage, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { Context } from "../online/context.js";
import { askFor, attempt, confirm, maxTypedLength } from "../online/form.js";
import { list, load } from "../online/panel.js";
import { idOf } from "./api.js";
import { mayChallenge, playForChallenge } from "./challenge_sending.js";
import { explainFriendship, friendRow, sharing } from "./parts.js";

// A phone shares a link with a sentence around it.
const maxPastedLength = 1000;

export function showOwnCode(context: Context, replace = ""): void {
  const body = make("div", "stack");
  const draw = (code: string): Node[] => {
    const shown = make("output", "figure code long", code);
    shown.setAttribute("aria-label", t("friends.yourCode"));
    const renew = { label: t("friends.newCode"), run: (): void => showOwnCode(context, code) };
    const ask = (): void => confirm(renew.label, t("friends.newCodeText"), renew, () => showOwnCode(context));
    return [
      shown,
      ...sharing(`friend=${code}`, t("friends.shareText", { game: document.title })),
      make("p", "hint", t("friends.codeText")),
      button("aside", ask, renew.label),
    ];
  };
  showSheet({ look: "social", title: t("friends.yourCode"), body: [body], actions: [], dismiss: closeSheet });
  void load(body, () => context.social.code(replace), draw);
}

/** With the code of a link. Even then the player is asked, since a friend sees when they are online. */
export function askForFriendCode(context: Context, changed: () => void, value?: string): void {
  const answer = async (typed: string, isOpen: () => boolean): Promise<void> => {
    const code = (/[#&]friend=([\w-]+)/.exec(typed)?.[1] ?? typed).slice(0, maxTypedLength);
    const { person, state } = await context.social.askFriend(code);
    changed();
    if (!isOpen()) return;
    const name = mention(person);
    if (state === FriendState.FRIENDS) showMessage(t("friends.title"), t("friends.nowFriends", { name }));
    else showMessage(t("friends.requestSent"), t("friends.requestSentText", { name }));
  };
  askFor({
    title: t("friends.add"),
    label: t("friends.code"),
    value,
    isCode: true,
    maxLength: maxPastedLength,
    text: value === undefined ? t("room.joinText") : t("friends.linkText"),
    verb: t("friends.ask"),
    answer,
    explain: (failure) => explainFriendship(context, failure),
  });
  // There is nothing to type, and a keyboard would cover the button.
  if (value !== undefined) document.querySelector<HTMLElement>("#sheet .bold")?.focus();
}

export function showFriend(context: Context, friend: Friend, changed: () => void): void {
  const { go, seat, social } = context;
  const [id, name] = [idOf(friend), mention(friend.person)];
  const actions = modes
    .filter((mode) => specOf(mode).rivals && seat.mayStart(mode))
    .map((mode): Action => {
      const run = (): void => go({ screen: "panel", page: "room", mode, key: newRequestKey(), invite: id });
      return { label: t("friends.inviteTo", { mode: specOf(mode).name }), look: "plain", run };
    });
  if (game.hasChallenges && mayChallenge(context)) {
    actions.unshift({ label: t("challenge.verb"), run: () => playForChallenge(context, friend.person) });
  }
  const ending = (label: string, text: string, end: () => Promise<unknown>): HTMLElement => {
    const act = async (): Promise<void> => {
      await end();
      closeSheet();
      changed();
    };
    const back = (): void => showFriend(context, friend, changed);
    return button("aside", () => confirm(label, text, attempt(label, act), back), label);
  };
  const ways = make(
    "div",
    "asides",
    ending(t("friends.remove"), t("friends.removeText", { name }), () => social.part(id)),
    ending(t("block.block"), t("friends.blockText", { name }), () => social.block(id)),
  );
  const body = [list(t("friends.one"), friendRow(friend))];
  showSheet({ look: "social", title: t("friends.one"), body, actions, foot: [ways], dismiss: closeSheet });
}
