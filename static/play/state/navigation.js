// Moving between games and views, which the address's fragment names, and leaving the screen.
import { _ } from "../../shared/i18n.js";
import { ROUNDS_AT_A_TIME, state } from "./screen_state.js";

const ANY_GAME = "0".repeat(16);
const LEAVING_PATIENCE_MS = 4000;

/** @type {() => Promise<unknown>} */
let syncNow = () => Promise.resolve();

/** @param {() => Promise<unknown>} sync */
export function onWantingSync(sync) {
  syncNow = sync;
}

export function hurry() {
  state.waitingSince = Date.now();
  syncNow();
}

/**
 * @param {string} target A game's uid, "games" or "new".
 * @param {{replace?: boolean}} [options]
 */
export function goTo(target, { replace = false } = {}) {
  const address = `${state.home}play#${target}`;
  if (replace) history.replaceState(null, "", address);
  else history.pushState(null, "", address);
  readAddress();
}

/** @returns {string | undefined} what Count cards has put in the address */
export function readAddress() {
  const [target, , counted] = location.hash.slice(1).split("/");
  const view = target === "games" || target === "new" ? target : "game";
  const uid = /^[0-9a-f]{16}$/.test(target) ? target : "";
  if (view === "game" && uid !== state.uid) {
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
 * Sends what waits first. With no server, leaving would trade this screen for an error page.
 * @param {() => string | undefined} address Worked out afterwards, since a game may have been joined to its twin.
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
