// The way back to a guest that this browser was before the player started afresh or entered a transfer code.
import { MeSchema } from "../../../shared_web/generated/match3/v1/api_pb.js";
import { parse, request, signed } from "../../../shared_web/src/net/api.js";
import { savePlace } from "../../../shared_web/src/saved.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { button } from "../../../shared_web/src/ui/page.js";
import { mention } from "../../../shared_web/src/ui/people.js";
import { earlierGuests, takeOver } from "../account.js";

async function offer(list: HTMLElement, token: string): Promise<void> {
  const { person } = await parse(MeSchema, await request("me", signed(token)));

  const run = (): void => {
    savePlace(undefined);
    takeOver(token);
  };
  list.append(button("plain", run, t("settings.switchBack", { name: mention(person) })));
}

/** Adds a button for each that the server knows now. The others are kept for another day. */
export function offerEarlierGuests(list: HTMLElement): HTMLElement {
  for (const token of earlierGuests()) offer(list, token).catch(() => undefined);
  return list;
}
