// Two phones may each start the same game. The server offers the games that this one could be.
import { clashOf, firstImpossibleRound } from "../gin/checking.js";
import { isAtEnd } from "../gin/columns.js";
import { hasPlay, positionOf } from "../gin/positions.js";
import { isSameValue, reseated, seatsOf } from "../gin/rounds.js";
import { DECLARED } from "../gin/settings.js";
import { isOver, openingTotals } from "../gin/sheet.js";
import { isSameWay, wayFor } from "../gin/ways/choose_way.js";
import { eveningOf, eveningOfRound, lastEveningOf } from "../storage/evenings.js";
import { seatsIn } from "../storage/players.js";
import { combinedGame } from "./combining.js";
import { compareSheets, isDoubtful } from "./comparing.js";
import { SLOW_ENTRY_SECONDS, mayBeOneDeal } from "./likeness.js";

/**
 * @param {Game} mine
 * @param {Start} start
 * @param {Game[]} offered Oldest first.
 * @returns {{twin: Game, isCertain: boolean}[]} the games that this one may be, the likeliest first
 */
export function possibleTwins(mine, start, offered) {
  const compared = offered.filter((twin) => isSameWay(mine, twin)).map((twin) => compareWithTwin(mine, start, twin));
  const possible = compared.filter((comparison) => canBePlayed(combinedGame(comparison)) && mayBeTwins(mine, start, comparison));
  const evidence = (/** @type {Comparison} */ comparison) => (comparison.theirs.uid === start.joins ? Infinity : sharedCount(comparison));
  return possible
    .reverse()
    .sort((one, other) => evidence(other) - evidence(one))
    .map((comparison) => ({ twin: comparison.theirs, isCertain: isSurelyOneGame(mine, start, comparison) }));
}

/**
 * Compares the two as if both phones had begun with an empty game under the usual rules. So Ann's target of 150
 * and Bob's 62–48 from paper both count as changes, and are kept.
 * @param {Game} mine
 * @param {Start | undefined} start
 * @param {Game} twin
 */
export function compareWithTwin(mine, start, twin) {
  const found = seatsIn(mine, twin);
  const moved = (/** @type {number} */ seat) => (found.includes(-1) ? seat : found[seat]);
  const isReseated = found.some((seat, index) => moved(index) !== index);
  const hasOwnDate = mine.date_is_set || !(hasPlay(twin) || twin.date_is_set);
  const rules = { ...(start?.usual ?? DECLARED.defaults), scoring: twin.rules.scoring, captain: twin.rules.captain };
  const base = { ...twin, rounds: [], deal: {}, opening: {}, note: "", rules, date: hasOwnDate && twin.date_is_set ? "" : twin.date };
  const own = {
    ...base,
    rules: mine.rules,
    note: mine.note,
    date: hasOwnDate ? mine.date : twin.date,
    date_is_set: mine.date_is_set,
    opening: Object.fromEntries(Object.entries(mine.opening).map(([seat, total]) => [moved(Number(seat)), total])),
    first_dealer: hasPlay(mine) && !hasPlay(twin) ? moved(mine.first_dealer) : twin.first_dealer,
    rounds: isReseated ? mine.rounds.map(({ key, data }) => ({ key, data: reseated(data, moved) })) : mine.rounds,
    deal: isReseated ? reseatedDeal(mine.deal, moved) : mine.deal,
  };
  return compareSheets(base, own, twin);
}

/**
 * @param {Game} mine
 * @param {Start} start
 * @param {Comparison} comparison
 */
