// Which of a copy's players are which here, by the names that each has had.
// This is a port of scorekeeper/copies/joining.py.
import { foldName } from "../../play/words/names.js";
import { compareTexts } from "./lining_up_versions.js";
import { asOnePlayer, unusedAlias } from "./player_names.js";

/** @import { HaveMet, StampedPlayer } from "./roster.js" */
/** @typedef {{own: number, filed: number, alias: string}} PlayerLink Two who seem to be one. With no alias, they only have the same seat in some games. */

export class Joiner {
  /**
   * @param {StampedPlayer[]} own
   * @param {StampedPlayer[]} filed
   * @param {HaveMet} metHere
   * @param {HaveMet} metThere
   */
  constructor(own, filed, metHere, metThere) {
    this.claims = [...own, ...filed];
    this.firstFiled = own.length;
    this.metHere = metHere;
    this.metThere = metThere;
    this.members = this.claims.map((claim, index) => [index]);
    /** @type {{keeper: number, loser: number, alias: string}[]} */
    this.disputes = [];
  }

  /**
   * Pairs the players who share an alias. Former names come later in `known_as`, and so do their links.
   * @returns {PlayerLink[]}
   */
  aliasLinks() {
    const aliases = this.claims.flatMap(({ known_as }, index) => known_as.map((alias, place) => ({ alias: foldName(alias), index, place })));
    const here = new Map(aliases.filter(({ index }) => index < this.firstFiled).map((own) => [own.alias, own]));
    const links = aliases.flatMap(({ alias, index, place }) => {
      const own = index >= this.firstFiled && here.get(alias);
      return own ? { own: own.index, filed: index, alias, rank: place + own.place } : [];
    });
    return links.sort((one, other) => one.rank - other.rank || one.own - other.own || one.filed - other.filed);
  }

  /** @param {PlayerLink} link */
  join({ own, filed, alias }) {
    const members = [...new Set([...this.members[own], ...this.members[filed]])].sort((one, other) => one - other);
    const here = members.filter((index) => index < this.firstFiled).map((index) => this.claims[index]);
    const there = members.slice(here.length).map((index) => this.claims[index]);
    const isTwoThere = areTwoPeople(there, here, this.metThere);
    // If each side gave the alias to another of the two, both must yield to the same one.
    const isOwnLater = (this.claims[own].stamp - this.claims[filed].stamp || compareTexts(this.claims[own].name, this.claims[filed].name)) > 0;
    if (areTwoPeople(here, there, this.metHere) && (isOwnLater || !isTwoThere)) this.disputes.push({ keeper: own, loser: filed, alias });
    else if (isTwoThere) this.disputes.push({ keeper: filed, loser: own, alias });
    else for (const index of members) this.members[index] = members;
  }

  /**
   * The indexes that make each person, and who that is. If one side merged Rob into Bob while they played each other on
   * the other, Rob keeps his alias and gets the later stamp. From the next copy the first side then parts them too.
   */
  persons() {
    const claims = this.claims.map((claim) => ({ ...claim }));
    for (const { keeper, loser, alias } of this.disputes.filter((dispute) => dispute.alias)) {
      claims[loser].known_as = claims[loser].known_as.filter((known) => foldName(known) !== alias);
      claims[keeper].stamp = Math.max(claims[keeper].stamp, this.claims[loser].stamp + 1);
    }
    return this.members.filter(([first], index) => first === index).map((members) => {
      const person = members.map((index) => claims[index]).reduce(asOnePlayer);
      return { members, person: person.known_as.length ? person : { ...person, known_as: [unusedAlias(person.name, claims)] } };
    });
  }
}

/**
 * Whether two on one side have met, or have both been named since the other made them one.
 * @param {StampedPlayer[]} side
 * @param {StampedPlayer[]} otherSide
 * @param {HaveMet} met
 */
function areTwoPeople(side, otherSide, met) {
  const mergedAt = Math.max(...otherSide.map(({ stamp }) => stamp));
  return side.some((one, index) => side.slice(index + 1).some((other) => Math.min(one.stamp, other.stamp) >= mergedAt || met(one.name, other.name)));
}
