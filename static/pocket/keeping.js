// In the pocket edition the archive takes the server's part. The screen holds a few games with their waiting
// changes, and this module writes those changes to the archive and confirms them.
import { load, store } from "../shared/storage.js";
import { goTo, isAboutGame, place } from "../play/actions/navigation.js";
import { leaveGame } from "../play/actions/whereabouts.js";
import { changesBetween, randomHex, withChanges } from "../play/storage/changes.js";
import { allHeld, finishBinMove, hasUnsaved, heldAnew, loadHeld, makeRoom, storeHeld, waitingBinMoves } from "../play/storage/held_games.js";
import { thisLink } from "../play/storage/links.js";
import { asWholeGame, earlierRounds, forgetEarlier } from "../play/storage/long_games.js";
import { ownGame, setOwnGame } from "../play/storage/own_game.js";
import { heldSummary, lineupOf, newestFirst } from "../play/storage/summaries.js";
import { stacksOf } from "../play/storage/undoing.js";
import { foldName } from "../play/words/names.js";
import { changeGames, gameOf, savedWithChanges, newlySaved, readGames, readSummaries } from "./archive.js";

/** @import { SavedGame, SavedSummary } from "./archive.js" */

export const POCKET_TAG = "pocket";
const GAMES_HELD = 5;
const CHANGES_TO_UNDO = 40;

export const archive = {
  /** @type {Map<string, SavedSummary> | null} By uid. It is null until it has been read. */
  summaries: null,
  /** Whether the last read or write was refused. */
  isFailing: false,
  /** A random mark of the last write that this tab knows of. Another tab's write changes the stored one. */
  lastWrite: "",
};

/** The games whose earlier rounds this page has looked for, which is slow in a long game. */
const checkedForEarlier = new Set();

export async function saveWhatWaits() {
  const worked = await unlessRefused(async () => {
    if (!archive.summaries || archive.lastWrite !== (load("lastWrite") ?? "")) await loadSummaries();
    for (const held of allHeld()) await keepInStep(held);
    for (const { uid, deleted } of waitingBinMoves()) {
      await writeGames([uid], (found) => found.map((saved) => ({ ...saved, deleted, revision: saved.revision + 1 })));
      await holdGames([uid]);
      finishBinMove(uid, deleted);
    }
    await holdWantedGames();
  });
  archive.isFailing = !worked;
  if (!place.uid && place.view === "game") goTo(ownGame() ?? "new", { replace: true });
}

/**
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} false if storage is full or forbidden
 */
export async function unlessRefused(work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    return false;
  }
}

/**
 * @param {Parameters<typeof changeGames>[0]} uids
 * @param {Parameters<typeof changeGames>[1]} change
 */
export async function writeGames(uids, change) {
  const written = await changeGames(uids, change);
  const hasMissedAWrite = archive.lastWrite !== (load("lastWrite") ?? "");
  store("lastWrite", randomHex(12));
  if (!hasMissedAWrite) archive.lastWrite = load("lastWrite");
  takeInSummaries(written.map(({ summary }) => summary));
  return written.map(({ saved }) => saved);
}

/** The archive's summaries. For a game with something waiting, the summary is of the game as the screen shows it. */
export function pocketSummaries() {
  if (!archive.summaries && !archive.isFailing) return null;
  const moving = waitingBinMoves().map(({ uid }) => uid);
  const waiting = allHeld().filter((held) => hasUnsaved(held) || moving.includes(held.saved.uid) || !archive.summaries?.has(held.saved.uid));
  /** @type {Map<string, Summary>} */
  const all = new Map(archive.summaries);
  for (const held of waiting) {
    const startedAt = all.get(held.saved.uid)?.startedAt ?? held.heldSince;
    all.set(held.saved.uid, { ...heldSummary(held), startedAt, isUnsaved: archive.isFailing });
  }
  return [...all.values()];
}

/**
 * @param {Summary} summary
 * @returns {Wins}
 */
export function winsInPocket(summary) {
  const [all, lineup] = [pocketSummaries(), lineupOf(summary)];
  const won = (all ?? []).filter((other) => other.winner !== null && !other.deleted && lineupOf(other) === lineup);
  const count = (/** @type {Summary[]} */ games) => summary.sideKeys.map((key) => games.filter((other) => other.sideKeys[Number(other.winner)] === key).length);
  return { evening: count(won.filter(({ date }) => date === summary.date)), allTime: all ? count(won) : undefined, isAsHeard: false };
}

