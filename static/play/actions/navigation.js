// Moving between games and views, which the address's fragment names, and leaving the screen.
import { thisLink } from "../storage/links.js";
import { serverStatus } from "../sync/status.js";
import { syncNow } from "../sync/turns.js";
import { edition } from "./edition.js";
import { clearNews, serverIsNeeded, tell } from "./news.js";

const ANY_GAME = "0".repeat(16);
const LEAVING_PATIENCE_MS = 4000;
/** The screen's own pages, as the address names them: #UID/rules is a page of a game, and #games is not. */
const PAGES_OF_A_GAME = ["rules", "details", "end", "evening", "round", "print"];
const OTHER_PAGES = ["games", "new", "bin", "cards", "settings"];
const GUESTS_PAGES = ["end", "settings"];

/**
 * Where the screen is. `view` is "game" or a page's name, and `detail` is what follows that in the address.
 * `uid` is empty until a game is chosen.
 */
export const place = { view: "game", uid: "", detail: "" };

/** @type {Map<string, {state: any, until: "page" | "game"}>} */
const pageStates = new Map();

let afterMove = () => {};

/**
 * Bob's rematch is joined to Ann's, and the next reply takes seconds. Meanwhile his keys must not write to the game that he left.
 * @param {() => void} render Called once the code that moved has finished, and before any tap.
 */
export function afterEachMove(render) {
  afterMove = render;
}

/**
 * What one view remembers until its page is left, or until its game is.
 * @template T
 * @param {string} owner
 * @param {() => T} make
 * @param {"page" | "game"} [until]
 * @returns {T}
 */
export function pageState(owner, make, until = "page") {
  if (!pageStates.has(owner)) pageStates.set(owner, { state: make(), until });
  return pageStates.get(owner)?.state;
}

/** @param {string} owner */
export function forgetPageState(owner) {
  pageStates.delete(owner);
}

export function isAboutGame() {
  return place.view === "game" || PAGES_OF_A_GAME.includes(place.view);
}

/**
 * @param {string} target A game's uid, or the fragment of a page.
 * @param {{replace?: boolean}} [options]
 */
export function goTo(target, { replace = false } = {}) {
  const address = `${edition.address}#${target}`;
  if (replace) history.replaceState(history.state, "", address);
  else history.pushState(null, "", address);
  readAddress();
  Promise.resolve().then(afterMove);
}

export function readAddress() {
  const parts = location.hash.slice(1).split("/");
  const uid = /^[0-9a-f]{16}$/.test(parts[0]) ? parts[0] : "";
  const [page, detail = ""] = uid ? parts.slice(1) : parts;
  const isPage = PAGES_OF_A_GAME.includes(page) === Boolean(uid) && (ownPage(page) !== undefined || page === "games");
  const view = isPage ? page : "game";
  const isOtherGame = (uid || !isPage) && uid !== place.uid;
  for (const [owner, { until }] of pageStates) {
    if (isOtherGame || (until === "page" && view !== place.view)) pageStates.delete(owner);
  }
  if (isOtherGame) {
    place.uid = uid;
    clearNews();
  }
  Object.assign(place, { view, detail });
}

/**
 * The address of one of the server's pages, if this link reaches it.
 * @param {string} name
 */
export function linkTo(name) {
  return thisLink.group?.links?.[name]?.replace(ANY_GAME, place.uid);
}

/**
 * The fragment of the screen's own page of that name, if it has one that this link may use.
 * @param {string} name
 */
export function ownPage(name) {
  if (thisLink.group?.guest && !GUESTS_PAGES.includes(name)) return undefined;
  if (PAGES_OF_A_GAME.includes(name)) return `${place.uid}/${name}`;
  return OTHER_PAGES.includes(name) || Object.keys(edition.pages).includes(name) ? name : undefined;
}

/**
 * Sends what waits first. With no server, leaving would trade this screen for an error page.
 * @param {() => string | undefined} address Asked after sending, which may join Bob's new game to Ann's, and so change its uid.
 * @param {() => void} [otherwise]
 */
export async function leave(address, otherwise = () => tell(serverIsNeeded())) {
  const patience = serverStatus.connection === "offline" ? LEAVING_PATIENCE_MS / 8 : LEAVING_PATIENCE_MS;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, patience, false));
  const answered = await Promise.race([syncNow().then(() => true), tooSlow]);
  const target = address();
  if (answered && serverStatus.connection === "online" && target) location.assign(target);
  else otherwise();
}
