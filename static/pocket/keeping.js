// In the pocket edition the archive takes the server's part. The screen holds a few games with their waiting
// changes, and this module writes those changes to the archive and confirms them.
import { _ } from "../shared/i18n.js";
import { load, store } from "../shared/storage.js";
import { goTo, isAboutGame, place } from "../play/actions/navigation.js";
import { leaveGame } from "../play/actions/whereabouts.js";
import { isSameValue } from "../play/gin/rounds.js";
import { DETAILS, isSameSheet, randomHex, withChanges } from "../play/storage/changes.js";
import { allHeld, finishBinMove, hasUnsaved, heldAnew, loadHeld, makeRoom, storeHeld, waitingBinMoves } from "../play/storage/held_games.js";
import { thisLink } from "../play/storage/links.js";
import { asWholeGame, earlierRounds, forgetEarlier } from "../play/storage/long_games.js";
import { ownGame, setOwnGame } from "../play/storage/own_game.js";
import { heldSummary, lineupOf, newestFirst } from "../play/storage/summaries.js";
import { stacksOf } from "../play/storage/undoing.js";
import { foldName } from "../play/words/names.js";
import { changeArchive, readArchive, readSummaries } from "./archive.js";
import { isFullOrForbidden } from "./database.js";
import { gameOf, newlySaved, savedAfterMove, savedWithChanges } from "./saved_games.js";

/** @import { SavedSummary } from "./archive.js" */
/** @import { SavedGame } from "./saved_games.js" */

export const POCKET_TAG = "pocket";
const GAMES_HELD = 5;
const CHANGES_TO_UNDO = 40;

export const archive = {
  /** @type {Map<string, SavedSummary> | null} By uid. It is null until it has been read. */
  summaries: null,
  /** @type {import("./copies/roster.js").EarlierRecord[]} */
  earlierRecords: [],
  /** @type {string[]} The names that came by an opened copy or a rename, oldest first. */
  players: [],
  /** @type {"" | "full" | "stuck"} Why the last read or write failed. Only a reload may help one that is stuck. */
  failure: "",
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
      await writeArchive([uid], (found) => ({ games: found.map((saved) => savedAfterMove(saved, deleted)) }));
      await holdGames([uid]);
      finishBinMove(uid, deleted);
    }
    await holdWantedGames();
  });
  if (worked) archive.failure = "";
  if (!place.uid && place.view === "game") goTo(ownGame() ?? "new", { replace: true });
}

/**
 * @param {() => Promise<unknown>} work
 * @returns {Promise<boolean>} false if the archive failed
 */
export async function unlessRefused(work) {
  try {
    await work();
    return true;
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    archive.failure = isFullOrForbidden(error) ? "full" : "stuck";
    return false;
  }
}

export function describeFailure() {
  return archive.failure === "full" ? _("This phone's storage is full or blocked, so games cannot be kept.") : _("The browser does not hand over the saved games. Reload the page.");
}

/**
 * @param {Parameters<typeof changeArchive>[0]} uids
 * @param {Parameters<typeof changeArchive>[1]} change
 */
export async function writeArchive(uids, change) {
  const { games, book, summaries } = await changeArchive(uids, change);
  const hasMissedAWrite = archive.lastWrite !== (load("lastWrite") ?? "");
  store("lastWrite", randomHex(12));
  if (!hasMissedAWrite) archive.lastWrite = load("lastWrite");
  takeInSummaries(summaries, book);
  return games;
}

/** @returns {Promise<Awaited<ReturnType<typeof readArchive>> | null>} null if it failed, or lacks games that it had a moment ago */
export async function readWholeArchive() {
  const known = archive.summaries?.size ?? 0;
  /** @type {Awaited<ReturnType<typeof readArchive>>[]} */
  const read = [];
  if (!(await unlessRefused(async () => read.push(await readArchive(null))))) return null;
  if (read[0].games.length >= known) return read[0];
  noteErasure();
  return null;
}

