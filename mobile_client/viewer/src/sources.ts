// The ways in which a replay reaches the page: a link, a file, or the page around it.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";

import { HeldReplaySchema, ListKeysResponseSchema } from "../../shared_web/generated/match3/v1/api_pb.js";
import type { Look } from "../../shared_web/generated/match3/v1/play_pb.js";
import { SharedGameSchema } from "../../shared_web/generated/match3/v1/share_pb.js";
import { parse, request } from "../../shared_web/src/net/api.js";
import { language } from "../../shared_web/src/text/language.js";
import { element, onClick } from "../../shared_web/src/ui/page.js";

/** What the source says of its keys. */
export interface Keys {
  trusted: string[];
  revoked: string[];
  /** Whether its server has this very file as the game's replay. */
  holds(gameId: string, file: Uint8Array): Promise<boolean>;
}

/** A file, with what its source says about it. None of that is signed. */
export interface Delivery {
  file: Blob;
  keys: Keys | undefined;
  /** The players, by seat. */
  people?: { name: string; bot?: boolean }[];
  look?: Look | undefined;
}

export type Receiver = (delivery: Promise<Delivery>) => void;

async function siteHolds(gameId: string, file: Uint8Array): Promise<boolean> {
  const answer = await request(`held-replays/${gameId}?sha256=${bytesToHex(sha256(file))}`);
  return (await parse(HeldReplaySchema, answer)).held;
}

async function siteKeys(): Promise<Keys | undefined> {
  try {
    const { publicKeys, revokedKeys } = await parse(ListKeysResponseSchema, await request("keys"));
    return { trusted: publicKeys, revoked: revokedKeys, holds: siteHolds };
  } catch {
    return undefined;
  }
}

async function fetchShared(code: string): Promise<Delivery> {
  const [answer, keys] = await Promise.all([
    request(`shared-games/${encodeURIComponent(code)}?language=${language}`),
    siteKeys(),
  ]);
  const { replay, people, look } = await parse(SharedGameSchema, answer);
  return { file: new Blob([replay.slice()]), keys, people, look };
}

export function listenForLinks(receive: Receiver): void {
  const follow = (): void => {
    const code = new URLSearchParams(location.hash.slice(1)).get("share");
    if (code !== null) receive(fetchShared(code));
  };
  window.addEventListener("hashchange", follow);
  follow();
}

export function listenForFiles(receive: Receiver): void {
  const chooser = element("file", HTMLInputElement);
  const take = (file: File | undefined): void => {
    if (!file) return;
    // The address must not go on naming another game.
    history.replaceState(null, "", location.pathname);
    receive(siteKeys().then((keys) => ({ file, keys })));
  };
  onClick(".choose", () => chooser.click());
  chooser.addEventListener("change", () => {
    take(chooser.files?.[0]);
    chooser.value = "";
  });
  for (const name of ["dragover", "dragleave", "drop"] as const) {
    window.addEventListener(name, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", name === "dragover");
      if (name === "drop") take(event.dataTransfer?.files[0]);
    });
  }
}

function texts(list: unknown): string[] {
  return Array.isArray(list) ? list.map((item) => (typeof item === "string" ? item : "")) : [];
}

export function listenToParent(receive: Receiver): void {
  window.addEventListener("message", ({ source, origin, data }: MessageEvent<Record<string, unknown> | null>) => {
    if (source !== window.parent || origin !== location.origin || data?.type !== "match3-replay") return;
    const { file, names } = data;
    if (!(file instanceof ArrayBuffer)) return receive(Promise.reject(new Error("The file is not an ArrayBuffer.")));
    const holds = (): Promise<boolean> => Promise.resolve(data.held === true);
    const keys = { trusted: texts(data.keys), revoked: texts(data.revokedKeys), holds };
    receive(Promise.resolve({ file: new Blob([file]), keys, people: texts(names).map((name) => ({ name })) }));
  });
  window.parent.postMessage({ type: "match3-viewer-ready" }, location.origin);
}
