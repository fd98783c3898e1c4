// Lining up the rounds that two phones entered at the same point of a game.
import { agree, completed, isHalfRound } from "./likeness.js";

/** @typedef {(mine: KeyedRound, saved: KeyedRound) => boolean} MayBeOne */

/**
 * @param {KeyedRound[]} mine
 * @param {KeyedRound[]} saved
 * @param {MayBeOne} mayBeOne Whether two rounds that differ may be one, typed in two ways.
 * @returns {ComparedRow[]}
 */
export function lineUp(mine, saved, mayBeOne) {
  const rows = interleave(mine, saved, agreement, agreed, (myRest, savedRest) =>
    interleave(myRest, savedRest, (one, other) => Number(mayBeOne(one, other)), rivals, inOrderOfEntry),
  );
  // If one phone is simply ahead of the other, there is nothing to ask.
  const hasSavedOnly = rows.some((row) => row.kind === "saved");
  return rows.map((row, index) => {
    const isBeforeSaved = rows.slice(index + 1).some((later) => later.saved);
    const addsToSaved = row.kind === "mine" || (row.kind === "both" && completesTable(row, saved));
    return addsToSaved && (hasSavedOnly || isBeforeSaved) ? { ...row, doubtful: true } : row;
  });
}

/**
 * @param {KeyedRound} mine
 * @param {KeyedRound} saved
 * @returns {ComparedRow}
 */
export function rivals(mine, saved) {
  return {
    id: pairId(mine, saved),
    kind: "rival",
    mine: { ...mine, data: completed(mine.data, saved.data) },
    saved: { ...saved, data: completed(saved.data, mine.data) },
    doubtful: true,
    isOneRound: mine.key === saved.key || isHalfRound(saved.data),
  };
}

/**
 * @param {KeyedRound} mine
 * @param {KeyedRound} saved
 */
export function pairId(mine, saved) {
  return `${mine.key} ${saved.key}`;
}

/**
 * @param {KeyedRound} mine
 * @param {KeyedRound} saved
 * @returns {ComparedRow}
 */
function agreed(mine, saved) {
  const whole = isHalfRound(saved.data) ? { ...mine, data: completed(mine.data, saved.data) } : saved;
  return { id: mine.key, kind: "both", mine, saved: whole };
}

/**
 * @param {ComparedRow} row
 * @param {KeyedRound[]} saved
 */
function completesTable(row, saved) {
  return Boolean(row.saved && !saved.includes(row.saved));
}

/**
 * Weighs the evidence that two reports are one round. Draws are all alike, so they weigh least.
 * @param {KeyedRound} one
 * @param {KeyedRound} other
 */
function agreement(one, other) {
  if (!agree(one.data, other.data)) return 0;
  if (one.key === other.key) return 4;
  return one.data.outcome === "draw" || isHalfRound(other.data) ? 1 : 2;
}

/**
 * @param {KeyedRound[]} mine
 * @param {KeyedRound[]} saved
 * @returns {ComparedRow[]}
 */
function inOrderOfEntry(mine, saved) {
  const [myRest, savedRest] = [[...mine], [...saved]];
  /** @type {ComparedRow[]} */
  const rows = [];
  while (myRest.length || savedRest.length) {
    const isMine = !savedRest.length || (myRest.length > 0 && isEarlier(myRest[0].data, savedRest[0].data));
    const [round] = (isMine ? myRest : savedRest).splice(0, 1);
    rows.push(isMine ? { id: round.key, kind: "mine", mine: round } : { id: round.key, kind: "saved", saved: round });
  }
  return rows;
}

/**
 * @param {Round} one
 * @param {Round} other
 */
function isEarlier(one, other) {
  return isHalfRound(other) || Boolean(one.entered && other.entered && one.entered < other.entered);
}

/**
 * Pairs rounds in order so that their weights add up to the most: a longest common subsequence.
 * @param {KeyedRound[]} mine
 * @param {KeyedRound[]} saved
 * @param {(one: KeyedRound, other: KeyedRound) => number} weigh 0 for two that cannot be paired
 * @param {(one: KeyedRound, other: KeyedRound) => ComparedRow} pair
 * @param {(mine: KeyedRound[], saved: KeyedRound[]) => ComparedRow[]} between lines up the rounds between two pairs
 */
function interleave(mine, saved, weigh, pair, between) {
  const weights = mine.map((one) => saved.map((other) => weigh(one, other)));
  // best[m][s] is the most weight that mine from m on and saved from s on can reach.
  const best = Array.from({ length: mine.length + 1 }, () => Array(saved.length + 1).fill(0));
  for (let m = mine.length - 1; m >= 0; m--) {
    for (let s = saved.length - 1; s >= 0; s--) {
      best[m][s] = Math.max(best[m + 1][s], best[m][s + 1], weights[m][s] + best[m + 1][s + 1]);
    }
  }
  const rows = [];
  let [m, s, myStart, savedStart] = [0, 0, 0, 0];
  while (m < mine.length && s < saved.length) {
    if (weights[m][s] && best[m][s] === weights[m][s] + best[m + 1][s + 1]) {
      rows.push(...between(mine.slice(myStart, m), saved.slice(savedStart, s)), pair(mine[m], saved[s]));
      [m, s] = [m + 1, s + 1];
      [myStart, savedStart] = [m, s];
    } else if (best[m + 1][s] >= best[m][s + 1]) {
      m += 1;
    } else {
      s += 1;
    }
  }
  return [...rows, ...between(mine.slice(myStart), saved.slice(savedStart))];
}
