// Whether two reports are of one round. A partnership's waiting table counts as half a round.
import { countsOf, isSameRound, isSameValue, knockCount, opponentsOf, seatsOf } from "../gin/rounds.js";

/** This stands for a table that has not reported yet. */
const OPEN = { outcome: "open" };

/**
 * @param {Deal} deal
 * @returns {Round | undefined}
 */
export function halfRoundOf({ finished }) {
  return finished && { outcome: "tables", tables: [finished[0] ?? OPEN, finished[1] ?? OPEN] };
}

/**
 * @param {Round} round
 * @returns {Record<string, Round>}
 */
export function finishedTables({ tables = [] }) {
  return Object.fromEntries(tables.map((play, table) => [table, play]).filter(([, play]) => play !== OPEN));
}

/** @param {Round} round */
export function isHalfRound({ tables }) {
  return Boolean(tables?.includes(OPEN));
}

/**
 * Whether nothing in one contradicts the other.
 * @param {Round} one
 * @param {Round} other
 */
export function agree(one, other) {
  if (!one.tables || !other.tables) return isSameRound(one, other);
  const { tables } = other;
  const fits = one.tables.every((play, n) => play === OPEN || tables[n] === OPEN || isSameRound(play, tables[n]));
  return fits && canComplete(one, other);
}

/**
 * Fills in the unfinished table of a partnership's round from another version of that round, if the two fit.
 * @param {Round} round
 * @param {Round} other
 * @returns {Round}
 */
export function completed(round, other) {
  return isHalfRound(round) && canComplete(round, other) ? filledIn(round, other) : round;
}

/**
 * Whether they are alike enough to be one round, mistyped on one phone.
 * @param {Round} one
 * @param {Round} other
 * @returns {boolean}
 */
export function resemble(one, other) {
  if (one.tables && other.tables) {
    const { tables } = other;
    const isAlike = (/** @type {Round} */ play, /** @type {number} */ n) =>
      play.by !== undefined && resemble(play, tables[n]);
    return (isHalfRound(one) && isHalfRound(other)) || one.tables.some(isAlike);
  }
  if (one.points && other.points) return isSameValue(Object.keys(one.points), Object.keys(other.points));
  if (one.hands && other.hands) return [0, 1].some((seat) => isSameValue(one.hands?.[seat], other.hands?.[seat]));
  if (one.by === undefined || other.by === undefined) return false;
  const likenesses = [
    one.by === other.by,
    knockCount(one) === knockCount(other),
    isSameValue(opposingCounts(one), opposingCounts(other)),
  ];
  return likenesses.filter(Boolean).length >= 2;
}

/** @param {Round} play */
function opposingCounts(play) {
  return opponentsOf(play).map((seat) => countsOf(play)[seat]);
}

/**
 * @param {Round} round
 * @param {Round} other
 * @returns {Round}
 */
function filledIn(round, other) {
  return { ...round, tables: round.tables?.map((play, n) => (play === OPEN ? (other.tables?.[n] ?? OPEN) : play)) };
}

/**
 * Whether the other's table can complete the round. Nobody can have played at both tables.
 * @param {Round} round
 * @param {Round} other
 */
function canComplete(round, other) {
  const seats = (filledIn(round, other).tables ?? []).flatMap(seatsOf);
  return new Set(seats).size === seats.length;
}
