// The page's part in the code flow. It makes a key, and the server takes the provider's code only with that key.
import { ErrorCode } from "../../../shared_web/generated/match3/v1/game_pb.js";
import type { SignInProvider } from "../../../shared_web/generated/match3/v1/sign_in_pb.js";
import { serverUrl } from "../../../shared_web/src/net/addresses.js";
import { failedWith, newRequestKey } from "../../../shared_web/src/net/api.js";
import { recallList, saveList } from "../../../shared_web/src/saved.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { type Action, setSheetText, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { describeFailure } from "../../../shared_web/src/ui/wording.js";
import { attempt } from "../online/form.js";
import { beginSignIn, finishSignIn } from "./api.js";
import { link } from "./linking.js";
import { tell, type Visit } from "./visit.js";

/** What the page has to know when the provider sends the browser back. */
interface Departure {
  state: string | null;
  browserKey: string;
  /** Whether the player was in an account. */
  linking: boolean;
  /** The query of the page's address. */
  search: string;
}

// One for each tab that is at a provider.
const maxDepartures = 5;
let lastPopup: AbortController | undefined;

function explain(failure: unknown): string {
  if (failedWith(failure, ErrorCode.UNAUTHENTICATED)) return t("signIn.failedText");
  if (failedWith(failure, ErrorCode.MALFORMED)) return t("signIn.notHere");
  return failedWith(failure, ErrorCode.UNAVAILABLE) ? t("signIn.unavailable") : describeFailure(failure);
}

async function finish(visit: Visit, answer: URLSearchParams, browserKey: string | undefined): Promise<void> {
  const code = answer.get("code");
  if (!code || !browserKey) return tell(visit, t("signIn.failed"), t("signIn.failedText"));
  showSheet({ title: t("signIn.waiting"), actions: [] });
  try {
    const idToken = await finishSignIn(answer.get("sign-in") ?? "", code, browserKey);
    await link(visit, { idToken, requestKey: newRequestKey() });
  } catch (failure) {
    tell(visit, t("signIn.failed"), explain(failure));
  }
}

async function leave({ token }: Visit, provider: string): Promise<void> {
  const browserKey = newRequestKey();
  const url = new URL(await beginSignIn(provider, browserKey, false));
  const state = url.searchParams.get("state");
  const departure: Departure = { state, browserKey, linking: token !== undefined, search: location.search };
  saveList("departures", [departure, ...recallList("departures")].slice(0, maxDepartures));
  location.assign(url);
}

/** `fragment` is what the provider has sent the browser back with. */
export function comeBack(visit: Visit, fragment: string): void {
  const answer = new URLSearchParams(fragment);
  const departures = recallList<Departure>("departures");
  const own = departures.find(({ state }) => state === answer.get("sign-in"));
  if (own?.search && !location.search) return location.replace(`${own.search}#${fragment}`);
  const others = departures.filter((each) => each !== own);
  saveList("departures", others);
  void finish({ ...visit, token: own?.linking ? visit.token : undefined }, answer, own?.browserKey);
}

/** Providers refuse to be shown in a frame. */
async function openPopup(visit: Visit, provider: string): Promise<void> {
  // A browser allows it only at the tap itself.
  const popup = window.open("", "_blank", "popup,width=500,height=680");
  if (!popup) return setSheetText(t("signIn.blocked"));
  const browserKey = newRequestKey();
  lastPopup?.abort();
  const listening = (lastPopup = new AbortController());
  const hear = ({ source, origin, data }: MessageEvent<{ match3SignIn?: string } | null>): void => {
    if (source !== popup || origin !== new URL(serverUrl("")).origin || !data?.match3SignIn) return;
    listening.abort();
    popup.close();
    void finish(visit, new URLSearchParams(data.match3SignIn), browserKey);
  };
  window.addEventListener("message", hear, { signal: listening.signal });
  try {
    popup.location.replace(await beginSignIn(provider, browserKey, true));
  } catch (failure) {
    popup.close();
    throw failure;
  }
}

export function signInWith(visit: Visit, { name, label }: SignInProvider): Action {
  const go = window.parent === window ? leave : openPopup;
  return attempt(t("signIn.with", { provider: label }), () => go(visit, name), explain);
}
