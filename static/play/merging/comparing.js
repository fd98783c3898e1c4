// Comparing this phone's sheet with the server's, given the sheet that both started from.
import { isSameResult, isSameValue, sortedJson, upcardOf, withUpcard } from "../gin/rounds.js";
import { DECLARED } from "../gin/settings.js";
import { wayFor } from "../gin/ways/choose_way.js";
import { halfRoundOf, mayBeOneDeal } from "./likeness.js";
import { lineUp, pairId, rivals } from "./lining_up.js";

/** @import { MayBeOne } from "./lining_up.js" */

/**
 * @param {Game} base
 * @param {Game} mine
 * @param {Game} theirs
 * @param {Record<string, Answer>} [answers] The answers so far. Two rounds that are both to be kept are not paired again.
 * @returns {Comparison}
 */
export function compareSheets(base, mine, theirs, answers = {}) {
  const way = wayFor(theirs);
  /** @type {MayBeOne} */
  const mayBeOne = (own, saved) => answers[pairId(own, saved)] !== "both" && mayBeOneDeal(way, own.data, saved.data);
  const [inBase, inMine, inTheirs] = [base, mine, theirs].map(({ rounds }) => new Map(rounds.map((round) => [round.key, round])));
  const anchors = new Set([...inMine.keys()].filter((key) => inTheirs.has(key)));
  const [myGaps, theirGaps] = [mine, theirs].map((game) => gapsOf(game, inBase, anchors));
  addWaitingTables(base, [mine, theirs], [myGaps, theirGaps]);

  const rows = lineUp(myGaps[0], theirGaps[0], mayBeOne);
  [...anchors].forEach((key, index) => {
    const [own, other] = [inMine, inTheirs].map((rounds) => /** @type {KeyedRound} */ (rounds.get(key)));
    rows.push(compareVersions(inBase.get(key), own, other), ...lineUp(myGaps[index + 1], theirGaps[index + 1], mayBeOne));
  });
  // If one phone deleted a round and the other corrected it, a person must decide.
  const checked = withStraysPaired(rows, mayBeOne).map((row) => (row.kind !== "both" && inBase.has(row.id) ? { ...row, doubtful: true } : row));
  return { base, mine, theirs, clashes: clashesOf(base, mine, theirs), rows: withUpcardChecked(checked, myGaps[anchors.size][0], base, theirs) };
}

/** @param {Comparison} comparison */
export function isDoubtful({ rows, clashes }) {
  return clashes.length > 0 || rows.some((row) => row.doubtful);
}

/**
 * The details that each phone has set, and each to something else.
 * @param {Game} base
 * @param {Game} mine
 * @param {Game} theirs
 */
function clashesOf(base, mine, theirs) {
  const allDiffer = (/** @type {(game: Game) => unknown} */ part) => new Set([base, mine, theirs].map((game) => sortedJson(part(game)))).size === 3;
  const clashing = {
    rules: Object.keys(DECLARED.settings).some((name) => allDiffer(({ rules }) => rules[name])),
    opening: allDiffer(({ opening }) => opening),
    note: allDiffer(({ note }) => note),
    date: allDiffer(({ date }) => date) && mine.date_is_set && theirs.date_is_set,
  };
  return /** @type {Clash[]} */ (Object.keys(clashing)).filter((name) => clashing[name]);
}

/**
 * Pairs rounds in different places: Ann inserted a forgotten gin as round 2, and Bob added it as round 5.
 * @param {ComparedRow[]} rows
 * @param {MayBeOne} mayBeOne
 * @returns {ComparedRow[]}
 */
function withStraysPaired(rows, mayBeOne) {
  const paired = [...rows];
  for (const row of rows) {
    const { kind, mine } = row;
    if (kind !== "mine" || !mine) continue;
    const savedOnly = paired.filter((other) => other.kind === "saved");
    const alike = savedOnly.find(({ saved }) => saved && mayBeOne(mine, saved));
    if (savedOnly.some(({ saved }) => saved && mayBeOne(mine, saved) === "same")) {
      paired[paired.indexOf(row)] = { ...row, doubtful: true, isElsewhere: true };
    } else if (alike?.saved) {
      paired[paired.indexOf(alike)] = rivals(mine, alike.saved);
      paired.splice(paired.indexOf(row), 1);
    }
  }
  return paired;
}

