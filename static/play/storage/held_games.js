// The games that this phone holds, each as the server confirmed it and with what waits to be sent.
//
// One tab stores round 5 while another, which read the game a moment earlier, stores it with four rounds.
// So each change is also noted under a name of its own for a minute, and loading the game adds round 5 again.
import { isOnlyInMemory, load, store, storedNames } from "../../shared/storage.js";
import { withChanges } from "./changes.js";
import { forgetEarlier, shortened } from "./long_games.js";

const MAX_HELD = 60;
const HELD_PREFIX = "game:";
const BIN_PREFIX = "bin:";
const NOTE_KEPT_MS = 60_000;

/**
 * @param {string | null | undefined} uid
 * @returns {HeldGame | null}
 */
export function loadHeld(uid) {
  /** @type {HeldGame | null} */
  const held = uid ? load(HELD_PREFIX + uid) : null;
  if (!held) return null;
  const taken = [...(held.noted ?? []), ...held.waiting.map(({ key }) => key)];
  /** @type {{change: Change, at: number, order: number}[]} */
  const notes = storedNames(noteName(held.saved.uid)).flatMap((name) => load(name) ?? []);
  notes.sort((one, other) => one.at - other.at || one.order - other.order);
  const missed = notes.map(({ change }) => change).filter(({ key }) => !taken.includes(key));
  if (!missed.length) return held;
  return { ...held, waiting: [...held.waiting, ...missed], noted: [...(held.noted ?? []), ...missed.map(({ key }) => key)] };
}

/** @param {HeldGame} held */
export function storeHeld(held) {
  const { uid } = held.saved;
  const isNew = !loadHeld(uid);
  const compact = { ...held, saved: hasUnsaved(held) ? held.saved : shortened(held.saved), noted: withoutOldNotes(held) };
  if (!store(HELD_PREFIX + uid, compact)) {
    makeRoom(uid, 0);
    store(HELD_PREFIX + uid, compact);
  } else if (isNew) {
    makeRoom(uid, MAX_HELD);
  }
}

/**
 * @param {HeldGame} held
 * @param {Change} change A change that a player has just made.
 */
export function storeWithChange(held, change) {
  store(noteName(held.saved.uid, change.key), { change, at: Date.now(), order: held.waiting.length });
  storeHeld({ ...held, waiting: [...held.waiting, change], noted: [...(held.noted ?? []), change.key] });
}

/** @param {string} uid */
export function forgetHeld(uid) {
  for (const name of [HELD_PREFIX + uid, `draft:${uid}`, `stays:${uid}`, `apart:${uid}`, BIN_PREFIX + uid, ...storedNames(noteName(uid))]) store(name, null);
  forgetEarlier(uid);
}

/**
 * Returns the games of every link, in the order in which the phone came to hold them.
 * @returns {HeldGame[]}
 */
export function allHeld() {
  const games = storedNames(HELD_PREFIX).flatMap((name) => loadHeld(name.slice(HELD_PREFIX.length)) ?? []);
  return games.sort((one, other) => one.heldSince - other.heldSince);
}

/** @param {string | undefined} group */
export function heldGames(group) {
  return allHeld().filter((held) => held.group === group);
}

/** Returns the games with unsaved changes, whichever link or tab those came by. */
export function unsavedGames() {
  return allHeld().filter(hasUnsaved);
}

/**
 * The game as this phone shows it.
 * @param {HeldGame} held
 */
export function currentGame(held) {
  const game = withChanges(held.saved, held.waiting);
  const deleted = load(BIN_PREFIX + game.uid);
  return deleted === null ? game : { ...game, deleted };
}

/**
 * @param {string} uid
 * @param {boolean} deleted
 */
export function storeBinMove(uid, deleted) {
  store(BIN_PREFIX + uid, deleted);
}

/** @returns {{uid: string, deleted: boolean}[]} */
export function waitingBinMoves() {
  return storedNames(BIN_PREFIX).map((name) => ({ uid: name.slice(BIN_PREFIX.length), deleted: load(name) }));
}

/**
 * If Ann restored the game while its deletion was being sent, the restoring still waits.
 * @param {string} uid
 * @param {boolean} deleted
 */
export function finishBinMove(uid, deleted) {
  if (load(BIN_PREFIX + uid) === deleted) store(BIN_PREFIX + uid, null);
}

/** @param {HeldGame} held */
export function hasUnsaved(held) {
  return held.waiting.length > 0 || held.saved.revision === null;
}

/**
 * Whether its changes cannot be sent until someone decides.
 * @param {HeldGame} held
 */
export function needsAnswer(held) {
  return Boolean(held.lost || held.rival || held.twin || held.refusal || (held.saved.deleted && held.waiting.length && !held.saved.by_night_link));
}

/**
 * Returns the held game with other contents, and with no question open.
 * @param {HeldGame} held
 * @param {Game} saved
 * @param {Change[]} waiting
 * @returns {HeldGame}
 */
export function heldAnew({ group, heldSince, start, noted }, saved, waiting) {
  return { group, heldSince, start, noted, saved, waiting };
}

/** Whether closing the page could lose what is entered: storage is full or forbidden. */
export function isStorageFailing() {
  return storedNames("").some((name) => !name.startsWith("earlier:") && isOnlyInMemory(name));
}

/**
 * @param {string} uid
 * @param {string} [key] Without a key, the result is the prefix of all the game's notes.
 */
function noteName(uid, key = "") {
  return `entered:${uid}:${key}`;
}

/**
 * Removes the notes that are over a minute old.
 * @param {HeldGame} held
 * @returns {string[]} the keys of those that remain
 */
function withoutOldNotes({ saved: { uid }, noted = [] }) {
  return noted.filter((key) => {
    const isFresh = Math.abs(Date.now() - load(noteName(uid, key))?.at) < NOTE_KEPT_MS;
    if (!isFresh) store(noteName(uid, key), null);
    return isFresh;
  });
}

/**
 * Forgets the oldest games in which nothing waits, until `limit` of those are left.
 * @param {string} inUse
 * @param {number} limit
 */
export function makeRoom(inUse, limit) {
  const spare = allHeld().filter((held) => !hasUnsaved(held) && held.saved.uid !== inUse && load(BIN_PREFIX + held.saved.uid) === null);
  for (const held of spare.slice(0, Math.max(spare.length - limit, 0))) forgetHeld(held.saved.uid);
}

/**
 * @param {Pick<Game, "players" | "player_uids" | "rules" | "first_dealer">} setup
 * @param {string} uid
 * @param {string} date
 * @returns {Game} a game that the server does not have
 */
export function emptyGame({ players, player_uids, rules, first_dealer }, uid, date) {
  return {
    players,
    player_uids,
    rules,
    first_dealer,
    uid,
    id: uid,
    revision: null,
    recent: [],
    date,
    opening: {},
    deal: {},
    note: "",
    abandoned: false,
    deleted: false,
    skipped: 0,
    start: null,
    rounds: [],
    history: { undo: [], redo: [], more: false },
    next: null,
    reopened: null,
    wins: null,
    now: 0,
  };
}
