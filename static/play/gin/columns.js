// A column of the score pad: its running totals, its end and its final tally.
import { soleLeader, sum } from "./rounds.js";

/**
 * @param {Column} column
 * @param {Score} score
 * @param {Way} way
 * @param {number} played
 * @returns {Column}
 */
export function writeIn(column, score, way, played) {
  const totals = sumBySide([column.totals, score.points]);
  const boxes = column.boxes.map((count, side) => count + (score.boxes?.[side] ?? (score.winners.includes(side) ? 1 + score.extraBoxes : 0)));
  return { totals, boxes, winner: isAtEnd(totals, way, played) ? soleLeader(totals) : null };
}

/**
 * Whether play has reached its limit. It still goes on while the lead is tied.
 * @param {number[]} totals
 * @param {Way} way
 * @param {number} played
 */
export function isAtEnd(totals, way, played) {
  const { target, round_limit: limit } = way.rules;
  if (limit !== null && played >= limit) return true;
  if (target === null) return false;
  return Math.max(...totals) >= target || (way.endsBelowZero && Math.min(...totals) <= -target);
}

/**
 * @param {Column} column
 * @param {Rules} rules
 * @param {boolean} doubled
 * @returns {FinalTally | null}
 */
export function finalTally(column, rules, doubled) {
  const { totals: points, winner } = column;
  if (winner === null) return null;
  const toWinner = (/** @type {number} */ amount) => points.map((total, side) => (side === winner ? amount : 0));
  const boxes = column.boxes.map((count) => rules.box_bonus * count);
  /** @type {Record<string, number>} */
  const shutouts = {
    none: 0,
    double_game_bonus: rules.game_bonus,
    double_points: points[winner],
    double_everything: points[winner] + boxes[winner] + rules.game_bonus,
  };
  const gameBonus = toWinner(rules.game_bonus);
  const shutoutBonus = toWinner(isShutout(column) ? shutouts[rules.shutout] : 0);
  const sums = sumBySide([points, boxes, gameBonus, shutoutBonus]);
  const doubling = doubled ? sums : toWinner(0);
  return { points, boxes, gameBonus, shutoutBonus, doubling, totals: sumBySide([sums, doubling]) };
}

/** @param {number[][]} lines */
export function sumBySide(lines) {
  return lines[0].map((amount, side) => sum(lines.map((line) => line[side])));
}

/** @param {Column} column */
export function isShutout({ totals, boxes, winner }) {
  return winner !== null && totals.length === 2 && boxes[1 - winner] === 0 && totals[1 - winner] <= 0;
}
