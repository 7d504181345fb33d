// What this browser must remember in order to tell, at a game's end, whether its seed was fair.
import { recall, save } from "../saved.js";
import { randomHex } from "./hex.js";

/** Both are in hexadecimal. */
export interface Pledge {
  /** The player's share of the seed. It stays the same, or a server could ask again until it liked the deal. */
  nonce: string;
  /** The first that the server offered, which came before the nonce was sent. */
  commitment?: string;
}

// Several times the unfinished games that a server allows by default. The least recently joined go first.
const maxPledges = 100;
const nonceBytes = 16;

/** For a browser that forbids storage. */
let unsaved = new Map<string, Pledge>();

function all(): Map<string, Pledge> {
  try {
    return new Map([...unsaved, ...(JSON.parse(recall("pledges") ?? "[]") as [string, Pledge][])]);
  } catch {
    return unsaved;
  }
}

export function recallPledge(gameId: string): Pledge | undefined {
  return all().get(gameId);
}

/** The game's pledge, made if it has none. It takes `commitment` only as its first. */
export function pledge(gameId: string, commitment?: string): Pledge {
  const pledges = all();
  const kept: Pledge = { nonce: randomHex(nonceBytes), ...pledges.get(gameId) };
  kept.commitment ??= commitment;
  pledges.delete(gameId);
  unsaved = new Map([...pledges.set(gameId, kept)].slice(-maxPledges));
  save("pledges", JSON.stringify([...unsaved]));
  return kept;
}
