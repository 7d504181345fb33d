// What the page's address asks for.

export interface Entry {
  /** Signs in a studio's player. */
  token: string | undefined;
  /** A game to join. */
  game: string | undefined;
  /** The code of a private room to enter. */
  room: string | undefined;
  /** A friend's code. */
  friend: string | undefined;
  /** The id of a challenge. */
  challenge: string | undefined;
  /** A level to play in solo. */
  level: string | undefined;
  /** Whether that level starts again whenever it changes. */
  watch: boolean;
  /** The fragment with which a sign-in provider has sent the browser back. */
  signedIn: string | undefined;
}

// No real token or id is this long. A value cut to this is refused by name, where the whole of it would be too large
// a message, close the link, and be sent again for ever.
const maxValueLength = 200;

function read(parameters: URLSearchParams, name: string): string | undefined {
  return parameters.get(name)?.slice(0, maxValueLength) || undefined;
}

function fragment(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function hasLink(): boolean {
  return ["token", "game", "room", "friend", "challenge"].some((name) => fragment().has(name));
}

/** Takes it out of the address: a token must not be bookmarked or shared, and a reload must not start another game. */
export function takeEntry(): Entry {
  const query = new URLSearchParams(location.search);
  const level = read(query, "level");
  const entry = {
    token: read(fragment(), "token"),
    game: read(fragment(), "game"),
    room: read(fragment(), "room"),
    friend: read(fragment(), "friend"),
    challenge: read(fragment(), "challenge"),
    level,
    watch: level !== undefined && query.get("watch") === "1",
    signedIn: fragment().has("sign-in") ? location.hash.slice(1) : undefined,
  };
  if (!entry.watch) query.delete("level");
  const address = new URL(location.href);
  const saved = fragment().get("saved");
  Object.assign(address, { hash: saved ? new URLSearchParams({ saved }).toString() : "", search: query.toString() });
  history.replaceState(history.state, "", address);

  // A link that differs only in its fragment does not load the page again by itself.
  window.addEventListener("hashchange", () => {
    if (hasLink()) location.reload();
  });
  return entry;
}
