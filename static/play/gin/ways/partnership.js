// Two sides of two, at two tables whose scores are netted.
import { isSameValue, seatsOf, sum } from "../rounds.js";
import { Classic } from "./classic.js";
import { singleHighest } from "./way.js";

const STRAIGHT = [[0, 2], [1, 3]];
const CROSSED = [[0, 3], [1, 2]];

export class Partnership extends Classic {
  makeSides() {
    return [[0, 1], [2, 3]];
  }

  /**
   * Scores a whole round, or one table's result.
   * @type {Way["scorePlay"]}
   */
  scorePlay(round) {
    if (!round.tables) return super.scorePlay(round);
    const scores = round.tables.map((play) => this.score(play));
    const leads = scores.map(({ points }) => points[0] - points[1]);
    const [lead, sizes] = [sum(leads), leads.map(Math.abs)];
    const points = [Math.max(lead, 0), Math.max(-lead, 0)];
    const winners = singleHighest(points);
    return {
      result: winners.length ? "tables" : "draw",
      points,
      winners,
      showdowns: scores.flatMap((score) => score.showdowns),
      extraBoxes: sum(scores.filter((score) => score.winners[0] === winners[0]).map((score) => score.extraBoxes)),
      net: [Math.max(...sizes), Math.min(...sizes)].join(leads[0] * leads[1] < 0 ? " − " : " + "),
    };
  }

  /** @type {Way["collect"]} */
  collect(deal, seating, table, play) {
    if (play.points || play.tables) return { round: play };
    /** @type {Record<string, Round>} */
    const finished = { ...deal.finished, [table]: play };
    if (finished[1 - table]) return { round: { outcome: "tables", tables: [finished[0], finished[1]] } };
    // From here on the seating is fixed, even if a correction changes the seating that is proposed.
    return { deal: { ...deal, finished, seating: asPlayed(seating, play) } };
  }

  /** @type {Way["firstSeating"]} */
  firstSeating(dealer) {
    return { dealer, tables: STRAIGHT };
  }

  /** @type {Way["seatings"]} */
  seatings({ dealer }) {
    return [STRAIGHT, CROSSED].map((tables) => ({ dealer, tables }));
  }

  /** @type {Way["nextSeating"]} */
  nextSeating(seating, round, score) {
    const tables = isSameValue(asPlayed(seating, round).tables, STRAIGHT) ? CROSSED : STRAIGHT;
    return { dealer: super.nextSeating(seating, round, score).dealer, tables };
  }
}

/**
 * @param {Seating} seating
 * @param {Round} round
 * @returns {Seating}
 */
function asPlayed(seating, round) {
  const played = (round.tables ?? [round]).find((play) => play.by !== undefined);
  if (!played) return seating;
  const isStraight = STRAIGHT.some((table) => isSameValue(table, seatsOf(played)));
  return { dealer: seating.dealer, tables: isStraight ? STRAIGHT : CROSSED };
}
