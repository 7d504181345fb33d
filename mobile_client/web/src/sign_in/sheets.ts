// The way into the sheets for signing in and for recovery codes, which are loaded on demand.
import type { Identity, SignIns } from "../../../shared_web/generated/match3/v1/api_pb.js";
import type { SignInProvider } from "../../../shared_web/generated/match3/v1/sign_in_pb.js";
import { day } from "../../../shared_web/src/text/formats.js";
import { t } from "../../../shared_web/src/text/messages.js";
import { make } from "../../../shared_web/src/ui/page.js";
import { type Action, showSheet } from "../../../shared_web/src/ui/sheet.js";
import { attempt, confirm } from "../online/form.js";
import { hasWayBack, unlink } from "./api.js";
import { entry } from "./entry.js";
import { signInWith } from "./flow.js";
import { enterCode, getCode } from "./recovery.js";
import { tell, type Visit } from "./visit.js";

export { comeBack } from "./flow.js";

type InAccount = Visit & { token: string };

/** No provider is put before another. */
function providerButtons(visit: Visit, providers: SignInProvider[]): Action[] {
  return providers.map((provider) => ({ ...signInWith(visit, provider), look: "plain" }));
}

function identityList(visit: InAccount, identities: Identity[], providers: SignInProvider[]): HTMLElement {
  const row = ({ identityId, provider: name, linked }: Identity): HTMLElement => {
    const provider = providers.find((each) => each.name === name)?.label ?? name;
    const remove = attempt(t("signIn.unlink"), async () => {
      await unlink(visit.token, identityId);
      tell(visit, t("signIn.unlinked"), t("signIn.unlinkText", { provider }));
    });
    const run = (): void => confirm(t("signIn.unlinkTitle"), t("signIn.unlinkText", { provider }), remove, visit.back);
    const since = t("signIn.since", { day: day(Number(linked?.seconds) * 1000) });
    return entry(provider, since, identities.length > 1 ? { label: t("signIn.unlink"), run } : undefined);
  };
  return make("ol", "people", ...identities.map(row));
}

export function showWaysIn(visit: InAccount, ways: SignIns, providers: SignInProvider[]): void {
  const { identities, recoveryCodeMade } = ways;
  const unlinked = providers.filter(({ name }) => !identities.some(({ provider }) => provider === name));
  showSheet({
    look: "ways-in",
    title: t("signIn.title"),
    body: identities.length > 0 ? [identityList(visit, identities, providers)] : [],
    text: hasWayBack(ways) ? t("signIn.safeText") : t("signIn.guestText"),
    actions: [
      ...providerButtons(visit, unlinked),
      { ...getCode(visit.token, recoveryCodeMade !== undefined, visit.back), look: "plain" },
      enterCode(visit),
    ],
    dismiss: visit.back,
  });
}

/** Asks a guest who has progress to lose. */
export function showReminder(visit: InAccount, providers: SignInProvider[]): void {
  showSheet({
    look: "ways-in",
    title: t("signIn.reminder"),
    text: t("signIn.guestText"),
    actions: [
      ...providerButtons(visit, providers),
      getCode(visit.token, false, visit.back),
      { label: t("action.notNow"), look: "link", run: visit.back },
    ],
    guarded: true,
    dismiss: visit.back,
  });
}

/** For a player who is in no account. Without `back`, there is nothing else to do here. */
export function showSignIn(providers: SignInProvider[], back?: () => void): void {
  const visit = { token: undefined, back: (): void => showSignIn(providers, back) };
  showSheet({
    look: "ways-in",
    title: t("stop.noGuests"),
    actions: [...providerButtons(visit, providers), { ...enterCode(visit), look: "plain" }],
    ...(back && { dismiss: back }),
  });
}
