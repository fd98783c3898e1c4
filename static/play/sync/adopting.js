// Taking in what the server says of a game, without losing or doubling what waits on this phone.
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { hasPlay } from "../gin/positions.js";
import { isSameValue } from "../gin/rounds.js";
import { isSameWay } from "../gin/ways/choose_way.js";
import { combinedGame } from "../merging/combining.js";
import { compareSheets, isDoubtful } from "../merging/comparing.js";
import { splitOf } from "../merging/splitting.js";
import { compareWithTwin, possibleTwins } from "../merging/twins.js";
import { DETAILS, NO_REVISION, changesBetween, goesOnFrom, isSameSheet, recentKeys, withChanges } from "../storage/changes.js";
import { currentGame, forgetHeld, hasUnsaved, heldAnew, heldGames, loadHeld, storeHeld } from "../storage/held_games.js";
import { forgetEarlier, fromSameRound } from "../storage/long_games.js";
import { stayIn } from "../storage/own_game.js";
import { seatsIn } from "../storage/players.js";
import { asSharedWith } from "./restores.js";

/**
 * @param {string} group The tag under which the game is stored.
 * @param {Reply} reply With the `game`, and after a post the keys that were `accepted`.
 * @returns {{before: Game, after: Game, countedOnce: boolean, isNewsOfOthers: boolean} | undefined} the game as the phone shows it
 */
export function adoptGame(group, { game: { log, ...game }, accepted = [], refusal }) {
  const asHeld = loadHeld(game.uid);
  const heard = { ...game, heardAt: Date.now() };
  if (!game.next) stayIn(heard);
  if (!asHeld) {
    forgetEarlier(game.uid);
    storeHeld({ group, saved: heard, waiting: [], heldSince: Date.now() });
    return undefined;
  }
  const { own, sent: theirs } = fromSameRound(asHeld.saved, heard);
  const confirmed = asHeld.waiting.filter(({ key }) => accepted.includes(key));
  const recent = [...confirmed.map(({ key }) => key).reverse(), ...recentKeys(own)];
  const rest = asHeld.waiting.filter((change) => !confirmed.includes(change));
  /** @type {HeldGame} */
  let held = { ...heldAnew({ ...asHeld, group }, { ...withChanges(own, confirmed), recent }, rest), lost: asHeld.lost };
  if (log) held = asSharedWith(held, theirs, log);
  const { saved: base, waiting } = held;
  const before = currentGame(held);
  if (waiting.length && hasPlay(before) && !isSameWay(before, theirs) && !isSameValue(base.rules, theirs.rules)) {
    storeHeld({ ...asHeld, refusal: { key: null, message: _("The game's way of play has been changed.") } });
    return undefined;
  }
  // A rename, or a correction to the game before, raises the revision with no change here. So if revision 7 became 9
  // with only one new change, the phone's other games may be stale too.
  const newChanges = [...recentKeys(theirs), undefined].indexOf(recentKeys(own)[0]);
  const isNewsOfOthers = own.revision !== null && (newChanges < 0 || theirs.revision !== own.revision + newChanges);
  const gotEarlierRounds = own.rounds.length !== asHeld.saved.rounds.length;
  if (!waiting.length || !(held.lost || gotEarlierRounds || hasMovedUnder(held, theirs))) {
    // Drop the refusal if the refused change no longer waits, as when Ann discarded it before the reply came.
    const adopted = { ...heldAnew(held, theirs, waiting), refusal: waiting.some(({ key }) => key === refusal?.key) ? refusal : undefined };
    storeHeld(adopted);
    return { before, after: currentGame(adopted), countedOnce: false, isNewsOfOthers };
  }
  const comparison = compareSheets(base, before, theirs);
  const adopted = merged(held, comparison);
  storeHeld(adopted);
  const countedOnce = !adopted.rival && comparison.rows.some((row) => row.kind === "both" && row.mine?.key !== row.saved?.key);
  return { before, after: currentGame(adopted), countedOnce, isNewsOfOthers };
}

/**
 * The two sheets that a game's question is about.
 * @param {HeldGame} held
 * @param {Record<string, Answer>} [answers]
 */
export function comparisonOf(held, answers = {}) {
  if (held.twin) return compareWithTwin(currentGame(held), held.start, held.twin);
  return held.rival && compareSheets(held.saved, currentGame(held), held.rival, answers);
}

/**
 * The game with the two sheets made one, or with the question that must be answered first.
 * @param {HeldGame} held
 * @param {Comparison} comparison
 * @returns {HeldGame}
 */
