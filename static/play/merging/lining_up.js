// Lining up the rounds that two phones entered at the same point of a game.
import { completed, isHalfRound } from "./likeness.js";

/** @typedef {(mine: KeyedRound, saved: KeyedRound) => ReturnType<typeof import("./likeness.js").mayBeOneDeal>} MayBeOne */

/**
 * @param {KeyedRound[]} mine
 * @param {KeyedRound[]} saved
 * @param {MayBeOne} mayBeOne
 * @returns {ComparedRow[]}
 */
export function lineUp(mine, saved, mayBeOne) {
  const rows = interleave(mine, saved, (one, other) => (mayBeOne(one, other) === "same" ? weightOf(other) : 0), agreed, (myRest, savedRest) =>
    interleave(myRest, savedRest, (one, other) => Number(mayBeOne(one, other) === "alike"), rivals, inOrderOfEntry),
  );
  // Bob has rounds 4 and 5, and the server only that round 4: his 5 is added unasked. If it has another 5, he is asked.
  const hasSavedOnly = rows.some((row) => row.kind === "saved");
  return rows.map((row, index) => {
    const isBeforeSaved = rows.slice(index + 1).some((later) => later.saved);
    const completesTable = row.kind === "both" && !saved.some(({ key }) => key === row.saved?.key);
    const addsToSaved = row.kind === "mine" || completesTable;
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
  const row = { id: mine.key, kind: /** @type {const} */ ("both"), mine, saved };
  if (isHalfRound(saved.data)) return { ...row, saved: { ...mine, data: completed(mine.data, saved.data) } };
  // "Bob goes gin, Ann 7" replaces "Bob 32", since a gin may earn extra boxes.
  return saved.data.points && !mine.data.points ? { ...row, saved: { key: saved.key, data: mine.data } } : row;
}

/**
 * Draws are all the same, and half a round says less than a whole one, so they are weaker evidence.
 * @param {KeyedRound} round
 */
function weightOf({ data }) {
  return data.outcome === "draw" || isHalfRound(data) ? 1 : 2;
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
