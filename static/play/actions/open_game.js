// What this page knows besides the stored games, and the game that it has open.
import { find } from "../../shared/dom.js";
import { useSamples } from "../../shared/i18n.js";
import { load, store, storedNames } from "../../shared/storage.js";
import { hasAllRounds, indexAt } from "../gin/positions.js";
import { scoreGame } from "../gin/sheet.js";
import { currentGame, heldGames, loadHeld } from "../storage/held_games.js";
import { unfolded } from "../storage/long_games.js";
import { shownNames } from "../words/names.js";

export const ROUNDS_AT_A_TIME = 60;

/**
 * @typedef {object} ScreenState
 * @property {string} home The link's address, ending in a slash.
 * @property {Group | null} group
 * @property {string} view "game", or the name of one of the screen's pages.
 * @property {any} page What was typed or chosen on the page in view.
 * @property {string} uid Empty until the screen knows which game to open.
 * @property {"unknown" | "online" | "offline" | "failing"} connection
 * @property {string} failure What the server said, while it is failing.
 * @property {number} waitingSince When something was last entered.
 * @property {string} notice
 * @property {string} saved What was just saved, in words, for a screen reader.
 * @property {string} redone The notice that the last Redo gave.
 * @property {boolean} isMenuOpen
 * @property {boolean} hidesRedo Whether Redo was dismissed. That lasts until the next change.
 * @property {boolean} showsAllRounds The keys have made way for the rounds.
 * @property {number} roundsShown
 * @property {Record<string, Answer>} answers The answers to the question about two sheets.
 * @property {boolean} isChoosingRounds
 * @property {boolean} isCombining A person has said that the two sheets are one game.
 * @property {Record<string, string>} stranded By uid, why no link on this phone reaches a game.
 * @property {HeldGame[]} discarded The games as they were before the last Discard.
 * @property {number} resultReadAt When a result last appeared, or a person last touched it.
 */

const home = find("#screen").dataset.home;

/** @type {ScreenState} */
export const state = {
  home,
  group: load(`link:${home}`),
  view: "game",
  page: null,
  uid: "",
  connection: "unknown",
  failure: "",
  waitingSince: 0,
  notice: "",
  saved: "",
  redone: "",
  isMenuOpen: false,
  hidesRedo: false,
  showsAllRounds: false,
  roundsShown: ROUNDS_AT_A_TIME,
  answers: {},
  isChoosingRounds: false,
  isCombining: false,
  stranded: {},
  discarded: [],
  resultReadAt: 0,
};
useSamples(state.group?.samples);

/** @typedef {{held: HeldGame, game: Game, sheet: Sheet, way: Way, names: string[]}} OpenGame */

/**
 * The game is read afresh each time, since another tab may have changed it.
 * @param {boolean} [whole] With a long game's earlier rounds, if the phone has them.
 * @returns {OpenGame | null}
 */
export function openGame(whole = false) {
  const stored = loadHeld(state.uid);
  if (!stored) return null;
  const { saved } = stored;
  const showsEarlier = state.roundsShown > Math.max(saved.rounds.length, ROUNDS_AT_A_TIME);
  const reachesBack = whole || showsEarlier || indexAt(saved, load(`draft:${state.uid}`)?.position) < 0;
  const held = reachesBack && !hasAllRounds(saved) ? { ...stored, saved: unfolded(saved) ?? saved } : stored;
  const game = currentGame(held);
  const sheet = scoreGame(game);
  return { held, game, sheet, way: sheet.way, names: shownNames(game.players) };
}

/**
 * What the page in view remembers until it is left.
 * @template T
 * @param {() => T} make
 * @returns {T}
 */
export function pageState(make) {
  state.page ??= make();
  return state.page;
}

/** Whether the view is of one game, or of one of its pages. */
export function isAboutGame() {
  return ["game", "rules", "details", "print"].includes(state.view);
}

/** The group's facts can be a minute old, so the games on this phone count too. */
export function isFirstGame() {
  return Boolean(state.group?.is_new) && heldGames(state.group?.tag).length < 2;
}

/** @param {Group} group */
export function rememberGroup(group) {
  // The games on this phone are filed under the tag that the link first gave.
  state.group = { ...group, tag: state.group?.tag ?? group.tag };
  store(`link:${state.home}`, state.group);
  useSamples(group.samples);
}

/** @returns {{home: string, group: Group}[]} every link that this phone has opened, this page's first */
export function knownLinks() {
  const others = storedNames("link:").map((name) => name.slice("link:".length)).filter((other) => other !== state.home);
  const links = [{ home: state.home, group: state.group }, ...others.map((other) => ({ home: other, group: load(`link:${other}`) }))];
  return links.filter(({ group }) => group && !group.gone);
}

/**
 * The link that may do anything with a game. A club night's link may change only its rounds.
 * @param {HeldGame} held
 */
export function groupsLinkOf(held) {
  return knownLinks().find(({ group }) => group.tag === held.group && !group.guest);
}
