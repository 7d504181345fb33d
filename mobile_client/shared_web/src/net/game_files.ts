// The game's themes, pictures and sounds, which are named by their paths in its folder.
import { serverUrl, siteUrl } from "./addresses.js";

/** Where to ask for a file, in order. An exported page lacks what was published after it, which the server has. */
export function addressesOf(path: string): string[] {
  if (path.startsWith("data:")) return [path];
  return [...new Set([siteUrl(path), serverUrl(path)])];
}

/** Gives what `load` makes of the first address that works. */
export function loadFile<Loaded>(path: string, load: (url: string) => Promise<Loaded>): Promise<Loaded> {
  return addressesOf(path).reduce<Promise<Loaded>>(
    (earlier, url) => earlier.catch(() => load(url)),
    Promise.reject(new Error(path)),
  );
}

export async function download(url: string, signal?: AbortSignal): Promise<Response> {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  return response;
}