async function loadSummaries() {
  const lastWrite = load("lastWrite") ?? "";
  const summaries = await readSummaries();
  Object.assign(archive, { summaries: new Map(), lastWrite });
  takeInSummaries(summaries);
}

/** @param {SavedSummary[]} summaries */
function takeInSummaries(summaries) {
  for (const summary of summaries) archive.summaries?.set(summary.uid, summary);
  const spellings = new Set([...(archive.summaries?.values() ?? [])].filter(({ deleted }) => !deleted).flatMap(({ players }) => players));
  const names = [...new Map([...spellings].map((name) => [foldName(name), name])).values()];
  if (thisLink.group) thisLink.group.names = names.sort((one, other) => one.localeCompare(other));
}

/**
 * Writes a held game's waiting changes to the archive. With none, it takes in what a rename or an opened copy has changed there.
 * @param {HeldGame} held
 */
async function keepInStep(held) {
  const { uid, revision } = held.saved;
  const summary = archive.summaries?.get(uid);
  if (summary && !hasUnsaved(held)) {
    if (summary.revision !== revision) await holdGames([uid]);
    return;
  }
  const [saved] = await writeGames([uid], ([found]) => [savedWithChanges(found ?? newlySaved(asWholeGame(held.saved), held.heldSince), held.waiting)]);
  confirmChanges(saved);
  if (!summary) navigator.storage?.persist?.();
}

/**
 * Confirms the changes that were written. Any that were entered during the write go on waiting.
 * @param {SavedGame} saved
 */
function confirmChanges(saved) {
  const held = loadHeld(saved.uid);
  if (!held) return;
  const confirmed = held.waiting.filter(({ key }) => saved.recent.includes(key));
  const { undo, redo } = stacksOf({ ...held, waiting: confirmed });
  const history = { undo: undo.slice(-CHANGES_TO_UNDO), redo: redo.slice(-CHANGES_TO_UNDO), more: true };
  const isInStep = saved.revision === Number(held.saved.revision) + confirmed.length;
  const game = isInStep ? { ...withChanges(held.saved, confirmed), revision: saved.revision, date_is_set: saved.date_is_set, history } : gameOf(saved);
  if (!isInStep) forgetEarlier(saved.uid);
  storeHeld(heldAnew(held, game, held.waiting.filter((change) => !confirmed.includes(change))));
}

/** Makes the screen hold the open game and the phone's own game. A phone with no own game takes its latest. */
async function holdWantedGames() {
  const exists = (/** @type {string | null} */ uid) => Boolean(uid && (archive.summaries?.has(uid) || loadHeld(uid)));
  if (isAboutGame() && place.uid && !exists(place.uid)) leaveGame(place.uid);
  if (!exists(ownGame())) {
    const [latest] = [...(archive.summaries?.values() ?? [])].filter(({ deleted }) => !deleted).sort(newestFirst);
    if (latest || ownGame()) setOwnGame(latest?.uid ?? null);
  }
  const isLacking = (/** @type {string} */ uid) => {
    const held = loadHeld(uid);
    return !held || (!checkedForEarlier.has(uid) && !earlierRounds(held.saved));
  };
  const wanted = [isAboutGame() ? place.uid : "", ownGame() ?? ""].filter(Boolean);
  const lacking = wanted.filter(isLacking);
  if (lacking.length) await holdGames(lacking);
  makeRoom(place.uid, GAMES_HELD);
  for (const uid of wanted) checkedForEarlier.add(uid);
}

/** @param {string[]} uids */
async function holdGames(uids) {
  for (const saved of await readGames(uids)) {
    const held = loadHeld(saved.uid);
    if (held && hasUnsaved(held)) continue;
    const game = gameOf(saved);
    // After a rename or a move to the bin, the game keeps its Undo history.
    const isUntouched = held && !changesBetween(asWholeGame(held.saved), game).length;
    forgetEarlier(saved.uid);
    storeHeld({ group: POCKET_TAG, heldSince: Date.now(), start: held?.start, noted: held?.noted, saved: isUntouched ? { ...game, history: held.saved.history } : game, waiting: [] });
  }
}
