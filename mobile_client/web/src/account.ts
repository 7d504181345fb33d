// Who is playing. A guest has no password, so its token is never dropped unless the player signs out. It is kept apart
// from a studio's token, and from that of a designer's preview, so that no link can cost a guest's progress. A player
// who has signed in with a provider or a code is kept as a guest is.
import { ErrorCode } from "../../shared_web/generated/match3/v1/game_pb.js";
import { failedWith, newRequestKey } from "../../shared_web/src/net/api.js";
import { recall, recallList, save, saveList, savePlace } from "../../shared_web/src/saved.js";
import type { Entry } from "./entry.js";
import { Backoff } from "./net/backoff.js";
import { createGuest, isAccepted, recallCookie, renewCookie } from "./net/guests.js";

export interface Account {
  token: string;
  kind: "studio" | "guest" | "preview";
  /** Whether the account was made during this visit. */
  isNew?: boolean;
  /** The link that opened the page had a token that the server refused, and this is the sign-in from before. */
  linkRefused?: boolean;
}

/** Hears of each try that will be repeated. */
type OnFailure = (failure: unknown) => void;

// An earlier guest comes only of the player's own choice to be another. Past this many, the oldest goes.
const maxEarlierGuests = 20;

async function retry<Answer>(ask: () => Promise<Answer>, onFailure: OnFailure): Promise<Answer> {
  for (const backoff = new Backoff(); ; await backoff.wait()) {
    try {
      return await ask();
    } catch (failure) {
      onFailure(failure);
    }
  }
}

/** The tokens of the guests that this browser was before, newest first. */
export function earlierGuests(): string[] {
  return recallList<string>("earlier-guests");
}

/** `current` is the guest that this browser is from now on, and `other` one that it has been. */
export function keepEarlierGuest(other: string | undefined, current: string): void {
  const tokens = new Set(other === undefined ? earlierGuests() : [other, ...earlierGuests()]);
  tokens.delete(current);
  saveList("earlier-guests", [...tokens].slice(0, maxEarlierGuests));
}

function keep({ token, kind }: Account): void {
  if (kind === "guest") keepEarlierGuest(recall("guest-token"), token);
  save(`${kind}-token`, token);
  if (kind === "guest") save("wins", undefined);
  save("game", undefined);
}

function stored(kind: Account["kind"]): Account | undefined {
  const token = recall(`${kind}-token`);
  return token === undefined ? undefined : { token, kind };
}

async function earlierAccount(onFailure: OnFailure): Promise<Account | undefined> {
  const account = stored("studio") ?? stored("guest");
  const token = account ? undefined : await retry(recallCookie, onFailure);
  if (token === undefined) return account;
  keep({ token, kind: "guest" });
  return { token, kind: "guest" };
}

async function fromLink(token: string, onFailure: OnFailure): Promise<Account> {
  const linked: Account = { token, kind: "studio" };
  if (token === recall("studio-token")) return linked;
  const before = !(await retry(() => isAccepted(token), onFailure)) && (await earlierAccount(onFailure));
  if (before) return { ...before, linkRefused: true };
  keep(linked);
  return linked;
}

async function newGuest(kind: "guest" | "preview", onFailure: OnFailure): Promise<Account | undefined> {
  const requestKey = newRequestKey();
  const create = (): Promise<string | undefined> =>
    createGuest(requestKey, { withCookie: kind === "guest" }).catch((failure: unknown) => {
      if (failedWith(failure, ErrorCode.SWITCHED_OFF)) return undefined;
      throw failure;
    });
  const token = await retry(create, onFailure);
  if (token === undefined) return undefined;
  keep({ token, kind });
  return { token, kind, isNew: true };
}

/** The account is undefined if it would take a new guest, and the server makes none. */
export async function signIn({ token, watch }: Entry, onFailure: OnFailure): Promise<Account | undefined> {
  if (token !== undefined) return fromLink(token, onFailure);
  const preview = watch ? (stored("preview") ?? (await newGuest("preview", onFailure))) : undefined;
  return preview ?? (await earlierAccount(onFailure)) ?? newGuest("guest", onFailure);
}

/** Guards an account that the server has accepted against a browser that clears out its storage. */
export async function backUp({ token, kind, isNew }: Account): Promise<void> {
  if (kind === "preview") return;
  // Plain http has no navigator.storage.
  navigator.storage?.persist?.().catch(() => undefined);
  // A new guest came with its cookie, and another tab may have moved on to another guest.
  if (kind !== "guest" || isNew || recall("guest-token") !== token) return;
  keepEarlierGuest(await recallCookie(), token);
  await renewCookie(token);
}

/** Drops the token, and starts the page again without it. */
export function startOver({ token, kind }: Account): void {
  // Another tab may have a new one already.
  if (recall(`${kind}-token`) === token) {
    save(`${kind}-token`, undefined);
    save("game", undefined);
  }
  savePlace(undefined);
  location.reload();
}

/** Starts the page again as another guest. The one from before joins the earlier guests. */
export function takeOver(token: string): void {
  keep({ token, kind: "guest" });
  save("studio-token", undefined);
  location.reload();
}
