// Giving keys and an id to a game from a file without stamps. This is a port of scorekeeper/copies/unstamped.py.
import { sortedJson } from "../../play/gin/rounds.js";
import { eveningOfRound } from "../../play/storage/evenings.js";
import { Version, versionOfMarker } from "./versions.js";

const DIGEST_PRIME = 2n ** 64n - 59n;
const DERIVED = "z";

/** @typedef {{game: Game, stamps: import("./versions.js").Stamps | null, keys: string[] | null}} FiledGame `keys` are those of a phone's file from release 2 or 3. */

/**
 * Two equal games in one file get different ids, so both stay.
 * @param {FiledGame[]} filed
 */
export function versionsInFile(filed) {
  /** @type {Map<string, number>} */
  const occurrences = new Map();
  return filed.map(({ game, stamps, keys: given }) => {
    if (stamps) return new Version(stamps, game);
    const keys = given ?? game.rounds.map(({ data }, index) => DERIVED + digestOf([index + 1, eveningOfRound(data), scoreIn(data)]));
    let origin = game.id;
    if (!origin) {
      const contents = digestOf([game.date, game.players, game.rules, game.opening, keys]);
      occurrences.set(contents, (occurrences.get(contents) ?? 0) + 1);
      origin = digestOf([contents, occurrences.get(contents)]);
    }
    const rounds = new Map(keys.map((key) => [key, 0]));
    return new Version({ ...versionOfMarker({ origin, details: {}, latest: 0 }).stamps, rounds, areGiven: false }, { ...game, id: origin });
  });
}

/**
 * Whether the key stands for a round as it was at first, before any correction.
 * @param {string} key
 */
export function isDerived(key) {
  return key.startsWith(DERIVED);
}

/** @param {unknown} value */
function digestOf(value) {
  const hex = [...new TextEncoder().encode(sortedJson(value))].map((byte) => byte.toString(16).padStart(2, "0"));
  return (BigInt(`0x${hex.join("")}`) % DIGEST_PRIME).toString(16).padStart(16, "0");
}

/**
 * @param {Round} round
 * @returns {Round}
 */
function scoreIn(round) {
  return { ...round, seating: undefined, cards: undefined, entered: undefined, tables: round.tables?.map(scoreIn) };
}
