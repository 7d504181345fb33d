// The way back to a guest that this browser was before the player started afresh or entered a transfer code.
import { MeSchema } from "../../generated/match3/v1/api_pb.js";
import { earlierGuests, takeOver } from "../account.js";
import { parse, request, signed } from "../net/api.js";
import { savePlace } from "../saved.js";
import { button, make } from "./page.js";
import { shortId } from "./short_id.js";

async function offer(list: HTMLElement, token: string): Promise<void> {
  const { person } = await parse(MeSchema, await request("me", signed(token)));
  const name = make("bdi", "", person?.name || `Player ${shortId(person?.playerId ?? "")}`);
  const run = (): void => {
    savePlace(undefined);
    takeOver(token);
  };
  list.append(button("plain", run, "Switch back to ", name));
}

/** Adds a button for each that the server knows now. The others are kept for another day. */
export function offerEarlierGuests(list: HTMLElement): HTMLElement {
  for (const token of earlierGuests()) offer(list, token).catch(() => undefined);
  return list;
}
