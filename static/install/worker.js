// Opens the stored game when the server cannot be reached. The network always comes first, so a
// new release is never hidden. The server puts `policy` in front of this file.
/* global policy */

const PATIENCE = 4000;

addEventListener("install", () => self.skipWaiting());
addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (pathname.startsWith("/static/")) {
    event.respondWith(caches.match(request, { ignoreVary: true }).then((found) => found || fetch(request)));
  } else if (request.mode === "navigate" && request.method === "GET" && /^\/(g\/[^/]+\/(games\/\w+)?)?$/.test(pathname)) {
    event.respondWith(openPage(request, pathname));
  }
});

async function openPage(request, pathname) {
  const stored = await caches.match("/game");
  const path = stored?.headers.get("Path");
  const fromServer = fetch(request);
  if (!path?.startsWith(pathname)) return fromServer;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fromServer.catch(() => null), tooSlow]);
  if (response && response.status < 500) return response;
  if (path !== pathname) return Response.redirect(path);
  const headers = {
    "Content-Type": "text/html; charset=utf-8",
    "Content-Security-Policy": policy,
    "Referrer-Policy": "same-origin",
  };
  return new Response(stored.body, { headers });
}
