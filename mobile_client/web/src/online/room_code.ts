// The form that takes a room's code or link, and stays open until the room has been found.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { newRequestKey, RequestFailed } from "../../../shared_web/src/net/api.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { asFailure } from "../net/lobby.js";
import type { Context } from "./context.js";
import { askFor, maxTypedLength } from "./form.js";
import { answerTimeoutMs, stopWaiting, showRefusal } from "./navigation.js";

// A phone shares a link with a sentence around it.
const maxPastedLength = 1000;

function codeIn(typed: string): string {
  return (/[#&]room=([a-z\d]+)/i.exec(typed)?.[1] ?? typed.trim()).slice(0, maxTypedLength);
}

/** Gives the reason if the player is not let in. */
function askToJoin({ seat, listen }: Context, requestKey: string, code: string): Promise<RequestFailed | undefined> {
  const unreachable = new RequestFailed(ErrorCode.UNSPECIFIED, "");
  if (!seat.online) return Promise.resolve(unreachable);
  return new Promise((resolve) => {
    const end = (failure?: RequestFailed): void => {
      stop();
      resolve(failure);
    };
    const stop = listen((news) => {
      if (news.case === "room" && news.value.requestKey === requestKey) end();
      if (news.case === "startRefused" && news.value.requestKey === requestKey) end(asFailure(news.value.error));
    });
    window.setTimeout(end, answerTimeoutMs, unreachable);
    seat.ask({ case: "joinRoom", value: { requestKey, code } });
  });
}

export function askForRoom(context: Context): void {
  const answer = async (typed: string, isOpen: () => boolean): Promise<void> => {
    const [key, code] = [newRequestKey(), codeIn(typed)];
    const failure = await askToJoin(context, key, code);
    if (!isOpen()) return failure || "key" in context.place() ? undefined : stopWaiting(context, key);
    if (!failure) return context.go({ screen: "panel", page: "room", key, code });
    if (failure.code === ErrorCode.BUSY) return showRefusal(context, t("room.notOpened"), failure);
    throw failure;
  };
  askFor({
    title: t("room.joinTitle"),
    label: t("room.code"),
    isCode: true,
    maxLength: maxPastedLength,
    text: t("room.joinText"),
    verb: t("room.join"),
    answer,
  });
}
