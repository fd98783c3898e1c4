// How a game's rounds are spread over the columns of its sheet.

/** One column, which takes every round. Hollywood's layout has three. */
export class Layout {
  /** @param {Rules} rules */
  constructor(rules) {
    this.rules = rules;
    this.columns = 1;
    this.takesCorrections = true;
  }

  /**
   * The columns that take a round, and how many each side's last win reached.
   * @param {number[]} reach
   * @param {number[]} winners
   * @param {number[]} open
   */
  place(reach, winners, open) {
    return { written: open, reach };
  }

  /** @param {number} column */
  isDoubled(column) {
    return false;
  }

  /**
   * Returns the winning side of a game whose columns have all closed.
   * @param {number[]} finals
   * @param {number} lastColumnsWinner
   */
  winner(finals, lastColumnsWinner) {
    return lastColumnsWinner;
  }
}
