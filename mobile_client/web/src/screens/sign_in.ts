// Leads to the sheets of sign_in/ from outside the profile, and fetches them only then.
import { sharesOriginWithServer } from "../../../shared_web/src/net/addresses.js";
import { recallList, saveList } from "../../../shared_web/src/saved.js";
import { importFailed } from "../defer.js";
import { loadOnlineStyles } from "../online/styles.js";
import { hasWayBack, listProviders, listSignIns } from "../sign_in/api.js";
import { showLinkNotice } from "./notices.js";

type Sheets = typeof import("../sign_in/sheets.js");

// After how many wins a guest is asked to keep a way back in. Without the cookie, the first is worth it.
const hasCookie = sharesOriginWithServer && window.parent === window;
const winsToAskAt = [hasCookie ? 5 : 1, 15, 50];

async function loadSheets(): Promise<Sheets> {
  return (await Promise.all([import("../sign_in/sheets.js"), loadOnlineStyles()]))[0];
}

/** The provider has sent the browser back with `fragment`. */
export function finishSignIn(token: string | undefined, fragment: string, back: () => void): void {
  showLinkNotice("");
  loadSheets().then(({ comeBack }) => comeBack({ token, back }, fragment), importFailed);
}

/** For a player who is in no account. Without `back` it takes the place of a sheet, and only if there is a provider. */
export async function offerSignIn(back?: () => void): Promise<void> {
  const providers = await listProviders();
  if (back || providers.length > 0) (await loadSheets()).showSignIn(providers, back);
}

/** Counts a win. Gives a function that goes on from its result, by way of the reminder if that is due. */
export function countWin(token: string): (goOn: () => void) => void {
  const [before = 0, askedAt = 0] = recallList<number>("wins");
  const wins = before + 1;
  saveList("wins", [wins, askedAt]);
  const settle = (): void => saveList("wins", [wins, wins]);
  let lead = (goOn: () => void): void => goOn();
  const prepare = async (): Promise<void> => {
    if (hasWayBack(await listSignIns(token))) return settle();
    const ready = Promise.all([loadSheets(), listProviders()]);
    lead = (back): void => {
      settle();
      ready.then(([{ showReminder }, providers]) => showReminder({ token, back }, providers), back);
    };
    await ready;
  };
  // If it fails, the next win tries again.
  if (winsToAskAt.some((count) => askedAt < count && count <= wins)) prepare().catch(console.warn);
  return (goOn) => lead(goOn);
}
