// The places of a game's rounds, which count from 1 over the whole game.
//
// A long game is "shortened": `rounds` holds only the latest, and `skipped` counts those before them.
// Only this module and storage/long_games.js know that.

/** @param {Game} game */
export function roundCount(game) {
  return game.skipped + game.rounds.length;
}

/** @param {Game} game */
export function hasAllRounds(game) {
  return !game.skipped;
}

/**
 * @param {Game} game
 * @param {number} index In `game.rounds`.
 */
export function positionAt(game, index) {
  return game.skipped + index + 1;
}

/**
 * @param {Game} game
 * @param {number} position
 * @returns {number} in `game.rounds`. It is negative for one of a shortened game's earlier rounds.
 */
export function indexAt(game, position) {
  return position - game.skipped - 1;
}

/**
 * @param {Game} game
 * @param {string | null | undefined} key
 * @returns {number} 0 if the game has no such round
 */
export function positionOf(game, key) {
  const index = game.rounds.findIndex((round) => round.key === key);
  return index < 0 ? 0 : positionAt(game, index);
}

/**
 * @param {Game} game
 * @param {number} position
 * @returns {KeyedRound | undefined}
 */
export function roundAt(game, position) {
  return game.rounds[indexAt(game, position)];
}

/** @param {Game} game */
export function hasPlay(game) {
  return roundCount(game) > 0 || Boolean(game.deal.finished);
}
