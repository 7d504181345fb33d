// What the connection and the seat need from the program that they run in.
import type { Seeds } from "./seed_inputs.js";

/** Whatever is kept here outlives the program, if it can. Neither function may throw. */
export interface Store {
  recall(name: "game" | "give-ups" | "pledges"): string | undefined;
  save(name: "game" | "give-ups" | "pledges", value: string | undefined): void;
}

export interface Host extends Store {
  seeds: Seeds;
  /** The URL of a path on the server. */
  url(path: string): string;
  /** A socket to the server's /ws, which may be open already. */
  socket(): WebSocket;
}

/** What was saved as a list. Anything else counts as empty. */
export function listIn<Item>(json = "[]"): Item[] {
  try {
    const list: unknown = JSON.parse(json);
    return Array.isArray(list) ? (list as Item[]) : [];
  } catch {
    return [];
  }
}
