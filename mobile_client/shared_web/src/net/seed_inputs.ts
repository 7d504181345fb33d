// What this browser must remember in order to tell, at a game's end, whether its seed was fair.
import { recall, save } from "../saved.js";
import { randomHex } from "./hex.js";

/** What went into a game's seed, in hexadecimal. */
export interface SeedInputs {
  /** The player's share of the seed. It stays the same, or a server could ask again until it liked the deal. */
  nonce: string;
  /** The first that the server offered, which came before the nonce was sent. */
  commitment?: string;
}

// The limit is several times the unfinished games that a server allows by default. The least recently joined go first.
const maxGames = 100;
const nonceBytes = 16;

/** The copy for a browser that forbids storage. */
let unsaved = new Map<string, SeedInputs>();

function all(): Map<string, SeedInputs> {
  try {
    return new Map([...unsaved, ...(JSON.parse(recall("pledges") ?? "[]") as [string, SeedInputs][])]);
  } catch {
    return unsaved;
  }
}

export function recallSeedInputs(gameId: string): SeedInputs | undefined {
  return all().get(gameId);
}

/** The game's seed inputs, made if it has none. Only the first `commitment` is kept. */
export function keepSeedInputs(gameId: string, commitment?: string): SeedInputs {
  const games = all();
  const kept: SeedInputs = { nonce: randomHex(nonceBytes), ...games.get(gameId) };
  kept.commitment ??= commitment;
  games.delete(gameId);
  unsaved = new Map([...games.set(gameId, kept)].slice(-maxGames));
  save("pledges", JSON.stringify([...unsaved]));
  return kept;
}
