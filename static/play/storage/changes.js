// A change holds old and new values, as on the server. A game is its confirmed facts with the
// waiting changes on top.
import { load, store } from "../../shared/storage.js";
import { indexAt, positionAt, positionOf, roundAt, roundCount } from "../gin/positions.js";
import { isSameResult, isSameValue } from "../gin/rounds.js";
import { stampAfter, stampedAfter, stampsOf } from "./stamps.js";

/** @type {(keyof Game)[]} */
export const DETAILS = ["date", "note", "abandoned", "rules", "opening", "first_dealer"];

/** The server never has this revision, so changes that are made on it are always compared before they are taken. */
export const NO_REVISION = -1;

/** @param {number} digits */
export function randomHex(digits) {
  const bytes = crypto.getRandomValues(new Uint8Array(digits / 2));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Keys start with a mark of the phone, so that it can tell its own changes from those of others. */
export function newKey() {
  return phoneMark() + randomHex(12);
}

/** @param {string} key */
export function isOwnKey(key) {
  return key.startsWith(phoneMark());
}

/**
 * Whether a play screen made it, on any phone. Otherwise it came from one of the server's forms.
 * @param {string} key
 */
export function isScreensKey(key) {
  return /^p[0-9a-f]{18}$/.test(key);
}

/**
 * The keys of the latest changes that the server confirmed, newest first. A game that has been held
 * since format 2 names only those that could be undone or redone.
 * @param {Game} game
 */
export function recentKeys({ recent, history }) {
  return recent ?? [...history.undo, ...history.redo].map(({ key }) => key).reverse();
}

/**
 * Whether the server's version has the last change that it confirmed to this phone. After a restore it may not.
 * @param {Game} sent
 * @param {Game} own
 */
export function goesOnFrom(sent, own) {
  const [last] = recentKeys(own);
  return !last || recentKeys(sent).includes(last);
}

/**
 * @param {Game} game
 * @param {Values} values
 * @param {string | null} [roundKey] The round that `values.round` is for.
 * @param {number} [place] Where that goes if the game lacks it. By default it comes last.
 * @returns {Change}
 */
export function changeTo(game, values, roundKey = null, place = Infinity) {
  const existing = positionOf(game, roundKey);
  const position = existing || Math.min(place, roundCount(game) + 1);
  /** @type {Values} */
  const old = Object.fromEntries(Object.entries(game).filter(([name]) => name in values));
  if (roundKey) old.round = existing ? roundAt(game, existing)?.data : null;
  return {
    key: newKey(),
    round_key: roundKey,
    position: roundKey || values.deal ? position : null,
    after_key: roundKey ? (roundAt(game, position - 1)?.key ?? "") : null,
    old,
    new: values,
    stamp: stampAfter(stampsOf(game).latest),
  };
}

/**
 * With partners, the first table's result waits in the deal. Any other makes a round, and clears the deal's upcards and seating.
 * @param {Sheet} sheet
 * @param {number} table
 * @param {Round} play
 * @returns {Values}
 */
export function valuesOfPlay({ game, way, seating, standing }, table, play) {
  const { round, deal } = way.collect(game.deal, seating, table, play);
  if (!round) return { deal };
  if (isSameValue(game.deal, {}) || round.correction) return { round };
  return { round: isSameValue(seating, standing.seating) ? round : { ...round, seating }, deal: {} };
}

/**
 * @param {Game} game
 * @param {Change[]} changes
 */
export function withChanges(game, changes) {
  return changes.reduce(withChange, game);
}

/**
 * The changes that turn one sheet into another. Both start at the same round.
 * @param {Game} from
 * @param {Game} to
 */
export function changesBetween(from, to) {
  /** @type {Change[]} */
  const changes = [];
  let game = stampedAfter(from, to);
  /** @type {(values: Values, roundKey?: string, place?: number) => void} */
  const add = (values, roundKey, place) => {
    changes.push(changeTo(game, values, roundKey, place));
    game = withChanges(game, changes.slice(-1));
  };
  const differs = (/** @type {keyof Game} */ name) => !isSameValue(from[name], to[name]);
  // An abandoned game takes no rounds, so abandoning it comes last.
  const details = DETAILS.filter((name) => differs(name) && !(name === "abandoned" && to.abandoned));
  if (details.length) add(Object.fromEntries(details.map((name) => [name, to[name]])));
  const [before, after] = [from, to].map(({ rounds }) => new Map(rounds.map(({ key, data }) => [key, data])));
  for (const { key } of from.rounds) if (!after.has(key)) add({ round: null }, key);
  to.rounds.forEach(({ key, data }, index) => {
    const old = before.get(key);
    if (old && isSameResult(old, data) && old.entered === data.entered) return;
    // One change adds round 5 and clears its upcard, so that Undo of the round brings the upcard back.
    const usesDeal = !old && index === to.rounds.length - 1 && !isSameValue(game.deal, {});
    add(usesDeal ? { round: data, deal: {} } : { round: data }, key, positionAt(to, index));
  });
  if (!isSameValue(game.deal, to.deal)) add({ deal: to.deal });
  if (to.abandoned && !from.abandoned) add({ abandoned: true });
  return changes;
}

/**
 * Whether two versions of a game have the same rounds and the same round in play.
 * @param {Game} one
 * @param {Game} other
 */
export function isSameSheet(one, other) {
  const isSame = (/** @type {KeyedRound} */ { key, data }, /** @type {number} */ index) =>
    key === other.rounds[index].key && isSameResult(data, other.rounds[index].data);
  return one.rounds.length === other.rounds.length && one.rounds.every(isSame) && isSameValue(one.deal, other.deal);
}

/**
 * It stamps what it changes, as `decide` in scorekeeper/services/games/deciding.py does.
 * @param {Game} game
 * @param {Change} change
 * @returns {Game}
 */
function withChange(game, { round_key: key, position, stamp: given = 0, new: { round, ...details } }) {
  const stamps = stampsOf(game);
  const stamp = Math.max(given, stamps.latest + 1);
  const changed = Object.entries(details).filter(([name, value]) => !isSameValue(value, game[/** @type {keyof Game} */ (name)]));
  const stamped = changed.map(([name]) => name).filter((name) => !(key && name === "date"));
  stamps.details = { ...stamps.details, ...Object.fromEntries(stamped.map((name) => [name, stamp])) };
  stamps.latest = stamp;
  if (!key) return { ...game, ...details, stamps, date_is_set: game.date_is_set || "date" in details };
  const rounds = game.rounds.filter((other) => other.key !== key);
  const place = positionOf(game, key) || Number(position);
  stamps.removed = { ...stamps.removed, [key]: stamp };
  if (round) {
    rounds.splice(indexAt(game, place), 0, { key, data: round, stamp });
    delete stamps.removed[key];
    if (place > roundCount(game)) stamps.details.deal = stamp;
  }
  return { ...game, ...details, rounds, stamps };
}

/** @returns {string} */
function phoneMark() {
  if (!load("phone")) store("phone", `p${randomHex(6)}`);
  return load("phone");
}
