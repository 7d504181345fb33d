// What outlives a reload. A browser may forbid storage, as it does in a sandboxed frame, and the game must work
// there too. The history's entry then holds it all, until the tab is closed.
import { serverName } from "./net/addresses.js";

type Name =
  | "guest-token"
  | "studio-token"
  | "preview-token"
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
  | "watched";

/** Many games may share an origin. Each keeps its things under its server's name, so no token goes to another server. */
function keyOf(name: Name | "place"): string {
  return `${serverName}match3.${name}`;
}

/** What a browser that forbids storage would have kept. */
const unsaved = new Map<Name, string | undefined>((history.state as { unsaved?: [] } | null)?.unsaved);

/** Whether only this entry of the history knows who is playing. */
export function isStorageForbidden(): boolean {
  return unsaved.size > 0;
}

function keepInHistory(): void {
  if (isStorageForbidden()) history.replaceState({ ...(history.state as object | null), unsaved: [...unsaved] }, "");
}

// The back gesture leads to an entry that has an older copy.
window.addEventListener("popstate", keepInHistory);

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(keyOf(name)) ?? undefined;
  } catch {
    return unsaved.get(name);
  }
}

export function recallList<Item>(name: Name): Item[] {
  try {
    const list: unknown = JSON.parse(recall(name) ?? "[]");
    return Array.isArray(list) ? (list as Item[]) : [];
  } catch {
    return [];
  }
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
    // Browsers limit how often a page may change its history.
    if (unsaved.get(name) === value) return;
    unsaved.set(name, value);
    keepInHistory();
  }
}
