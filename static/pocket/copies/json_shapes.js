// Reading JSON as strictly as scorekeeper/files/game_file.py and scorekeeper/codec/shapes.py do.
import { _ } from "../../shared/i18n.js";

// eslint-disable-next-line no-control-regex
export const UNSTORABLE = /[\0-\x08\x0b-\x1f\x7f-\x9f\p{Cs}\ufffe\uffff]/u;
const CLOSE_SPELLING = 0.8;

/** Its message is for the player. */
export class CopyError extends Error {}

/**
 * JSON.parse keeps only the last of a repeated key, which would drop a game's first `rounds` unseen.
 * @param {string} text Valid JSON.
 */
export function refuseRepeatedKeys(text) {
  /** @type {Set<string>[]} */
  const open = [];
  for (const [token, quoted, colon] of text.matchAll(/[{}]|("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?/g)) {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (!colon) continue;
    const [key, seen] = [JSON.parse(quoted), open[open.length - 1]];
    if (seen.has(key)) throw new CopyError(_("The key %(key)s stands twice in one object.", { key: quotedKey(key) }));
    seen.add(key);
  }
}

/**
 * Other programs may add keys of their own, but a misspelt one must not pass unseen.
 * @param {object} data
 * @param {string[]} known
 */
export function refuseMisspeltKeys(data, known) {
  for (const key of Object.keys(data).filter((given) => !known.includes(given))) {
    const typed = key.slice(0, 40).toLowerCase().trim();
    const likeness = (/** @type {string} */ name) => (2 * matchingLetters(name, typed)) / (name.length + typed.length);
    const [closest] = [...known].sort((one, other) => likeness(other) - likeness(one));
    if (likeness(closest) >= CLOSE_SPELLING) throw new CopyError(_("%(key)s is not a known key. Did you mean “%(known)s”?", { key: quotedKey(key), known: closest }));
  }
}

/**
 * @param {boolean} isSound
 * @param {string} key The part of the game, as the file spells it.
 */
export function expectPart(isSound, key) {
  if (!isSound) throw new CopyError(_("“%(key)s” is missing or damaged.", { key: key.slice(0, 40) }));
}

/** @param {unknown} value */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {string} key */
export function quotedKey(key) {
  return `“${key.slice(0, 40)}”`;
}

/**
 * @param {unknown} value A day such as 2026-03-14 or 20260314, perhaps with a time.
 * @returns {string} the day and time to the second, or "" if it is none
 */
export function timeIn(value) {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  const [, year, , month, day, hours = "00", minutes = "00", seconds = "00"] =
    /^(?!0000)(\d{4})(-?)(\d\d)\2(\d\d)(?:.(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,]\d+)?)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?$/.exec(text) ?? [];
  const time = `${year}-${month}-${day}T${hours}:${minutes}:${seconds}`;
  return new Date(`${time}Z`).toJSON()?.startsWith(time) ? time : "";
}

/** @param {unknown} value */
export function dayIn(value) {
  return timeIn(value).slice(0, 10);
}

/**
 * Counts as Python's difflib does: the longest common run, and then the same on either side of it.
 * @param {string} one
 * @param {string} other
 * @returns {number}
 */
function matchingLetters(one, other) {
  for (let length = one.length; length > 0; length--) {
    for (let start = 0; start + length <= one.length; start++) {
      const found = other.indexOf(one.slice(start, start + length));
      if (found >= 0) return length + matchingLetters(one.slice(0, start), other.slice(0, found)) + matchingLetters(one.slice(start + length), other.slice(found + length));
    }
  }
  return 0;
}
