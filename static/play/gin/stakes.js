// What a game's stakes are worth, as in scorekeeper/gin/stakes.py. Amounts are whole millionths, so they are
// exact.
import { finalsOf, openingTotals } from "./sheet.js";

const PLACES = 6;

/** @param {Way} way */
export function hasStake({ rules, isRunningTally }) {
  return Boolean(rules.stake || (rules.game_stake && !isRunningTally));
}

/**
 * Returns the debts as they are paid: partners together, and a captain with each opponent apart.
 * @param {Sheet} sheet
 * @returns {{payer: number[], payee: number[], amount: string}[]}
 */
export function debtsBetweenParties(sheet) {
  const { way } = sheet;
  const balance = balanceOf(sheet);
  if (!balance) return [];
  const { points, games } = balance;
  const sides = way.sides.map((seats, side) => side);
  return sides.flatMap((payer) =>
    sides.flatMap((payee) => {
      const owed =
        millionths(way.rules.stake) * BigInt(points[payee] - points[payer]) +
        millionths(way.rules.game_stake) * BigInt(games[payee] - games[payer]);
      if (owed <= 0) return [];
      return way.parties(payer).flatMap((paying) =>
        way.parties(payee).map((paid) => ({ payer: paying, payee: paid, amount: asDecimal(owed) })),
      );
    }),
  );
}

/**
 * What stakes are paid on: at the end of a game, or at any time in a running tally.
 * @param {Sheet} sheet
 */
function balanceOf({ game, way, standing: { columns } }) {
  const games = way.sides.map((seats, side) => columns.filter((column) => column.winner === side).length);
  if (way.isRunningTally) {
    return { points: openingTotals(game, way).map((opening, side) => columns[0].totals[side] - opening), games };
  }
  const points = finalsOf(columns, way);
  return points && { points, games };
}

/** @param {string | null} decimal */
function millionths(decimal) {
  const [whole, fraction = ""] = (decimal ?? "0").split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/** @param {bigint} amount */
function asDecimal(amount) {
  const digits = String(amount).padStart(PLACES + 1, "0");
  return `${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`;
}
