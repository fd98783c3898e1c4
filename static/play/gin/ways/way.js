// What every way of play shares, as in scorekeeper/gin/ways/way.py. Nothing here refuses a round:
// ../checking.js does. tests/script/test_scoring.py holds the two scorings equal.
import { knockCount, soleLeader, sum } from "../rounds.js";
import { Layout } from "./layout.js";

export class Way {
  /**
   * @param {string[]} players
   * @param {Rules} rules
   */
  constructor(players, rules) {
    this.players = players;
    this.rules = rules;
    this.seats = players.map((name, seat) => seat);
    this.sides = this.makeSides();
    this.layout = new Layout(rules);
    /** @type {boolean} */
    this.usesUpcard = rules.oklahoma;
    this.isRunningTally = isRunningTally(rules);
    this.handSize = rules.scoring === "penalty" && players.length > 2 ? 7 : 10;
    this.maxDeadwood = this.handSize === 10 ? 98 : 70;
    this.endsBelowZero = rules.scoring === "penalty";
    this.countsMelds = rules.scoring === "melds";
    /** @type {boolean} Whether the setting `next_dealer` decides who deals. */
    this.dealsByRule = players.length === 2 || rules.captain;
  }

  makeSides() {
    return this.seats.map((seat) => [seat]);
  }

  /** @param {number} seat */
  sideOf(seat) {
    return this.sides.findIndex((side) => side.includes(seat));
  }

  /**
   * Who pays or gets a side's whole stake: partners together, a captain's opponents each.
   * @param {number} side
   */
  parties(side) {
    return [this.sides[side]];
  }

  /**
   * @param {Round} round
   * @returns {Score}
   */
  score(round) {
    const bySide = (/** @type {BySeat} */ bySeat) => this.sides.map((seats) => sum(seats.map((seat) => bySeat[seat] ?? 0)));
    if (round.outcome === "draw") return plainScore("draw", bySide({}), []);
    if (!round.points) return this.scorePlay(round);
    const points = bySide(round.points);
    if (round.correction) return plainScore("points", points, []);
    return { ...plainScore("points", points, singleHighest(points)), boxes: round.boxes && bySide(round.boxes) };
  }

  /**
   * Scores a round that was played out, which is any but a draw or points alone.
   * @param {Round} round
   * @returns {Score}
   */
  scorePlay(round) {
    throw new Error(`This way of play cannot score ${round.outcome}.`);
  }

  /**
   * Takes one table's report: the round if that completes it, or else the deal so far.
   * @param {Deal} deal
   * @param {Seating} seating
   * @param {number} table
   * @param {Round} play
   * @returns {{round: Round, deal?: undefined} | {deal: Deal, round?: undefined}}
   */
  collect(deal, seating, table, play) {
    return { round: play };
  }

  /**
   * @param {number} dealer
   * @returns {Seating}
   */
  firstSeating(dealer) {
    return { dealer, tables: [this.seats] };
  }

  /**
   * Returns the seatings that players can choose in place of the proposed one.
   * @param {Seating} current
   * @returns {Seating[]}
   */
  seatings(current) {
    return [];
  }

  /**
   * @param {Seating} seating
   * @param {Round} round
   * @param {Score} score
   * @returns {Seating}
   */
  nextSeating(seating, round, score) {
    if (score.result === "draw") return seating;
    if (this.dealsByRule) return { ...seating, dealer: this.nextDealingSide(seating.dealer, score) };
    return { ...seating, dealer: (seating.dealer + 1) % this.seats.length };
  }

  /**
   * Returns which of two sides deals next.
   * @param {number} dealt
   * @param {Score} score
   */
  nextDealingSide(dealt, { winners }) {
    if (winners.length !== 1 || this.rules.next_dealer === "alternate") return 1 - dealt;
    return this.rules.next_dealer === "winner" ? winners[0] : 1 - winners[0];
  }

  /** @param {number} nextDealer */
  rematch(nextDealer) {
    return { seats: this.seats, firstDealer: nextDealer };
  }

  /**
   * In Oklahoma the first upcard sets it.
   * @param {Upcard | undefined} upcard
   * @returns {number}
   */
  knockLimit(upcard) {
    if (!this.usesUpcard || !upcard) return this.rules.knock_limit;
    return upcard.upcard === 1 && this.rules.ace_gin_only ? 0 : upcard.upcard;
  }

  /** @param {Partial<Round>} play */
  doubles(play) {
    return Boolean(play.spade && this.usesUpcard && this.rules.spades_double);
  }

  /**
   * How going out ended, and the bonus for it.
   * @param {Round} play
   * @param {number} leastOpposing
   * @returns {{result: string, bonus: number}}
   */
  outcome(play, leastOpposing) {
    const { rules } = this;
    const count = knockCount(play);
    if (play.outcome === "big_gin") return { result: "big_gin", bonus: rules.big_gin_bonus ?? rules.gin_bonus };
    if (count === 0) return { result: "gin", bonus: rules.gin_bonus };
    if (leastOpposing < count || (leastOpposing === count && rules.tie_undercuts)) {
      return { result: "undercut", bonus: rules.undercut_bonus };
    }
    return { result: "knock", bonus: rules.knock_bonus };
  }
}

/** @param {Rules | undefined} rules */
export function isRunningTally(rules) {
  return rules?.target === null && rules.round_limit === null;
}

/**
 * @param {string} result
 * @param {number[]} points
 * @param {number[]} winners
 * @returns {Score}
 */
export function plainScore(result, points, winners) {
  return { result, points, winners, showdowns: [], extraBoxes: 0 };
}

/** @param {number[]} points */
export function singleHighest(points) {
  const leader = soleLeader(points);
  return leader !== null && points[leader] > 0 ? [leader] : [];
}
