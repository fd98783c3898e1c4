// What lists show of each game, and the games that each side has won.
import { sumBySide } from "../gin/columns.js";
import { featOf } from "../gin/feats.js";
import { scoreGame, unknownSides } from "../gin/sheet.js";
import { asDecimal, hasStake, netsOf } from "../gin/stakes.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { foldName } from "../words/names.js";
import { eveningOfRound } from "./evenings.js";
import { currentGame, hasUnsaved, heldGames, loadHeld } from "./held_games.js";
import { thisLink } from "./links.js";
import { hasSamePlayers, seatsIn } from "./players.js";

/**
 * @param {Sheet} sheet
 * @param {number} startedAt
 * @returns {Summary}
 */
export function summaryOf(sheet, startedAt) {
  const { game, way, standing } = sheet;
  const { uid, date, players, player_uids, abandoned, deleted, note } = game;
  const winner = abandoned ? null : standing.winner;
  const unknown = unknownSides(sheet);
  const gains = way.isRunningTally ? gainsByEvening(sheet) : undefined;
  return {
    ...{ uid, startedAt, date, players, player_uids, abandoned, deleted, note, winner },
    sides: way.sides,
    sideKeys: way.sides.map((seats) => seats.map((seat) => foldName(players[seat])).sort().join("\t")),
    totals: way.sides.map((seats, side) => standing.columns.map(({ totals }) => (unknown.includes(side) ? null : totals[side]))),
    isEmpty: !standing.entered && !game.deal.finished && !Object.keys(game.opening).length && !note,
    rounds: standing.entered,
    feat: winner === null ? undefined : featOf(sheet),
    gains,
    nets: hasStake(way) ? netsOf(sheet, gains?.[eveningOfNets({ date, gains })]).map(asDecimal) : undefined,
  };
}

/**
 * A running tally's `nets` are for its last evening.
 * @param {Pick<Summary, "date" | "gains">} summary
 */
export function eveningOfNets({ date, gains = {} }) {
  return Object.keys(gains).sort().at(-1) ?? date;
}

/**
 * @param {HeldGame} held
 * @returns {Summary}
 */
export function heldSummary(held) {
  const game = currentGame(held);
  return { ...summaryOf(scoreGame(game), held.heldSince), isUnsaved: hasUnsaved(held) || game.deleted !== held.saved.deleted };
}

/**
 * Returns a key that is the same for all games in which the same sides meet.
 * @param {Summary} summary
 */
export function lineupOf({ sideKeys }) {
  return [...sideKeys].sort().join("\n");
}

/**
 * If the server last counted 3–2, and Ann has since won a game that is not sent yet, this gives 4–2.
 * @param {Summary} summary
 * @returns {Wins}
 */
export function winsAsLastHeard(summary) {
  const theirs = heldGames(thisLink.group?.tag).flatMap((held) => {
    const sides = sidesIn(summary, held.saved);
    return sides ? [{ held, sides }] : [];
  });
  const counted = theirs.filter(({ held }) => held.saved.wins).sort((a, b) => Number(b.held.saved.heardAt) - Number(a.held.saved.heardAt));
  const unsaved = theirs.filter(({ held }) => hasUnsaved(held) || currentGame(held).deleted !== held.saved.deleted);

  /**
   * @param {"evening" | "all_time"} span
   * @param {(other: Game) => boolean} isWithin
   */
  const count = (span, isWithin) => {
    const latest = counted.find(({ held }) => isWithin(held.saved));
    const wonBy = (/** @type {Game} */ other, /** @type {number} */ side) =>
      Number(isWithin(other) && !other.abandoned && !other.deleted && scoreGame(other).standing.winner === side);
    return summary.sides.map((seats, side) => {
      const news = unsaved.map(({ held, sides }) => wonBy(currentGame(held), sides[side]) - wonBy(held.saved, sides[side]));
      return news.reduce((total, change) => total + change, latest?.held.saved.wins?.[span][latest.sides[side]] ?? 0);
    });
  };
  const allTime = counted.length ? count("all_time", () => true) : undefined;
  return {
    evening: counted.length || !thisLink.group?.guest ? count("evening", (other) => other.date === summary.date) : [],
    allTime,
    isAsHeard: !unsaved.length && String(allTime) === String(loadHeld(summary.uid)?.saved.wins?.all_time),
  };
}

/**
 * @param {Summary} summary
 * @param {Game} other
 * @returns {number[] | undefined} each side's number in `other`, if the same sides meet there
 */
function sidesIn(summary, other) {
  if (!hasSamePlayers(summary, other)) return undefined;
  const seats = seatsIn(summary, other);
  const otherSides = wayFor(other).sides.map((side) => side.join());
  const sides = summary.sides.map((side) => otherSides.indexOf(side.map((seat) => seats[seat]).sort().join()));
  return sides.includes(-1) ? undefined : sides;
}

/** @param {Sheet} sheet */
function gainsByEvening({ game, lines }) {
  /** @type {Record<string, number[]>} */
  const gains = {};
  let evening = game.date;
  for (const { round, score } of lines) {
    evening = eveningOfRound(round) || evening;
    gains[evening] = sumBySide([score.points, gains[evening] ?? score.points.map(() => 0)]);
  }
  return gains;
}

/**
 * @param {Summary} one
 * @param {Summary} other
 */
export function newestFirst(one, other) {
  if (one.date === other.date) return other.startedAt - one.startedAt;
  return one.date < other.date ? 1 : -1;
}
