/// <reference lib="webworker" />
// The service worker keeps one build's shell, for when the server cannot be reached. It leaves the API and play alone.

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. The files are named after their contents. */
declare const BUILD: string;
declare const FILES: string[];

const { scope } = self.registration;
// Games in other folders of this origin share its caches, and may be of the same build.
const folder = new URL(scope).pathname.slice(0, -1);
const cacheName = `match3-${BUILD}${folder}`;
// The page says under which name its host has it.
const page = scope + self.location.search.slice(1);
// On a link that is up but carries nothing, the cached page is better than a blank one.
const pageTimeoutMs = 3000;

async function fillCache(): Promise<void> {
  const fetched = await fetch(page, { cache: "no-cache" });
  // The page may be another build's in the middle of a deploy, and would name files that this cache lacks.
  if (!fetched.ok || !(await fetched.clone().text()).includes(BUILD)) throw new Error("the page is of another build");
  const cache = await caches.open(cacheName);
  await cache.addAll(FILES);
  // Some hosts redirect index.html to its folder, and a browser refuses a page that says it was redirected.
  await cache.put(page, new Response(fetched.body, fetched));
  await self.skipWaiting();
}

async function dropOlderCaches(): Promise<void> {
  for (const name of await caches.keys()) {
    if (/^match3-[^/]*(.*)/.exec(name)?.[1] === folder && name !== cacheName) await caches.delete(name);
  }
  await self.clients.claim();
}

/** The server's page comes first, so that a deploy shows at the next load. A proxy's error page does not count. */
async function answerPage(request: Request): Promise<Response> {
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => self.setTimeout(resolve, pageTimeoutMs));
  const answer = await Promise.race([fresh, late]).catch(() => undefined);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(page, { cacheName })) ?? fresh;
}

async function answerFile(request: Request): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(fillCache()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderCaches()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const name = (origin + pathname).replace(scope, "");
  if (request.mode === "navigate" && ["", "index.html"].includes(name)) event.respondWith(answerPage(request));
  else if (FILES.includes(name)) event.respondWith(answerFile(request));
});

export {};
