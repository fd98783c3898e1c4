// Penalty scoring: everyone plays, winners gain a reward and the others lose points.
import { countsOf, knockCount, opponentsOf } from "../rounds.js";
import { Way } from "./way.js";

export class Penalty extends Way {
  /** @type {Way["scorePlay"]} */
  scorePlay(play) {
    const counts = countsOf(play);
    const opponents = opponentsOf(play);
    const least = Math.min(...opponents.map((seat) => counts[seat]));
    const { result, bonus } = this.outcome(play, least);
    const winners = result === "undercut" ? opponents.filter((seat) => counts[seat] === least) : [Number(play.by)];
    const points = this.seats.map((seat) => {
      if (winners.includes(seat)) return bonus;
      return knockCount(play) === 0 ? -2 * counts[seat] : counts[winners[0]] - counts[seat];
    });
    return {
      result,
      points: this.doubles(play) ? points.map((amount) => 2 * amount) : points,
      winners,
      showdowns: [{ play, result, winners, bonus }],
      extraBoxes: 0,
    };
  }
}
