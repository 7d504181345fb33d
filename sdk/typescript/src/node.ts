// "match3-client/node": what only Node has.
import { existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";

import type { KeyValueStorage } from "./storage.js";

/** Keeps a client's token in a file that only its owner can read. Give each player a file of their own. */
export function fileStorage(path: string): KeyValueStorage {
  const saved = existsSync(path) ? (JSON.parse(readFileSync(path, "utf8")) as Record<string, string>) : {};
  const items = new Map(Object.entries(saved));
  // A crash while writing must not cost the token.
  const write = (): void => {
    writeFileSync(`${path}.new`, JSON.stringify(Object.fromEntries(items)), { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  };
  return {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value): void => {
      if (items.get(key) === value) return;
      items.set(key, value);
      write();
    },
    removeItem: (key): void => {
      if (items.delete(key)) write();
    },
  };
}