/** A game is missing from the archive, so the browser has erased it. The new mark makes each tab write its held games back. */
function noteErasure() {
  store("erased", true);
  store("lastWrite", randomHex(12));
}

/** The archive's summaries. For a game with something waiting, the summary is of the game as the screen shows it. */
export function pocketSummaries() {
  if (!archive.summaries && !archive.failure) return null;
  const moving = waitingBinMoves().map(({ uid }) => uid);
  const waiting = allHeld().filter((held) => hasUnsaved(held) || moving.includes(held.saved.uid) || !archive.summaries?.has(held.saved.uid));
  /** @type {Map<string, Summary>} */
  const all = new Map(archive.summaries);
  for (const held of waiting) {
    const startedAt = all.get(held.saved.uid)?.startedAt ?? held.heldSince;
    all.set(held.saved.uid, { ...heldSummary(held), startedAt, isUnsaved: Boolean(archive.failure) });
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
  const records = archive.earlierRecords.map(({ wins }) => new Map(wins.map(([name, games]) => [foldName(name), games])));
  const earlier = records.find((record) => summary.sideKeys.every((key) => record.has(key)));
  const allTime = count(won).map((games, side) => games + (earlier?.get(summary.sideKeys[side]) ?? 0));
  return { evening: count(won.filter(({ date }) => date === summary.date)), allTime: all ? allTime : undefined, isAsHeard: false };
}

async function loadSummaries() {
  const lastWrite = load("lastWrite") ?? "";
  const { summaries, book } = await readSummaries();
  if (summaries.length < (archive.summaries?.size ?? 0)) store("erased", true);
  Object.assign(archive, { summaries: new Map(), lastWrite });
  takeInSummaries(summaries, book);
}

/**
 * @param {SavedSummary[]} summaries
 * @param {import("./archive.js").Book} [book]
 */
function takeInSummaries(summaries, book) {
  if (book) Object.assign(archive, { earlierRecords: book.earlierRecords, players: book.players.map(({ name }) => name) });
  for (const summary of summaries) archive.summaries?.set(summary.uid, summary);
  const games = [...(archive.summaries?.values() ?? [])].filter(({ deleted }) => !deleted).sort((one, other) => one.startedAt - other.startedAt);
  const records = archive.earlierRecords.filter(({ wins }) => wins.some(([, count]) => count));
  const spellings = new Set([...games.flatMap(({ players }) => players), ...records.flatMap(({ wins }) => wins.map(([name]) => name))]);
  const known = new Map([...spellings].map((name) => [foldName(name), name]));
  const oldestFirst = [...new Set([...archive.players.map(foldName), ...known.keys()])].flatMap((key) => known.get(key) ?? []);
  const names = [...known.values()].sort((one, other) => one.localeCompare(other));
  Object.assign(thisLink.group ?? {}, { names, couple: oldestFirst.slice(0, 2), earlier_records: archive.earlierRecords });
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
  const [saved] = await writeArchive([uid], ([found]) => {
    if (!found && revision !== null) noteErasure();
    return { games: [savedWithChanges(found ?? newlySaved(asWholeGame(held.saved), held.heldSince), held.waiting)] };
  });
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
  for (const saved of (await readArchive(uids)).games) {
    const held = loadHeld(saved.uid);
    if (held && hasUnsaved(held)) continue;
    const game = gameOf(saved);
    // After a rename or a move to the bin, the game keeps its Undo history.
    const before = held && asWholeGame(held.saved);
    const isUntouched = held && before && isSameSheet(before, game) && DETAILS.every((name) => isSameValue(before[name], game[name]));
    forgetEarlier(saved.uid);
    storeHeld({ group: POCKET_TAG, heldSince: Date.now(), start: held?.start, noted: held?.noted, saved: isUntouched ? { ...game, history: held.saved.history } : game, waiting: [] });
  }
}
