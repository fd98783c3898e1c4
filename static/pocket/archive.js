// The pocket edition's record of every game, in IndexedDB. What it stores is a released format.
//
// `games` holds each game whole. `summaries` holds what lists show, so that they load quickly.
// `book` holds one entry, with what belongs to no game.
import { STORAGE_PREFIX } from "../shared/storage.js";
import { scoreGame } from "../play/gin/sheet.js";
import { summaryOf } from "../play/storage/summaries.js";
import { inTransaction, resultOf } from "./database.js";
import { upgradedFromFormat3 } from "./format_3_games.js";
import { gameOf } from "./saved_games.js";

/** @import { SavedGame } from "./saved_games.js" */
/** @import { EarlierRecord, StampedPlayer } from "./copies/roster.js" */

/**
 * @typedef {Summary & Pick<SavedGame, "revision" | "changedAt">} SavedSummary
 * @typedef {{players: StampedPlayer[], earlierRecords: EarlierRecord[], deleted: GameStamps[]}} Book `deleted` marks games that were deleted elsewhere and never came here.
 */

const ARCHIVE_VERSION = 2;
const BOOK_KEY = "book";

const database = { name: `${STORAGE_PREFIX}archive`, version: ARCHIVE_VERSION, upgrade: upgradeArchive };

/** @returns {Promise<{summaries: SavedSummary[], book: Book}>} */
export function readSummaries() {
  return inTransaction(database, "readonly", async (transaction) => ({ summaries: await resultOf(transaction.objectStore("summaries").getAll()), book: await bookIn(transaction) }));
}

/** @param {string[] | null} uids null for every game */
export function readArchive(uids) {
  return inTransaction(database, "readonly", async (transaction) => ({ games: await gamesIn(transaction, uids), book: await bookIn(transaction) }));
}

/**
 * Reads and writes in one transaction, so that all of it is stored or none, and no other tab comes between.
 * @param {string[] | null} uids null for every game
 * @param {(found: SavedGame[], book: Book) => {games: SavedGame[], book?: Book}} change It returns what to write.
 */
export function changeArchive(uids, change) {
  return inTransaction(database, "readwrite", async (transaction) => {
    const { games, book } = change(await gamesIn(transaction, uids), await bookIn(transaction));
    if (book) transaction.objectStore("book").put(book, BOOK_KEY);
    return { games, book, summaries: games.map((saved) => putGame(transaction, saved)) };
  });
}

/**
 * @param {IDBTransaction} transaction
 * @param {SavedGame} saved
 * @returns {SavedSummary}
 */
function putGame(transaction, saved) {
  const summary = { ...summaryOf(scoreGame(gameOf(saved)), saved.startedAt), revision: saved.revision, changedAt: saved.changedAt };
  transaction.objectStore("games").put(saved);
  transaction.objectStore("summaries").put(summary);
  return summary;
}

/**
 * @param {IDBTransaction} transaction
 * @param {string[] | null} uids
 * @returns {Promise<SavedGame[]>} the games that exist
 */
async function gamesIn(transaction, uids) {
  const games = transaction.objectStore("games");
  return uids ? (await Promise.all(uids.map((uid) => resultOf(games.get(uid))))).filter(Boolean) : resultOf(games.getAll());
}

/**
 * @param {IDBTransaction} transaction
 * @returns {Promise<Book>}
 */
async function bookIn(transaction) {
  return (await resultOf(transaction.objectStore("book").get(BOOK_KEY))) ?? { players: [], earlierRecords: [], deleted: [] };
}

/** @param {IDBTransaction} transaction */
function upgradeArchive(transaction) {
  const { db } = transaction;
  if (!db.objectStoreNames.length) for (const name of ["games", "summaries"]) db.createObjectStore(name, { keyPath: "uid" });
  db.createObjectStore("book");
  // If this throws, the browser leaves the archive as it was.
  const reading = transaction.objectStore("games").getAll();
  reading.onsuccess = () => {
    for (const saved of reading.result.flatMap(upgradedFromFormat3)) putGame(transaction, saved);
  };
}
