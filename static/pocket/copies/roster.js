// Telling who a copy's players are, and merging their names and their earlier records.
// This is a port of scorekeeper/copies/players.py.
import { foldCase, foldName } from "../../play/words/names.js";
import { Joiner } from "./joining.js";
import { compareTexts } from "./lining_up_versions.js";
import { unusedAlias, unusedName } from "./player_names.js";

/**
 * @typedef {{name: string, stamp: number, known_as: string[]}} StampedPlayer
 * @typedef {{wins: [string, number][], stamp: number}} EarlierRecord Two players' names, with the games that each had won.
 * @typedef {(one: string, other: string) => boolean} HaveMet
 */

/**
 * @param {string[][]} lineups
 * @param {EarlierRecord[]} records One that was cleared is no meeting.
 * @returns {HaveMet}
 */
export function meetingsIn(lineups, records) {
  const couples = records.filter(({ wins }) => wins.some(([, count]) => count)).map(({ wins }) => wins.map(([name]) => name));
  const met = new Set([...lineups, ...couples].flatMap((names) => names.flatMap((one) => names.filter((other) => other !== one).map((other) => `${foldCase(one)}\t${foldCase(other)}`))));
  return (one, other) => met.has(`${foldCase(one)}\t${foldCase(other)}`);
}

/** @param {string[][]} lineups */
export function distinctLineups(lineups) {
  return [...new Map(lineups.map((names) => [names.join("\t"), names])).values()];
}

/** The players here, as they will be after the copy. Each has a number, the new ones last. */
export class Roster {
  /**
   * @param {StampedPlayer[]} own
   * @param {HaveMet} metHere
   * @param {HaveMet} metThere
   */
  constructor(own, metHere, metThere) {
    this.before = own;
    this.players = new Map(own.entries());
    /** @type {Map<number, number>} */
    this.mergedInto = new Map();
    /** @type {Map<string, number>} Who each of the file's names is, by its fold. */
    this.ofFile = new Map();
    this.metHere = metHere;
    this.metThere = metThere;
    this.byName = new Map(own.map(({ name }, number) => [foldCase(name), number]));
  }

  /** @param {string} name */
  numberHere(name) {
    return this.now(Number(this.byName.get(foldCase(name))));
  }

  /** @param {string} name */
  numberThere(name) {
    return this.now(Number(this.ofFile.get(foldCase(name))));
  }

  /** @param {number} number */
  player(number) {
    return /** @type {StampedPlayer} */ (this.players.get(number));
  }

  /**
   * @param {StampedPlayer[]} filed
   * @param {Map<string, string>} seats By folded name in the file, who has that seat here in the same games.
   */
  takeStamped(filed, seats) {
    const joiner = new Joiner(this.before, filed, this.metHere, this.metThere);
    const links = joiner.aliasLinks();
    const linked = new Set(links.map((link) => link.filed));
    for (const [index, { name }] of [...joiner.claims.entries()].slice(this.before.length)) {
      const here = seats.get(foldCase(name));
      if (linked.has(index) || !here) continue;
      // A rename before there were stamps left no alias, but the player's seats tell. They also tell a Bob who came
      // in a download from the one who became Bob Senior.
      const place = [...seats.values()].filter((seated) => seated === here).length === 1 ? 0 : links.length;
      links.splice(place, 0, { own: this.numberHere(here), filed: index, alias: "" });
    }
    for (const link of links) joiner.join(link);
    for (const { members, person } of joiner.persons()) {
      const own = members.filter((index) => index < this.before.length);
      const number = own[0] ?? this.nextNumber();
      this.players.set(number, person);
      for (const gone of own.slice(1)) {
        this.mergedInto.set(gone, number);
        this.players.delete(gone);
      }
      for (const index of members.slice(own.length)) this.ofFile.set(foldCase(joiner.claims[index].name), number);
    }
  }

  /**
   * A name without a stamp renames nobody. It may be one that its player no longer has.
   * @param {string} name
   * @param {Map<string, string>} seats
   */
  takeName(name, seats) {
    if (this.ofFile.has(foldCase(name))) return;
    const namesakes = [...this.players].filter(([, player]) => foldCase(player.name) === foldCase(name)).map(([number]) => number);
    const former = [...this.players].filter(([, { known_as }]) => known_as.map(foldName).includes(foldName(name))).map(([number]) => number);
    const seated = seats.get(foldCase(name));
    const isFree = (/** @type {number} */ number) => ![...this.ofFile].some(([other, taken]) => this.now(taken) === number && this.metThere(name, other));
    const number = [...(seated ? [this.numberHere(seated)] : []), ...namesakes, ...former].find(isFree) ?? this.nextNumber();
    if (!this.players.has(number)) this.players.set(number, { name, stamp: 0, known_as: [unusedAlias(name, [...this.players.values()])] });
    this.ofFile.set(foldCase(name), number);
  }

  /**
   * Of two players who want one name or one seat, the one with the higher claim gets it.
   * @param {number} one
   * @param {number} other
   */
  compareClaims(one, other) {
    const [first, second] = [one, other].map((number) => this.player(number).known_as.map(foldName).sort()[0]);
    return this.player(one).stamp - this.player(other).stamp || compareTexts(first, second);
  }

  /**
   * The side that seats a player whom the other has never heard of knows better.
   * @param {number[]} one
   * @param {number[]} other
   */
  compareSeats(one, other) {
    const knownToBoth = new Set([...this.ofFile.values()].filter((number) => number < this.before.length));
    const [first, second] = [one, other].map((numbers) => numbers.filter((number) => !knownToBoth.has(number)).length);
    return one.reduce((order, number, seat) => order || this.compareClaims(number, other[seat]), first - second);
  }

  /** If two sides gave two people the same name, the one who took it last keeps it. */
  settleNames() {
    const taken = new Set();
    for (const [number, player] of [...this.players].sort(([one], [other]) => this.compareClaims(other, one))) {
      if (taken.has(foldCase(player.name))) this.players.set(number, { ...player, name: unusedName(player.name, [...this.players.values()]), stamp: player.stamp + 1 });
      taken.add(foldCase(this.player(number).name));
    }
  }

  /**
   * The later record of each two players, under their new names.
   * @param {EarlierRecord[]} own
   * @param {EarlierRecord[]} filed
   */
  laterRecords(own, filed) {
    /** @type {Map<string, EarlierRecord>} */
    const records = new Map();
    const total = (/** @type {EarlierRecord} */ { wins }) => wins[0][1] + wins[1][1];
    for (const [index, record] of [...own, ...filed].entries()) {
      const numbers = record.wins.map(([name]) => (index < own.length ? this.numberHere(name) : this.numberThere(name)));
      const pair = [...numbers].sort().join();
      const known = records.get(pair);
      // Without stamps, the record that counts more games is taken to be the later.
      if (numbers[0] === numbers[1] || (known && (record.stamp - known.stamp || total(record) - total(known)) <= 0)) continue;
      records.set(pair, { stamp: record.stamp, wins: record.wins.map(([, count], seat) => [this.player(numbers[seat]).name, count]) });
    }
    return records;
  }

  /** @param {number} number */
  now(number) {
    return this.mergedInto.get(number) ?? number;
  }

  nextNumber() {
    return this.players.size + this.mergedInto.size;
  }
}
