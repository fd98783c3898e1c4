// Meld scoring: both players score their runs and sets, less their deadwood.
import { Way, plainScore, singleHighest } from "./way.js";

export const RUN_CARD_POINTS = 10;
export const SET_CARD_POINTS = 5;

export class MeldScoring extends Way {
  /** @type {Way["scorePlay"]} */
  scorePlay({ hands = {} }) {
    const points = this.seats.map((seat) => {
      const { runs, sets, deadwood } = hands[seat];
      const bonus = deadwood ? 0 : this.rules.gin_bonus;
      return RUN_CARD_POINTS * runs + SET_CARD_POINTS * sets + bonus - deadwood;
    });
    return plainScore("melds", points, singleHighest(points));
  }
}
