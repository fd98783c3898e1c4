// Tapping the hands of one table, card by card.
import { _ } from "../../shared/i18n.js";
import { allCards, cardCount, cardLabel, cardsCode, lowestCard, parseCards } from "../gin/hands/cards.js";
import { Count } from "../gin/hands/count.js";
import { enteredFigures } from "../gin/hands/counted_table.js";

/**
 * @param {Partial<Round>} entered
 * @returns {Counting}
 */
export function countingFrom({ by, cards }) {
  return { by, hands: cards?.hands ?? {}, melds: cards?.melds.length ? cards.melds : undefined, answers: {} };
}

export class CardCounting {
  /**
   * @param {{way: Way, seats: number[], names: string[], entered: Partial<Round>}} table
   * @param {Counting} state
   * @param {(state: Counting) => void} keep Stores the state after each change.
   */
  constructor({ way, seats, names, entered }, state, keep) {
    this.way = way;
    this.seats = seats;
    this.names = names;
    this.mayChangeKnocker = entered.by === undefined;
    this.entered = { ...entered, by: state.by };
    this.state = state;
    this.keep = keep;
  }

  /** @param {Partial<Counting>} changes */
  change(changes) {
    this.state = { ...this.state, slip: undefined, ...changes };
    this.keep(this.state);
  }

  get count() {
    const whole = this.seats.filter((seat) => cardCount(this.handOf(seat)) >= this.way.handSize && cardCount(this.handOf(seat)) <= this.maxSizeOf(seat));
    return new Count(this.way, this.seats, this.entered, new Map(whole.map((seat) => [seat, this.handOf(seat)])), this.state);
  }

  /** The seat whose hand the deck fills. With none, the deck is folded away. */
  get active() {
    return this.state.chosen === undefined ? this.nextSeat() : this.state.chosen;
  }

  /** @param {number} seat */
  handOf(seat) {
    return parseCards(this.state.hands[seat] ?? "") ?? 0n;
  }

  /**
   * After this many cards the deck moves on to the next hand.
   * @param {number} seat
   */
  sizeOf(seat) {
    return this.way.handSize + Number(seat === this.entered.by && this.entered.outcome === "big_gin");
  }

  /**
   * The hand of whoever went out may be counted before its discard.
   * @param {number} seat
   */
  maxSizeOf(seat) {
    return this.way.handSize + Number(seat === this.entered.by || this.way.countsMelds);
  }

  /** @param {bigint} card */
  toggle(card) {
    const seat = this.active;
    if (seat !== null) this.setHand(seat, this.handOf(seat) ^ card);
  }

  /**
   * @param {number} seat
   * @param {string} text
   */
  type(seat, text) {
    const [hand, typed] = [parseCards(text), { ...this.state.typed, [seat]: text }];
    if (hand !== undefined) this.setHand(seat, hand);
    // "7h 8h 1" is not wrong yet: the 1 may become 10s.
    const isWrong = parseCards(text.replace(/[^\s,;]{1,3}$/, "")) === undefined;
    this.change({ typed, slip: isWrong ? _("Write each card once, like 7h, 10♠ or QD.") : this.state.slip });
  }

  /**
   * @param {number} seat
   * @param {bigint} hand
   */
  setHand(seat, hand) {
    const { names, state } = this;
    const holder = this.seats.find((other) => other !== seat && this.handOf(other) & hand);
    if (holder !== undefined) {
      const card = cardLabel(lowestCard(this.handOf(holder) & hand));
      this.change({ slip: _("%(card)s is already in %(name)s's hand.", { card, name: names[holder] }) });
    } else if (cardCount(hand) > this.maxSizeOf(seat)) {
      this.change({ slip: _("%(name)s's hand is full. Tap one of its cards to take it out.", { name: names[seat] }) });
    } else {
      const hasBecomeWhole = cardCount(hand) >= this.sizeOf(seat) && cardCount(hand) > cardCount(this.handOf(seat));
      const melds = seat === this.entered.by ? undefined : state.melds;
      this.change({ hands: { ...state.hands, [seat]: cardsCode(hand) }, typed: { ...state.typed, [seat]: undefined }, melds, chosen: hasBecomeWhole ? undefined : seat });
    }
  }

  /** A hand that has been begun comes first, then those with no count yet, and the knocker's before the others. */
  nextSeat() {
    const { by, outcome } = this.entered;
    const isCounted = (/** @type {number} */ seat) => "deadwood" in enteredFigures(this.entered, seat);
    const unfinished = this.seats.filter((seat) => cardCount(this.handOf(seat)) < this.sizeOf(seat) || cardCount(this.handOf(seat)) > this.maxSizeOf(seat));
    const isEmpty = !allCards(this.seats.map((seat) => this.handOf(seat)));
    // Lay-offs need the hand of a knocker whose count is known, but nobody lays off after gin.
    const inTurn = [
      ...unfinished.filter((seat) => this.handOf(seat)),
      ...unfinished.filter((seat) => !isCounted(seat) && seat === by),
      ...unfinished.filter((seat) => !isCounted(seat)),
      ...unfinished.filter((seat) => seat === by && outcome === "knock"),
      ...(isEmpty ? unfinished : []),
    ];
    return inTurn[0] ?? null;
  }
}
