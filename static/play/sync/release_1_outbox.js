// Rounds that release 1's page left waiting on this phone. They go to the route that it used.
import { load, store, storedNames } from "../../shared/storage.js";
import { request } from "./requests.js";

const OUTBOX_PREFIX = "outbox:";

/** The uids of waiting games that belong to another group's link. */
const elsewhere = new Set();

/**
 * @typedef {object} OldQuestion
 * @property {string} uid
 * @property {string} message
 * @property {[string, object][]} [choices] Labels, and what each changes in the entry.
 */

/**
 * @param {string} home
 * @param {(uid: string) => void} onDelivered
 */
export async function deliverOldEntries(home, onDelivered) {
  for (const uid of outboxes()) {
    for (let entry = entriesOf(uid)[0]; entry && !entry.refusal; entry = entriesOf(uid)[0]) {
      const reply = await request(`${home}games/${uid}/entries`, { entry: JSON.stringify(entry) });
      if (reply.status === 404) elsewhere.add(uid);
      if (!reply.page && ![409, 422].includes(reply.status)) break;
      replaceFirst(uid, entry.key, reply.page ? null : { ...entry, refusal: reply });
      onDelivered(uid);
    }
  }
}

/** @returns {OldQuestion | undefined} */
export function oldQuestion() {
  const uid = outboxes().find((candidate) => entriesOf(candidate)[0]?.refusal);
  return uid ? { uid, ...entriesOf(uid)[0].refusal } : undefined;
}

/**
 * @param {string} uid
 * @param {{withdrawn?: boolean}} amendment
 */
export function answerOldQuestion(uid, amendment) {
  const [entry] = entriesOf(uid);
  // If the server refuses an undo, there is nothing more to take back.
  const isDone = amendment.withdrawn && entry.withdrawn;
  replaceFirst(uid, entry.key, isDone ? null : { ...entry, ...amendment, refusal: null });
}

export function oldEntryCount() {
  return outboxes().flatMap(entriesOf).length;
}

function outboxes() {
  return storedNames(OUTBOX_PREFIX).map((name) => name.slice(OUTBOX_PREFIX.length)).filter((uid) => !elsewhere.has(uid));
}

/**
 * @param {string} uid
 * @returns {any[]}
 */
function entriesOf(uid) {
  return load(OUTBOX_PREFIX + uid) ?? [];
}

/**
 * @param {string} uid
 * @param {string} key
 * @param {object | null} entry
 */
function replaceFirst(uid, key, entry) {
  const rest = entriesOf(uid).filter((other) => other.key !== key);
  const entries = entry ? [entry, ...rest] : rest;
  store(OUTBOX_PREFIX + uid, entries.length ? entries : null);
}
