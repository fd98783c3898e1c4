// Whether this phone's latest rounds belong to another game than the one that they were entered in.
import { hasAllRounds } from "../gin/positions.js";
import { isSameValue } from "../gin/rounds.js";
import { isOver, scoreGame } from "../gin/sheet.js";
import { combinedGame } from "./combining.js";
import { compareSheets } from "./comparing.js";

/**
 * @typedef {object} Split
 * @property {Pick<Game, "rounds" | "deal"> & {date?: string}} moved
 * @property {Game} remaining This phone's sheet without them.
 * @property {"ended" | "left" | "unrelated"} why The game had ended, its players had begun another, or the sheets share nothing.
 * @property {boolean} isWholeGame
 */

/**
 * @param {Comparison} comparison
 * @returns {Split | undefined}
 */
export function splitOf(comparison) {
  const { base, mine, theirs } = comparison;
  const kept = sharedStart(comparison);
  // If every round moves, a date that was given to them moves too.
  const moved = { rounds: mine.rounds.slice(kept), deal: mine.deal, date: !kept && mine.date !== base.date ? mine.date : undefined };
  const hasNewTable = mine.deal.finished && !isSameValue(mine.deal.finished, base.deal.finished);
  if (!moved.rounds.length && !hasNewTable) return undefined;
  const remaining = { ...mine, rounds: mine.rounds.slice(0, kept), deal: base.deal, date: kept ? mine.date : base.date };
  const isWholeGame = !kept && hasAllRounds(mine) && isOver(mine);
  const split = { moved, remaining, isWholeGame };
  if (scoreGame(combinedGame(compareSheets(base, remaining, theirs))).standing.winner !== null) return { ...split, why: "ended" };
  if (theirs.next_is_alike && theirs.next !== base.next && !isOver(base)) return { ...split, why: "left" };
  return isWholeGame && theirs.rounds.length ? { ...split, why: "unrelated" } : undefined;
}

/**
 * How many of this phone's rounds, from the first, surely belong to the saved game.
 * @param {Comparison} comparison
 */
function sharedStart({ base, mine, theirs, rows }) {
  const onBoth = rows.flatMap((row) => (row.kind === "both" && row.mine && row.mine.data.outcome !== "draw" ? [row.mine.key] : []));
  // Two finished games of 8 rounds may both have a "Bob 12" by chance. With fewer than 4 in common, none counts.
  const isChance = !base.rounds.length && isOver(mine) && isOver(theirs) && 2 * onBoth.length < Math.min(mine.rounds.length, theirs.rounds.length);
  const keys = new Set([...[...base.rounds, ...theirs.rounds].map(({ key }) => key), ...(isChance ? [] : onBoth)]);
  return mine.rounds.map(({ key }) => keys.has(key)).lastIndexOf(true) + 1;
}
