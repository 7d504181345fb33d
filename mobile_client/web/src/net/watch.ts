// A designer's preview: `match3 level play` serves one level file, and reads it again at each save.
import { listLevels } from "../../../shared_web/src/net/api.js";
import { recall, save } from "../../../shared_web/src/saved.js";

const pollMs = 500;

export interface WatchListener {
  /** The level is there to be played. It is `edited` if a game of it from before would be out of date. */
  ready(edited: boolean): void;
  /** Why the latest save is not the one on offer, or "" if it is. */
  problem(text: string): void;
}

export async function watchLevel(id: string, listener: WatchListener): Promise<never> {
  let shown: string | undefined;
  for (;;) {
    // The link's own notice tells of a server that is down.
    const list = await listLevels(id).catch(() => undefined);
    const revision = list?.levels.find((level) => level.id === id)?.revision;
    if (list) listener.problem(list.problem || (revision === undefined ? `The server has no level "${id}".` : ""));
    if (revision !== undefined && revision !== shown) {
      listener.ready(revision !== (shown ?? recall("watched")));
      save("watched", (shown = revision));
    }
    await new Promise((resolve) => window.setTimeout(resolve, pollMs));
  }
}
