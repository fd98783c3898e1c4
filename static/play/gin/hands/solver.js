// The exact best way to meld a hand. tests/script/test_hands.py holds it equal to scorekeeper/gin/hands/solver.py.
import { sum } from "../rounds.js";
import { RUN_CARD_POINTS, SET_CARD_POINTS } from "../ways/meld_scoring.js";
import { aboveRun, allCards, allOfRank, cardCount, cardsValue, eachCard, faceOf, isRun, lowestCard } from "./cards.js";

/**
 * @typedef {object} Arrangement
 * @property {bigint[]} melds
 * @property {bigint} leftover
 * @property {number} deadwood
 * @property {{cards: bigint, onto: bigint}[]} layOffs
 * @property {bigint} discard
 */

// The weight exceeds the size of a hand, so that one point of deadwood outweighs any tie-break.
const POINT_WEIGHT = 16;

/**
 * The least deadwood, laying off on the melds in `table` where that helps.
 * @param {bigint} hand
 * @param {bigint[]} [table]
 * @returns {Arrangement}
 */
export function arrange(hand, table = []) {
  const melds = meldsIn(hand);
  const chains = new Map(table.flatMap((meld) => chainsOnto(hand, meld).map((chain) => /** @type {const} */ ([chain, meld]))));
  const isOwnMeld = (/** @type {bigint} */ move) => melds.includes(move);
  // Counting a meld's cards breaks ties, so that cards are laid off only where that gains.
  const gain = (/** @type {bigint[]} */ moves) => POINT_WEIGHT * cardsValue(allCards(moves)) + cardCount(allCards(moves.filter(isOwnMeld)));
  const moves = highest(selections([...new Set([...melds, ...chains.keys()])]), gain);
  const layOffs = moves.filter((move) => !isOwnMeld(move)).map((cards) => ({ cards, onto: chains.get(cards) ?? 0n }));
  return { ...laidAs(hand ^ allCards(layOffs.map(({ cards }) => cards)), moves.filter(isOwnMeld)), layOffs };
}

/**
 * Every way to lay a hand down, least deadwood first.
 * @param {bigint} hand
 */
export function arrangements(hand) {
  return selections(meldsIn(hand)).map((melds) => laidAs(hand, melds)).sort((one, other) => one.deadwood - other.deadwood);
}

/**
 * @param {bigint} hand
 * @param {bigint[]} melds
 * @returns {Arrangement}
 */
export function laidAs(hand, melds) {
  const leftover = hand ^ allCards(melds);
  return { melds, leftover, deadwood: cardsValue(leftover), layOffs: [], discard: 0n };
}

/**
 * @param {Arrangement} arrangement
 * @param {number} allMeldedBonus
 */
export function meldPoints({ melds, deadwood, leftover }, allMeldedBonus) {
  const worth = sum(melds.map((meld) => cardCount(meld) * (isRun(meld) ? RUN_CARD_POINTS : SET_CARD_POINTS)));
  return worth - deadwood + (leftover ? 0 : allMeldedBonus);
}

/**
 * The first of those that have the highest merit.
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => number} merit
 */
export function highest(choices, merit) {
  const merits = choices.map(merit);
  return choices[merits.indexOf(Math.max(...merits))];
}

/**
 * Every choice of moves that share no card. Two runs that touch are left to the one run that they make.
 * @param {bigint[]} moves
 * @returns {bigint[][]}
 */
function selections(moves) {
  const startingWith = moves.flatMap((move, index) => {
    const fitting = moves.slice(index + 1).filter((other) => !(other & move) && !(isRun(move) && isRun(other) && isRun(other | move)));
    return selections(fitting).map((rest) => [move, ...rest]);
  });
  return [[], ...startingWith];
}

/** @param {bigint} hand */
function meldsIn(hand) {
  const melds = [];
  for (const first of eachCard(hand & (hand >> 1n) & (hand >> 2n))) {
    let run = first | (first << 1n);
    while (hand & aboveRun(run)) {
      run |= aboveRun(run);
      melds.push(run);
    }
  }
  const byRank = eachCard(hand).sort((one, other) => faceOf(one).rank - faceOf(other).rank);
  for (const set of new Set(byRank.map((card) => hand & allOfRank(card)))) {
    if (cardCount(set) >= 3) melds.push(set);
    if (cardCount(set) === 4) melds.push(...eachCard(set).map((card) => set ^ card));
  }
  return melds;
}

/**
 * Each group of cards that can be laid off at one end of a meld.
 * @param {bigint} hand
 * @param {bigint} meld
 */
function chainsOnto(hand, meld) {
  if (!isRun(meld)) return eachCard(hand & allOfRank(lowestCard(meld)));
  const chains = [];
  for (const [start, shift] of [[lowestCard(meld) >> 1n, -1n], [aboveRun(meld), 1n]]) {
    let chain = 0n;
    for (let card = start; hand & card; card <<= shift) {
      chain |= card;
      chains.push(chain);
    }
  }
  return chains;
}
