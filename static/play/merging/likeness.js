// May two phones' entries be one deal? A partnership's waiting table counts as half a round.
import { countsOf, isSameResult, isSameValue, knockCount, opponentsOf, seatsOf } from "../gin/rounds.js";
import { eveningOfRound } from "../storage/evenings.js";

/** This stands for a table that has not reported yet. */
const OPEN = { outcome: "open" };
/** A miscount of a card or two. */
const NEAR_POINTS = 3;
/** Nobody deals and plays a round in less. */
export const SHORTEST_DEAL_SECONDS = 60;
/** Someone who is slow to pick up their phone may enter the last deal this much later. */
export const SLOW_ENTRY_SECONDS = 180;
/** Equal scores that are further apart may be chance. */
const WHOLE_GAME_SECONDS = 30 * 60;

/**
 * It goes by what they scored and when. "Bob knocks with 4, Ann 16" is the same as "Bob 12", and alike to "Bob 13".
 * @param {Way} way
 * @param {Round} one
 * @param {Round} other
 * @param {number} [secondsShown] How long Ann's entry had been on Bob's screen when he saved his. Leave it out if
 *   neither saw the other's, as in an outage.
 * @returns {"same" | "alike" | false}
 */
export function mayBeOneDeal(way, one, other, secondsShown) {
  const [evening, otherEvening] = [one, other].map(eveningOfRound);
  // The server's clock says how long a round has been shown, and holds even if a phone's clock is wrong.
  const areFarApart = secondsShown === undefined ? evening && otherEvening && evening !== otherEvening : secondsShown > SLOW_ENTRY_SECONDS;
  if (areFarApart) return false;
  if (agree(way, one, other)) return secondsShown === undefined && secondsApart(one, other) > WHOLE_GAME_SECONDS ? "alike" : "same";
  if (Number(secondsShown) > SHORTEST_DEAL_SECONDS) return false;
  return (pointsApart(way, one, other) <= NEAR_POINTS || (secondsShown === undefined && areOneSlipApart(way, one, other))) && "alike";
}

/**
 * By the phones' clocks. It is NaN if either round has no time.
 * @param {Round} one
 * @param {Round} other
 */
export function secondsApart(one, other) {
  return Math.abs(Date.parse(one.entered ?? "") - Date.parse(other.entered ?? "")) / 1000;
}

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
 * Whether nothing in one contradicts the other: a table that has not reported agrees with any result.
 * @param {Way} way
 * @param {Round} one
 * @param {Round} other
 */
function agree(way, one, other) {
  if (one.points || other.points) return pointsApart(way, one, other) === 0;
  if (!one.tables || !other.tables) return isSameResult(one, other);
  const { tables } = other;
  const fits = one.tables.every((play, n) => play === OPEN || tables[n] === OPEN || isSameResult(play, tables[n]));
  return fits && canComplete(one, other);
}

/**
 * The most by which a side's points differ, if both were won by the same side.
 * @param {Way} way
 * @param {Round} one
 * @param {Round} other
 */
function pointsApart(way, one, other) {
  if (isHalfRound(one) || isHalfRound(other) || Boolean(one.correction) !== Boolean(other.correction)) return Infinity;
  const [first, second] = [way.score(one), way.score(other)];
  if (!isSameValue(first.winners, second.winners)) return Infinity;
  return Math.max(...first.points.map((points, side) => Math.abs(points - second.points[side])));
}

/**
 * Ann's phone has table 1 of a partnership's round, and Bob's has table 2. If they fit, hers gets his table.
 * @param {Round} round
 * @param {Round} other
 * @returns {Round}
 */
export function completed(round, other) {
  return isHalfRound(round) && canComplete(round, other) ? filledIn(round, other) : round;
}

/**
 * Whether one wrong key, such as 77 for 7 or the other player's pad, would make the one of the other.
 * @param {Way} way
 * @param {Round} one
 * @param {Round} other
 * @returns {boolean}
 */
function areOneSlipApart(way, one, other) {
  if (one.tables && other.tables) {
    const { tables } = other;
    const isAlike = (/** @type {Round} */ play, /** @type {number} */ n) => play.by !== undefined && areOneSlipApart(way, play, tables[n]);
    return (isHalfRound(one) && isHalfRound(other)) || one.tables.some(isAlike);
  }
  if (one.points || other.points) {
    const apart = pointsApart(way, one, other);
    // Ann's "Bob 8" shares no figure with Bob's count once he has corrected its 18 to 50. Only the time tells.
    const isCountAtSameTime = !(one.points && other.points) && secondsApart(one, other) < SHORTEST_DEAL_SECONDS;
    return apart % 10 === 0 || (apart < Infinity && isCountAtSameTime);
  }
  if (one.hands && other.hands) return [0, 1].some((seat) => isSameValue(one.hands?.[seat], other.hands?.[seat]));
  if (one.by === undefined || other.by === undefined) return false;
  const [opposing, otherOpposing] = [one, other].map((play) => opponentsOf(play).map((seat) => countsOf(play)[seat]));
  const likenesses = [one.by === other.by, knockCount(one) === knockCount(other), isSameValue(opposing, otherOpposing)];
  return likenesses.filter(Boolean).length >= 2;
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
