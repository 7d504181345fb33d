// The ways in which a replay reaches the page: a link, a file, or the page around it.
import { ListKeysResponseSchema } from "../../shared_web/generated/match3/v1/api_pb.js";
import type { Look } from "../../shared_web/generated/match3/v1/play_pb.js";
import { SharedGameSchema } from "../../shared_web/generated/match3/v1/share_pb.js";
import { parse, request } from "../../shared_web/src/net/api.js";
import { language } from "../../shared_web/src/text/language.js";
import { element, onClick } from "../../shared_web/src/ui/page.js";

/** A file, with what its source says about it. None of that is signed. */
export interface Delivery {
  file: Blob;
  keys: string[] | undefined;
  /** The players, by seat. */
  people?: { name: string; bot?: boolean }[];
  look?: Look | undefined;
}

export type Receiver = (delivery: Promise<Delivery>) => void;

async function siteKeys(): Promise<string[] | undefined> {
  try {
    return (await parse(ListKeysResponseSchema, await request("keys"))).publicKeys;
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
    const { file, keys, names } = data;
    if (!(file instanceof ArrayBuffer)) return receive(Promise.reject(new Error("The file is not an ArrayBuffer.")));
    receive(
      Promise.resolve({ file: new Blob([file]), keys: texts(keys), people: texts(names).map((name) => ({ name })) }),
    );
  });
  window.parent.postMessage({ type: "match3-viewer-ready" }, location.origin);
}
