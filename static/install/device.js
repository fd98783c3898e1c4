// What a browser allows only on HTTPS or localhost: opening with no connection, and staying awake.
import { find, findAll } from "../shared/dom.js";
import { kept } from "../shared/kept.js";

// Returns what to call after each drawing, with "playing", "over" or "gone".
export function useDevice(page) {
  const updateLock = stayAwake();
  let last = {};
  navigator.serviceWorker?.register("/worker.js").catch(() => {});
  return (status) => {
    updateLock(status === "playing");
    // A refusal, as in a private window, only means that the game needs a connection to open.
    if (last.status !== status || last.game !== page.game) keepForOffline(status).catch(() => {});
    last = { status, game: page.game };
  };
}

// The page is stored whole with its own release's files, so it never meets another's scripts.
async function keepForOffline(status) {
  const files = findAll("script[src], [rel=stylesheet]").map((file) => file.src || file.href);
  const [release] = files;
  const cache = await caches.open(release);
  const isStored = (await caches.match("/game"))?.headers.get("Path") === location.pathname;
  if (status === "gone" && isStored) await cache.delete("/game");
  if (status === "gone" || (status === "over" && !isStored)) return;
  for (const file of files) if (!(await cache.match(file, { ignoreVary: true }))) await cache.add(file);
  const html = `<!doctype html>${document.documentElement.outerHTML}`;
  await cache.put("/game", new Response(html, { headers: { Path: location.pathname } }));
  for (const name of await caches.keys()) if (name !== release) await caches.delete(name);
}

function stayAwake() {
  const toggle = find("#awake input");
  const choice = kept("screen", {});
  let lock, inPlay;
  async function update() {
    const wanted = toggle.checked && inPlay && !document.hidden;
    const held = lock;
    lock = wanted ? held || navigator.wakeLock?.request("screen").catch(() => null) : null;
    if (!wanted) (await held)?.release();
  }
  toggle.checked = !choice.get().sleeps;
  toggle.addEventListener("change", () => {
    choice.set({ sleeps: !toggle.checked });
    update();
  });
  addEventListener("visibilitychange", update);
  find("#awake").hidden = !navigator.wakeLock;
  return (playing) => {
    inPlay = playing;
    update();
  };
}
