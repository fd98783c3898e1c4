// The games that each side has won: the server's latest count, with what this phone has not sent yet.
import { scoreGame } from "../gin/sheet.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { currentGame, hasUnsaved, heldGames } from "./held_games.js";
import { seatsIn } from "./players.js";
import { state } from "./screen_state.js";

/**
 * @param {Sheet} sheet
 * @returns {{evening: number[], allTime: number[] | undefined, isAsHeard: boolean}} by side, and whether no game has changed since this one was fetched
 */
export function winsOf(sheet) {
  const { game, way } = sheet;
  const theirs = heldGames(state.group?.tag).flatMap((held) => {
    const sides = sidesIn(sheet, held.saved);
    return sides ? [{ held, sides }] : [];
  });
  const counted = theirs.filter(({ held }) => held.saved.wins).sort((a, b) => Number(b.held.saved.heardAt) - Number(a.held.saved.heardAt));
  const unsaved = theirs.filter(({ held }) => hasUnsaved(held));

  /**
   * @param {"evening" | "all_time"} span
   * @param {(other: Game) => boolean} isWithin
   */
  const count = (span, isWithin) => {
    const latest = counted.find(({ held }) => isWithin(held.saved));
    const wonBy = (/** @type {Game} */ other, /** @type {number} */ side) =>
      Number(isWithin(other) && !other.abandoned && !other.deleted && scoreGame(other).standing.winner === side);
    return way.sides.map((seats, side) => {
      const news = unsaved.map(({ held, sides }) => wonBy(currentGame(held), sides[side]) - wonBy(held.saved, sides[side]));
      return news.reduce((total, change) => total + change, latest?.held.saved.wins?.[span][latest.sides[side]] ?? 0);
    });
  };
  const allTime = counted.length ? count("all_time", () => true) : undefined;
  return {
    evening: counted.length || !state.group?.guest ? count("evening", (other) => other.date === game.date) : [],
    allTime,
    isAsHeard: !unsaved.length && String(allTime) === String(game.wins?.all_time),
  };
}

/**
 * @param {Sheet} sheet
 * @param {Game} other
 * @returns {number[] | undefined} each side's number in `other`, if the same sides meet there
 */
function sidesIn({ game, way }, other) {
  const seats = seatsIn(game, other);
  if (other.players.length !== seats.length || seats.includes(-1)) return undefined;
  const otherSides = wayFor(other).sides.map((side) => side.join());
  const sides = way.sides.map((side) => otherSides.indexOf(side.map((seat) => seats[seat]).sort().join()));
  return sides.includes(-1) ? undefined : sides;
}
