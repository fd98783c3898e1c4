// Captains, or chouette: the first player against the others, who play one at a time.
import { seatsOf } from "../rounds.js";
import { Classic } from "./classic.js";

const CAPTAIN = 0;

export class Captains extends Classic {
  makeSides() {
    return [[CAPTAIN], this.seats.slice(1)];
  }

  /** @type {Way["parties"]} */
  parties(side) {
    return this.sides[side].map((seat) => [seat]);
  }

  /** @type {Way["firstSeating"]} */
  firstSeating(dealer) {
    return { dealer, tables: [[CAPTAIN, dealer === CAPTAIN ? 1 : dealer]] };
  }

  /** @type {Way["seatings"]} */
  seatings() {
    return this.sides[1].flatMap((opponent) =>
      [CAPTAIN, opponent].map((dealer) => ({ dealer, tables: [[CAPTAIN, opponent]] })),
    );
  }

  /**
   * An opponent stays until losing, and a newcomer takes over that player's turn to deal.
   * @type {Way["nextSeating"]}
   */
  nextSeating(seating, round, score) {
    if (score.result === "draw") return seating;
    let opponent = Math.max(...(round.by === undefined ? seating.tables[0] : seatsOf(round)));
    if (score.winners[0] === this.sideOf(CAPTAIN)) opponent = opponent < this.seats.length - 1 ? opponent + 1 : 1;
    const table = [CAPTAIN, opponent];
    return { dealer: table[this.nextDealingSide(this.sideOf(seating.dealer), score)], tables: [table] };
  }

  rematch() {
    return { seats: [...this.seats.slice(1), CAPTAIN], firstDealer: CAPTAIN };
  }
}
