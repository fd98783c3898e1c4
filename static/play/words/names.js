// Players' names: as they are typed, and where a phone has little room for them.
import { _ } from "../../shared/i18n.js";

export const MAX_NAME_LENGTH = 40;
const MAX_SHOWN = 16;
const KEPT_START = 8;
/** A single word cannot wrap, so fewer of its letters are kept. */
const KEPT_OF_LONG_WORD = 7;

/**
 * Long names are shortened, but never so that two read the same.
 * @param {string[]} players
 */
export function shownNames(players) {
  const letters = players.map((name) => [...name]);
  return letters.map((own) => {
    if (own.length <= MAX_SHOWN) return own.join("");
    const others = letters.filter((other) => other !== own);
    const firstOwn = Math.max(...others.map((other) => own.findIndex((letter, index) => letter !== other[index])));
    const isOneLongWord = !own.slice(0, MAX_SHOWN).includes(" ");
    if (isOneLongWord && firstOwn < KEPT_OF_LONG_WORD) return `${own.slice(0, KEPT_OF_LONG_WORD).join("")}…`;
    if (firstOwn < MAX_SHOWN - 1) return `${own.slice(0, MAX_SHOWN - 1).join("").trim()}…`;
    // This name starts like another, so the part that tells them apart must show.
    const start = Math.min(firstOwn, own.length - (MAX_SHOWN - KEPT_START - 1));
    const telling = own.slice(start, start + MAX_SHOWN - KEPT_START - 1).join("");
    return `${own.slice(0, KEPT_START).join("").trim()}…${telling}`;
  }).map((name, seat, all) => (all.indexOf(name) === all.lastIndexOf(name) ? name : players[seat]));
}

/**
 * @param {string[]} names
 * @param {number[]} seats
 */
export function nameOf(names, seats) {
  return seats.map((seat) => names[seat]).join(" & ");
}

/**
 * The form in which two spellings of one name are equal, with straight and curly apostrophes alike.
 * @param {string} name
 */
export function foldName(name) {
  return foldCase(name).replace(/[’‘ʼ׳]/g, "'");
}

/**
 * As `fold` in scorekeeper/gin/names.py. By way of upper case, ß becomes ss and ς becomes σ. Turkish ı stays.
 * @param {string} name
 */
export function foldCase(name) {
  const lower = name.normalize("NFKC").replace(/\p{Cf}/gu, "").toLowerCase();
  return lower.replace(/[^ -~ı]/gu, (letter) => letter.toUpperCase().toLowerCase()).trim().replace(/\s+/g, " ");
}

/** @param {string} typed */
export function cleanName(typed) {
  const visible = typed.replace(/[\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, "");
  return visible.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").normalize().trim().replace(/\s+/g, " ");
}

/**
 * @param {string} name As `cleanName` gives it.
 * @param {string[]} others The game's other players.
 */
export function faultOfName(name, others) {
  if (!/[^\p{M}\p{Z}\p{Cf}\u115f\u1160\u2800\u3164\uffa0]/u.test(name)) return _("Enter a name.");
  const count = [...name].length;
  if (count > MAX_NAME_LENGTH) return _("A name holds up to %(max)d characters, and %(name)s has %(count)d.", { max: MAX_NAME_LENGTH, name: `“${name}”`, count });
  const same = others.find((other) => foldName(other) === foldName(name));
  return same ? _("Two players are called %(name)s. Give one a different name.", { name: same }) : "";
}
