// Reading a game file's rounds, as scorekeeper/codec/round_json.py does.
import { allCards, cardCount, cardsCode, isMeld, parseCards } from "../../play/gin/hands/cards.js";
import { reseated, sum } from "../../play/gin/rounds.js";
import { foldCase } from "../../play/words/names.js";
import { expectPart, isObject, refuseMisspeltKeys, timeIn } from "./json_shapes.js";

const ROUND_KEYS = ["outcome", "by", "deadwood", "upcard", "spade", "points", "boxes", "correction", "tables", "hands", "seating", "cards", "entered"];
const MAX_HAND = 11;

/** A file names the players, and the screen numbers their seats. */
export class RoundReader {
  /** @param {string[]} players */
  constructor(players) {
    this.players = players;
    this.folded = players.map(foldCase);
  }

  /**
   * @param {any} data
   * @returns {Round}
   */
  round(data) {
    expectPart(isObject(data), "rounds");
    refuseMisspeltKeys(data, ROUND_KEYS);
    const { seating = null, cards = null, entered } = data;
    const beside = { seating: seating !== null && this.seating(seating), cards: cards !== null && this.cards(cards), entered: timeIn(entered) };
    return { ...this.outcome(data), ...Object.fromEntries(Object.entries(beside).filter(([, value]) => value)) };
  }

  /**
   * @param {any} data
   * @returns {Round}
   */
  outcome(data) {
    const { outcome } = data;
    if (outcome === "draw") return { outcome };
    if (outcome === "points") {
      expectPart(typeof (data.correction ?? false) === "boolean", "correction");
      const boxes = data.boxes && Object.keys(data.boxes).length > 0 && { boxes: this.numbers(data.boxes, "boxes") };
      expectPart(!boxes || Object.values(boxes.boxes).every((count) => count >= 0), "boxes");
      return { outcome, points: this.numbers(data.points, "points"), ...boxes, ...(data.correction && { correction: true }) };
    }
    if (outcome === "melds") return { outcome, hands: this.bySeat(data.hands, "hands", readHand) };
    if (outcome === "tables") {
      expectPart(Array.isArray(data.tables), "tables");
      const tables = data.tables.map((/** @type {unknown} */ play) => this.round(play));
      return { outcome, tables: reseated({ tables }, (seat) => seat).tables };
    }
    expectPart(["knock", "gin", "big_gin"].includes(outcome), "outcome");
    const by = this.seat(data.by, "by");
    const { [by]: count, ...others } = this.numbers(data.deadwood, "deadwood");
    expectPart(outcome === "knock" ? count !== undefined : !count, "deadwood");
    const upcard = (data.upcard ?? null) === null ? {} : readUpcard(data);
    return count ? { outcome, by, deadwood: { ...others, [by]: count }, ...upcard } : { outcome: outcome === "knock" ? "gin" : outcome, by, deadwood: others, ...upcard };
  }

  /**
   * @param {any} data
   * @returns {Deal}
   */
  deal(data) {
    expectPart(isObject(data), "in_play");
    refuseMisspeltKeys(data, ["seating", "upcards", "finished"]);
    /** @type {(given: any, read: (value: any) => unknown) => any} */
    const byTable = (given = {}, read) => {
      expectPart(isObject(given) && Object.keys(given).every((table) => table === "0" || table === "1"), "in_play");
      return Object.keys(given).length > 0 && Object.fromEntries(Object.entries(given).map(([table, value]) => [table, read(value)]));
    };
    const deal = { seating: data.seating && this.seating(data.seating), upcards: byTable(data.upcards, readUpcard), finished: byTable(data.finished, (play) => this.round(play)) };
    return Object.fromEntries(Object.entries(deal).filter(([, value]) => value));
  }

  /**
   * @param {any} data
   * @returns {Seating}
   */
  seating({ dealer, tables }) {
    expectPart(Array.isArray(tables) && tables.every(Array.isArray), "seating");
    const seat = (/** @type {unknown} */ name) => this.seat(name, "seating");
    return { dealer: seat(dealer), tables: tables.map((/** @type {unknown[]} */ names) => names.map(seat).sort()) };
  }

  /** @param {any} data */
  cards(data) {
    const { hands: typedHands = {}, melds: typedMelds = [] } = data;
    expectPart(isObject(data) && Array.isArray(typedMelds), "cards");
    const hands = this.bySeat(typedHands, "cards", readCards);
    /** @type {bigint[]} */
    const melds = typedMelds.map(readCards);
    const areApart = [Object.values(hands), melds].every((piles) => cardCount(allCards(piles)) === sum(piles.map(cardCount)));
    expectPart(areApart && melds.every(isMeld) && Object.values(hands).every((hand) => cardCount(hand) <= MAX_HAND), "cards");
    return { hands: Object.fromEntries(Object.entries(hands).map(([seat, hand]) => [seat, cardsCode(hand)])), melds: melds.map(cardsCode) };
  }

  /**
   * @param {unknown} data
   * @param {string} key
   */
  numbers(data, key) {
    return this.bySeat(data, key, (number) => {
      expectPart(Number.isInteger(number), key);
      return Number(number);
    });
  }

  /**
   * @template T
   * @param {any} data
   * @param {string} key
   * @param {(value: any) => T} read
   * @returns {Record<string, T>}
   */
  bySeat(data, key, read) {
    expectPart(isObject(data), key);
    const seated = Object.fromEntries(Object.entries(data).map(([name, value]) => [this.seat(name, key), read(value)]));
    expectPart(Object.keys(seated).length === Object.keys(data).length, key);
    return seated;
  }

  /**
   * @param {unknown} name
   * @param {string} key
   */
  seat(name, key) {
    const label = typeof name === "string" || Number.isInteger(name) ? String(name) : "";
    const seat = this.players.includes(label) ? this.players.indexOf(label) : this.folded.indexOf(foldCase(label));
    expectPart(seat >= 0, key);
    return seat;
  }
}

/** @param {any} data */
function readHand(data) {
  const { runs, sets, deadwood } = data ?? {};
  expectPart([runs, sets, deadwood].every(Number.isInteger), "hands");
  return { runs, sets, deadwood };
}

/**
 * @param {any} data
 * @returns {Upcard}
 */
function readUpcard(data) {
  const { upcard, spade } = data ?? {};
  expectPart(Number.isInteger(upcard) && upcard >= 1 && upcard <= 10 && typeof (spade ?? false) === "boolean", "upcard");
  return spade ? { upcard, spade } : { upcard };
}

/** @param {unknown} typed */
function readCards(typed) {
  const cards = typeof typed === "string" ? parseCards(typed) : undefined;
  expectPart(cards !== undefined, "cards");
  return cards ?? 0n;
}
