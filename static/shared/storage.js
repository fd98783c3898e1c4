// Values that last on this phone. They are read afresh each time, since another tab may share them.

/** On an origin that other apps may share, each name starts with the folder of this page. */
export const STORAGE_PREFIX = "storageByPath" in document.documentElement.dataset ? `gin-rummy:${new URL(".", location.href).pathname}:` : "";

/**
 * What the browser refused to store. It lasts as long as the page.
 * @type {Map<string, string | null>}
 */
const inMemory = new Map();

/**
 * @param {string} name
 * @returns {any} null if nothing is stored
 */
export function load(name) {
  try {
    return JSON.parse((inMemory.has(name) ? inMemory.get(name) : localStorage.getItem(STORAGE_PREFIX + name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null removes it
 * @returns {boolean} whether it will outlast the page
 */
export function store(name, value) {
  const text = value === null ? null : JSON.stringify(value);
  try {
    if (text === null) localStorage.removeItem(STORAGE_PREFIX + name);
    else localStorage.setItem(STORAGE_PREFIX + name, text);
    inMemory.delete(name);
    return true;
  } catch {
    inMemory.set(name, text);
    return false;
  }
}

/** @param {string} prefix */
export function storedNames(prefix) {
  const names = new Set(inMemory.keys());
  try {
    for (const name of Object.keys(localStorage)) if (name.startsWith(STORAGE_PREFIX)) names.add(name.slice(STORAGE_PREFIX.length));
  } catch {
    // Storage is forbidden, so the only values are those in memory.
  }
  return [...names].filter((name) => name.startsWith(prefix) && inMemory.get(name) !== null);
}

/** @param {string} name */
export function isOnlyInMemory(name) {
  return Boolean(inMemory.get(name));
}
