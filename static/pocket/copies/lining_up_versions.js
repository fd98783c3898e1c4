// Telling which rounds two versions of a game share, and in what order all their rounds stand.
// This is a port of scorekeeper/copies/lining_up.py.
import { isSameRound } from "../../play/gin/rounds.js";
import { eveningOfRound } from "../../play/storage/evenings.js";
import { stampIn } from "./versions.js";

/** @import { Version } from "./versions.js" */

/**
 * Returns the file's version, with the key used here for each round that both have.
 * @param {Version} own
 * @param {Version} filed
 */
export function withKeysOf(own, filed) {
  const ownKey = (/** @type {string} */ key) => own.stamps.aliases.get(key) ?? (own.keys.has(key) ? key : undefined);
  /** @type {Map<string, string>} */
  const renamed = new Map();
  for (const key of filed.keys) {
    const here = ownKey(key);
    if (here) renamed.set(key, here);
  }
  const taken = new Set(renamed.values());
  for (const [alias, key] of filed.stamps.aliases) {
    const here = ownKey(alias);
    if (renamed.has(key) || !here || taken.has(here)) continue;
    renamed.set(key, here);
    taken.add(here);
  }
  // Two phones at one table give the same deals different keys, and an old export has none.
  const onlyHere = [...own.rounds].filter(([key]) => !taken.has(key));
  const onlyThere = [...filed.rounds].filter(([key]) => !renamed.has(key));
  for (const [index, [key, round]] of onlyThere.slice(0, onlyHere.length).entries()) {
    if (!isOneDeal(onlyHere[index][1], round)) break;
    renamed.set(key, onlyHere[index][0]);
  }
  return rekeyed(filed, renamed);
}

/**
 * A side that has all the rounds gives their order. Otherwise the two are interleaved.
 * @param {Version} own
 * @param {Version} filed
 * @param {Map<string, number>} live The stamps of the rounds that stay.
 * @param {boolean} isTally
 */
export function orderOfRounds(own, filed, live, isTally) {
  const [here, there] = [own, filed].map(({ rounds }) => [...rounds.keys()].filter((key) => live.has(key)));
  if (here.length === live.size && there.length === live.size) {
    // Of two orders of the same rounds, both sides choose the same.
    const first = here.findIndex((key, index) => live.get(key) !== live.get(there[index]));
    return first >= 0 && stampIn(live, there[first]) < stampIn(live, here[first]) ? there : here;
  }
  const whole = [here, there].find((order) => order.length === live.size);
  if (whole) return whole;
  const order = interleaved(here, there, live);
  const evenings = new Map([...eveningsByKey(own), ...eveningsByKey(filed)]);
  return isTally ? order.sort((one, other) => compareTexts(evenings.get(one), evenings.get(other))) : order;
}

/**
 * A round with no time counts with the one before it.
 * @param {Version} version
 */
export function eveningsByKey({ rounds }) {
  let evening = "";
  return new Map([...rounds].map(([key, round]) => [key, (evening = eveningOfRound(round) || evening)]));
}

/** Orders texts as Python does, whatever the language. */
export function compareTexts(one = "", other = "") {
  return Number(one > other) - Number(one < other);
}

/**
 * @param {Round} one
 * @param {Round} other
 */
function isOneDeal(one, other) {
  const [first, second] = [one, other].map(eveningOfRound);
  return isSameRound(one, other) && (!first || !second || first === second);
}

/**
 * @param {Version} filed
 * @param {Map<string, string>} wanted
 */
function rekeyed(filed, wanted) {
  // If two of the file's rounds count as one here, they stay apart, as the file has them.
  const makesTwoOne = new Set([...filed.keys].map((key) => wanted.get(key) ?? key)).size < filed.keys.size;
  const renamed = makesTwoOne ? new Map([...wanted].filter(([, own]) => !filed.keys.has(own))) : wanted;
  const newKeyOf = (/** @type {string} */ key) => renamed.get(key) ?? key;
  const { stamps } = filed;
  const [rounds, removed, seen] = [stamps.rounds, stamps.removed, stamps.seen].map((byKey) => new Map([...byKey].map(([key, stamp]) => [newKeyOf(key), stamp])));
  const aliases = new Map([...stamps.aliases].map(([alias, key]) => [alias, newKeyOf(key)]));
  if (stamps.areGiven) for (const [alias, key] of renamed) aliases.set(alias, key);
  return filed.withStamps({ rounds, removed, seen, aliases: new Map([...aliases].filter(([alias, key]) => alias !== key)) });
}

/**
 * Between two rounds that both have, each side's own come in the order of their stamps.
 * @param {string[]} here
 * @param {string[]} there
 * @param {Map<string, number>} stamps
 */
function interleaved(here, there, stamps) {
  const theirs = new Set(there);
  const shared = new Set(here.filter((key) => theirs.has(key)));
  const runsThere = runsBefore(there, shared);
  const order = [];
  for (const [anchor, run] of runsBefore(here, shared)) {
    const other = runsThere.get(anchor) ?? [];
    for (let mine = 0, filed = 0; mine < run.length || filed < other.length; ) {
      const takesOwn = filed === other.length || (mine < run.length && stampIn(stamps, run[mine]) <= stampIn(stamps, other[filed]));
      order.push(takesOwn ? run[mine++] : other[filed++]);
    }
    if (anchor) order.push(anchor);
  }
  return order;
}

/**
 * The rounds just before each shared one, and under "" those after the last.
 * @param {string[]} order
 * @param {Set<string>} shared
 */
function runsBefore(order, shared) {
  /** @type {Map<string, string[]>} */
  const runs = new Map();
  let run = [];
  for (const key of order) {
    if (shared.has(key)) {
      runs.set(key, run);
      run = [];
    } else run.push(key);
  }
  return runs.set("", run);
}
