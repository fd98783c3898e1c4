// Keys and ids that follow from a game's contents, as in scorekeeper/copies/unstamped.py.
import { sortedJson } from "../../play/gin/rounds.js";
import { isRunningTally } from "../../play/gin/ways/way.js";
import { eveningOfRound } from "../../play/storage/evenings.js";

const DIGEST_PRIME = 2n ** 64n - 59n;
const DERIVED = "z";

/**
 * The key that a file without stamps gives this round.
 * @param {Game | null} game
 * @param {number} position
 * @param {Round} round
 */
export function derivedKey(game, position, round) {
  return DERIVED + digestOf([position, isRunningTally(game?.rules) ? eveningOfRound(round) : "", scoreIn(round)]);
}

/** @param {string} key */
export function isDerived(key) {
  return key.startsWith(DERIVED);
}

/** @param {unknown} value */
export function digestOf(value) {
  const hex = [...new TextEncoder().encode(sortedJson(value))].map((byte) => byte.toString(16).padStart(2, "0"));
  return (BigInt(`0x${hex.join("")}`) % DIGEST_PRIME).toString(16).padStart(16, "0");
}

/**
 * The round as a server writes it, without what bears on no score.
 * @param {Round} round
 * @returns {Round}
 */
function scoreIn({ outcome, by, deadwood, upcard, spade, points, correction, hands, tables }) {
  const counts = deadwood && Object.fromEntries(Object.entries(deadwood).filter(([seat, count]) => count || Number(seat) !== by));
  return { outcome, by, deadwood: counts, upcard, spade: spade || undefined, points, correction: correction || undefined, hands, tables: tables?.map(scoreIn) };
}
