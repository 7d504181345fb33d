// A game's replay in the viewer, which verifies it on this device.
import { route } from "./api.js";
import { make } from "./dom.js";
import type { Visit } from "./page.js";
import { buttons, card } from "./parts.js";
import { type Game, ListKeysResponseSchema } from "./schema.js";
import { nameOf } from "./words.js";

// Long enough for a browser to ask where the file should go.
const downloadKeptMs = 60_000;

/** A plain link could not carry the token. */
function save(file: Blob, gameId: string): void {
  const href = URL.createObjectURL(file);
  make("a", { href, download: `${gameId}.m3replay` }).click();
  setTimeout(() => URL.revokeObjectURL(href), downloadKeptMs);
}

export async function replayCard(visit: Visit, game: Game): Promise<HTMLElement> {
  const [blob, { publicKeys: keys }] = await Promise.all([
    visit.api.bytes(route`games/${game.gameId}/replay`),
    visit.api.ask(ListKeysResponseSchema, "keys"),
  ]);
  const names = game.seats.map(nameOf);
  const replay = { type: "match3-replay", file: await blob.arrayBuffer(), keys, names };
  const frame = make("iframe", { src: "replay/#embed", title: "Replay viewer" });
  const listen = ({ source, origin, data }: MessageEvent<{ type?: string } | null>): void => {
    if (source !== frame.contentWindow || origin !== location.origin) return;
    if (data?.type === "match3-viewer-ready") frame.contentWindow?.postMessage(replay, location.origin);
  };
  window.addEventListener("message", listen, { signal: visit.leaving.signal });
  return card("Replay", frame, buttons(visit.button("Save the replay", () => save(blob, game.gameId))));
}
