// Transactions on IndexedDB that outlast a dropped connection, and give up on one that never answers.

const DATABASE_PATIENCE_MS = 5000;

export class Database {
  /**
   * @param {string} name
   * @param {number} version
   * @param {(transaction: IDBTransaction) => void} upgrade
   */
  constructor(name, version, upgrade) {
    this.name = name;
    this.version = version;
    this.upgrade = upgrade;
    /** @type {Promise<IDBDatabase> | null} */
    this.opened = null;
  }

  /**
   * It resolves once the transaction is on disk, and rejects with a DOMException if it cannot be.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Promise<T>} work It may be called twice.
   * @returns {Promise<T>}
   */
  async run(mode, work) {
    try {
      return await this.attempt(mode, work);
    } catch (error) {
      // An iPhone drops the connection of an app that was in the background.
      if (!(error instanceof DOMException) || isFullOrForbidden(error) || error.name === "TimeoutError") throw error;
      return this.attempt(mode, work);
    }
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Promise<T>} work
   * @returns {Promise<T>}
   */
  async attempt(mode, work) {
    try {
      const connection = await (this.opened ??= this.open());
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
      this.opened = null;
      throw error;
    }
  }

  /** @returns {Promise<IDBDatabase>} */
  open() {
    return new Promise((resolve, reject) => {
      if (!window.indexedDB) throw new DOMException("This browser allows no IndexedDB.", "SecurityError");
      const opening = indexedDB.open(this.name, this.version);
      const timer = giveUpLater(reject);
      opening.onupgradeneeded = () => {
        clearTimeout(timer);
        this.upgrade(/** @type {IDBTransaction} */ (opening.transaction));
      };
      const keep = (/** @type {IDBDatabase} */ connection) => {
        // A newer build in another tab can upgrade the database only once this one lets go of it.
        connection.onversionchange = () => connection.close();
        resolve(connection);
      };
      resultOf(opening).then(keep, reject).finally(() => clearTimeout(timer));
    });
  }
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