export function merged(held, comparison) {
  const { base, mine, theirs } = comparison;
  const combined = settled(held, comparison, {});
  const isLost = held.lost && (combined.waiting.length > 0 || isDoubtful(comparison));
  if (!isLost && !isDoubtful(comparison) && !splitOf(comparison)) return combined;
  // Keep the keys if possible: a round whose reply was lost must not reach the server again under a new one.
  const waiting = held.saved === base ? held.waiting : changesBetween(base, mine);
  return { ...heldAnew(held, base, waiting), rival: theirs, lost: isLost };
}

/**
 * The server's sheet becomes the saved one, and whatever the combined sheet adds to it waits to be sent.
 * @param {HeldGame} held
 * @param {Comparison} comparison
 * @param {Record<string, Answer>} answers
 */
export function settled(held, comparison, answers) {
  const { theirs } = comparison;
  return heldAnew(held, theirs, changesBetween(theirs, combinedGame(comparison, answers)));
}

/**
 * @param {HeldGame} started A game that was started here.
 * @param {Reply} reply With the `twins` that it may be, and who its players are.
 * @returns {string | undefined} the uid of the game that it turned out to be
 */
export function adoptTwins(started, { twins, player_uids }) {
  const held = { ...started, saved: { ...started.saved, player_uids } };
  /** @type {Game[]} */
  const candidates = twins;
  const mine = currentGame(held);
  const possible = possibleTwins(mine, held.start ?? { follows: null, known: [] }, mine.deleted ? [] : candidates.filter(isFreeToJoin));
  if (possible[0]?.isCertain) return joinTwin(held, possible[0].twin);
  const others = candidates.filter((candidate) => !possible.some(({ twin }) => twin === candidate));
  storeHeld({ ...knownApartFrom(held, others), twin: possible[0]?.twin });
  return undefined;
}

/**
 * @param {HeldGame} held
 * @param {Game[]} others
 * @returns {HeldGame}
 */
export function knownApartFrom(held, others) {
  const { follows = null, known = [] } = held.start ?? {};
  return { ...held, twin: undefined, start: { ...held.start, follows, known: [...known, ...others.map(({ uid }) => uid)] } };
}

/**
 * Moves this phone's rounds to the twin. Where the two sheets leave a doubt, that becomes a question.
 * @param {HeldGame} held
 * @param {Game} twin
 * @param {boolean} [isAgreed] The players have seen the combined sheet, and chose it.
 * @returns {string} the uid of the game that holds the rounds now
 */
export function joinTwin(held, twin, isAgreed = false) {
  if (!isFreeToJoin(twin)) {
    // Since the question came up, this phone has entered or fetched a round of the twin. Ask the server again.
    storeHeld({ ...held, twin: undefined });
    return held.saved.uid;
  }
  const comparison = compareWithTwin(currentGame(held), held.start, { ...twin, heardAt: Date.now() });
  const filed = { ...held, noted: loadHeld(twin.uid)?.noted };
  const base = { ...comparison.base, revision: NO_REVISION };
  storeHeld(isAgreed ? settled(filed, comparison, {}) : merged(filed, { ...comparison, base }));
  // A half-typed round moves along, but not from "Ann, Bob" to "Bob, Ann", where her knock would become his.
  if (seatsIn(held.saved, twin).every((seat, index) => seat === index)) store(`draft:${twin.uid}`, load(`draft:${held.saved.uid}`));
  forgetHeld(held.saved.uid);
  // A game that was started after this one is not the twin. One that was started before it still may be.
  const renamed = (/** @type {string} */ uid) => (uid === held.saved.uid ? twin.uid : uid);
  for (const later of heldGames(held.group)) {
    const { start, saved } = later;
    if (!start || saved.revision !== null || later.heldSince < held.heldSince) continue;
    storeHeld({ ...later, start: { ...start, follows: start.follows && renamed(start.follows), known: start.known.map(renamed) } });
  }
  return twin.uid;
}

/**
 * Whether another phone changed a round or rule that this phone's unsent changes depend on. This is the
 * phone's half of `decide` in scorekeeper/services/games/deciding.py.
 * @param {HeldGame} held
 * @param {Game} theirs
 */
function hasMovedUnder({ saved, waiting }, theirs) {
  const changed = DETAILS.filter((name) => !isSameValue(saved[name], theirs[name]));
  const overwrites = waiting.some((change) => changed.some((name) => name in change.new));
  return overwrites || changed.includes("rules") || theirs.next !== saved.next || !isSameSheet(saved, theirs);
}

/**
 * Joining overwrites the phone's copy of the twin, so that must have no round that is unsent, or that `twin` lacks.
 * @param {Game} twin
 */
function isFreeToJoin(twin) {
  const held = loadHeld(twin.uid);
  return !held || (!hasUnsaved(held) && goesOnFrom(twin, held.saved));
}
