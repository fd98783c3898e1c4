// What the cards make of a round. If 23 was entered and the cards make 26, a person is asked which stands.
import { sortedJson, upcardOf } from "../rounds.js";
import { allCards, cardsCode, parseCards } from "./cards.js";
import { countTable, countedFigures, enteredFigures, waysToLayDown } from "./counted_table.js";

/** @import { CountedTable, Figures, Hands } from "./counted_table.js" */
/** @typedef {{seat: number, entered: Figures, counted: Figures}} Disagreement */

/**
 * An answer includes the cards' count, so that “keep 23” against 26 is asked again if the cards then make 30.
 * @param {Disagreement} disagreement
 * @param {"keep" | "use"} choice
 */
export function answerTo({ counted }, choice) {
  return `${choice} ${sortedJson(counted)}`;
}

export class Count {
  /**
   * @param {Way} way
   * @param {number[]} seats Those at the table.
   * @param {Partial<Round>} entered It says who went out, unless melds are scored.
   * @param {Hands} hands
   * @param {Pick<Counting, "melds" | "answers">} said
   */
  constructor(way, seats, entered, hands, { melds, answers }) {
    this.way = way;
    this.entered = entered;
    this.hands = hands;
    this.answers = answers;
    this.knocker = Number(entered.by);
    this.limit = way.knockLimit(upcardOf(entered));
    /** The table after each way in which the knocker can have laid down, the best first. */
    this.layDowns = this.possibleLayDowns();
    const agreeing = this.layDowns.filter((table) => !this.disagreement(this.knocker, table));
    const likely = agreeing.length ? agreeing : this.layDowns;
    const picked = melds && hands.has(this.knocker) && countTable(way, hands, this.knocker, melds.map((codes) => parseCards(codes) ?? 0n));
    /** It lacks the hands whose players kept the figure that they entered. */
    this.table = this.withoutSetAside(picked || likely[0]);
    /** The lay-downs to choose from, if none is chosen and they can change the score. */
    this.openLayDowns = !picked && this.table.has(this.knocker) && this.canMatter(likely, seats) ? likely : [];
  }

  /** The first that has no answer. The knocker's comes first, because the other counts depend on that hand. */
  get openDisagreement() {
    const found = [...this.table.keys()].flatMap((seat) => this.disagreement(seat, this.table) ?? []);
    return found.find((each) => this.answers[each.seat] !== answerTo(each, "use") || !this.allows(each.seat));
  }

  /** @returns {Partial<Round> | undefined} what was entered with the counts in it, once every question has its answer */
  get play() {
    const { way, entered, table, knocker } = this;
    if (!this.hands.size || this.openLayDowns.length || this.openDisagreement || !this.allows(knocker)) return undefined;
    const play = { ...entered };
    for (const [seat, hand] of table) {
      const { outcome, runs = 0, sets = 0, deadwood = 0 } = countedFigures(way, hand, seat === knocker);
      if (way.countsMelds) Object.assign(play, { outcome: "melds", hands: { ...play.hands, [seat]: { runs, sets, deadwood } } });
      else Object.assign(play, { outcome: outcome ?? play.outcome, deadwood: { ...play.deadwood, [seat]: deadwood } });
    }
    const kept = [...table].map(([seat, { discard }]) => [seat, cardsCode((this.hands.get(seat) ?? 0n) ^ discard)]);
    return { ...play, cards: kept.length ? { hands: Object.fromEntries(kept), melds: this.meldsOn(table).map(cardsCode) } : undefined };
  }

  /**
   * False if this is the knocker, and the cards make more than the knock limit.
   * @param {number} seat
   */
  allows(seat) {
    return seat !== this.knocker || (this.table.get(seat)?.deadwood ?? 0) <= this.limit;
  }

  /** @param {CountedTable} table */
  meldsOn(table) {
    return table.get(this.knocker)?.melds ?? [];
  }

  possibleLayDowns() {
    const { way, hands, knocker } = this;
    const hand = hands.get(knocker);
    if (!hand) return [countTable(way, hands, knocker)];
    const [best, ...others] = waysToLayDown(way, hand);
    // Nobody passes up gin, unless that is what was entered.
    const isAlternative = (/** @type {typeof best} */ { melds, deadwood }) =>
      melds.length > 0 && deadwood > 0 && deadwood <= this.limit && (best.deadwood > 0 || deadwood === this.entered.deadwood?.[knocker]);
    return [best, ...others.filter(isAlternative)].map(({ melds }) => countTable(way, hands, knocker, melds));
  }

  /**
   * @param {CountedTable[]} tables
   * @param {number[]} seats
   */
  canMatter(tables, seats) {
    if (this.hands.size === seats.length) {
      const opposingCounts = tables.map((table) => [...table.values()].slice(1).map(({ deadwood }) => deadwood).join());
      return new Set(opposingCounts).size > 1;
    }
    // Holding a meld back is rare, so it is asked about only once it is seen to matter.
    const isPartOfBest = (/** @type {bigint} */ meld) => this.meldsOn(tables[0]).some((best) => allCards([best, meld]) === best);
    return tables.some((table) => !this.meldsOn(table).every(isPartOfBest));
  }

  /**
   * @param {number} seat
   * @param {CountedTable} table
   * @returns {Disagreement | undefined}
   */
  disagreement(seat, table) {
    const hand = table.get(seat);
    if (!hand) return undefined;
    const [entered, counted] = [enteredFigures(this.entered, seat), countedFigures(this.way, hand, seat === this.knocker)];
    return Object.entries(entered).every(([name, value]) => Reflect.get(counted, name) === value) ? undefined : { seat, entered, counted };
  }

  /** @param {CountedTable} whole */
  withoutSetAside(whole) {
    let table = whole;
    for (const seat of whole.keys()) {
      const found = this.disagreement(seat, table);
      if (!found || this.answers[seat] !== answerTo(found, "keep")) continue;
      const others = new Map([...this.hands].filter(([other]) => other !== seat && table.has(other)));
      table = countTable(this.way, others, this.knocker, this.meldsOn(table));
    }
    return table;
  }
}
