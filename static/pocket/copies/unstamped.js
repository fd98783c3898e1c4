// Giving keys and an id to a game from a file without stamps. This is a port of scorekeeper/copies/unstamped.py.
import { derivedKey, digestOf } from "./derived_keys.js";
import { Version, versionOfMarker } from "./versions.js";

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
    const keys = given ?? game.rounds.map(({ data }, index) => derivedKey(game, index + 1, data));
    let origin = game.id;
    if (!origin) {
      const contents = digestOf([game.date, game.players, game.rules, game.opening, keys]);
      occurrences.set(contents, (occurrences.get(contents) ?? 0) + 1);
      origin = digestOf([contents, occurrences.get(contents)]);
    }
    const rounds = new Map(keys.map((key) => [key, 0]));
    return new Version({ ...versionOfMarker({ origin, details: {}, latest: 0 }).stamps, rounds, areGiven: false, hasOwnKeys: Boolean(given?.length) }, { ...game, id: origin });
  });
}
