// Undo and Redo, over the server's history of a game and this phone's waiting changes.
import { positionOf, roundAt, roundCount } from "../gin/positions.js";
import { isSameValue } from "../gin/rounds.js";
import { isOver } from "../gin/sheet.js";
import { changeTo, withChanges } from "./changes.js";

/**
 * The change that Undo would make, if any.
 * @param {HeldGame} held
 * @returns {Change | undefined}
 */
export function nextUndo(held) {
  const game = withChanges(held.saved, held.waiting);
  const change = reversalOfLast(stacksOf(held).undo, game);
  if (change) return change;
  // The phone knows only the recent changes. Beyond those, Undo removes the rounds one by one.
  const lastRound = held.saved.history.more ? roundAt(game, roundCount(game)) : undefined;
  return lastRound && { ...changeTo(game, { round: null }, lastRound.key), takes_back: lastRound.key };
}

/** @param {HeldGame} held */
export function nextRedo(held) {
  return reversalOfLast(stacksOf(held).redo, withChanges(held.saved, held.waiting));
}

/** @param {HeldGame} held */
export function stacksOf({ saved, waiting }) {
  let { undo, redo } = saved.history;
  for (const change of waiting) {
    const stands = (/** @type {Change} */ { key }) => key !== change.takes_back;
    if (!change.takes_back) {
      [undo, redo] = [[...undo, change], []];
    } else if (redo.every(stands)) {
      [undo, redo] = [undo.filter(stands), [...redo, change]];
    } else {
      [undo, redo] = [[...undo, change], redo.filter(stands)];
    }
  }
  return { undo, redo };
}

/**
 * @param {Change[]} stack
 * @param {Game} game
 * @returns {Change | undefined}
 */
function reversalOfLast(stack, game) {
  // While round 5 is in play, choosing the upcard or seating of round 4 is no longer a step to take back.
  const change = stack.filter(({ round_key, position }) => round_key || !position || position === roundCount(game) + 1).pop();
  if (!change) return undefined;
  const values = { ...change.old };
  const existing = positionOf(game, change.round_key);
  const place = existing || formerPlace(change, game);
  if (change.round_key) {
    // Undoing round 4 brings back its upcard or waiting table, unless round 5 has been entered or has an upcard.
    const isLast = place === roundCount(game) + (existing ? 0 : 1);
    if (!isLast || !isSameValue(game.deal, change.new.deal)) delete values.deal;
    if (game.date !== change.new.date) delete values.date;
  }
  return { ...changeTo(game, values, change.round_key, place), takes_back: change.key };
}

/**
 * A restored round goes after the round that it used to follow.
 * @param {Change} removal
 * @param {Game} game
 */
function formerPlace({ after_key: afterKey, position }, game) {
  const before = positionOf(game, afterKey);
  return before ? before + 1 : Math.min(position ?? Infinity, roundCount(game) + 1);
}

/**
 * A game that was ended early after 3 rounds has a round limit of 3, which its rematch must not get.
 * @param {HeldGame} held
 * @returns {Rules}
 */
export function rulesBeforeEarlyEnd(held) {
  const game = withChanges(held.saved, held.waiting);
  const { rules } = game;
  if (rules.round_limit === null || !isOver(game)) return rules;
  for (const { old, new: values } of [...stacksOf(held).undo].reverse()) {
    if (old.rules && old.rules.round_limit !== values.rules?.round_limit) return { ...rules, round_limit: old.rules.round_limit };
    if (values.round && !old.round) return rules;
  }
  // A game from a file has no history. Stopping early is far commoner than playing to a target and a limit.
  return rules.target ? { ...rules, round_limit: null } : rules;
}
