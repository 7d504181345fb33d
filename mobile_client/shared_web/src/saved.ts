// What outlives a reload. A browser may forbid storage, and the game must work there too, if forgetfully.

type Name =
  | "guest-token"
  | "studio-token"
  | "preview-token"
  | "earlier-guests"
  | "give-ups"
  | "game"
  | "online"
  // The seed inputs, under the name that browsers already have them by.
  | "pledges"
  | "settings"
  | "taught"
  | "theme"
  | "theme-name"
  | "watched";

/** What a browser that forbids storage would have kept. */
const unsaved = new Map<Name, string | undefined>();

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(`match3.${name}`) ?? undefined;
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
    return (JSON.parse(sessionStorage.getItem("match3.place") ?? "null") as Place | null) ?? undefined;
  } catch {
    return undefined;
  }
}

export function savePlace(place: object | undefined): void {
  try {
    sessionStorage.setItem("match3.place", JSON.stringify(place ?? null));
  } catch {
    // Nothing is lost but the convenience.
  }
}

export function save(name: Name, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`match3.${name}`);
    else localStorage.setItem(`match3.${name}`, value);
  } catch {
    unsaved.set(name, value);
  }
}
