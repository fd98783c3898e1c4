// The top bar and its menu.
import { _, pgettext } from "../../shared/i18n.js";
import { canStayAwake } from "../../shared/staying_awake.js";
import { TEXT_SIZES, chooseTextSize, textSize } from "../../shared/text_size.js";
import { goTo, leave, linkTo, ownPage } from "../actions/navigation.js";
import { state } from "../actions/open_game.js";
import { hasStake } from "../gin/stakes.js";
import { downloadGames } from "../storage/game_file.js";
import { allHeld, hasUnsaved, loadHeld, unsavedGames } from "../storage/held_games.js";
import { prefers, togglePreference } from "../storage/preferences.js";
import { button, h } from "./element.js";

/**
 * @param {string} title
 * @param {Way} [way] The open game's way of play, if a game is open.
 * @param {{isWon?: boolean, hasRounds?: boolean}} [game] After a win the bar shows less, since the result is below it.
 */
export function barView(title, way, { isWon = false, hasRounds = false } = {}) {
  const toggleRounds = () => (state.showsAllRounds = !state.showsAllRounds);
  return h(
    "div",
    { class: "bar" },
    gamesLink(),
    h("h1", {}, isWon ? h("span", { class: "spoken" }, title) : title),
    hasRounds && button(_("Rounds"), toggleRounds, { class: "all-rounds", "aria-expanded": state.showsAllRounds }),
    button("•••", () => (state.isMenuOpen = !state.isMenuOpen), { "aria-label": _("Menu"), "aria-expanded": state.isMenuOpen }),
    state.isMenuOpen && menuView(way),
  );
}

/**
 * A link to one of the server's pages, if this phone's link reaches it. With no server, it leads to
 * the screen's own page of that name, if there is one.
 * @param {Child | Child[]} label
 * @param {string} name
 * @param {{query?: string, class?: string, otherwise?: () => void}} [options]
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
  if (state.group?.guest) return pageLink(label, "standings", { class: kind });
  const table = state.view === "game" && loadHeld(state.uid)?.saved.table;
  return table && pageLink(label, "nights", { query: `/${table.night_id}`, class: kind, otherwise: () => goTo("games") });
}

/**
 * Downloads the open game, and this link's other games with something unsaved. If the link no longer works it
 * downloads all, since this phone may have the only copy.
 */
export function download() {
  state.isMenuOpen = false;
  const isWanted = (/** @type {HeldGame} */ held) => held.group === state.group?.tag && (hasUnsaved(held) || state.group.gone);
  if (!downloadGames(allHeld().filter((held) => isWanted(held) || held.saved.uid === state.uid))) {
    state.notice = _("This phone has not fetched the game's earliest rounds yet, so the file lacks them.");
  }
}

/**
 * @param {Child | Child[]} label
 * @param {() => string | undefined} address
 * @param {(() => void) | undefined} otherwise
 * @param {object} props
 */
function leavingLink(label, address, otherwise, props) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey) return undefined;
    event.preventDefault();
    state.isMenuOpen = false;
    return leave(address, otherwise);
  };
  return h("a", { href: address(), onclick, ...props }, label);
}

function gamesLink() {
  const night = nightLink(pgettext("back to a club night", "Night"), "back");
  if (night) return night;
  const list = linkTo("games");
  if (!list) return pageLink(_("Games"), "games", { class: "back" }) || h("span", {});
  return leavingLink(_("Games"), () => lastListAddress(list), () => goTo("games"), { class: "back" });
}

/**
 * The list's page stores its address, so that going back keeps its filter.
 * @param {string} list
 */
function lastListAddress(list) {
  try {
    const last = sessionStorage.getItem("listAddress");
    return last?.replace(location.origin, "").startsWith(list) ? last : list;
  } catch {
    return list;
  }
}

/** @param {Way} [way] */
function menuView(way) {
  const nextSize = TEXT_SIZES[(TEXT_SIZES.indexOf(textSize()) + 1) % TEXT_SIZES.length];
  const items = [
    ...(state.group?.menu ?? []).map(([label, address]) => leavingLink(label, () => address, undefined, {})),
    way && pageLink(_("Rules"), "rules"),
    way && pageLink(linkTo("sheet") ? _("Sheet, date and note") : _("Date and note"), "sheet"),
    way && pageLink(_("Add a phone"), "share"),
    way && pageLink(_("Print"), "print"),
    pageLink(_("Stats"), "stats"),
    way && hasStake(way) && pageLink(_("Settle up"), "settle"),
    pageLink(_("New game"), "newGame", { query: way ? `?after=${state.uid}` : "" }),
    pageLink(_("More"), "more"),
    unsavedGames().length > 0 && button(_("Download game file"), download),
    button(_("Text size: %(percent)d%%", { percent: textSize() }), () => chooseTextSize(nextSize), { "data-repeats": true }),
    switchButton(_("Big keys"), "bigKeys", prefers("bigKeys")),
    switchButton(_("Points only"), "pointsOnly", prefers("pointsOnly")),
    canStayAwake() && switchButton(_("Keep the screen awake"), "sleeps", !prefers("sleeps")),
  ];
  return h(
    "div",
    { class: "menu" },
    // A tap beside the open menu closes it, and reaches no key.
    h("div", { class: "backdrop", onclick: () => (state.isMenuOpen = false) }),
    h("ul", {}, items.map((item) => item && h("li", {}, item))),
  );
}

/**
 * @param {string} label
 * @param {import("../storage/preferences.js").Preference} name
 * @param {boolean} isOn
 */
function switchButton(label, name, isOn) {
  return button(label, () => togglePreference(name), { role: "switch", "aria-checked": isOn });
}
