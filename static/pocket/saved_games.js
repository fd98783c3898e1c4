// A game as the archive stores it, which is a released format.
import { withChanges } from "../play/storage/changes.js";
import { emptyGame } from "../play/storage/held_games.js";
import { stampsOf } from "../play/storage/stamps.js";
import { derivedKey } from "./copies/derived_keys.js";
import { aliasesAmong, versionOfGame } from "./copies/versions.js";

/**
 * @typedef {"uid" | "id" | "players" | "rules" | "opening" | "first_dealer" | "deal" | "date" | "date_is_set" | "note" | "abandoned" | "deleted" | "rounds"} Fact
 *
 * @typedef {object} Bookkeeping
 * @property {number} revision It grows with each write.
 * @property {string[]} recent The keys of the latest changes, so that none is made twice.
 * @property {number} startedAt
 * @property {number} changedAt 0 while the game is as a file gave it.
 *
 * @typedef {Pick<Game, Fact> & {stamps: GameStamps} & Bookkeeping} SavedGame
 */

const RECENT_KEYS = 20;

/**
 * @param {Game} game With all its rounds.
 * @param {number} startedAt
 * @returns {SavedGame}
 */
export function newlySaved(game, startedAt) {
  return { ...factsOf(game), revision: 0, recent: [], startedAt, changedAt: 0 };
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
  const replaced = fresh.flatMap(({ round_key: key, position, old }) => (key && old.round ? [[derivedKey(game, Number(position), old.round), key]] : []));
  const stamps = stampsOf(game);
  return {
    ...saved,
    ...factsOf(game),
    // With this alias, an old export that still has 25 is matched with the round that was corrected to 27.
    stamps: { ...stamps, aliases: { ...stamps.aliases, ...Object.fromEntries(aliasesAmong(replaced)) } },
    // Another tab may have deleted the game while this one played on in it.
    deleted: saved.deleted && versionOfGame(game).isDeleted,
    date_is_set: saved.date_is_set || fresh.some((change) => !change.round_key && "date" in change.new),
    revision: saved.revision + fresh.length,
    recent: [...saved.recent, ...fresh.map(({ key }) => key)].slice(-Math.max(RECENT_KEYS, changes.length)),
    changedAt: Date.now(),
  };
}

/**
 * @param {SavedGame} saved
 * @param {boolean} intoBin
 * @returns {SavedGame}
 */
export function savedAfterMove(saved, intoBin) {
  return intoBin === saved.deleted ? saved : { ...saved, ...versionOfGame(gameOf(saved)).moved(intoBin).stored(), revision: saved.revision + 1 };
}

/** @param {Pick<Game, Fact | "stamps">} game */
export function factsOf(game) {
  const { uid, id, players, rules, opening, first_dealer, deal, date, date_is_set, note, abandoned, deleted, rounds } = game;
  return { uid, id, players, rules, opening, first_dealer, deal, date, date_is_set, note, abandoned, deleted, rounds, stamps: stampsOf(game) };
}
