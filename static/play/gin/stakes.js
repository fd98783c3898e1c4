// What a game's stakes are worth, as in scorekeeper/gin/stakes.py. Amounts are whole units, so they are exact.
import { sumBySide } from "./columns.js";
import { openingTotals, talliesOf } from "./sheet.js";

/** A stake has up to six, and partners get half each. */
const PLACES = 7;

/** @param {Way} way */
export function hasStake({ rules, isRunningTally }) {
  return Boolean(rules.stake || (rules.game_stake && !isRunningTally));
}

/**
 * Returns the debts as they are paid: partners together, and a captain with each opponent apart.
 * @param {Sheet} sheet
 * @param {number[]} [gains] One evening's points in a running tally, by side, if only those are to count.
 * @returns {{payer: number[], payee: number[], amount: bigint}[]}
 */
export function debtsBetweenParties(sheet, gains) {
  const { way } = sheet;
  const balance = balanceOf(sheet, gains);
  if (!balance) return [];
  const { points, games } = balance;
  const sides = way.sides.map((seats, side) => side);
  return sides.flatMap((payer) =>
    sides.flatMap((payee) => {
      const amount =
        inUnits(way.rules.stake) * BigInt(points[payee] - points[payer]) +
        inUnits(way.rules.game_stake) * BigInt(games[payee] - games[payer]);
      if (amount <= 0) return [];
      return way.parties(payer).flatMap((paying) => way.parties(payee).map((paid) => ({ payer: paying, payee: paid, amount })));
    }),
  );
}

/**
 * @param {Sheet} sheet
 * @param {number[]} [gains]
 * @returns {bigint[]} what each seat gains
 */
export function netsOf(sheet, gains) {
  const nets = sheet.way.seats.map(() => BigInt(0));
  for (const { payer, payee, amount } of debtsBetweenParties(sheet, gains)) {
    for (const seat of payer) nets[seat] -= amount / BigInt(payer.length);
    for (const seat of payee) nets[seat] += amount / BigInt(payee.length);
  }
  return nets;
}

/**
 * What stakes are paid on: each closed column, or a running tally's points so far.
 * @param {Sheet} sheet
 * @param {number[]} [gains]
 */
function balanceOf({ game, way, standing: { columns } }, gains) {
  if (game.abandoned && !way.rules.hollywood) return null;
  const games = way.sides.map((seats, side) => columns.filter((column) => column.winner === side).length);
  if (way.isRunningTally) {
    return { points: gains ?? openingTotals(game, way).map((opening, side) => columns[0].totals[side] - opening), games };
  }
  const closed = talliesOf(columns, way).flatMap((tally) => (tally ? [tally.totals] : []));
  return closed.length ? { points: sumBySide(closed), games } : null;
}

/** @param {string | null} decimal */
export function inUnits(decimal) {
  const [whole, fraction = ""] = (decimal ?? "0").split(".");
  return BigInt(whole + fraction.padEnd(PLACES, "0"));
}

/** @param {bigint} amount */
export function asDecimal(amount) {
  const digits = String(amount < 0 ? -amount : amount).padStart(PLACES + 1, "0");
  return `${amount < 0 ? "-" : ""}${digits.slice(0, -PLACES)}.${digits.slice(-PLACES)}`;
}
