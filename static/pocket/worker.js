// Serves the pocket edition from the phone. Other apps may share the origin, so it touches only its own caches.

const pocketWorker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @type {{name: string, files: string[]}} scorekeeper/web/pocket.py fills this in. */
const BUILD = /** @type {any} */ ("the build goes here");
const FOLDER = new URL(pocketWorker.registration.scope).pathname;
const CACHE_PREFIX = `gin-rummy:${FOLDER}:`;
const PAGE = "index.html";

pocketWorker.addEventListener("install", (event) => event.waitUntil(keepBuild()));
pocketWorker.addEventListener("activate", (event) => event.waitUntil(replaceOlderBuilds()));

pocketWorker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  const name = pathname.slice(FOLDER.length) || PAGE;
  if (pathname.startsWith(FOLDER) && BUILD.files.includes(name)) {
    event.respondWith(caches.match(name, { cacheName: CACHE_PREFIX + BUILD.name }).then((kept) => kept ?? keepBuildAgain(event)));
  }
});

/** It fails while the host has only part of the build, and the browser tries again at the next visit. */
async function keepBuild() {
  const files = await Promise.all(BUILD.files.map(fetchFile));
  const cache = await caches.open(CACHE_PREFIX + BUILD.name);
  await Promise.all(files.map((file, index) => cache.put(BUILD.files[index], file)));
  await pocketWorker.skipWaiting();
}

/**
 * Fetches the build again, since another app on this origin may have cleared every cache.
 * @param {FetchEvent} event
 */
function keepBuildAgain(event) {
  if (event.request.mode === "navigate") event.waitUntil(keepBuild().catch(() => {}));
  return fetch(event.request);
}

/** @param {string} name */
async function fetchFile(name) {
  const response = await fetch(name, { cache: "reload" });
  const [body, type] = [await response.blob(), response.headers.get("Content-Type") ?? ""];
  // Some hosts answer for a missing file with a page.
  const isWhole = name === PAGE ? (await body.text()).includes(BUILD.name) : !type.startsWith("text/html");
  if (!response.ok || !isWhole) throw new Error(`The host does not have this build's ${name}.`);
  // A host may redirect the page, and a browser takes no redirected response for a navigation.
  return new Response(body, { headers: { "Content-Type": type } });
}

async function replaceOlderBuilds() {
  const older = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + BUILD.name);
  await Promise.all(older.map((name) => caches.delete(name)));
  await pocketWorker.clients.claim();
}
