// Stamps say what happened after what, so that copies can be merged. See scorekeeper/codec/stamps.py.

export const MAX_STAMP = 8e15;
const JITTER = 100_000;

/**
 * A stamp for now, which is later than `latest` whatever the clock says.
 * @param {number} latest
 */
export function stampAfter(latest) {
  const now = Math.min(Date.now() * 1000, MAX_STAMP / 2);
  return Math.max(now, latest) + 1 + Math.floor(Math.random() * JITTER);
}

/**
 * A game that has been held since format 3 has no stamps. `latest` is then 1, the stamp that the upgrade gave to older changes.
 * @param {Pick<Game, "id" | "stamps">} game
 * @returns {Required<GameStamps>}
 */
export function stampsOf({ id, stamps }) {
  return { origin: id, details: {}, removed: {}, aliases: {}, seen: {}, latest: 1, ...stamps };
}

/**
 * The game, whose next change will be later than all of `other`. What Ann puts back after a restore must beat
 * the stamps in an older copy, even if her clock is slow.
 * @param {Game} game
 * @param {Game} other
 * @returns {Game}
 */
export function stampedAfter(game, other) {
  return { ...game, stamps: { ...stampsOf(game), latest: Math.max(stampsOf(game).latest, stampsOf(other).latest) } };
}

/**
 * The game's stamps as a game file holds them.
 * @param {Pick<Game, "id" | "stamps" | "rounds">} game
 */
export function writtenStamps(game) {
  const { origin, details, removed, aliases, seen } = stampsOf(game);
  const parts = { details, rounds: game.rounds.map(({ key, stamp = 0 }) => [key, stamp]), removed, aliases, seen };
  return { origin, ...Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length)) };
}
