// What the page tells whoever embeds it. Any page that may frame or open it can hear this, so it holds no secret.

export interface ContinueRequested {
  type: "match3:continue-requested";
  gameId: string;
  number: number;
  timeLeftMs: number;
}

/** The player is this many short of an item. */
export interface ItemsWanted {
  type: "match3:items-wanted";
  item: string;
  count: number;
}

export function tellHost(message: ContinueRequested | ItemsWanted): void {
  const host = window.parent === window ? (window.opener as Window | null) : window.parent;
  host?.postMessage(message, "*");
  // A native wrapper's script runs in this very page, and hears this event.
  window.dispatchEvent(new CustomEvent(message.type, { detail: message }));
}
