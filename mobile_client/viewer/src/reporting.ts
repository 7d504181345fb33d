// The button with which a player of this site reports or blocks somebody whom they see in a replay.
import { MeSchema } from "../../shared_web/generated/match3/v1/api_pb.js";
import type { Person } from "../../shared_web/generated/match3/v1/game_pb.js";
import { parse, request, signed } from "../../shared_web/src/net/api.js";
import { recall } from "../../shared_web/src/saved.js";
import { t } from "../../shared_web/src/text/messages.js";
import { element } from "../../shared_web/src/ui/page.js";
import { flagIcon, othersAmong, showReport } from "../../shared_web/src/ui/report.js";
import { showMessage } from "../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../shared_web/src/ui/wording.js";

/** `gameId` is undefined for a game that is not this site's. */
export function offerReport(gameId: string | undefined, people: Person[], signal: AbortSignal): void {
  const flag = element("report", HTMLElement);
  flag.hidden = gameId === undefined;
  if (gameId === undefined) return;
  flag.replaceChildren(flagIcon());
  const open = async (): Promise<void> => {
    const token = recall("studio-token") ?? recall("guest-token");
    if (token === undefined) return showMessage(t("report.title"), t("report.playFirst"));
    const { person } = await parse(MeSchema, await request("me", signed(token)));
    if (!signal.aborted) showReport(token, othersAmong(people, person?.playerId), { gameId });
  };
  const fail = (failure: unknown): void => showMessage(t("report.title"), describeFailure(failure));
  flag.addEventListener("click", () => void open().catch(fail), { signal });
}
