// The links that this phone has opened, each with what it last heard of its group.
import { find } from "../../shared/dom.js";
import { useSamples } from "../../shared/i18n.js";
import { load, store, storedNames } from "../../shared/storage.js";
import { heldGames } from "./held_games.js";

const pagesHome = find("#screen").dataset.home;

/** @type {{home: string, group: Group | null}} The link of this page. `home` is its address, which ends in a slash. */
export const thisLink = { home: pagesHome, group: load(`link:${pagesHome}`) };
useSamples(thisLink.group?.samples);

/** Whether the screen was opened from the start page, by someone who is in no group yet. */
export function isVisitor() {
  return thisLink.home === "/";
}

/** `is_new` can still be true for a minute after Rematch, so the games on this phone count too. */
export function isFirstGame() {
  return Boolean(thisLink.group?.is_new) && heldGames(thisLink.group?.tag).length < 2;
}

/** @param {Group} group */
export function rememberGroup(group) {
  // The games on this phone are stored under the tag that the link first gave.
  thisLink.group = { ...group, tag: thisLink.group?.tag ?? group.tag };
  store(`link:${thisLink.home}`, thisLink.group);
  useSamples(group.samples);
}

/** @returns {{home: string, group: Group}[]} every link that this phone has opened, this page's first */
export function knownLinks() {
  const others = storedNames("link:").map((name) => name.slice("link:".length)).filter((other) => other !== thisLink.home);
  const links = [thisLink, ...others.map((other) => ({ home: other, group: load(`link:${other}`) }))];
  return links.flatMap(({ home, group }) => (group && !group.gone ? [{ home, group }] : []));
}

/**
 * The link that may do anything with a game. A club night's link may change only its rounds.
 * @param {HeldGame} held
 */
export function groupsLinkOf(held) {
  return knownLinks().find(({ group }) => group.tag === held.group && !group.guest);
}
