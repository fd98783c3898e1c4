// The top bar and its menu.
import { _ } from "../../shared/i18n.js";
import { canStayAwake } from "../../shared/staying_awake.js";
import { TEXT_SIZES, chooseTextSize, textSize } from "../../shared/text_size.js";
import { download } from "../actions/downloading.js";
import { linkTo, pageState, place } from "../actions/navigation.js";
import { hasStake } from "../gin/stakes.js";
import { unsavedGames } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { prefers, togglePreference } from "../storage/preferences.js";
import { button, h } from "./element.js";
import { gamesLink, leavingLink, pageLink } from "./page_links.js";

/**
 * @param {string} title
 * @param {Way} [way] The open game's way of play, if a game is open.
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

export function isMenuOpen() {
  return menuState().isOpen;
}

function menuState() {
  return pageState("menu", () => ({ isOpen: false }));
}

/** @param {Way} [way] */
function menuView(way) {
  const close = () => (menuState().isOpen = false);
  const nextSize = TEXT_SIZES[(TEXT_SIZES.indexOf(textSize()) + 1) % TEXT_SIZES.length];
  const leadingAway = [
    ...(thisLink.group?.menu ?? []).map(([label, address]) => leavingLink(label, () => address, undefined, {})),
    way && pageLink(_("Rules"), "rules"),
    way && pageLink(linkTo("sheet") ? _("Sheet, date and note") : _("Date and note"), "sheet"),
    way && pageLink(_("Add a phone"), "share"),
    way && pageLink(_("Print"), "print"),
    pageLink(_("Stats"), "stats"),
    way && hasStake(way) && pageLink(_("Settle up"), "settle"),
    pageLink(_("New game"), "newGame", { query: way ? `?after=${place.uid}` : "" }),
    pageLink(_("More"), "more"),
    unsavedGames().length > 0 && button(_("Download game file"), download),
  ];
  const choices = [
    button(_("Text size: %(percent)d%%", { percent: textSize() }), () => chooseTextSize(nextSize), { "data-repeats": true }),
    switchButton(_("Big keys"), "bigKeys", prefers("bigKeys")),
    switchButton(_("Points only"), "pointsOnly", prefers("pointsOnly")),
    canStayAwake() && switchButton(_("Keep the screen awake"), "sleeps", !prefers("sleeps")),
  ];
  return h(
    "div",
    { class: "menu" },
    // A tap beside the open menu closes it, and reaches no key.
    h("div", { class: "backdrop", onclick: close }),
    h("ul", {}, leadingAway.map((item) => item && h("li", { onclick: close }, item)), choices.map((item) => item && h("li", {}, item))),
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
