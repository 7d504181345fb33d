// Where things are. The page may lie in any folder of any host, and its server in another.

/** The folder of the game's page. The viewer, which lies below it, says how far. */
const site = new URL(document.documentElement.dataset.site ?? "./", location.href);

function named(name: string): URL | undefined {
  const given = document.querySelector<HTMLMetaElement>(`meta[name=match3-${name}]`)?.content;
  return given ? new URL(given, location.href) : undefined;
}

const server = named("server") ?? site;

/** Names the server among those whose pages share this origin. It is empty for the one at the origin's root. */
export const serverName = server.href.replace(`${site.origin}/`, "");

/** Only a page of the server's own origin can use the guest's cookie. A sandboxed frame has no origin. */
export const sharesOriginWithServer = server.origin === window.origin;

/** An app's shell makes up an address for its files, which leads nowhere on another device. */
export const isInApp = site.host === "localhost" && site.origin !== server.origin;

/** A file that comes with the page. */
export function siteUrl(path: string): string {
  return new URL(path, site).href;
}

/** Something that only the server answers. */
export function serverUrl(path: string): string {
  return new URL(path, server).href;
}

function pageIn(root: URL, folder: string): string {
  // Many hosts of static files have no page for a folder's own address.
  return `${root.href}${folder}${root.href === server.href ? "" : "index.html"}`;
}

/** The game's page, or the viewer's, for this device to go to. */
export function pageUrl(folder: "" | "replay/"): string {
  return pageIn(site, folder);
}

/** The same page, for a link to give to others. */
export function publicPageUrl(folder: "" | "replay/"): string {
  return pageIn(named("links") ?? (isInApp ? server : site), folder);
}
