// The names that a player has and has had. This is a port of scorekeeper/copies/names.py.
import { MAX_NAME_LENGTH, foldCase, foldName } from "../../play/words/names.js";
import { compareTexts } from "./lining_up_versions.js";

/** @import { StampedPlayer } from "./roster.js" */

/**
 * What a player who takes this name is known as in copies.
 * @param {string} name
 * @param {StampedPlayer[]} players
 */
export function unusedAlias(name, players) {
  const taken = new Set(players.flatMap(({ known_as }) => known_as.map(foldName)));
  let alias = name;
  for (let number = 2; taken.has(foldName(alias)); number++) alias = `${name}#${number}`;
  return alias;
}

/**
 * @param {string} name
 * @param {StampedPlayer[]} players
 */
export function unusedName(name, players) {
  const taken = new Set(players.map((player) => foldCase(player.name)));
  let free = name;
  for (let number = 2; taken.has(foldCase(free)); number++) free = `${[...name].slice(0, MAX_NAME_LENGTH - 4).join("")} ${number}`;
  return free;
}

/**
 * It has the later name. Of "Ann" and "ann", typed on two phones, both choose the same.
 * @param {StampedPlayer} one
 * @param {StampedPlayer} other
 * @returns {StampedPlayer}
 */
export function asOnePlayer(one, other) {
  const [later, earlier] = [one, other].sort((first, second) => second.stamp - first.stamp || compareTexts(first.name, second.name));
  const known = later.known_as.map(foldName);
  return { ...later, known_as: [...later.known_as, ...earlier.known_as.filter((alias) => !known.includes(foldName(alias)))] };
}
