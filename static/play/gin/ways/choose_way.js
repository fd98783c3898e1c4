// The ways of play, as `WAYS` in scorekeeper/gin/ways lists them.
import { Captains } from "./captains.js";
import { Classic } from "./classic.js";
import { MeldScoring } from "./meld_scoring.js";
import { Partnership } from "./partnership.js";
import { Penalty } from "./penalty.js";
import { ThreePlayers } from "./three_players.js";

const WAYS = [
  { name: "classic", make: Classic, scoring: "classic", playerCounts: [2] },
  { name: "three", make: ThreePlayers, scoring: "classic", playerCounts: [3] },
  { name: "partnership", make: Partnership, scoring: "classic", playerCounts: [4] },
  { name: "penalty", make: Penalty, scoring: "penalty", playerCounts: [2, 3, 4] },
  { name: "melds", make: MeldScoring, scoring: "melds", playerCounts: [2] },
  { name: "captains", make: Captains, scoring: "classic", playerCounts: [3, 4], captain: true },
];

/**
 * @param {{players: string[], rules: Rules}} game
 * @returns {Way}
 */
export function wayFor({ players, rules }) {
  return new (listedWay(rules, players.length).make)(players, rules);
}

/**
 * @param {Rules} rules
 * @param {number} players
 */
export function listedWay(rules, players) {
  const way = waysSuiting(rules).find(({ playerCounts }) => playerCounts.includes(players));
  if (!way) throw new Error(`There is no way to play ${rules.scoring} with ${players} players.`);
  return way;
}

/** @param {Rules} rules */
export function playerCountsOf(rules) {
  return waysSuiting(rules).flatMap(({ playerCounts }) => playerCounts);
}

/** @param {Rules} rules */
function waysSuiting(rules) {
  return WAYS.filter(({ scoring, captain = false }) => scoring === rules.scoring && captain === rules.captain);
}

/**
 * @param {Pick<Game, "rules">} game
 * @param {Pick<Game, "rules">} other
 */
export function isSameWay({ rules }, other) {
  return rules.scoring === other.rules.scoring && rules.captain === other.rules.captain;
}
