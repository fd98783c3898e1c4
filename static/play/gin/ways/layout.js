// How rounds are spread over the columns of a sheet: one column, or Hollywood's three.
import { soleLeader } from "../rounds.js";

export class Layout {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.columns = rules.hollywood ? 3 : 1;
    this.takesCorrections = !rules.hollywood;
  }

  /**
   * The columns that take a round, and how many each side's last win reached.
   * In Hollywood each win goes one column further, and at least as far as the first open one.
   * @param {number[]} reach
   * @param {number[]} winners
   * @param {number[]} open
   */
  place(reach, winners, open) {
    if (!this.rules.hollywood) return { written: open, reach };
    if (!winners.length) return { written: [], reach };
    const [winner] = winners;
    const reached = Math.min(Math.max(reach[winner], open[0]) + 1, this.columns);
    return {
      written: open.filter((column) => column < reached),
      reach: reach.map((before, side) => (side === winner ? reached : before)),
    };
  }

  /** @param {number} column */
  isDoubled(column) {
    return this.rules.third_column_double && column === 2;
  }

  /**
   * Hollywood goes to the higher sum of its three tallies, or else to whoever won game 3.
   * @param {number[]} finals
   * @param {number} lastColumnsWinner
   */
  winner(finals, lastColumnsWinner) {
    return (this.rules.hollywood ? soleLeader(finals) : null) ?? lastColumnsWinner;
  }
}
