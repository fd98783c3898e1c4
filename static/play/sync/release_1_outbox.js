// Format 1 kept a phone's unsent entries in an outbox. They become ordinary waiting changes.
import { load, store, storedNames } from "../../shared/storage.js";
import { indexAt, positionOf, roundAt, roundCount } from "../gin/positions.js";
import { scoreGame } from "../gin/sheet.js";
import { NO_REVISION, changeTo, valuesOfPlay } from "../storage/changes.js";
import { currentGame, hasUnsaved, heldAnew, isStorageFailing, loadHeld, storeHeld } from "../storage/held_games.js";
import { nextUndo } from "../storage/undoing.js";

const OUTBOX_PREFIX = "outbox:";

/**
 * @typedef {object} OutboxEntry It holds a round, an upcard or a seating.
 * @property {string} key The server may have it already, as the key of both the change and its round.
 * @property {string} after The key of the last round that its author saw.
 * @property {number} position
 * @property {number} [table]
 * @property {Round} [round]
 * @property {Upcard} [upcard]
 * @property {Partial<Seating>} [seating]
 * @property {boolean} [withdrawn] It was undone after it was sent, so the server may have to undo it too.
 */

/** With full storage an outbox stays, because the changes that it became would not outlast the page. */
const emptied = new Set();

export function gamesWithOutbox() {
  return storedNames(OUTBOX_PREFIX).map((name) => name.slice(OUTBOX_PREFIX.length)).filter((uid) => !emptied.has(uid));
}

/**
 * The entries are put on the sheet that their author saw. Sending them then compares that with the saved
 * sheet, and asks where another phone has entered something else.
 * @param {string} uid A game that has just been fetched.
 */
export function emptyOutbox(uid) {
  const fetched = loadHeld(uid);
  /** @type {OutboxEntry[] | null} */
  const entries = load(OUTBOX_PREFIX + uid);
  if (!fetched || !entries?.length || hasUnsaved(fetched)) return;
  const { saved } = fetched;
  const [{ after, position }] = entries;
  // Bob's entry is round 5, and the server lacks the key of his round 4. If that round was removed, he saw only the
  // first three saved rounds. Otherwise Ann entered it too and it has her key, so he saw four.
  const wasRemoved = [...saved.history.undo, ...saved.history.redo].some((change) => change.round_key === after);
  const lastSeen = positionOf(saved, after) || position - (wasRemoved ? 2 : 1);
  const rounds = saved.rounds.slice(0, Math.max(indexAt(saved, lastSeen + 1), 0));
  let held = heldAnew(fetched, { ...saved, rounds, deal: {}, revision: NO_REVISION }, []);
  const wait = (/** @type {Change | undefined} */ change) => change && (held = { ...held, waiting: [...held.waiting, change] });
  for (const entry of entries) {
    const game = currentGame(held);
    const values = valuesOfEntry(entry, game, tablesFromOthers(saved, entry, entries));
    wait({ ...changeTo(game, values, values.round ? entry.key : null), key: entry.key });
    if (entry.withdrawn) wait(nextUndo(held));
  }
  storeHeld(held);
  emptied.add(uid);
  if (!isStorageFailing()) store(OUTBOX_PREFIX + uid, null);
}

/**
 * @param {OutboxEntry} entry
 * @param {Game} game
 * @param {Record<string, Round>} fromOthers
 * @returns {Values}
 */
function valuesOfEntry({ table = 0, round, upcard, seating }, game, fromOthers) {
  const { deal } = game;
  if (upcard) return { deal: { ...deal, upcards: { ...deal.upcards, [table]: upcard } } };
  if (!round) return { deal: { ...deal, seating: { ...scoreGame(game).seating, ...seating } } };
  const finished = { ...fromOthers, ...deal.finished };
  return valuesOfPlay(scoreGame(Object.keys(finished).length ? { ...game, deal: { ...deal, finished } } : game), table, round);
}

/**
 * In a partnership's round, the saved result of a table for which the outbox has none.
 * @param {Game} saved
 * @param {OutboxEntry} entry
 * @param {OutboxEntry[]} entries
 * @returns {Record<string, Round>}
 */
function tablesFromOthers(saved, { position }, entries) {
  const tables = position === roundCount(saved) + 1 ? saved.deal.finished : roundAt(saved, position)?.data.tables;
  const own = entries.filter((other) => other.position === position && other.round && !other.withdrawn).map(({ table = 0 }) => String(table));
  return Object.fromEntries(Object.entries(tables ?? {}).filter(([table]) => !own.includes(table)));
}
