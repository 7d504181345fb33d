// Who is playing. A guest's token and a studio's are kept apart, so that a studio's link never costs a guest's progress.
import { ErrorCode } from "../generated/match3/v1/game_pb.js";
import { createGuest, newRequestKey, RequestFailed } from "./net/api.js";
import { Backoff } from "./net/backoff.js";
import { recall, save, savePlace } from "./saved.js";

export interface Account {
  token: string;
  /** A new guest was made during this visit. */
  kind: "studio" | "guest" | "new guest";
}

/** Undefined if it would take a guest, and the server makes none. `onFailure` hears of each try that will be repeated. */
export async function signIn(
  given: string | undefined,
  onFailure: (failure: unknown) => void,
): Promise<Account | undefined> {
  if (given !== undefined && given !== recall("studio-token")) {
    save("studio-token", given);
    save("game", undefined);
  }
  const studioToken = given ?? recall("studio-token");
  if (studioToken !== undefined) return { token: studioToken, kind: "studio" };
  const guestToken = recall("guest-token");
  if (guestToken !== undefined) return { token: guestToken, kind: "guest" };

  const requestKey = newRequestKey();
  for (const backoff = new Backoff(); ; await backoff.wait()) {
    try {
      const token = await createGuest(requestKey);
      save("guest-token", token);
      save("game", undefined);
      return { token, kind: "new guest" };
    } catch (failure) {
      if (failure instanceof RequestFailed && failure.code === ErrorCode.SWITCHED_OFF) return undefined;
      onFailure(failure);
    }
  }
}

/** Drops a token that the server no longer takes, and starts the page again without it. */
export function startOver({ token, kind }: Account): void {
  const name = kind === "studio" ? "studio-token" : "guest-token";
  // Another tab may have a new one already.
  if (recall(name) === token) {
    save(name, undefined);
    save("game", undefined);
  }
  savePlace(undefined);
  location.reload();
}

/** Starts the page again as the guest that a transfer code has brought here. */
export function takeOver(token: string): void {
  save("guest-token", token);
  save("studio-token", undefined);
  save("game", undefined);
  location.reload();
}
