// Discarding this phone's own work, and moving games into the bin. Each takes one tap, and can be taken back.
import { _ } from "../../shared/i18n.js";
import { combinedGame } from "../merging/combining.js";
import { compareSheets } from "../merging/comparing.js";
import { changesBetween, withChanges } from "../storage/changes.js";
import { currentGame, forgetHeld, heldAnew, loadHeld, storeBinMove, storeHeld } from "../storage/held_games.js";
import { hurry } from "../sync/turns.js";
import { goTo } from "./navigation.js";
import { news, tell } from "./news.js";
import { leaveGame } from "./whereabouts.js";

/** @type {HeldGame[]} The games as they were before the last Discard. */
let discarded = [];
/** @type {string[]} */
let waitingAfterDiscard = [];

/** @param {HeldGame[]} games */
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
 * Discarding round 4 keeps rounds 5 and 6. If round 4 took in the other table's result, that waits again.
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
  tell(_("The game is in the bin."));
  hurry();
}

/** @param {string} uid */
export function restoreGame(uid) {
  storeBinMove(uid, false);
  tell(_("The game is restored."));
  hurry();
}

/** If another tab has entered a round since Discard, and it still waits, bringing the old game back would overwrite it. */
export function canBringBack() {
  const isAsLeft = () => waitingIn(discarded).every((key) => waitingAfterDiscard.includes(key));
  return discarded.length > 0 && news.notice === _("Discarded.") && isAsLeft();
}

export function bringBack() {
  if (!canBringBack()) return;
  for (const held of discarded) storeHeld({ ...held, noted: loadHeld(held.saved.uid)?.noted });
  goTo(discarded[discarded.length - 1].saved.uid, { replace: true });
  discarded = [];
  tell("");
  hurry();
}

/** @param {HeldGame[]} games */
function offerToBringBack(games) {
  discarded = games;
  waitingAfterDiscard = waitingIn(games);
  tell(_("Discarded."));
  hurry();
}

/**
 * The keys of the changes that wait in these games now.
 * @param {HeldGame[]} games
 */
function waitingIn(games) {
  return games.flatMap(({ saved }) => loadHeld(saved.uid)?.waiting.map(({ key }) => key) ?? []);
}
