// Making the pocket edition open with no network, and taking up a newer build.
import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { place } from "../play/actions/navigation.js";
import { isStorageFailing } from "../play/storage/held_games.js";
import { noticeLine } from "../play/views/status_view.js";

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
  // With no network the worker that is installed goes on serving.
  const look = () => document.hidden || workers.register("worker.js", { updateViaCache: "none" }).then((registration) => registration.update()).catch(() => {});
  for (const name of ["visibilitychange", "online"]) addEventListener(name, look);
  look();
  await workers.ready;
  find("#screen").dataset.kept = "";
}

/** It waits while a form is open, because what is typed there is not stored, unlike a half-entered round. */
export function reloadForNewerBuild() {
  if (hasNewerBuild && ["game", "games"].includes(place.view) && !isStorageFailing() && !find("[role=dialog]")) location.reload();
}

export function describeReadiness() {
  if (!navigator.serviceWorker) return _("This browser cannot keep the app, so opening it needs the network. It needs an https address, and no private window.");
  return "kept" in find("#screen").dataset ? _("This app is ready to open with no network.") : _("This app is not ready to open with no network yet. Stay connected for a moment.");
}

/** @param {boolean} hasGames */
export function homeScreenAdvice(hasGames) {
  const isOnHomeScreen = Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;
  // An iPad reports itself as a Mac, but a real Mac has no touch screen.
  const isApple = /iPhone|iPad/.test(navigator.userAgent) || (/Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
  if (!isApple || isOnHomeScreen) return false;
  const sentences = [
    _("First add this page to the home screen: tap Share, then Add to Home Screen. In a tab, Safari erases your games after 7 days without a visit."),
    hasGames && _("The app on the home screen starts empty, so save a copy here and open it there."),
  ];
  return noticeLine("home screen", sentences.filter(Boolean).join(" "), false);
}
