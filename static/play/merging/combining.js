// One sheet from two that were compared, given the answers to what was doubtful.
import { isSameValue } from "../gin/rounds.js";
import { isSameWay } from "../gin/ways/choose_way.js";
import { DETAILS, newKey } from "../storage/changes.js";
import { stampedAfter } from "../storage/stamps.js";
import { finishedTables, isHalfRound } from "./likeness.js";

/**
 * Returns the rounds that a row gives. With no answer, it keeps all that either phone has.
 * @param {ComparedRow} row
 * @param {Record<string, Answer>} answers
 * @returns {KeyedRound[]}
 */
export function roundsOfRow({ id, kind, mine, saved, isElsewhere }, answers) {
  const answer = answers[id] ?? (isElsewhere ? "neither" : "saved");
  if (answer === "neither") return [];
  if (kind !== "rival" || !mine || !saved) return [/** @type {KeyedRound} */ (saved ?? mine)];
  // Under the saved round's key, this phone's version is a correction of it.
  return [answer === "mine" ? { key: saved.key, data: mine.data } : saved];
}

/**
 * @param {Comparison} comparison
 * @param {Record<string, Answer>} [answers]
 * @returns {Game}
 */
export function combinedGame(comparison, answers = {}) {
  const { base, mine, theirs, rows } = comparison;
  const chosen = rows.flatMap((row) => roundsOfRow(row, answers));
  const rounds = chosen
    .filter(({ data }) => !isHalfRound(data))
    .map((round) => (round.key.startsWith("waiting") ? { ...round, key: newKey() } : round));
  const half = chosen.filter(({ data }) => isHalfRound(data)).pop();
  // If Ann and Bob both changed the note, the saved one wins unless the answer is "mine". A typed date beats a first round's.
  const isMine = (/** @type {string} */ name) => answers[name] === "mine" || (name === "date" && mine.date_is_set && !theirs.date_is_set);
  const inOrder = (/** @type {string} */ name) => (isMine(name) ? [theirs, mine] : [mine, theirs]);
  const details = DETAILS.map((name) => [name, newer(base[name], inOrder(name)[0][name], inOrder(name)[1][name])]);
  const rules = combinedRules(base.rules, inOrder("rules")[0].rules, inOrder("rules")[1].rules);
  return { ...stampedAfter(theirs, mine), ...Object.fromEntries(details), rules, rounds, deal: combinedDeal(comparison, answers, half?.data) };
}

/**
 * Ann's target of 150 and Bob's gin bonus of 20 both hold. With different ways of play, one phone's rules win whole.
 * @param {Rules} before
 * @param {Rules} mine
 * @param {Rules} theirs
 */
function combinedRules(before, mine, theirs) {
  if (!isSameWay({ rules: mine }, { rules: theirs })) return newer(before, mine, theirs);
  return Object.fromEntries(Object.keys(theirs).map((name) => [name, newer(before[name], mine[name], theirs[name])]));
}

/**
 * Ann chose the upcard for round 4. If Bob's phone has finished round 4, her upcard must not pass to round 5.
 * @param {Comparison} comparison
 * @param {Record<string, Answer>} answers
 * @param {Round | undefined} half
 * @returns {Deal}
 */
function combinedDeal({ base, mine, theirs, rows }, answers, half) {
  const last = rows.filter((row) => roundsOfRow(row, answers).some(({ data }) => !isHalfRound(data))).pop();
  const lastKeys = [last?.mine?.key, last?.saved?.key];
  const [before, own, other] = [base, mine, theirs].map(({ rounds, deal }) => {
    const isCurrent = last ? rounds.length > 0 && lastKeys.includes(rounds[rounds.length - 1].key) : !rounds.length;
    return isCurrent ? deal : {};
  });
  const upcards = ["0", "1"]
    .map((table) => [table, newer(before.upcards?.[table], own.upcards?.[table], other.upcards?.[table])])
    .filter(([, upcard]) => upcard);
  const finished = half && finishedTables(half);
  const waitingAt = finished && [theirs, mine].find(({ deal }) => isSameValue(deal.finished, finished));
  const deal = {
    seating: waitingAt ? waitingAt.deal.seating : newer(before.seating, own.seating, other.seating),
    upcards: upcards.length ? Object.fromEntries(upcards) : undefined,
    finished,
  };
  return Object.fromEntries(Object.entries(deal).filter(([, value]) => value));
}

/**
 * The server's value if that has changed, or else this phone's.
 * @template T
 * @param {T} before
 * @param {T} mine
 * @param {T} theirs
 */
function newer(before, mine, theirs) {
  return isSameValue(before, theirs) ? mine : theirs;
}
