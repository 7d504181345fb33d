// The routes that give a page its token, and that tell whether one is good.
import {
  CreateGuestResponseSchema,
  RecallGuestResponseSchema,
} from "../../../shared_web/generated/match3/v1/api_pb.js";
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import { sharesOriginWithServer } from "../../../shared_web/src/net/addresses.js";
import { failedWith, parse, posting, request, signed } from "../../../shared_web/src/net/api.js";

/** The new guest's token. With the cookie, it takes the place of the guest that the cookie held. */
export async function createGuest(requestKey: string, { withCookie = true } = {}): Promise<string> {
  const answer = await request("guests", { ...posting({ requestKey }), ...(!withCookie && { credentials: "omit" }) });
  return (await parse(CreateGuestResponseSchema, answer)).token;
}

/** The token in the guest's cookie. Undefined only if the server says that there is none. */
export async function recallCookie(): Promise<string | undefined> {
  if (!sharesOriginWithServer) return undefined;
  try {
    return (await parse(RecallGuestResponseSchema, await request("guest-cookie/token", { method: "POST" }))).token;
  } catch (failure) {
    // Behind a proxy that hides the page's origin the server neither reads nor sets a cookie, so none can be lost.
    if (failedWith(failure, ErrorCode.NOT_FOUND, ErrorCode.NOT_ALLOWED)) return undefined;
    throw failure;
  }
}

export async function renewCookie(token: string): Promise<void> {
  if (sharesOriginWithServer) await request("guest-cookie", { ...signed(token), method: "PUT" });
}

/** Whether the server knows the token. A banned player's is known. */
export async function isAccepted(token: string): Promise<boolean> {
  // No header could carry another, and the request would fail as if there were no network.
  if (!/^[!-~]+$/.test(token)) return false;
  try {
    await request("me", signed(token));
  } catch (failure) {
    if (failedWith(failure, ErrorCode.UNAUTHENTICATED)) return false;
    if (!failedWith(failure, ErrorCode.BANNED)) throw failure;
  }
  return true;
}
