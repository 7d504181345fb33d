/// <reference lib="webworker" />
// The service worker keeps one build's shell, for when the server cannot be reached. It leaves the API and play alone.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. The files are named after their contents. */
declare const BUILD: string;
declare const FILES: string[];

const cacheName = `match3-${BUILD}`;
// On a link that is up but carries nothing, the cached page is better than a blank one.
const pageTimeoutMs = 3000;

async function fillCache(): Promise<void> {
  const page = await fetch("/", { cache: "no-cache" });
  // The page may be another build's in the middle of a deploy, and would name files that this cache lacks.
  if (!page.ok || !(await page.clone().text()).includes(BUILD)) throw new Error("the page is of another build");
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES);
  await cache.put("/", page);
  await self.skipWaiting();
}

async function dropOlderCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith("match3-") && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

/** The server's page comes first, so that a deploy shows at the next load. A proxy's error page does not count. */
async function answerPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => self.setTimeout(resolve, pageTimeoutMs));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer && answer.status < 500) return answer;
  return (await caches.match("/", { cacheName })) ?? fresh;
}

async function answerFile(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fillCache()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCaches()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.mode === "navigate" && pathname === "/") event.respondWith(answerPage(request));
  else if (FILES.includes(pathname)) event.respondWith(answerFile(request));
});

export {};
