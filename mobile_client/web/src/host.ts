// What the page tells whoever embeds it. Any page that may frame or open it can hear this, so it holds no secret.

export interface ContinueRequested {
  type: "match3:continue-requested";
  gameId: string;
  number: number;
  timeLeftMs: number;
}

export function tellHost(message: ContinueRequested): void {
  const host = window.parent === window ? (window.opener as Window | null) : window.parent;
  host?.postMessage(message, "*");
  // For a native wrapper, whose script runs in this very page.
  window.dispatchEvent(new CustomEvent(message.type, { detail: message }));
}
