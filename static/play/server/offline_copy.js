// Keeping the screen's own files on the phone, so that it opens with no server.
//
// On HTTPS a service worker serves them. On plain HTTP there is only the browser's cache, which
// keeps the page for a year, and with it the redirects from the group's link and from the root.
import { keepCatalogue } from "../../shared/catalogue.js";
import { findAll } from "../../shared/dom.js";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/**
 * @param {string} home
 * @param {boolean} isGuest
 * @returns {Promise<string | undefined>} its release, once all of it is kept
 */
export async function keepScreen(home, isGuest) {
  document.cookie = `scorekeeper_screen=1; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  navigator.serviceWorker?.register("/worker.js").catch(() => {});
  try {
    const page = await fetchAfresh(`${home}play`);
    const parsed = new DOMParser().parseFromString(await page.clone().text(), "text/html");
    const { release, cards = "", sending = "" } = parsed.getElementById("screen")?.dataset ?? {};
    const addresses = findAll("script[src], link[rel=stylesheet]", parsed).map((file) => file.src || file.href).concat(cards, sending);
    const files = await Promise.all(addresses.map((address) => fetch(address)));
    if (!page.ok || !release || !files.every((file) => file.ok)) return undefined;
    // The browser keeps a file only once all of it has been read.
    await Promise.all(files.map((file) => file.clone().arrayBuffer()));
    await keepCatalogue(parsed.documentElement);
    if (!isGuest) await refreshRedirects(home);
    // If this is refused, as in a private window, the browser's own cache still has the files.
    await keepForWorker(release, [page, ...files]).catch(() => {});
    return release;
  } catch {
    return undefined;
  }
}

/**
 * After a link has stopped working, the root must no longer lead to it.
 * @param {string} home
 */
export async function refreshRedirects(home) {
  await Promise.allSettled([home, "/"].map(async (address) => (await fetchAfresh(address)).arrayBuffer()));
}

/**
 * With "reload", Chromium drops its copy first, so Wi-Fi that fails just then would leave the phone with no screen.
 * @param {string} address
 */
function fetchAfresh(address) {
  return fetch(address, { cache: "no-cache" });
}

/**
 * A page is kept with its own release's files, so that it never meets another's script.
 * @param {string} release
 * @param {Response[]} responses The page comes first.
 */
async function keepForWorker(release, [page, ...files]) {
  if (!window.caches) return;
  const cache = await caches.open(release);
  for (const response of [...files, page]) await cache.put(response.url, response);
  await cache.put("/last-screen", new Response(new URL(page.url).pathname));
  for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
}
