// The game that this phone returns to, and the games that a person has chosen to stay in.
import { load, store } from "../../shared/storage.js";
import { thisLink } from "./links.js";

/** @returns {string | null} */
export function ownGame() {
  return load(`own:${thisLink.group?.tag}`);
}

/** @param {string | null} uid */
export function setOwnGame(uid) {
  store(`own:${thisLink.group?.tag}`, uid);
}

/**
 * Ann opens game 1 while game 2 is in play. Her phone stays there, and does not follow on to game 2.
 * @param {Game} game
 */
export function stayIn(game) {
  store(`stays:${game.uid}`, game.next ?? null);
}

/**
 * Whether its players have begun another game, and nobody on this phone has chosen to stay.
 * @param {Game} game
 */
export function isLeftBehind(game) {
  return Boolean(game.next) && load(`stays:${game.uid}`) !== game.next && !thisLink.group?.guest;
}
