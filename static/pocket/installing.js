// Making the pocket edition open with no network, and taking up a newer build.
import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { place } from "../play/actions/navigation.js";
import { isStorageFailing } from "../play/storage/held_games.js";

let hasNewerBuild = false;

/** It checks for a newer build whenever the app comes into view, since an app on the home screen seldom reloads. */
export async function installWorker() {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  let hadWorker = Boolean(workers.controller);
  workers.addEventListener("controllerchange", () => {
    hasNewerBuild = hadWorker;
    hadWorker = true;
  });
  const noteKept = () => (find("#screen").dataset.kept = "");
  const update = (/** @type {ServiceWorkerRegistration} */ registration) => {
    // `ready` never comes to a page that was opened without its last slash.
    registration.installing?.addEventListener("statechange", () => registration.active && noteKept());
    if (registration.active) noteKept();
    return registration.update();
  };
  // With no network the worker that is installed goes on serving.
  const look = () => document.hidden || workers.register("worker.js", { updateViaCache: "none" }).then(update).catch(() => {});
  for (const name of ["visibilitychange", "online"]) addEventListener(name, look);
  look();
  await workers.ready;
  noteKept();
}

/** It waits while a form is open, because what is typed there is not stored, unlike a half-entered round. */
export function reloadForNewerBuild() {
  if (hasNewerBuild && ["game", "games"].includes(place.view) && !isStorageFailing() && !find("[role=dialog]")) location.reload();
}

export function describeReadiness() {
  if (!navigator.serviceWorker) return _("This browser cannot keep the app, so opening it needs the network. It needs an https address, and no private window.");
  return "kept" in find("#screen").dataset ? _("This app is ready to open with no network.") : _("This app is not ready to open with no network yet. Stay connected for a moment.");
}
