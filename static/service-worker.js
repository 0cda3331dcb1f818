// Opens known pages without a connection. The server puts BUILD and FILES before this script.

const PATIENCE_MS = 4000;
const isKept = (url) => /^\/(p\/[\w-]+)?$/.test(new URL(url).pathname);
const keptPage = (path) => caches.match(path, { cacheName: BUILD, ignoreVary: true });
// Asked for as a poll is, which leaves the list of this browser's parties alone.
const fetchPage = (path) => fetch(path, { headers: { Accept: "application/json" } });

async function install() {
  const cache = await caches.open(BUILD);
  await cache.addAll(FILES);
  // Pages kept by an earlier build name its scripts, so they are fetched anew.
  const known = await Promise.all(
    (await caches.keys()).map(async (name) => (await caches.open(name)).keys()),
  );
  const open = await clients.matchAll({ includeUncontrolled: true });
  const pages = [location.origin, ...[...known.flat(), ...open].map(({ url }) => url)].filter(isKept);
  for (const page of new Set(pages.map((url) => new URL(url).pathname))) {
    const response = await fetchPage(page);
    if (response.ok) await cache.put(page, response);
  }
  await skipWaiting();
  // A poll at the wrong moment makes Chromium put off the change for five minutes, unless it is asked again.
  setTimeout(() => skipWaiting(), 2500);
}

async function activate() {
  for (const name of await caches.keys()) if (name !== BUILD) await caches.delete(name);
  await clients.claim();
}

async function keep(cache, path, response) {
  // A page of another build would name scripts that this cache lacks.
  if (!(await response.clone().text()).includes(`/static/${BUILD}/`)) return;
  await cache.put(path, response);
  // An installed app opens on the start page, which must lead to this partie.
  if (path === "/" || (await (await keptPage("/"))?.text())?.includes(path)) return;
  const start = await fetchPage("/");
  if (start.ok) await keep(cache, "/", start);
}

async function fetchAndKeep(event) {
  const { pathname } = new URL(event.request.url);
  let response = await fetch(event.request);
  // The phone may have had this version through the worker of an earlier build.
  if (
    response.status === 304 &&
    response.headers.get("ETag") !== (await keptPage(pathname))?.headers.get("ETag")
  )
    response = await fetchPage(pathname);
  const cache = await caches.open(BUILD);
  if (response.status === 404) await cache.delete(pathname);
  if (response.status !== 200) return response;
  event.waitUntil(keep(cache, pathname, response.clone()));
  return response;
}

async function openPage(event) {
  const fresh = fetchAndKeep(event);
  const kept = await keptPage(new URL(event.request.url).pathname);
  if (!kept) return fresh;
  const answered = fresh.then((response) => (response.status < 500 ? response : kept)).catch(() => kept);
  return Promise.race([answered, new Promise((done) => setTimeout(done, PATIENCE_MS, kept))]);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (isKept(url)) event.respondWith(mode === "navigate" ? openPage(event) : fetchAndKeep(event));
  else if (FILES.includes(new URL(url).pathname)) {
    event.respondWith(caches.match(url, { ignoreVary: true }).then((kept) => kept ?? fetch(event.request)));
  }
});
