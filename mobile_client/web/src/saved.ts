// What outlives a reload. A browser may forbid storage, and the game must work there too, if forgetfully.

type Name =
  "guest-token" | "studio-token" | "game" | "pledges" | "settings" | "taught" | "theme" | "theme-name" | "watched";

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(`match3.${name}`) ?? undefined;
  } catch {
    return undefined;
  }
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
    // As below.
  }
}

export function save(name: Name, value: string | undefined): void {
  try {
    if (value === undefined) localStorage.removeItem(`match3.${name}`);
    else localStorage.setItem(`match3.${name}`, value);
  } catch {
    // Nothing is lost but the convenience.
  }
}
