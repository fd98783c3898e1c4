// What a browser allows only on HTTPS or localhost: opening with no connection, and staying awake.
import { find, findAll } from "../shared/dom.js";

const status = () => document.body.dataset.status;

// The page is stored whole with its own release's files, so it never meets another's scripts.
async function keepForOffline() {
  const release = import.meta.url.split("/static/")[1].split("/")[0];
  const cache = await caches.open(release);
  const stored = await caches.match("/game");
  const isStored = stored?.headers.get("Path") === location.pathname;
  if (status() === "gone" && isStored) await cache.delete("/game");
  if (status() === "gone" || (status() === "over" && !isStored)) return;
  const files = findAll("script[src], [rel=stylesheet]").map((file) => file.src || file.href);
  for (const file of [...files, import.meta.url]) {
    if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  }
  const html = `<!doctype html>${document.documentElement.outerHTML}`;
  await cache.put("/game", new Response(html, { headers: { Path: location.pathname } }));
  for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
}

function stayAwake() {
  const toggle = find("#awake input");
  let lock;
  async function update() {
    const wanted = toggle.checked && status() === "playing" && !document.hidden;
    const held = lock;
    lock = wanted ? held || navigator.wakeLock.request("screen").catch(() => null) : null;
    if (!wanted) (await held)?.release();
  }
  toggle.checked = !localStorage.getItem("let the screen sleep");
  toggle.addEventListener("change", () => {
    localStorage.setItem("let the screen sleep", toggle.checked ? "" : "yes");
    update();
  });
  addEventListener("visibilitychange", update);
  find("#awake").hidden = false;
  update();
  return update;
}

const updateLock = navigator.wakeLock && stayAwake();
// A refusal, as in a private window, only means that the game needs a connection to open.
const updateCopy = () => navigator.serviceWorker && keepForOffline().catch(() => {});
let seen = status();
new MutationObserver(() => {
  if (seen === status()) return;
  seen = status();
  updateLock?.();
  updateCopy();
}).observe(document.body, { attributeFilter: ["data-status"] });
addEventListener("synced", updateCopy);
navigator.serviceWorker?.register("/worker.js").catch(() => {});
updateCopy();
