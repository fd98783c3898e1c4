// One side's version of a game, with its stamps and markers. This is a port of `Stamps` in
// scorekeeper/codec/stamps.py, and of `Version` in scorekeeper/copies/games.py.
import { stampAfter, stampsOf } from "../../play/storage/stamps.js";
import { derivedKey } from "./derived_keys.js";

/**
 * These are Maps, because an object would put a key such as "12" first.
 * @typedef {object} Stamps
 * @property {string} origin
 * @property {Map<string, number>} details
 * @property {Map<string, number>} rounds In the order of the sheet.
 * @property {Map<string, number>} removed
 * @property {Map<string, string>} aliases
 * @property {Map<string, number>} seen
 * @property {boolean} areGiven False for a file without stamps.
 * @property {boolean} [hasOwnKeys] Whether such a file names its rounds all the same.
 */

export class Version {
  /**
   * @param {Stamps} stamps
   * @param {Game | null} [game] Of a deleted game, only the stamps may be left. Its own keys and stamps are not read.
   */
  constructor(stamps, game = null) {
    this.stamps = stamps;
    this.game = game;
    const keys = [...stamps.rounds.keys()];
    this.rounds = new Map(game?.rounds.map(({ data }, index) => [keys[index], data]));
    /** Every round that this version has heard of. */
    this.keys = new Set([...keys, ...stamps.removed.keys(), ...stamps.seen.keys()]);
  }

  get latest() {
    const { details, rounds, removed } = this.stamps;
    return [...details.values(), ...rounds.values(), ...removed.values()].reduce((one, other) => Math.max(one, other), 0);
  }

  /** A game stays if someone played on in it, unseen by whoever deleted it. */
  get isDeleted() {
    const { details, rounds, removed, seen } = this.stamps;
    if (stampIn(details, "deleted") <= stampIn(details, "restored")) return false;
    return [...removed, ...rounds].every(([key, stamp]) => (seen.get(key) ?? -1) >= stamp);
  }

  /** @param {Partial<Stamps>} changes */
  withStamps(changes) {
    return new Version({ ...this.stamps, ...changes }, this.game);
  }

  /** @param {boolean} intoBin */
  moved(intoBin) {
    const { details, rounds, removed, aliases } = this.stamps;
    return this.withStamps({
      details: new Map([...details, [intoBin ? "deleted" : "restored", stampAfter(this.latest)]]),
      seen: new Map(intoBin ? [...removed, ...rounds] : []),
      aliases: aliasesAmong([...aliases, ...(intoBin ? this.derivedKeys() : [])]),
    });
  }

  asMarker() {
    const details = new Map([...this.stamps.details].filter(([name]) => name === "deleted" || name === "restored"));
    return new Version({ ...this.stamps, details, rounds: new Map() });
  }

  /**
   * Each round's key, by the one that a file without stamps would give it.
   * @param {{has: (key: string) => boolean}} [but]
   */
  derivedKeys(but = new Set()) {
    return new Map([...this.rounds].flatMap(([key, round], index) => (but.has(key) ? [] : [[derivedKey(this.game, index + 1, round), key]])));
  }

  /**
   * The keys of the rounds that `other` lacks, unless it removed them after their last change here.
   * @param {Version} other
   */
  roundsNewTo({ stamps }) {
    return [...this.stamps.rounds].filter(([key, stamp]) => !stamps.rounds.has(key) && stamp >= stampIn(stamps.removed, key)).map(([key]) => key);
  }

  /** @returns {Pick<Game, "rounds" | "deleted"> & {stamps: GameStamps}} what a game stores of this version's stamps */
  stored() {
    const { origin, details, rounds, removed, aliases, seen } = this.stamps;
    const plain = Object.fromEntries;
    return {
      rounds: [...this.rounds].map(([key, data]) => ({ key, data, stamp: rounds.get(key) })),
      deleted: this.isDeleted,
      stamps: { origin, details: plain(details), removed: plain(removed), aliases: plain(aliases), seen: plain(seen), latest: this.latest },
    };
  }
}

/** @param {Game} game With all its rounds. */
export function versionOfGame(game) {
  const rounds = new Map(game.rounds.map(({ key, stamp = 0 }) => [key, stamp]));
  return new Version({ ...versionOfMarker(stampsOf(game)).stamps, rounds }, game);
}

/** @param {GameStamps} marker */
export function versionOfMarker({ origin, details, removed = {}, aliases = {}, seen = {} }) {
  /** @type {<T>(values: Record<string, T>) => Map<string, T>} */
  const asMap = (values) => new Map(Object.entries(values));
  return new Version({ origin, details: asMap(details), rounds: new Map(), removed: asMap(removed), aliases: asMap(aliases), seen: asMap(seen), areGiven: true });
}

/** @param {string[][]} pairs Each has an alias and a key. A round from a file without stamps has its derived key already, and needs no alias. */
export function aliasesAmong(pairs) {
  return new Map(pairs.flatMap(([alias, key]) => (alias === key ? [] : [[alias, key]])));
}

/**
 * @param {Map<string, number>} stamps
 * @param {string} key
 */
export function stampIn(stamps, key) {
  return stamps.get(key) ?? 0;
}
