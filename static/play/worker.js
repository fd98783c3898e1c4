// Serves the play screen from the copy that static/play/server/offline_copy.js keeps.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;
// A night's link has the night's number after its secret.
const SCREEN = /^\/\w\/[^/]+\/(?:\d+\/)?play$/;
// This matches the root, a link, and a game's address.
const WAY_IN = /^\/(?:(\w\/[^/]+\/(?:\d+\/)?)(?:games\/([0-9a-f]+))?)?$/;

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const isOpening = request.mode === "navigate" && request.method === "GET";
  if (pathname.startsWith("/static/") || (isOpening && SCREEN.test(pathname))) {
    event.respondWith(caches.match(pathname, { ignoreVary: true }).then((found) => found ?? fetch(request)));
  } else if (isOpening && WAY_IN.test(pathname)) {
    event.respondWith(serverOrScreen(request, pathname));
  }
});

/**
 * @param {Request} request
 * @param {string} pathname
 */
async function serverOrScreen(request, pathname) {
  const [, link, uid] = WAY_IN.exec(pathname) ?? [];
  const screen = link ? `/${link}play` : await (await caches.match("/last-screen"))?.text();
  const fromServer = fetch(request);
  if (!screen || !(await caches.match(screen, { ignoreVary: true }))) return fromServer;
  /** @type {Promise<null>} */
  const tooSlow = new Promise((resolve) => setTimeout(() => resolve(null), PATIENCE_MS));
  const response = await Promise.race([fromServer.catch(() => null), tooSlow]);
  return response && response.status < 500 ? response : Response.redirect(uid ? `${screen}#${uid}` : screen);
}
