// Links that leave the screen for the server's pages, and the ways back from the screen's own.
import { _, pgettext } from "../../shared/i18n.js";
import { withListFilter } from "../../shared/list_address.js";
import { goTo, leave, linkTo, ownPage, place } from "../actions/navigation.js";
import { loadHeld } from "../storage/held_games.js";
import { isVisitor, thisLink } from "../storage/links.js";
import { h } from "./element.js";

/**
 * A link to one of the server's pages, if this phone's link reaches it. With no server, it leads to
 * the screen's own page of that name, if there is one.
 * @param {Child | Child[]} label
 * @param {string} name
 * @param {{query?: string, class?: string, "aria-current"?: string, otherwise?: () => void}} [options]
 */
export function pageLink(label, name, { query = "", otherwise, ...props } = {}) {
  const own = ownPage(name);
  if (!linkTo(name)) return own && h("a", { href: `#${own}`, ...props }, label);
  return leavingLink(label, () => linkTo(name) + query, own ? () => goTo(String(ownPage(name))) : otherwise, props);
}

/**
 * The way back from one of a club night's games.
 * @param {string} label
 * @param {string} kind The link's class.
 */
export function nightLink(label, kind) {
  if (thisLink.group?.guest) return pageLink(label, "standings", { class: kind });
  const table = place.view === "game" && loadHeld(place.uid)?.saved.table;
  return table && pageLink(label, "nights", { query: `/${table.night_id}`, class: kind, otherwise: () => goTo("games") });
}

/** The way back from a page that belongs to no game, and can be opened from a game, from More or from the start page. */
export function wayBack() {
  if (isVisitor()) return h("a", { class: "back", href: "/new" }, pgettext("the start page", "Start"));
  if (place.uid) return h("a", { class: "back", href: `#${place.uid}` }, _("Game"));
  return pageLink(_("More"), "more", { class: "back", otherwise: () => goTo("games") }) || h("a", { class: "back", href: "#" }, _("Game"));
}

export function gamesLink() {
  const night = nightLink(pgettext("back to a club night", "Night"), "back");
  if (night) return night;
  const list = linkTo("games");
  if (!list) return pageLink(_("Games"), "games", { class: "back" }) || h("span", {});
  return leavingLink(_("Games"), () => withListFilter(list), () => goTo("games"), { class: "back" });
}

/**
 * @param {Child | Child[]} label
 * @param {() => string | undefined} address
 * @param {() => void} [otherwise] What to do with no connection.
 * @param {object} [props]
 */
export function leavingLink(label, address, otherwise, props) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return undefined;
    event.preventDefault();
    return leave(address, otherwise);
  };
  return h("a", { href: address(), onclick, ...props }, label);
}
