// Cards as bits, as in scorekeeper/gin/hands/cards.py: a suit takes 16 and the ace is its lowest, so that
// a run is adjacent bits. A single card is a power of two.
import { sum } from "../rounds.js";

const RANKS = "A23456789TJQK";
const SUITS = "SHDC";
const SUIT_SYMBOLS = "♠♥♦♣";
const SUIT_BITS = 16;
const EVERY_ACE = 0x0001_0001_0001_0001n;

export const DECK_BY_SUIT = [...SUITS].map((letter, suit) => [...RANKS].map((face, rank) => 1n << BigInt(SUIT_BITS * suit + rank)));
const FACES = new Map(DECK_BY_SUIT.flatMap((cards, suit) => cards.map((card, rank) => [card, { suit, rank }])));
const CARD_BY_CODE = new Map([...FACES].map(([card, { suit, rank }]) => [RANKS[rank] + SUITS[suit], card]));

/** @param {bigint} cards */
export function lowestCard(cards) {
  return cards & -cards;
}

/** @param {bigint} cards */
export function eachCard(cards) {
  const single = [];
  for (let rest = cards; rest; rest ^= lowestCard(rest)) single.push(lowestCard(rest));
  return single;
}

/** @param {bigint[]} piles */
export function allCards(piles) {
  return piles.reduce((cards, pile) => cards | pile, 0n);
}

/** @param {bigint} cards */
export function cardCount(cards) {
  return eachCard(cards).length;
}

/** @param {bigint} card An ace has rank 0. */
export function faceOf(card) {
  return /** @type {{suit: number, rank: number}} */ (FACES.get(card));
}

/** @param {bigint} cards */
export function cardsValue(cards) {
  return sum(eachCard(cards).map((card) => Math.min(faceOf(card).rank + 1, 10)));
}

/** @param {bigint} card */
export function allOfRank(card) {
  return EVERY_ACE << BigInt(faceOf(card).rank);
}

/**
 * The card above a run. Adding the lowest bit carries through an unbroken row of bits.
 * @param {bigint} run
 */
export function aboveRun(run) {
  return run + lowestCard(run);
}

/** @param {bigint} cards */
export function isRun(cards) {
  return cardCount(cards) >= 3 && !(cards & aboveRun(cards));
}

/** @param {bigint} cards */
export function isMeld(cards) {
  return isRun(cards) || (cardCount(cards) >= 3 && !(cards & ~allOfRank(lowestCard(cards))));
}

/**
 * Spells cards as files do: TS JS.
 * @param {bigint} cards
 */
export function cardsCode(cards) {
  return eachCard(cards).map(faceOf).map(({ suit, rank }) => RANKS[rank] + SUITS[suit]).join(" ");
}

/**
 * Spells a card as players read it: 10♠.
 * @param {bigint} card
 */
export function cardLabel(card) {
  const { suit, rank } = faceOf(card);
  return RANKS[rank].replace("T", "10") + SUIT_SYMBOLS[suit];
}

/**
 * @param {string} typed Cards such as 7h, 10♠ or QD.
 * @returns {bigint | undefined} nothing if a part is no card, or a card is there twice
 */
export function parseCards(typed) {
  // Phone keyboards add a variation selector after a suit.
  const plain = typed.toUpperCase().replace(/\ufe0e|\ufe0f/g, "").replace(/10/g, "T").replace(/[♠♥♦♣♤♡♢♧]/g, (symbol) => SUITS["♠♥♦♣♤♡♢♧".indexOf(symbol) % 4]);
  const cards = (plain.match(/[^\s,;]{1,2}/g) ?? []).map((code) => CARD_BY_CODE.get(code) ?? 0n);
  return cardCount(allCards(cards)) === cards.length ? allCards(cards) : undefined;
}
