// What outlives a reload. A browser may forbid storage, and the game must work there too, if forgetfully.
import { listIn } from "../../../sdk/typescript/src/net/host.js";
import { serverName } from "./net/addresses.js";

type Name =
  | "guest-token"
  | "studio-token"
  | "preview-token"
  | "departures"
  | "earlier-guests"
  | "give-ups"
  | "game"
  | "language"
  | "messages"
  | "online"
  // The seed inputs, under the name that browsers already have them by.
  | "pledges"
  | "settings"
  | "taught"
  | "theme"
  | "theme-name"
  | "watched"
  | "wins";

/** Many games may share an origin. Each keeps its things under its server's name, so no token goes to another server. */
function keyOf(name: Name | "place"): string {
  return `${serverName}match3.${name}`;
}

// A portal's frame is often denied storage, and of a sandboxed one only the address outlives a reload. Nobody sees a
// frame's fragment, not even the portal, so that can hold a token.
const isFramed = window.parent !== window;
const tooLargeForAddress: Name[] = ["messages", "theme", "theme-name"];
const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

function inAddress(): [Name, string][] {
  const saved = new URLSearchParams(isFramed ? (fragment().get("saved") ?? "") : "");
  return [...saved] as [Name, string][];
}

/** What a browser that forbids storage would have kept. */
const unsaved = new Map<Name, string | undefined>(inAddress());

/** Whether only this page's address knows who is playing. */
export function isSavedInAddress(): boolean {
  return inAddress().length > 0;
}

function keepInAddress(): void {
  if (!isFramed || unsaved.size === 0) return;
  const kept = [...unsaved].filter(([name, value]) => value !== undefined && !tooLargeForAddress.includes(name));
  const parts = fragment();
  parts.set("saved", new URLSearchParams(kept as string[][]).toString());
  history.replaceState(history.state, "", `#${parts}`);
}

// The back gesture leads to an entry that has an older copy.
window.addEventListener("popstate", keepInAddress);

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return unsaved.get(name);
  }
}

export function recallList<Item>(name: Name): Item[] {
  return listIn(recall(name));
}

export function saveList(name: Name, items: unknown[]): void {
  save(name, items.length > 0 ? JSON.stringify(items) : undefined);
}

/** Where this tab was, if it is one that only a reload should bring back. */
export function recallPlace<Place>(): Place | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(keyOf("place")) ?? "null") as Place | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function savePlace(place: object | undefined): void {
  try {
    sessionStorage.setItem(keyOf("place"), JSON.stringify(place ?? null));
  } catch {
    // Nothing is lost but the convenience.
  }
}

export function save(name: Name, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), value);
  } catch {
    // Browsers limit how often a page may change its address.
    if (unsaved.get(name) === value) return;
    unsaved.set(name, value);
    keepInAddress();
  }
}
