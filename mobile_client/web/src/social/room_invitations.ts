import type { Room } from "../../../shared_web/generated/match3/v1/lobby_pb.js";
import type { Friend } from "../../../shared_web/generated/match3/v1/social_pb.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { closeSheet, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import type { Context } from "../online/context.js";
import { idOf } from "./api.js";
import { explainFriendship, friendPicker } from "./parts.js";

/**
 * A room's button for inviting friends, which is hidden from a player who has none. `first` is the id of one who is
 * invited at once, and `tell` hears what came of that.
 */
export function friendInviter(
  context: Context,
  { code, mode }: Room,
  first: string | undefined,
  tell: (text: string) => void,
): HTMLElement {
  const { social } = context;
  const send = (friend: Friend): Promise<unknown> => social.invite(idOf(friend), code, mode);
  const explain = (failure: unknown): string => explainFriendship(context, failure);
  let friends: Friend[] = [];
  const open = (): void => {
    const body = [friendPicker(friends, { verb: t("friends.inviteVerb"), send, tell: setSheetText, explain })];
    const actions = [{ label: t("action.done"), run: closeSheet }];
    showSheet({ look: "social", title: t("friends.title"), body, actions, dismiss: closeSheet });
  };
  const inviter = button("plain", open, t("friends.choose"));
  inviter.hidden = true;
  const begin = async (): Promise<void> => {
    friends = await social.friends();
    inviter.hidden = friends.length === 0;
    const chosen = friends.find((friend) => idOf(friend) === first);
    if (!chosen) return;
    await send(chosen);
    tell(t(chosen.online ? "friends.invited" : "friends.invitedAway", { name: mention(chosen.person) }));
  };
  begin().catch((failure: unknown) => first !== undefined && tell(explain(failure)));
  return inviter;
}
