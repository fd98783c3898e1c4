// The pocket edition's record of every game, in IndexedDB. What it stores is a released format.
//
// `games` holds each game whole. `summaries` holds what lists show, so that they load quickly.
import { STORAGE_PREFIX } from "../shared/storage.js";
import { scoreGame } from "../play/gin/sheet.js";
import { withChanges } from "../play/storage/changes.js";
import { replacedBy } from "../play/storage/game_file.js";
import { emptyGame } from "../play/storage/held_games.js";
import { summaryOf } from "../play/storage/summaries.js";

/**
 * @typedef {"uid" | "id" | "players" | "rules" | "opening" | "first_dealer" | "deal" | "date" | "date_is_set" | "note" | "abandoned" | "deleted" | "rounds"} Fact
 *
 * @typedef {object} Bookkeeping
 * @property {number} revision It grows with each write.
 * @property {string[]} recent The keys of the latest changes, so that none is made twice.
 * @property {number} startedAt
 * @property {number} changedAt 0 while the game is as a file gave it.
 * @property {Replaced[]} replaced Oldest first. A copy lists them, so that a server's import can bring its game up to date.
 *
 * @typedef {Pick<Game, Fact> & Bookkeeping} SavedGame
 * @typedef {Summary & Pick<SavedGame, "revision" | "changedAt">} SavedSummary
 */

const ARCHIVE_VERSION = 1;
const RECENT_KEYS = 20;

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

/**
 * @param {Game} game With all its rounds.
 * @param {number} startedAt
 * @returns {SavedGame}
 */
export function newlySaved(game, startedAt) {
  return { ...factsOf(game), revision: 0, recent: [], startedAt, changedAt: 0, replaced: [] };
}

/**
 * @param {SavedGame} saved
 * @returns {Game} the game as the screen takes it. The archive keeps no changes to undo, so `more` lets Undo remove whole rounds.
 */
export function gameOf(saved) {
  return { ...emptyGame(saved, saved.uid, saved.date), ...factsOf(saved), revision: saved.revision, history: { undo: [], redo: [], more: true } };
}

/**
 * @param {SavedGame} saved
 * @param {Change[]} changes A change that the game already has is skipped.
 * @returns {SavedGame}
 */
export function savedWithChanges(saved, changes) {
  const fresh = changes.filter(({ key }) => !saved.recent.includes(key));
  const game = withChanges(gameOf(saved), fresh);
  return {
    ...saved,
    ...factsOf(game),
    date_is_set: saved.date_is_set || fresh.some((change) => !change.round_key && "date" in change.new),
    revision: saved.revision + fresh.length,
    recent: [...saved.recent, ...fresh.map(({ key }) => key)].slice(-Math.max(RECENT_KEYS, changes.length)),
    changedAt: Date.now(),
    replaced: [...saved.replaced, ...replacedBy(fresh)],
  };
}

/** @returns {Promise<SavedSummary[]>} */
export function readSummaries() {
  return inTransaction("readonly", (transaction) => resultOf(transaction.objectStore("summaries").getAll()));
}

/**
 * @param {string[] | null} uids null for every game
 * @returns {Promise<SavedGame[]>} the games that exist
 */
export function readGames(uids) {
  return inTransaction("readonly", (transaction) => gamesIn(transaction, uids));
}

/**
 * Reads and writes in one transaction, so that all of it is stored or none, and no other tab comes between.
 * @param {string[] | null} uids null for every game
 * @param {(found: SavedGame[]) => SavedGame[]} change It returns the games to write.
 * @returns {Promise<{saved: SavedGame, summary: SavedSummary}[]>}
 */
export function changeGames(uids, change) {
  return inTransaction("readwrite", async (transaction) =>
    change(await gamesIn(transaction, uids)).map((saved) => {
      const summary = { ...summaryOf(scoreGame(gameOf(saved)), saved.startedAt), revision: saved.revision, changedAt: saved.changedAt };
      transaction.objectStore("games").put(saved);
      transaction.objectStore("summaries").put(summary);
      return { saved, summary };
    }),
  );
}

/** @param {Pick<Game, Fact>} game */
function factsOf({ uid, id, players, rules, opening, first_dealer, deal, date, date_is_set, note, abandoned, deleted, rounds }) {
  return { uid, id, players, rules, opening, first_dealer, deal, date, date_is_set, note, abandoned, deleted, rounds };
}

/**
 * @param {IDBTransaction} transaction
 * @param {string[] | null} uids
 * @returns {Promise<SavedGame[]>}
 */
async function gamesIn(transaction, uids) {
  const games = transaction.objectStore("games");
  return uids ? (await Promise.all(uids.map((uid) => resultOf(games.get(uid))))).filter(Boolean) : resultOf(games.getAll());
}

/**
 * It resolves once the transaction is on disk, and rejects with a DOMException if storage is full or forbidden.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(transaction: IDBTransaction) => Promise<T>} work
 * @returns {Promise<T>}
 */
async function inTransaction(mode, work) {
  try {
    opened ??= openArchive();
    const transaction = (await opened).transaction(["games", "summaries"], mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      const result = work(transaction);
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error ?? new DOMException("The transaction was aborted.", "AbortError"));
      result.catch((error) => {
        reject(error);
        if (!transaction.error) transaction.abort();
      });
    });
  } catch (error) {
    // An iPhone drops the connection of an app that was in the background, so the next try opens another.
    opened = null;
    throw error;
  }
}

async function openArchive() {
  if (!window.indexedDB) throw new DOMException("This browser allows no IndexedDB.", "SecurityError");
  const opening = indexedDB.open(`${STORAGE_PREFIX}archive`, ARCHIVE_VERSION);
  opening.onupgradeneeded = () => {
    for (const name of ["games", "summaries"]) opening.result.createObjectStore(name, { keyPath: "uid" });
  };
  const database = await resultOf(opening);
  // A newer build in another tab can upgrade the archive only once this one lets go of it.
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
