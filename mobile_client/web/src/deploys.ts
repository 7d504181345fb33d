// Keeps the page in step with its site: the cached shell, and the reload after a deploy.
import { isInApp, pageUrl, siteUrl } from "../../shared_web/src/net/addresses.js";
import { fetchWithTimeout } from "../../shared_web/src/net/api.js";

/** What a reload carries over in the history's entry, which works even where storage is forbidden. */
interface ReloadState<Place> {
  build: string;
  place?: Place | undefined;
}

/** Plain http and a sandboxed frame have no service worker, and an app has its files anyway. The game needs none. */
export function cacheShell(): void {
  if (!("serviceWorker" in navigator) || window.origin === "null" || isInApp) return;
  const script = pageUrl("") === siteUrl("") ? "sw.js" : "sw.js?index.html";
  navigator.serviceWorker.register(siteUrl(script)).catch((cause) => console.warn("The shell is not cached:", cause));
}

export class Deploys<Place> {
  /** The site's build, while it is not this page's. */
  private newer: string | undefined;
  private readonly handover = (history.state as { handover?: ReloadState<Place> } | null)?.handover;

  /** Where the player was going when the page reloaded itself. */
  takePlace(): Place | undefined {
    if (this.handover) this.hand({ build: this.handover.build });
    return this.handover?.place;
  }

  /** A deploy cuts every link, so once for each new link is often enough. Says whether the page is out of date. */
  async check(): Promise<boolean> {
    const build = await fetchWithTimeout(siteUrl("build.txt"), { cache: "no-cache" }, async (response) =>
      response.ok ? (await response.text()).trim() : undefined,
    ).catch(() => undefined);
    // Behind a cache that still has the old page, a reload changes nothing, so each build gets only one.
    const known = build === document.documentElement.dataset.build || build === this.handover?.build;
    if (build !== undefined) this.newer = known ? undefined : build;
    return this.newer !== undefined;
  }

  /** Says whether the page is reloading. */
  reloadIfDue(place: Place): boolean {
    if (this.newer === undefined) return false;
    this.hand({ build: this.newer, place });
    location.reload();
    return true;
  }

  private hand(handover: ReloadState<Place>): void {
    history.replaceState({ ...(history.state as object | null), handover }, "");
  }
}
