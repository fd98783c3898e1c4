// Giving stamps to the games that format 3 archived, as migration 0007 does on a server.
import { MAX_ROUNDS } from "../play/gin/checking.js";
import { scoreGame } from "../play/gin/sheet.js";
import { randomHex } from "../play/storage/changes.js";
import { asWholeGame } from "../play/storage/long_games.js";
import { stampsOf } from "../play/storage/stamps.js";
import { gameOf, newlySaved } from "./saved_games.js";

/** @import { SavedGame } from "./saved_games.js" */

const CHANGED_BEFORE_STAMPS = 1;

/**
 * @param {SavedGame & {replaced: (Values & {key?: string})[]}} archived `replaced` lists the rounds and details as they were before each change.
 * @returns {SavedGame[]} the game, and a second one if it had more rounds than a file may hold
 */
export function upgradedFromFormat3({ replaced, ...saved }) {
  const changed = (/** @type {string[]} */ names) => Object.fromEntries(names.map((name) => [name, CHANGED_BEFORE_STAMPS]));
  const reworked = new Set(replaced.flatMap(({ key }) => key ?? []));
  const live = new Set(saved.rounds.map(({ key }) => key));
  const rounds = saved.rounds.map((round) => ({ ...round, stamp: reworked.has(round.key) ? CHANGED_BEFORE_STAMPS : 0 }));
  const removed = changed([...reworked].filter((key) => !live.has(key)));
  const details = changed([...replaced.filter(({ key }) => !key).flatMap(Object.keys), ...(saved.deleted ? ["deleted"] : [])]);
  const seen = saved.deleted ? { ...removed, ...Object.fromEntries(rounds.map(({ key, stamp }) => [key, stamp])) } : {};
  // The new revision makes the screen take the game afresh, with its stamps.
  const stamped = { ...saved, rounds, stamps: { ...stampsOf(saved), details, removed, seen }, revision: saved.revision + 1 };
  if (rounds.length <= MAX_ROUNDS || saved.deleted) return [stamped];
  const first = { ...stamped, rounds: rounds.slice(0, MAX_ROUNDS), deal: {} };
  const uid = randomHex(16);
  const rest = { ...gameOf(stamped), uid, id: uid, stamps: undefined, skipped: MAX_ROUNDS, start: scoreGame(gameOf(first)).standing, rounds: rounds.slice(MAX_ROUNDS) };
  return [first, { ...newlySaved(asWholeGame(rest), saved.startedAt + 1), changedAt: saved.changedAt }];
}
