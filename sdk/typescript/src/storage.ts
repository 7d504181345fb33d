// Where a client keeps its token, and what it must remember of its games.

/** The part of Web Storage that the SDK uses. */
export interface KeyValueStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}

/** Forgets everything when the program ends. Give each client its own to have several players in one page. */
export function memoryStorage(): KeyValueStorage {
  const items = new Map<string, string>();
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => void items.set(key, value),
    removeItem: (key) => void items.delete(key),
  };
}

/** A sandboxed frame throws at the very mention of localStorage. */
export function usualStorage(): KeyValueStorage {
  try {
    return globalThis.window?.localStorage ?? memoryStorage();
  } catch {
    return memoryStorage();
  }
}

/** One server's things. Many games may share an origin, and no token may go to another server. */
export class Saved {
  /** What the storage refused to take. */
  private readonly unsaved = new Map<string, string | undefined>();

  constructor(
    private readonly storage: KeyValueStorage,
    private readonly server: string,
    private readonly onFailure: (cause: unknown) => void,
  ) {}

  /** A failure to read is thrown: a token that only seems to be missing would be replaced by a new guest's. */
  readonly recall = (name: string): string | undefined =>
    this.unsaved.has(name) ? this.unsaved.get(name) : (this.storage.getItem(this.keyOf(name)) ?? undefined);

  readonly save = (name: string, value: string | undefined): void => {
    try {
      if (value === undefined) this.storage.removeItem(this.keyOf(name));
      else this.storage.setItem(this.keyOf(name), value);
      this.unsaved.delete(name);
    } catch (cause) {
      this.unsaved.set(name, value);
      this.onFailure(cause);
    }
  };

  private keyOf(name: string): string {
    return `match3 ${this.server} ${name}`;
  }
}
