// In a tab, Safari erases a site's data after seven days without a visit. An installed app is spared.
import { find } from "../shared/dom.js";
import { _ } from "../shared/i18n.js";
import { load, store } from "../shared/storage.js";
import { goTo } from "../play/actions/navigation.js";
import { frame } from "../play/pages/page_parts.js";
import { ownGame } from "../play/storage/own_game.js";
import { hurry } from "../play/sync/turns.js";
import { button, h } from "../play/views/element.js";
import { noticeLine, statusView } from "../play/views/status_view.js";
import { gamesChangedSince, saveCopyButton } from "./copies/saving_copies.js";
import { archive } from "./keeping.js";

const SHARE_ICON = "M12 15V3M8 7l4-4 4 4M8 10H5v11h14V10h-3";
const ADD_ICON = "M4 4h16v16H4zM12 8v8M8 12h8";
const BACK_ICON = "M15 4l-8 8 8 8";
const TABS_ICON = "M8 8h13v13H8zM4 16V4h12";

export function isSafariTab() {
  const isInstalled = Reflect.get(navigator, "standalone") || matchMedia("(display-mode: standalone)").matches;
  // Every browser on an iPhone is Safari inside. On a Mac, only Safari gives a “Version”.
  return !isInstalled && (!isMac() || /Version\/.*Safari/.test(navigator.userAgent)) && /iPhone|iPad|Macintosh/.test(navigator.userAgent);
}

/** The installed app may have been added with this page's address. */
export function openOnInstalling() {
  if (isSafariTab() && !load("trial")) goTo("install", { replace: true });
  else if (!isSafariTab() && location.hash === "#install") goTo("", { replace: true });
}

export function installPage() {
  const icon = (/** @type {string} */ path, /** @type {string} */ kind = "") => h("svg", { class: kind, viewBox: "0 0 24 24" }, h("path", { d: path }));
  const add = isMac() ? _("Add to Dock") : _("Add to Home Screen");
  const appIcon = find("link[rel=apple-touch-icon]").getAttribute("href");
  /** @type {[string, Child[]][]} */
  const steps = [
    [isMac() ? _("Click Share.") : _("Tap Share. It may be under •••."), [icon(BACK_ICON), icon(SHARE_ICON, "chosen"), icon(TABS_ICON)]],
    [_("Choose %(command)s.", { command: add }), [h("span", {}, add), icon(ADD_ICON, "chosen")]],
    [_("From now on, open Gin Rummy by its icon."), [h("i"), h("img", { src: appIcon, alt: "" }), h("i")]],
  ];
  const tryInTab = () => {
    store("trial", true);
    goTo(ownGame() ?? "new", { replace: true });
    hurry();
  };
  const hasGames = Boolean(archive.summaries?.size);
  const content = [
    h("p", {}, _("In a tab, Safari erases your games after 7 days without a visit. Installed, the app keeps them.")),
    h("ol", { class: "steps" }, steps.map(([text, picture]) => h("li", {}, text, h("div", { class: "picture", "aria-hidden": true }, picture)))),
    hasGames && [h("p", { class: "advice" }, _("The installed app starts empty, so save a copy here and open it there.")), saveCopyButton("primary wide")],
    button(_("Try it in this tab"), tryInTab, { class: "wide" }),
  ];
  const title = h("div", { class: "title" }, h("h1", {}, _("First, install Gin Rummy")));
  return frame([title], [statusView([], null), h("div", { class: "page" }, ...content)], ["paged", "install-page"]);
}

/** @param {boolean} isAfterGame If so, it shows only while a game is in no copy. */
export function trialNotice(isAfterGame) {
  if (isAfterGame && !gamesChangedSince().length) return false;
  const install = button(_("Install"), () => goTo("install"));
  return noticeLine("trial", _("This is a trial. Safari erases these games after 7 days without a visit."), isAfterGame ? saveCopyButton() : install);
}

/** An iPad reports itself as a Mac, but a real Mac has no touch screen. */
function isMac() {
  return /Macintosh/.test(navigator.userAgent) && navigator.maxTouchPoints < 2;
}
