// The hands at one table, counted from their cards, as in scorekeeper/gin/hands/counted_table.py.
import { countsOf, isSameValue } from "../rounds.js";
import { allCards, cardCount, cardsValue, eachCard, isRun, parseCards } from "./cards.js";
import { arrange, arrangements, highest, laidAs, meldPoints } from "./solver.js";

/** @import { Arrangement } from "./solver.js" */

/**
 * @typedef {Map<number, bigint>} Hands Whole hands, by seat.
 * @typedef {Map<number, Arrangement>} CountedTable By seat, with the knocker first.
 * @typedef {{outcome?: string, runs?: number, sets?: number, deadwood?: number}} Figures One player's part of a result.
 */

/**
 * @param {Way} way
 * @param {Hands} hands
 * @param {number | undefined} knocker
 * @param {bigint[]} [melds] How the knocker laid down. By default it is the best way.
 * @returns {CountedTable}
 */
export function countTable(way, hands, knocker, melds) {
  if (way.countsMelds) return new Map([...hands].map(([seat, hand]) => [seat, arrangedForPoints(way, hand)]));
  const own = hands.get(Number(knocker));
  const laid = own && (melds ? withDiscard(way, own, laidAs(own, melds)) : waysToLayDown(way, own)[0]);
  // Nobody lays off after gin.
  const openMelds = laid && laid.deadwood ? laid.melds : [];
  const seats = [...hands].sort(([one], [other]) => Number(other === knocker) - Number(one === knocker));
  return new Map(seats.map(([seat, hand]) => [seat, laid && seat === knocker ? laid : arrange(hand, openMelds)]));
}

/**
 * Big gin comes first, then the least deadwood, and then the highest discard.
 * @param {Way} way
 * @param {bigint} hand
 */
export function waysToLayDown(way, hand) {
  const ways = arrangements(hand).map((laid) => withDiscard(way, hand, laid));
  const discards = (/** @type {Arrangement} */ laid) => Number(laid.discard > 0n);
  return ways.sort((one, other) => discards(one) - discards(other) || one.deadwood - other.deadwood || cardsValue(other.discard) - cardsValue(one.discard));
}

/**
 * @param {Way} way
 * @param {Arrangement} hand
 * @param {boolean} isKnockers
 * @returns {Figures}
 */
export function countedFigures(way, { melds, deadwood }, isKnockers) {
  const [melded, runs] = [melds, melds.filter(isRun)].map((some) => cardCount(allCards(some)));
  if (way.countsMelds) return { runs, sets: melded - runs, deadwood };
  if (!isKnockers) return { deadwood };
  if (deadwood) return { outcome: "knock", deadwood };
  return { outcome: melded > way.handSize ? "big_gin" : "gin", deadwood };
}

/**
 * What has been entered for a player, which may be nothing yet.
 * @param {Partial<Round>} play
 * @param {number} seat
 * @returns {Figures}
 */
export function enteredFigures(play, seat) {
  if (play.hands) return play.hands[seat] ?? {};
  if (seat === play.by && play.outcome) return { outcome: play.outcome, deadwood: countsOf(play)[seat] };
  return play.deadwood && seat in play.deadwood ? { deadwood: play.deadwood[seat] } : {};
}

/**
 * A corrected count may contradict one hand's cards. The other hand may still be right, and is kept.
 * @param {Way} way
 * @param {Round} round
 * @returns {Round}
 */
export function withoutFalseCards(way, round) {
  if (round.tables) return { ...round, tables: round.tables.map((play) => withoutFalseCards(way, play)) };
  if (!round.cards) return round;
  const { hands, melds } = round.cards;
  const alone = Object.entries(hands).map(([seat, hand]) => ({ hands: { [seat]: hand }, melds: Number(seat) === round.by ? melds : [] }));
  return { ...round, cards: [round.cards, ...alone].find((cards) => cardsAgree(way, round, cards)) };
}

/**
 * @param {Way} way
 * @param {Round} play
 * @param {NonNullable<Round["cards"]>} cards
 */
function cardsAgree(way, play, cards) {
  const hands = new Map(Object.entries(cards.hands).map(([seat, codes]) => [Number(seat), parseCards(codes) ?? 0n]));
  const melds = cards.melds.map((codes) => parseCards(codes) ?? 0n);
  const isWhole = (/** @type {[number, bigint]} */ [seat, hand]) => cardCount(hand) === way.handSize + Number(seat === play.by && play.outcome === "big_gin");
  if (!hands.size || ![...hands].every(isWhole) || allCards(melds) & ~(hands.get(Number(play.by)) ?? 0n)) return false;
  const table = countTable(way, hands, play.by, melds.length ? melds : undefined);
  return [...table].every(([seat, hand]) => isSameValue(countedFigures(way, hand, seat === play.by), enteredFigures(play, seat)));
}

/**
 * A hand with a card too many discards the highest that its melds leave.
 * @param {Way} way
 * @param {bigint} hand
 * @param {Arrangement} laid
 */
function withDiscard(way, hand, laid) {
  if (cardCount(hand) === way.handSize || !laid.leftover) return laid;
  const discard = highest(eachCard(laid.leftover), cardsValue);
  return { ...laidAs(hand ^ discard, laid.melds), discard };
}

/**
 * The arrangement that is worth most under meld scoring. Among equal discards, the highest card goes.
 * @param {Way} way
 * @param {bigint} hand
 */
function arrangedForPoints(way, hand) {
  const discards = cardCount(hand) > way.handSize ? eachCard(hand).sort((one, other) => cardsValue(other) - cardsValue(one)) : [0n];
  const ways = discards.flatMap((discard) => arrangements(hand ^ discard).map((laid) => ({ ...laid, discard })));
  return highest(ways, (laid) => meldPoints(laid, way.rules.gin_bonus));
}
