// What a client must remember in order to tell, at a game's end, whether its seed was fair.
import { randomHex } from "./hex.js";
import { listIn, type Store } from "./host.js";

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

export class Seeds {
  /** The copy for a store that fails, as a full one does. */
  private unsaved: [string, SeedInputs][] = [];

  constructor(private readonly store: Store) {}

  recall(gameId: string): SeedInputs | undefined {
    return this.all().get(gameId);
  }

  /** The game's seed inputs, made if it has none. Only the first `commitment` is kept. */
  keep(gameId: string, commitment?: string): SeedInputs {
    const games = this.all();
    const kept: SeedInputs = { nonce: randomHex(nonceBytes), ...games.get(gameId) };
    kept.commitment ??= commitment;
    games.delete(gameId);
    this.unsaved = [...games.set(gameId, kept)].slice(-maxGames);
    this.store.save("pledges", JSON.stringify(this.unsaved));
    return kept;
  }

  private all(): Map<string, SeedInputs> {
    const saved = listIn<[string, SeedInputs]>(this.store.recall("pledges"));
    return new Map([...this.unsaved, ...saved.filter((one) => Array.isArray(one))]);
  }
}
