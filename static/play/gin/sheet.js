// The one path from rounds to a sheet, as in scorekeeper/gin/sheet.py.
import { finalTally, sumBySide, writeIn } from "./columns.js";
import { sum } from "./rounds.js";
import { wayFor } from "./ways/choose_way.js";
import { plainScore } from "./ways/way.js";

/**
 * @param {Game} game
 * @returns {Sheet}
 */
export function scoreGame(game) {
  const way = wayFor(game);
  const start = game.start ?? opening(game, way);
  let standing = start;
  const lines = game.rounds.map((round) => {
    const line = nextLine(way, standing, round);
    standing = line.after;
    return line;
  });
  return { game, way, start, lines, standing, seating: game.deal.seating ?? standing.seating };
}

/** @param {Game} game */
export function isOver(game) {
  return game.abandoned || scoreGame(game).standing.winner !== null;
}

/**
 * The totals are by side.
 * @param {Game} game
 * @param {Way} way
 */
export function openingTotals(game, way) {
  return way.sides.map((seats) => sum(seats.map((seat) => game.opening[seat] ?? 0)));
}

/**
 * @param {Column[]} columns
 * @param {Way} way
 */
export function talliesOf(columns, way) {
  return columns.map((column, index) => finalTally(column, way.rules, way.layout.isDoubled(index)));
}

/**
 * Each side's final tally over all columns, once they have all closed.
 * @param {Column[]} columns
 * @param {Way} way
 */
export function finalsOf(columns, way) {
  if (columns.some((column) => column.winner === null)) return null;
  return sumBySide(talliesOf(columns, way).flatMap((tally) => (tally ? [tally.totals] : [])));
}

/**
 * @param {Game} game
 * @param {Way} way
 * @returns {Standing}
 */
function opening(game, way) {
  const zeros = way.sides.map(() => 0);
  const column = { totals: openingTotals(game, way), boxes: zeros, winner: null };
  return {
    columns: Array(way.layout.columns).fill(column),
    reach: zeros,
    seating: way.firstSeating(game.first_dealer),
    entered: 0,
    played: 0,
    winner: null,
  };
}

/**
 * @param {Way} way
 * @param {Standing} before
 * @param {KeyedRound} keyed
 * @returns {Line}
 */
function nextLine(way, before, { key, data: round }) {
  const entered = before.entered + 1;
  if (before.winner !== null) {
    const nothing = plainScore("uncounted", way.sides.map(() => 0), []);
    return { key, round, score: nothing, written: [], before, after: { ...before, entered } };
  }
  const score = way.score(round);
  let seating = round.seating ?? before.seating;
  let { played } = before;
  if (!round.correction) {
    seating = way.nextSeating(seating, round, score);
    played += 1;
  }
  const open = before.columns.flatMap((column, index) => (column.winner === null ? [index] : []));
  const { written, reach } = way.layout.place(before.reach, score.winners, open);
  const columns = before.columns.map((column, index) =>
    written.includes(index) ? writeIn(column, score, way, played) : column,
  );
  const finals = finalsOf(columns, way);
  const winner = finals && way.layout.winner(finals, Number(columns[columns.length - 1].winner));
  return { key, round, score, written, before, after: { columns, reach, seating, entered, played, winner } };
}

/**
 * A whole game that is written as one line of points says nothing about its rounds.
 * @param {Sheet} sheet
 */
export function isFinalScoreOnly({ game, lines, standing }) {
  return standing.entered === 1 && standing.winner !== null && Boolean(lines[0]?.round.points) && !Object.keys(game.opening).length;
}

/**
 * The sides whose points a final score does not give. “Ann won” is stored as 1 point.
 * @param {Sheet} sheet
 */
export function unknownSides(sheet) {
  if (!isFinalScoreOnly(sheet)) return [];
  const points = sheet.lines[0].round.points ?? {};
  const isBareWin = Object.values(points).join() === "1";
  return sheet.way.sides.flatMap((seats, side) => (isBareWin || !seats.some((seat) => seat in points) ? [side] : []));
}
