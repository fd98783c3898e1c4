// The top bar and its menu.
import { _ } from "../../shared/i18n.js";
import { download } from "../actions/downloading.js";
import { linkTo, pageState } from "../actions/navigation.js";
import { hasStake } from "../gin/stakes.js";
import { unsavedGames } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { button, h } from "./element.js";
import { gamesLink, leavingLink, pageLink } from "./page_links.js";

/**
 * @param {string} title
 * @param {Way} way
 * @param {{isWon?: boolean, roundsButton?: Child}} [game] After a win the bar shows less, since the result is below it.
 */
export function barView(title, way, { isWon = false, roundsButton } = {}) {
  const menu = menuState();
  return h(
    "div",
    { class: "bar" },
    gamesLink(),
    h("h1", {}, isWon ? h("span", { class: "spoken" }, title) : title),
    roundsButton,
    button("•••", () => (menu.isOpen = !menu.isOpen), { "aria-label": _("Menu"), "aria-expanded": menu.isOpen }),
    menu.isOpen && menuView(way),
  );
}

export function menuState() {
  return pageState("menu", () => ({ isOpen: false }));
}

/** @param {Way} way */
function menuView(way) {
  const closeMenu = () => (menuState().isOpen = false);
  const items = [
    ...(thisLink.group?.menu ?? []).map(([label, address]) => leavingLink(label, () => address)),
    pageLink(_("Rules"), "rules"),
    pageLink(_("Game details"), "details") || pageLink(_("End the game now"), "end"),
    pageLink(_("Print"), "print"),
    pageLink(_("Add a phone"), "share"),
    pageLink(_("Stats"), "stats"),
    hasStake(way) && pageLink(_("Settle up"), "settle"),
    pageLink(_("New game"), "new"),
    pageLink(_("Settings"), "settings"),
    !linkTo("more") && pageLink(_("More"), "more"),
    unsavedGames().length > 0 && button(_("Download game file"), download),
  ];
  return h(
    "div",
    { class: "menu" },
    // A tap beside the open menu closes it, and reaches no key.
    h("div", { class: "backdrop", onclick: closeMenu }),
    h("ul", {}, items.map((item) => item && h("li", { onclick: closeMenu }, item))),
  );
}
