// Has the server all that this phone saw? After a backup is restored or a folder copied back, it may
// not, and then the phone has the only copy. What is missing waits again, until a person puts it back.
import { hasAllRounds } from "../gin/positions.js";
import { isSameResult, isSameValue } from "../gin/rounds.js";
import { isOver } from "../gin/sheet.js";
import { DETAILS, NO_REVISION, changesBetween, recentKeys, withChanges } from "../storage/changes.js";
import { eveningOf } from "../storage/evenings.js";
import { currentGame, emptyGame, heldAnew, heldGames } from "../storage/held_games.js";
import { asWholeGame } from "../storage/long_games.js";
import { ownGame } from "../storage/own_game.js";
import { hasSamePlayers } from "../storage/players.js";
import { stampsOf } from "../storage/stamps.js";

/**
 * The phone has 8 rounds, and the restored server the first 5. Those 5 count as saved, and 6 to 8 wait again.
 * @param {HeldGame} held With all its rounds.
 * @param {Game} theirs
 * @param {Change[]} log The server's changes, newest first.
 * @returns {HeldGame}
 */
export function asSharedWith(held, theirs, log) {
  const shared = { ...lastShared(held.saved, theirs, log), revision: NO_REVISION };
  const lost = held.lost || changesBetween(shared, held.saved).length > 0;
  return { ...heldAnew(held, shared, changesBetween(shared, currentGame(held))), lost };
}

/**
 * Turns a game that the server has lost back into one that was started here and never sent.
 * @param {HeldGame} held
 * @returns {HeldGame}
 */
export function asNeverSaved(held) {
  const game = currentGame({ ...held, saved: asWholeGame(held.saved) });
  // A date that was set by hand must go as a change, or the first round would replace it.
  const saved = emptyGame(game, game.uid, game.date_is_set ? eveningOf(game.rounds[0]?.data.entered) : game.date);
  const known = heldGames(held.group).map((other) => other.saved.uid);
  return { ...heldAnew(held, saved, changesBetween(saved, game)), start: { follows: finishedBefore(held), known }, lost: true };
}

/**
 * The phone's own game is its players' latest. If the game before it is slow to arrive, times alone would put
 * that one last, and the phones would go back to it.
 * @param {HeldGame} held
 * @returns {string | null} a uid
 */
function finishedBefore({ group, saved, heldSince }) {
  if (saved.uid !== ownGame()) return null;
  const earlier = heldGames(group).filter((other) => other.heldSince < heldSince).map(currentGame);
  return earlier.filter((game) => hasSamePlayers(game, saved) && isOver(game)).at(-1)?.uid ?? null;
}

/**
 * Undoes the server's changes, newest first, until it reaches one that this phone has seen. If Ann's phone has
 * already put back a round 6 that this phone has too, that round stays.
 * @param {Game} own
 * @param {Game} theirs
 * @param {Change[]} log
 */
function lastShared(own, theirs, log) {
  const seen = new Set(recentKeys(own));
  const ownRounds = new Map(own.rounds.map(({ key, data }) => [key, data]));
  const agreed = new Set();
  let game = theirs;
  for (const change of log) {
    if (seen.has(change.key)) return game;
    const { round, ...details } = change.new;
    const ownRound = ownRounds.get(change.round_key ?? "");
    if (round && ownRound ? isSameResult(round, ownRound) : !round && !ownRound) agreed.add(change.round_key);
    for (const [name, value] of Object.entries(details)) {
      if (isSameValue(value, own[/** @type {keyof Game} */ (name)])) agreed.add(name);
    }
    const old = Object.fromEntries(Object.entries(change.old).filter(([name]) => !agreed.has(name)));
    game = withChanges(game, [{ ...change, round_key: agreed.has(change.round_key) ? null : change.round_key, new: old }]);
  }
  // The two share no change, as when the game came back in a copy. A round, note or date that only the server has
  // is left out of the shared version, or this phone would seem to have deleted it.
  const rounds = hasAllRounds(own) ? game.rounds.filter(({ key }) => ownRounds.has(key)) : game.rounds;
  const setOnlyThere = DETAILS.filter((name) => stampsOf(theirs).details[name] && !stampsOf(own).details[name]);
  return { ...game, rounds, note: own.note && game.note, ...Object.fromEntries(setOnlyThere.map((name) => [name, own[name]])) };
}
