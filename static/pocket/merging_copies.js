// What an opened copy adds to the archive. It doubles no game, and overwrites nothing unasked.
import { isSameRound, isSameValue } from "../play/gin/rounds.js";
import { DETAILS, changesBetween } from "../play/storage/changes.js";
import { foldName } from "../play/words/names.js";
import { gameOf, savedWithChanges, newlySaved } from "./archive.js";

/** @import { SavedGame } from "./archive.js" */

const UID = /^[0-9a-f]{16}$/;

/**
 * @typedef {object} Merge
 * @property {SavedGame[]} added
 * @property {SavedGame[]} extended Games in which the file had later rounds.
 * @property {{saved: SavedGame, filed: Game}[]} differing The archive's version stays, unless a person chooses the file's.
 * @property {number} known
 * @property {number} binned Games that stay in the bin.
 */

/**
 * @param {SavedGame[]} all
 * @param {Game[]} filed
 * @returns {Merge}
 */
export function mergeCopy(all, filed) {
  const pairs = pairedWithSaved(all, filed);
  const spell = spellingOf(all, pairs);
  const ids = new Set(all.map(({ id }) => id));
  /** @type {Merge} */
  const merge = { added: [], extended: [], differing: [], known: 0, binned: 0 };
  pairs.forEach(({ game, uid, saved }, index) => {
    if (!saved) {
      const id = game.id && !ids.has(game.id) ? game.id : uid;
      ids.add(id);
      // The file's games keep their order within an evening, and come before any games that are played later.
      merge.added.push(newlySaved({ ...game, uid, id, players: spell(game.players) }, Date.now() - pairs.length + index));
    } else if (saved.deleted) merge.binned += 1;
    else if (isAheadOf(game, saved)) merge.extended.push(asFiled(saved, game));
    else if (hasAllOf(saved, game)) merge.known += 1;
    else merge.differing.push({ saved, filed: game });
  });
  return merge;
}

/**
 * The saved game with the file's rounds and details. The players keep their names.
 * @param {SavedGame} saved
 * @param {Game} filed
 */
export function asFiled(saved, filed) {
  const ownKeys = new Set(saved.rounds.map(({ key }) => key));
  const hasOwnKeys = filed.rounds.some(({ key }) => ownKeys.has(key));
  // An export's round takes the key of the saved round in its place, and so counts as a correction of it.
  const rounds = hasOwnKeys ? filed.rounds : filed.rounds.map((round, index) => ({ ...round, key: saved.rounds[index]?.key ?? round.key }));
  return { ...savedWithChanges(saved, changesBetween(gameOf(saved), { ...filed, rounds })), rounds, changedAt: saved.changedAt };
}

/**
 * Gives each of the file's games its uid, and pairs it with the same game in the archive, if any. Two equal
 * games in one file both stay: the second gets a digest of the first's uid.
 * @param {SavedGame[]} all
 * @param {Game[]} filed
 */
function pairedWithSaved(all, filed) {
  const [byUid, byId] = [new Map(all.map((saved) => [saved.uid, saved])), new Map(all.map((saved) => [saved.id, saved]))];
  const [uids, taken] = [new Set(), new Set()];
  return filed.map((game) => {
    let uid = [game.id, game.uid].find((given) => UID.test(given)) ?? digestOf(game);
    const isTaken = () => uids.has(uid) || (byUid.has(uid) && byUid.get(uid)?.players.length !== game.players.length);
    while (isTaken()) uid = digestOf(game, uid);
    uids.add(uid);
    const namesake = byId.get(game.id);
    const saved = [byUid.get(uid), namesake && isSameGame(namesake, game) ? namesake : undefined].find((found) => found && !taken.has(found));
    taken.add(saved);
    return { game, uid, saved };
  });
}

/**
 * Two unrelated files may both call a game “1”, so the games' contents are compared too.
 * @param {SavedGame} saved
 * @param {Game} game
 */
function isSameGame(saved, game) {
  if (saved.players.length !== game.players.length) return false;
  const alike = saved.players.map((name, seat) => foldName(name) === foldName(game.players[seat]));
  const isSameDay = saved.date === game.date;
  const beginsAlike = startsWith(saved, game) || startsWith(game, saved);
  return (alike.every(Boolean) && (isSameDay || beginsAlike)) || (isSameDay && beginsAlike && alike.some(Boolean));
}

/**
 * A game with no uid gets the same one each time that its file is opened. This is 64-bit FNV-1a.
 * @param {Game} game
 * @param {string} [before] The uid of an equal game in the same file.
 */
function digestOf({ id, date, players, opening, rounds }, before = "") {
  let hash = 0xcbf29ce484222325n;
  for (const character of JSON.stringify([before, id, date, players, opening, rounds.map(({ data }) => data)])) {
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.charCodeAt(0))) * 0x100000001b3n);
  }
  return hash.toString(16).padStart(16, "0");
}

/**
 * A name in the file stands for whoever has that seat in a saved game, so an old copy does not undo a rename.
 * @param {SavedGame[]} all
 * @param {ReturnType<typeof pairedWithSaved>} pairs
 * @returns {(players: string[]) => string[]}
 */
function spellingOf(all, pairs) {
  const spelt = new Map([...new Set(all.flatMap(({ players }) => players))].map((name) => [foldName(name), name]));
  for (const { game, saved } of pairs) saved?.players.forEach((name, seat) => spelt.set(foldName(game.players[seat]), name));
  return (players) => {
    const names = players.map((name) => spelt.get(foldName(name)) ?? name);
    return new Set(names).size === names.length ? names : players;
  };
}

/**
 * Whether the file's game only goes on from the saved one, with no round that this phone has removed.
 * @param {Game} game
 * @param {SavedGame} saved
 */
function isAheadOf(game, saved) {
  const later = game.rounds.slice(saved.rounds.length);
  const hasLaterDeal = game.rounds.length === saved.rounds.length && isSameValue(saved.deal, {}) && !isSameValue(game.deal, {});
  const wasRemoved = later.length > 0 && saved.replaced.some(({ round }) => round && isSameRound(round, later[0].data));
  return (later.length > 0 || hasLaterDeal) && !wasRemoved && startsWith(game, saved) && hasSameDetails(game, saved);
}

/**
 * @param {SavedGame} saved
 * @param {Game} game
 */
function hasAllOf(saved, game) {
  return startsWith(saved, game) && hasSameDetails(game, saved);
}

/**
 * @param {Pick<Game, "rounds">} longer
 * @param {Pick<Game, "rounds">} shorter
 */
function startsWith(longer, shorter) {
  return shorter.rounds.every(({ data }, index) => index < longer.rounds.length && isSameRound(data, longer.rounds[index].data));
}

/**
 * @param {Game} game
 * @param {SavedGame} saved
 */
function hasSameDetails(game, saved) {
  const own = gameOf(saved);
  return DETAILS.every((name) => isSameValue(game[name], own[name]));
}
