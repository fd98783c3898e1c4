// Whether there is a server. The screen's entry point chooses an edition, and the views use what it supplies.

/**
 * @typedef {object} Edition
 * @property {string} address The screen's own, with no fragment.
 * @property {() => Promise<unknown>} takeTurn Saves what waits, and looks for news.
 * @property {() => string} gamesTitle
 * @property {() => Summary[] | null} summaries Of every game that the screen can open, or null while they load.
 * @property {(summary: Summary) => Wins} winsOf Between that game's sides.
 * @property {(place: string) => Child[]} notices For a view, by its name, or for "win", below a result.
 * @property {Record<string, () => View[]>} pages Its own, by the fragment that opens each.
 */

export const edition = /** @type {Edition} */ ({});

/** @param {Edition} chosen */
export function useEdition(chosen) {
  Object.assign(edition, chosen);
}
