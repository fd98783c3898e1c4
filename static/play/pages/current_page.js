// The whole screen, rendered from what the phone has stored.
import { _ } from "../../shared/i18n.js";
import { download } from "../actions/downloading.js";
import { edition } from "../actions/edition.js";
import { isAboutGame, place } from "../actions/navigation.js";
import { openGame } from "../actions/open_game.js";
import { heldGames } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { serverStatus } from "../sync/status.js";
import { button, h } from "../views/element.js";
import { earlierRoundsWanted } from "../views/rounds_view.js";
import { describeUnsaved } from "../views/unsaved_view.js";
import { countAlonePage } from "./cards/count_pages.js";
import { detailsPage } from "./details_page.js";
import { endPage } from "./end_page.js";
import { eveningPage } from "./evening_page.js";
import { gamePage } from "./game_page.js";
import { binPage, gamesPage } from "./games_page.js";
import { newGamePage } from "./new_game_page.js";
import { frame, pageFrame } from "./page_parts.js";
import { printPage } from "./paper/print_page.js";
import { rulesPage } from "./rules_page.js";
import { settingsPage } from "./settings_page.js";

/** @type {Record<string, () => View[]>} */
const PAGES = { games: gamesPage, new: newGamePage, bin: binPage, cards: countAlonePage, settings: settingsPage };
/** @type {Record<string, (open: OpenGame) => View[]>} */
const GAME_PAGES = { rules: rulesPage, details: detailsPage, end: endPage, evening: eveningPage, print: printPage };

export function gameInView() {
  return isAboutGame() ? openGame(earlierRoundsWanted()) : null;
}

/**
 * @param {OpenGame | null} open
 * @param {HeldGame[]} unsaved
 * @returns {View[]}
 */
export function screenView(open, unsaved) {
  if (thisLink.group?.gone) return shutOutView(thisLink.group.gone, unsaved);
  if (place.view === "game" && open) return gamePage(open, unsaved);
  if (open && place.view in GAME_PAGES) return GAME_PAGES[place.view](open);
  const page = { ...PAGES, ...edition.pages }[place.view];
  if (page) return page();
  if (serverStatus.connection === "offline") return gamesPage();
  const heading = thisLink.group?.heading;
  return pageFrame({ title: _("Gin Rummy") }, [h("p", {}, (!place.uid && heading) || _("Opening the game…"))]);
}

/**
 * @param {string} message
 * @param {HeldGame[]} unsaved
 */
function shutOutView(message, unsaved) {
  const waiting = describeUnsaved(unsaved);
  const advice = thisLink.group?.guest
    ? _("It stays on this phone, and is sent if the organiser reopens the night. Or download it, for the organiser to import.")
    : _("It stays on this phone, and is sent once you open a link that works.");
  const content = [
    h("p", { role: "alert" }, message),
    waiting && h("p", {}, waiting, " ", advice),
    heldGames(thisLink.group?.tag).length > 0 && button(_("Download game file"), download, { class: "wide" }),
    h("a", { class: "button wide", href: "/new" }, _("Go to the start page")),
  ];
  return frame([h("div", { class: "bar" }, h("h1", {}, _("Gin Rummy")))], [h("div", { class: "page" }, content)], ["paged"]);
}
