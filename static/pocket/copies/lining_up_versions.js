// Telling which rounds two versions of a game share, and in what order all their rounds stand.
// This is a port of scorekeeper/copies/lining_up.py.
import { isSameResult } from "../../play/gin/rounds.js";
import { eveningOfRound } from "../../play/storage/evenings.js";
import { isDerived } from "./derived_keys.js";
import { aliasesAmong, stampIn } from "./versions.js";

/** @import { Version } from "./versions.js" */

const ONE_EVENING_IN_STAMPS = 12 * 3600e6;

/**
 * Returns the file's version, with the key used here for each round that both have.
 * @param {Version} own
 * @param {Version} filed
 */
export function withKeysOf(own, filed) {
  const [here, there] = [own, filed].map(({ stamps }) => new Map([...stamps.rounds.keys(), ...stamps.removed.keys()].map((key) => [key, key])));
  const renamed = new Map([...there].filter(([key]) => here.has(key)));
  const taken = new Set(there.keys());

  /** @type {(ownKeys: Map<string, string>, filedKeys: Map<string, string>) => void} */
  const link = (ownKeys, filedKeys) => {
    for (const alias of [...ownKeys.keys()].sort()) {
      const [ownKey, filedKey] = [ownKeys.get(alias), filedKeys.get(alias)];
      if (!ownKey || !filedKey || renamed.has(filedKey) || taken.has(ownKey)) continue;
      renamed.set(filedKey, ownKey);
      taken.add(ownKey);
    }
  };
  // Two phones at one table give the same deals different keys. An old export has none.
  const linkAlike = () => {
    const onlyHere = [...own.rounds.keys()].filter((key) => !taken.has(key));
    const onlyThere = [...filed.rounds.keys()].filter((key) => !renamed.has(key));
    for (const [index, key] of onlyThere.slice(0, onlyHere.length).entries()) {
      if (!isOneDeal(own, onlyHere[index], filed, key)) break;
      renamed.set(key, onlyHere[index]);
      taken.add(onlyHere[index]);
    }
  };

  const [knownHere, knownThere] = [new Map([...own.stamps.aliases, ...here]), new Map([...filed.stamps.aliases, ...there])];
  link(new Map([...knownHere].filter(([alias]) => !isDerived(alias))), knownThere);
  linkAlike();
  // A round corrected from 25 to 27 still matches an old export's 25, by the alias that the correction left.
  link(own.derivedKeys(taken), knownThere);
  link(knownHere, filed.derivedKeys(renamed));
  link(knownHere, knownThere);
  linkAlike();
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
 * Only a running tally's file says when a round was entered. Otherwise the stamps do.
 * @param {Version} own
 * @param {string} ownKey
 * @param {Version} filed
 * @param {string} filedKey
 */
function isOneDeal(own, ownKey, filed, filedKey) {
  const [one, other] = /** @type {Round[]} */ ([own.rounds.get(ownKey), filed.rounds.get(filedKey)]);
  const [first, second] = [one, other].map(eveningOfRound);
  const [here, there] = [stampIn(own.stamps.rounds, ownKey), stampIn(filed.stamps.rounds, filedKey)];
  const areFarApart = Math.min(here, there, Math.abs(here - there)) > ONE_EVENING_IN_STAMPS;
  return isSameResult(one, other) && (!first || !second || first === second) && !areFarApart;
}

/**
 * @param {Version} filed
 * @param {Map<string, string>} renamed
 */
function rekeyed(filed, renamed) {
  const newKeyOf = (/** @type {string} */ key) => renamed.get(key) ?? key;
  const { stamps } = filed;
  const [rounds, removed, seen] = [stamps.rounds, stamps.removed, stamps.seen].map((byKey) => new Map([...byKey].map(([key, stamp]) => [newKeyOf(key), stamp])));
  const aliases = new Map([...stamps.aliases].map(([alias, key]) => [alias, newKeyOf(key)]));
  if (stamps.areGiven) for (const [alias, key] of renamed) aliases.set(alias, key);
  return filed.withStamps({ rounds, removed, seen, aliases: aliasesAmong([...aliases]) });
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
