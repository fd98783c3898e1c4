// Whether there is a server. screen.js or pocket.js chooses an edition, and the views use what it supplies.

/**
 * @typedef {object} Edition
 * @property {string} address The screen's own address, with no fragment.
 * @property {() => Promise<unknown>} takeTurn Saves what waits, and looks for news.
 * @property {(names: string[]) => Promise<{fault?: string, havePlayedHere?: boolean}>} prepareForGame Makes a group if there is none yet, unless these names have one.
 * @property {(file: object) => Promise<string>} addFromPaper Takes in a small game file. If that fails, it returns the reason.
 * @property {(game: Game) => {address: string, selector: string, areUsual: boolean}} rulesInWords Where to find them, and whether they have only the usual figures.
 * @property {() => Overall | null} overall Who is ahead over all games.
 * @property {(code: string) => Promise<unknown>} chooseLanguage
 * @property {() => string} gamesTitle
 * @property {() => Summary[] | null} summaries The summary of every game that the screen can open, or null while they load.
 * @property {(summary: Summary) => Wins} winsOf The games that each of that game's sides has won against the others.
 * @property {(where: string) => Child[]} notices Notices for the view of that name, or with "win" for below a result.
 * @property {Record<string, () => View[]>} pages The edition's own pages, by the fragment that opens each.
 */

export const edition = /** @type {Edition} */ ({});

/** @param {Edition} chosen */
export function useEdition(chosen) {
  Object.assign(edition, chosen);
}
