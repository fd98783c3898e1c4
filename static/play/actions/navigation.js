// Moving between games and views, which the address's fragment names, and leaving the screen.
import { _ } from "../../shared/i18n.js";
import { edition } from "./edition.js";
import { ROUNDS_AT_A_TIME, state } from "./open_game.js";

const ANY_GAME = "0".repeat(16);
const LEAVING_PATIENCE_MS = 4000;
/** The fragments of the screen's own pages, by the names that `linkTo` has for the server's. */
const OWN_PAGES = new Map([
  ["games", "games"],
  ["newGame", "new"],
  ["bin", "bin"],
  ["rules", `${ANY_GAME}/rules`],
  ["sheet", `${ANY_GAME}/details`],
  ["print", `${ANY_GAME}/print`],
]);

/** @type {() => Promise<unknown>} */
let syncNow = () => Promise.resolve();

/** @param {() => Promise<unknown>} sync */
export function onWantingSync(sync) {
  syncNow = sync;
}

/** Sends what a person has just entered. “Not saved yet” stays away for a moment, in which that is usually saved. */
export function hurry() {
  state.waitingSince = Date.now();
  syncNow();
}

/** Talks to the server again at once, and hides no notice. */
export function syncAgain() {
  syncNow();
}

/**
 * @param {string} target A game's uid, or the fragment of a page.
 * @param {{replace?: boolean}} [options]
 */
export function goTo(target, { replace = false } = {}) {
  const address = `${edition.address}#${target}`;
  if (replace) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  readAddress();
}

/** @returns {string | undefined} what Count cards has put in the address */
export function readAddress() {
  const [target, part, counted] = location.hash.slice(1).split("/");
  const uid = /^[0-9a-f]{16}$/.test(target) ? target : "";
  const pages = [...OWN_PAGES.values(), ...Object.keys(edition.pages)];
  const isPage = pages.includes(uid ? `${ANY_GAME}/${part}` : target);
  let view = "game";
  if (isPage) view = uid ? part : target;
  if (view !== state.view) state.page = null;
  if ((uid || !isPage) && uid !== state.uid) {
    state.page = null;
    Object.assign(state, { uid, notice: "", saved: "", showsAllRounds: false, roundsShown: ROUNDS_AT_A_TIME, answers: {}, isChoosingRounds: false, isCombining: false });
  }
  Object.assign(state, { view, isMenuOpen: false });
  return counted;
}

/**
 * The address of one of the server's pages, if this link reaches it.
 * @param {string} name
 */
export function linkTo(name) {
  return state.group?.links?.[name]?.replace(ANY_GAME, state.uid);
}

/**
 * The fragment of the screen's own page of that name, if it has one. A night's link has none.
 * @param {string} name
 */
export function ownPage(name) {
  if (state.group?.guest) return undefined;
  return name in edition.pages ? name : OWN_PAGES.get(name)?.replace(ANY_GAME, state.uid);
}

/**
 * Sends what waits first. With no server, leaving would trade this screen for an error page.
 * @param {() => string | undefined} address It is a function because sending may join the game to its twin, and so change the address.
 * @param {() => void} [otherwise]
 */
export async function leave(address, otherwise = sayServerIsNeeded) {
  const patience = state.connection === "offline" ? LEAVING_PATIENCE_MS / 8 : LEAVING_PATIENCE_MS;
  const tooSlow = new Promise((resolve) => setTimeout(resolve, patience, false));
  const answered = await Promise.race([syncNow().then(() => true), tooSlow]);
  const target = address();
  if (answered && state.connection === "online" && target) location.assign(target);
  else otherwise();
}

export function serverIsNeeded() {
  return _("That needs a connection, and there is none just now.");
}

function sayServerIsNeeded() {
  state.notice = serverIsNeeded();
}
