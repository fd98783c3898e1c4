// A long game's earlier rounds are stored apart, so that opening it and saving a round stay quick.
// gin/positions.js says what such a shortened game looks like. Its `start` is the standing after the earlier rounds.
import { load, store } from "../../shared/storage.js";
import { scoreGame } from "../gin/sheet.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { recentKeys } from "./changes.js";

const MAX_RECENT = 300;
const RECENT_AFTER_SHORTENING = 100;

/**
 * @param {Game} game
 * @returns {Game}
 */
export function shortened(game) {
  const earlier = game.rounds.length > MAX_RECENT && earlierRounds(game);
  if (!earlier) return game;
  const passed = game.rounds.slice(0, -RECENT_AFTER_SHORTENING);
  const start = scoreGame({ ...game, rounds: passed }).standing;
  // If storage is too full for the new list, a reload must not find the old one in its place.
  forgetEarlier(game.uid);
  store(`earlier:${game.uid}`, [...earlier, ...passed]);
  return { ...game, skipped: start.entered, start, rounds: game.rounds.slice(-RECENT_AFTER_SHORTENING) };
}

/**
 * Returns the game with all its rounds, or null if the phone has not fetched them yet.
 * @param {Game} game
 * @param {KeyedRound[] | null} [earlier]
 * @returns {Game | null}
 */
export function withEarlierRounds(game, earlier = earlierRounds(game)) {
  return earlier && { ...game, skipped: 0, start: null, rounds: [...earlier, ...game.rounds] };
}

/**
 * If the phone never fetched rounds 1 to 900, the totals after round 900 become the opening totals.
 * @param {Game} game
 * @returns {Game}
 */
export function asWholeGame(game) {
  const totals = game.start?.columns[0].totals ?? [];
  const opening = Object.fromEntries(wayFor(game).sides.map(([seat], side) => [seat, totals[side]]));
  return withEarlierRounds(game) ?? { ...game, opening, skipped: 0, start: null };
}

/**
 * Makes both versions start at the same round, so that they can be compared. If the phone holds rounds
 * 901 to 1000 and the server sends only 1001, the server's version gets the phone's 901 to 1000.
 * @param {Game} own
 * @param {Game} sent
 * @returns {{own: Game, sent: Game}}
 */
export function fromSameRound(own, sent) {
  if (sent.skipped) {
    const unchanged = own.rounds.slice(0, sent.skipped - own.skipped);
    return { own, sent: { ...sent, skipped: own.skipped, start: own.start, rounds: [...unchanged, ...sent.rounds] } };
  }
  if (!own.skipped) return { own, sent };
  // The phone never changes an earlier round, so the server's copy serves if the phone lacks its own.
  const keys = new Set(own.rounds.map(({ key }) => key));
  const firstShared = sent.rounds.findIndex(({ key }) => keys.has(key));
  const earlier = earlierRounds(own) ?? sent.rounds.slice(0, firstShared < 0 ? own.skipped : firstShared);
  return { own: withEarlierRounds(own, earlier) ?? own, sent };
}

/**
 * What to tell the server, so that it sends no more of a long game than has changed, and can say
 * whether it still has the last change that this phone saw.
 * @param {Game | undefined} saved
 * @param {boolean} wantsAll
 */
export function heldQuery(saved, wantsAll) {
  if (!saved) return "";
  const rounds = saved.skipped && !wantsAll ? `since=${saved.revision}&skipped=${saved.skipped}` : "all";
  return `?${rounds}&seen=${recentKeys(saved)[0] ?? ""}`;
}

/**
 * @param {Game} game
 * @returns {KeyedRound[] | null}
 */
export function earlierRounds({ uid, skipped }) {
  const earlier = skipped ? load(`earlier:${uid}`) : [];
  return earlier?.length === skipped ? earlier : null;
}

/** @param {string} uid */
export function forgetEarlier(uid) {
  store(`earlier:${uid}`, null);
}