/**
 * An anchor is a round that both sheets have under one key. With anchors A and B, the rounds A x y B z have the gaps
 * [], [x, y] and [z]. A round that the other sheet deleted is left out, unless this sheet corrected it.
 * @param {Game} game
 * @param {Map<string, KeyedRound>} inBase
 * @param {Set<string>} anchors
 */
function gapsOf(game, inBase, anchors) {
  /** @type {KeyedRound[][]} */
  const gaps = [[]];
  for (const round of game.rounds) {
    const before = inBase.get(round.key);
    if (anchors.has(round.key)) gaps.push([]);
    else if (!before || !isSameResult(before.data, round.data)) gaps[gaps.length - 1].push(round);
  }
  return gaps;
}

/**
 * Adds each sheet's waiting table as half a round. If Ann finished or deleted it and Bob left it alone, his is not added.
 * @param {Game} base
 * @param {Game[]} games This phone's game, then the server's.
 * @param {KeyedRound[][][]} gaps The gaps of each, in the same order.
 */
function addWaitingTables(base, games, gaps) {
  const ends = gaps.map((own) => own[own.length - 1]);
  const untouched = games.map(({ deal }, n) => !ends[n].length && isSameValue(deal.finished, base.deal.finished));
  games.forEach(({ deal }, n) => {
    const half = halfRoundOf(deal);
    const isTheirs = n === 1;
    if (half && (!untouched[n] || (isTheirs && untouched[0]))) ends[n].push({ key: `waiting${n}`, data: half });
  });
}

/**
 * @param {KeyedRound | undefined} before Missing if the round reached the server by an import, or from another phone after a restore.
 * @param {KeyedRound} mine
 * @param {KeyedRound} saved
 * @returns {ComparedRow}
 */
function compareVersions(before, mine, saved) {
  // If Ann moved the round to Monday while Bob corrected its 16 to 18, it gets both her time and his count.
  const { entered } = (before && before.data.entered === saved.data.entered ? mine : saved).data;
  const timed = (/** @type {KeyedRound} */ round) => ({ ...round, data: { ...round.data, entered } });
  const row = { id: mine.key, kind: /** @type {const} */ ("both"), mine, saved: timed(saved) };
  const isAsBefore = (/** @type {KeyedRound} */ { data }) => before !== undefined && isSameResult(data, before.data);
  if (isAsBefore(mine) || isSameResult(mine.data, saved.data)) return row;
  return isAsBefore(saved) ? { ...row, saved: timed(mine) } : rivals(mine, saved);
}

/**
 * Ann chose a 7 as round 4's upcard, and Bob scored that round with a 9. The two scorings become rivals.
 * @param {ComparedRow[]} rows
 * @param {KeyedRound | undefined} next This phone's first round after the last shared one.
 * @param {Game} base
 * @param {Game} theirs
 */
function withUpcardChecked(rows, next, base, theirs) {
  const index = rows.findIndex((row) => row.kind === "mine" && row.mine === next);
  if (!next || index < 0 || rows.slice(index).some((row) => row.saved) || rows[index].doubtful) return rows;
  /** @type {(play: Round, table: number) => Round} */
  const withTheirs = (play, table) => {
    const upcard = theirs.deal.upcards?.[table];
    const isNews = upcardOf(play) && !isSameValue(upcard, base.deal.upcards?.[table]);
    return isNews ? withUpcard(play, upcard) : play;
  };
  const { data } = next;
  const rescored = data.tables ? { ...data, tables: data.tables.map(withTheirs) } : withTheirs(data, 0);
  if (isSameResult(rescored, data)) return rows;
  return rows.map((row, n) => (n === index ? rivals(next, { key: next.key, data: rescored }) : row));
}