function mayBeTwins(mine, start, comparison) {
  const twin = comparison.theirs;
  if (twin.uid === start.joins && !isOver(mine)) return true;
  if (twin.uid === start.follows) return isSameValue(mine.rules, twin.rules) && (!isOver(twin) || goesOnFromOldEnd(start, comparison));
  const leftAfter = start.left?.[twin.uid];
  if (leftAfter !== undefined) {
    // Bob left a game after round 3 for a new one. Did Ann enter one of its deals as round 4 or later of the old one?
    const later = twin.rounds.filter(({ key }) => positionOf(twin, key) > leftAfter);
    return later.some((saved) => comparison.mine.rounds.some((own) => mayBeOneDeal(wayFor(twin), own.data, saved.data)));
  }
  const isInPlay = !isOver(twin) && !twin.next;
  if (!hasPlay(twin)) return isInPlay && (!hasPlay(mine) || twin.date_is_set || twin.date <= lastEveningOf(mine));
  if (!hasPlay(mine)) return isInPlay && (mine.date_is_set || lastEveningOf(twin) >= mine.date);
  const sharesAnEvening = eveningsOf(mine).some((evening) => eveningsOf(twin).includes(evening));
  return sharesAnEvening && (sharesMost(comparison) || !(endedBefore(mine, twin) || endedBefore(twin, mine)));
}

/**
 * Whether the two may be joined with no question about that. Rounds or details that differ are still asked about.
 * @param {Game} mine
 * @param {Start} start
 * @param {Comparison} comparison
 */
function isSurelyOneGame(mine, start, comparison) {
  const twin = comparison.theirs;
  if (twin.uid === start.joins && !isOver(mine)) return true;
  if (isDoubtful(comparison) || start.left?.[twin.uid] !== undefined || !isSameValue(mine.rules, twin.rules)) return false;
  if (!hasPlay(twin)) return true;
  if (!hasPlay(mine)) return Boolean(start.follows) && !Object.keys(mine.opening).length;
  if (twin.uid === start.follows) return goesOnFromOldEnd(start, comparison);
  // A finished game has so many rounds that a single equal one may be chance.
  const isEqual = comparison.rows.every((row) => row.kind === "both");
  return sharesMost(comparison) || (sharedCount(comparison) > 0 && (isEqual || !isOver(twin)));
}

/**
 * Ann's mistyped 77 ended the game in round 5, and Bob tapped Rematch. She undid it, and both entered 7.
 * This says whether the first round of his rematch is her round 5, or a later one.
 * @param {Start} start
 * @param {Comparison} comparison
 */
function goesOnFromOldEnd({ ended_after: endedAfter = Infinity }, { rows, theirs }) {
  return positionOf(theirs, rows.find(({ mine }) => mine)?.saved?.key) >= endedAfter;
}

/** @param {Comparison} comparison */
function sharedCount({ rows }) {
  return rows.filter((row) => row.kind === "both" && row.mine?.data.outcome !== "draw").length;
}

/** @param {Comparison} comparison */
function sharesMost(comparison) {
  const shared = sharedCount(comparison);
  return shared >= 2 && 2 * shared >= Math.min(comparison.mine.rounds.length, comparison.theirs.rounds.length);
}

/**
 * @param {Game} earlier
 * @param {Game} later
 */
function endedBefore(earlier, later) {
  const [end, beginning] = [earlier.rounds.at(-1), later.rounds[0]].map((round) => Date.parse(round?.data.entered ?? ""));
  // Bob may enter a game's last round after Ann has begun the next.
  return isOver(earlier) && end + 1000 * SLOW_ENTRY_SECONDS < beginning;
}

/**
 * A waiting table has no time, so it may be from the game's date or from tonight.
 * @param {Game} game
 */
function eveningsOf({ rounds, date }) {
  return rounds.length ? rounds.map(({ data }) => eveningOfRound(data) || date) : [date, eveningOf()];
}

/**
 * If Ann chose Hollywood and Bob entered totals from paper, no game can have both, so they started two games.
 * @param {Game} game
 */
function canBePlayed(game) {
  const way = wayFor(game);
  return !clashOf(game) && !firstImpossibleRound(game) && !isAtEnd(openingTotals(game, way), way, 0);
}

/**
 * Only a table's result is carried over to other seats. Upcards and the seating are dropped.
 * @param {Deal} deal
 * @param {(seat: number) => number} moved
 * @returns {Deal}
 */
function reseatedDeal({ finished }, moved) {
  const [play] = Object.values(finished ?? {}).map((result) => reseated(result, moved));
  return play?.by === undefined ? {} : { finished: { [Math.min(...seatsOf(play))]: play } };
}
