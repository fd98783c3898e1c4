// Who is ahead. This is a port of `in_order_of_merit` in scorekeeper/store/statistics/player_totals.py,
// and of `standing_of` in scorekeeper/web/common/standing.py.
import { foldName } from "../words/names.js";
import { thisLink } from "./links.js";
import { lineupOf } from "./summaries.js";

const [ENOUGH_GAMES, MOST_NAMED] = [5, 4];

/**
 * @typedef {{summary: Summary, totals: Summary["totals"]}} Listed A running tally is listed with each evening's points.
 * @typedef {{name: string, won: number, finished: number, points: number}} Merit
 */

/**
 * @param {Summary[]} games
 * @param {Group["earlier_records"]} records
 */
export function standingOverall(games, records = []) {
  const merits = games.flatMap((summary) => meritsIn({ summary, totals: summary.totals }, false));
  const earlier = records.flatMap(({ wins }) => wins.map(([name, won]) => ({ name, won, finished: wins[0][1] + wins[1][1], points: 0 })));
  const standing = headOfRanking([...merits, ...earlier.filter(({ finished }) => finished)], games.some(isPointsFromPaper));
  return standing?.isPoints && !games.some(({ gains }) => gains) ? null : standing;
}

/**
 * Wins count by side if the same sides met all evening, and otherwise by player.
 * @param {Listed[]} games
 */
export function standingOfEvening(games) {
  const isBySide = new Set(games.map(({ summary }) => lineupOf(summary))).size === 1;
  const merits = games.flatMap((listed) => meritsIn(listed, isBySide).map((merit) => (listed.summary.gains && listed.summary.rounds ? merit : { ...merit, points: 0 })));
  return headOfRanking(merits, false);
}

/** @param {Summary} summary */
export function isPointsFromPaper({ abandoned, gains, rounds }) {
  return abandoned && Boolean(gains) && !rounds;
}

/**
 * Whether the names are Bob and Ann, in a group that began as Ann and Bob.
 * @param {string[]} names
 */
export function areSwapped(names) {
  const couple = thisLink.group?.couple ?? [];
  return names.length === 2 && couple.length === 2 && names.every((name, seat) => foldName(name) === foldName(couple[1 - seat]));
}

/**
 * @param {Listed} listed
 * @param {boolean} isBySide
 * @returns {Merit[]}
 */
function meritsIn({ summary: { players, sides, winner }, totals }, isBySide) {
  return sides.flatMap((seats, side) => {
    const names = seats.map((seat) => players[seat]).sort((one, other) => one.localeCompare(other));
    const merit = { won: Number(side === winner), finished: Number(winner !== null), points: totals[side][0] ?? 0 };
    return (isBySide ? [names.join(" & ")] : names).map((name) => ({ name, ...merit }));
  });
}

/**
 * @param {Merit[]} merits Several for each player.
 * @param {boolean} hasGrandTotal
 * @returns {Overall | null}
 */
function headOfRanking(merits, hasGrandTotal) {
  /** @type {Map<string, Merit>} */
  const sums = new Map();
  for (const { name, won, finished, points } of merits) {
    const before = sums.get(foldName(name)) ?? { name, won: 0, finished: 0, points: 0 };
    sums.set(foldName(name), { name: before.name, won: before.won + won, finished: before.finished + finished, points: before.points + points });
  }
  const players = [...sums.values()].sort((one, other) => one.name.localeCompare(other.name));
  const most = Math.max(0, ...players.map(({ finished }) => finished));
  const hasEnough = (/** @type {Merit} */ { finished }) => Number(finished >= Math.min(ENOUGH_GAMES, Math.ceil(most / 3)));
  const rate = (/** @type {Merit} */ { won, finished }) => won / (finished || 1);
  players.sort((one, other) => (most ? hasEnough(other) - hasEnough(one) || rate(other) - rate(one) || other.won - one.won : other.points - one.points));
  const shown = players.slice(0, MOST_NAMED);
  if (areSwapped(shown.map(({ name }) => name))) shown.reverse();
  const [names, points] = [shown.map(({ name }) => name), shown.map((player) => player.points)];
  if (!most) return points.some(Boolean) ? { names, figures: points, isPoints: true } : null;
  return { names, figures: shown.map(({ won }) => won), rates: shown.length > 2 ? shown.map((player) => (hasEnough(player) ? rate(player) : null)) : undefined, points: hasGrandTotal ? points : undefined };
}
