// Discarding this phone's own work, and moving games into the bin. Each takes one tap, and can be taken back.
import { _ } from "../../shared/i18n.js";
import { combinedGame } from "../merging/combining.js";
import { compareSheets } from "../merging/comparing.js";
import { changesBetween, withChanges } from "../storage/changes.js";
import { currentGame, forgetHeld, heldAnew, loadHeld, storeBinMove, storeHeld } from "../storage/held_games.js";
import { goTo, hurry } from "./navigation.js";
import { state } from "./open_game.js";
import { leaveGame } from "./whereabouts.js";

/** @type {string[]} */
let waitingAfterDiscard = [];

/**
 * Discards all that is unsaved in these games.
 * @param {HeldGame[]} games
 */
export function discardUnsaved(games) {
  for (const held of games) {
    const saved = held.rival ?? held.saved;
    if (saved.revision !== null) {
      storeHeld(heldAnew(held, saved, []));
    } else {
      forgetHeld(saved.uid);
      leaveGame(saved.uid);
    }
  }
  offerToBringBack(games);
}

/**
 * Discards one change. What it used up, such as the other table's result, returns, and later changes stay.
 * @param {HeldGame} held
 * @param {Change} change
 */
export function discardChange(held, change) {
  const before = withChanges(held.saved, held.waiting.slice(0, held.waiting.indexOf(change)));
  const comparison = compareSheets(withChanges(before, [change]), currentGame(held), before);
  storeHeld(heldAnew(held, held.saved, changesBetween(held.saved, combinedGame(comparison))));
  offerToBringBack([held]);
}

/** @param {string} uid */
export function deleteGame(uid) {
  storeBinMove(uid, true);
  leaveGame(uid);
  state.notice = _("The game is in the bin.");
  hurry();
}

/** @param {string} uid */
export function restoreGame(uid) {
  storeBinMove(uid, false);
  state.notice = _("The game is restored.");
  hurry();
}

/** Discarded work cannot come back once another tab has changed one of the games, since it would overwrite that. */
export function canBringBack() {
  const isAsLeft = () => waitingIn(state.discarded).every((key) => waitingAfterDiscard.includes(key));
  return state.discarded.length > 0 && state.notice === _("Discarded.") && isAsLeft();
}

export function bringBack() {
  if (!canBringBack()) return;
  for (const held of state.discarded) storeHeld({ ...held, noted: loadHeld(held.saved.uid)?.noted });
  goTo(state.discarded[state.discarded.length - 1].saved.uid, { replace: true });
  Object.assign(state, { discarded: [], notice: "" });
  hurry();
}

/** @param {HeldGame[]} discarded */
function offerToBringBack(discarded) {
  waitingAfterDiscard = waitingIn(discarded);
  Object.assign(state, { discarded, notice: _("Discarded."), answers: {}, isChoosingRounds: false, isCombining: false });
  hurry();
}

/**
 * The keys of the changes that wait in these games now.
 * @param {HeldGame[]} games
 */
function waitingIn(games) {
  return games.flatMap(({ saved }) => loadHeld(saved.uid)?.waiting.map(({ key }) => key) ?? []);
}
