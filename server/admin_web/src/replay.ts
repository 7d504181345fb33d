// A game's replay in the viewer, which verifies it on this device.
import { saveFile } from "../../../mobile_client/shared_web/src/ui/save_file.js";
import { route } from "./api.js";
import { make } from "./dom.js";
import type { Visit } from "./page.js";
import { buttons, card } from "./parts.js";
import { type Game, ListKeysResponseSchema } from "./schema.js";
import { nameOf } from "./words.js";

export async function replayCard(visit: Visit, game: Game): Promise<HTMLElement> {
  const [blob, { publicKeys: keys, revokedKeys }] = await Promise.all([
    visit.api.bytes(route`games/${game.gameId}/replay`),
    visit.api.ask(ListKeysResponseSchema, "keys"),
  ]);
  const names = game.seats.map(nameOf);
  const replay = { type: "match3-replay", file: await blob.arrayBuffer(), keys, revokedKeys, held: true, names };
  const frame = make("iframe", { src: "replay/#embed", title: "Replay viewer" });
  const listen = ({ source, origin, data }: MessageEvent<{ type?: string } | null>): void => {
    if (source !== frame.contentWindow || origin !== location.origin) return;
    if (data?.type === "match3-viewer-ready") frame.contentWindow?.postMessage(replay, location.origin);
  };
  window.addEventListener("message", listen, { signal: visit.leaving.signal });
  return card(
    "Replay",
    frame,
    buttons(visit.button("Save the replay", () => saveFile(`${game.gameId}.m3replay`, blob))),
  );
}
