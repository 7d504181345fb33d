// Signing in by OpenID Connect: the page leaves for the provider, and the browser comes back with a code.
import type { Api } from "./api.js";
import { StaffRedirectSchema, StaffSessionSchema } from "./schema.js";
import { randomHex } from "./words.js";

// Only this tab has it, so the code of somebody else's sign-in is of no use here.
const attemptKey = "staff-sign-in";

interface Attempt {
  browserKey: string;
  /** The page that was asked for. */
  hash: string;
}

export async function goToProvider(api: Api, provider: string): Promise<void> {
  const browserKey = randomHex(24);
  const asked = { provider, browserKey, page: location.origin + location.pathname };
  const { url } = await api.ask(StaffRedirectSchema, "provider-sign-ins", "POST", asked);
  sessionStorage.setItem(attemptKey, JSON.stringify({ browserKey, hash: location.hash } satisfies Attempt));
  location.assign(url);
}

/** Gives a session's token if the browser has just come back from a provider. */
export async function finishProviderSignIn(api: Api): Promise<string | undefined> {
  const answer = new URLSearchParams(location.hash.slice(1));
  const [state, code] = [answer.get("sign-in"), answer.get("code")];
  if (!state) return undefined;
  const { browserKey, hash = "" } = JSON.parse(sessionStorage.getItem(attemptKey) ?? "{}") as Partial<Attempt>;
  sessionStorage.removeItem(attemptKey);
  history.replaceState(null, "", location.pathname + hash);
  if (!browserKey) throw new Error("That sign-in was not begun in this tab. Try again.");
  if (!code) throw new Error("The provider did not sign you in.");
  return (await api.ask(StaffSessionSchema, "provider-sessions", "POST", { browserKey, state, code })).token;
}
