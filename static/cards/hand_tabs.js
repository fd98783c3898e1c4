// The hands at the table. Each keeps its cards in its typed field, which the deck writes into.
import { find, findAll } from "../shared/dom.js";

const SYMBOLS = "♠♥♦♣";
const SUITS = "SHDC";

export class Hand {
  /** @param {HTMLButtonElement} tab */
  constructor(tab) {
    this.tab = tab;
    /** @type {HTMLInputElement} */
    this.field = find(`#hand${tab.value}`);
    this.player = tab.dataset.player ?? "";
    this.size = Number(tab.dataset.size);
    this.maxSize = Number(tab.dataset.maxSize);
    this.turn = Number(tab.dataset.turn);
    this.isNeeded = tab.dataset.needed === "true";
  }

  /** @returns {string[]} as in TS for the ten of spades */
  get cards() {
    const typed = this.field.value.toUpperCase().replace(/10/g, "T");
    const plain = typed.replace(/[♠♥♦♣]/g, (symbol) => SUITS[SYMBOLS.indexOf(symbol)]);
    return plain.match(/[A2-9TJQK][SHDC]/g) ?? [];
  }

  /** @param {string[]} cards */
  set cards(cards) {
    this.field.value = cards.join(" ");
  }

  get isWhole() {
    return this.cards.length >= this.size;
  }
}

/** The hands come in the order in which they are asked for. */
export function readHands() {
  return findAll("#hands button")
    .map((tab) => new Hand(tab))
    .sort((one, other) => one.turn - other.turn);
}

/**
 * A hand that has been begun comes before an empty one.
 * @param {Hand[]} hands
 * @returns {Hand | undefined} nothing once the count has all that it needs
 */
export function nextHand(hands) {
  const unfinished = hands.filter((hand) => !hand.isWhole);
  const begun = unfinished.find((hand) => hand.cards.length > 0);
  const hasNoCards = hands.every((hand) => hand.cards.length === 0);
  return begun ?? unfinished.find((hand) => hand.isNeeded || hasNoCards);
}
