// Transactions on IndexedDB that outlast a dropped connection, and give up on one that never answers.

const DATABASE_PATIENCE_MS = 5000;

/** @typedef {{name: string, version: number, upgrade: (transaction: IDBTransaction) => void, opened?: Promise<IDBDatabase>}} Database */

/**
 * It resolves once the transaction is on disk, and rejects with a DOMException if it cannot be.
 * @template T
 * @param {Database} database
 * @param {IDBTransactionMode} mode
 * @param {(transaction: IDBTransaction) => Promise<T>} work It may be called twice.
 * @param {boolean} [mayRetry]
 * @returns {Promise<T>}
 */
export async function inTransaction(database, mode, work, mayRetry = true) {
  try {
    const connection = await (database.opened ??= openDatabase(database));
    const stores = [...connection.objectStoreNames];
    const transaction = connection.transaction(stores, mode, { durability: "strict" });
    return await new Promise((resolve, reject) => {
      const fail = (/** @type {unknown} */ error) => {
        reject(error);
        if (!transaction.error) transaction.abort();
      };
      // Only the first answer is timed, because an old phone may take a minute over thousands of games.
      const timer = giveUpLater(fail);
      const result = resultOf(transaction.objectStore(stores[0]).get("")).finally(() => clearTimeout(timer)).then(() => work(transaction));
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error ?? new DOMException("The transaction was aborted.", "AbortError"));
      result.catch(fail).catch(() => {});
    });
  } catch (error) {
    database.opened = undefined;
    // An iPhone drops the connection of an app that was in the background.
    const mayBeDropped = error instanceof DOMException && !isFullOrForbidden(error) && error.name !== "TimeoutError";
    if (mayBeDropped && mayRetry) return inTransaction(database, mode, work, false);
    throw error;
  }
}

/**
 * @param {Database} database
 * @returns {Promise<IDBDatabase>}
 */
function openDatabase({ name, version, upgrade }) {
  return new Promise((resolve, reject) => {
    if (!window.indexedDB) throw new DOMException("This browser allows no IndexedDB.", "SecurityError");
    const opening = indexedDB.open(name, version);
    const timer = giveUpLater(reject);
    opening.onupgradeneeded = () => {
      clearTimeout(timer);
      upgrade(/** @type {IDBTransaction} */ (opening.transaction));
    };
    const keep = (/** @type {IDBDatabase} */ connection) => {
      // A newer build in another tab can upgrade the database only once this one lets go of it.
      connection.onversionchange = () => connection.close();
      resolve(connection);
    };
    resultOf(opening).then(keep, reject).finally(() => clearTimeout(timer));
  });
}

/**
 * Whether reloading the page would not help.
 * @param {DOMException} error
 */
export function isFullOrForbidden({ name }) {
  return name === "QuotaExceededError" || name === "SecurityError";
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {(error: DOMException) => void} fail */
function giveUpLater(fail) {
  return setTimeout(fail, DATABASE_PATIENCE_MS, new DOMException("The database does not answer.", "TimeoutError"));
}
