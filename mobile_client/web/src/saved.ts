// What outlives a reload. A browser may forbid storage, and the game must work there too, if forgetfully.

type Name = "guest-token" | "studio-token" | "game" | "settings" | "taught" | "watched";

export function recall(name: Name): string | undefined {
  try {
    return localStorage.getItem(`match3.${name}`) ?? undefined;
  } catch {
    return undefined;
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
