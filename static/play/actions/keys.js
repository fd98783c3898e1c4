// What each key of the entry panel does to the draft.
import { reseated, upcardOf } from "../gin/rounds.js";
import { asksWhoFirst, cardsLeft, currentAsk, currentText, enteredForCount, faultOf, isAskingForCards, isLastAsk, lacksOtherTable, seatsAt, storeDraft } from "../storage/draft.js";
import { countingFrom } from "./card_counting.js";
import { recordDeal } from "./recording.js";
import { save } from "./saving.js";

const MAX_DIGITS = 7;

export class Keys {
  /**
   * @param {OpenGame} open
   * @param {Draft} draft
   */
  constructor(open, draft) {
    this.open = open;
    this.draft = draft;
  }

  /** @param {Partial<Draft>} changes */
  change(changes) {
    this.draft = { ...this.draft, insisted: false, ...changes };
    storeDraft(this.open.game.uid, this.draft);
  }

  /** @param {Upcard} upcard */
  chooseUpcard(upcard) {
    const { purpose, table = 0, step } = this.draft;
    if (purpose === "enter") recordDeal(this.open, { upcards: { ...this.open.game.deal.upcards, [table]: upcard } });
    this.change({ upcard, step: step === "result" ? step : undefined });
  }

  /** @param {Seating} seating */
  chooseSeating(seating) {
    const { purpose, play, otherPlay, table = 0 } = this.draft;
    if (purpose === "enter") recordDeal(this.open, { seating });
    const [before, after] = [seatsAt(this.draft), seating.tables[table]];
    const [leaving, coming] = [before.find((seat) => !after.includes(seat)), after.find((seat) => !before.includes(seat))];
    const moved = swapping(leaving, coming);
    // Cy takes Bob's place. In a correction Bob's 16 becomes Cy's, and in a new round it is dropped.
    const kept = purpose === "correct" ? play && reseated(play, moved) : countsFor(play, after);
    this.change({ seating, step: undefined, play: kept, otherPlay: otherPlay && reseated(otherPlay, moved) });
  }

  /**
   * Takes the answer to "Who went out?", where that is a separate question.
   * @param {number} by
   */
  chooseKnocker(by) {
    const { purpose, play } = this.draft;
    if (purpose === "correct" && play?.by !== undefined) this.change({ play: reseated(play, swapping(play.by, by)), step: undefined });
    else this.change({ play: play?.outcome ? { by } : { ...play, by } });
  }

  /**
   * @param {number} by
   * @param {number} count
   */
  goOut(by, count) {
    const { purpose, play: before = {} } = this.draft;
    // Correcting "Ann knocks with 4, Bob 16" to Bob's knock gives Ann the 16.
    const known = purpose === "correct" && before.by !== undefined ? reseated(before, swapping(before.by, by)) : before;
    const gin = known.outcome === "big_gin" ? "big_gin" : "gin";
    const deadwood = known.hands || known.points ? {} : known.deadwood;
    this.askFor({ outcome: count ? "knock" : gin, by, deadwood: { ...deadwood, [by]: count }, cards: known.cards });
  }

  noWinner() {
    const draft = { ...this.draft, play: { outcome: "draw" }, asks: undefined, typed: undefined, step: undefined };
    if (draft.purpose === "correct" && !lacksOtherTable(draft)) this.change(draft);
    else save(this.open, draft);
  }

  /**
   * In a correction, choosing Bob turns "Ann 12" into "Bob 12".
   * @param {number} seat The first seat of the side that scored.
   */
  scoredBy(seat) {
    const { purpose, play } = this.draft;
    const [amount] = purpose === "correct" ? Object.values(play?.points ?? {}).filter(Boolean) : [];
    if (amount) this.change({ play: { ...play, points: { [seat]: amount } }, step: undefined });
    else this.change({ play: { outcome: "points", points: {} }, asks: [{ seat, what: "points" }], typed: [""] });
  }

  givePoints() {
    this.askFor({ outcome: "points", points: {} });
  }

  startCounting() {
    const counting = countingFrom(enteredForCount(this.draft));
    const hands = this.draft.tappedHands;
    this.change({ counting: hands ? { ...counting, hands, melds: undefined } : counting, tappedHands: undefined });
  }

  /** The cards stay with the draft, for someone who goes back to change the knocker or the upcard. */
  stopCounting() {
    this.change({ counting: undefined, tappedHands: this.draft.counting?.hands });
  }

  /**
   * Takes what Count cards has worked out. Whatever is still missing is asked for.
   * @param {Partial<Round>} counted
   */
  takeCounted(counted) {
    const play = { ...counted, upcard: undefined, spade: undefined };
    this.change({ counting: undefined });
    if (play.outcome) this.askFor(play);
    else this.change({ play, asks: undefined, typed: undefined, step: "result" });
  }

  /**
   * Opens the keypad for the missing counts. If Bob's 16 is known, it asks for Cy's, and Back leads to the 16.
   * @param {Partial<Round>} play
   */
  askFor(play) {
    const all = asksFor(this.open.way, seatsAt(this.draft), play);
    const known = all.filter((ask) => countIn(play, ask) !== undefined);
    const missing = all.filter((ask) => !known.includes(ask));
    if (!missing.length && this.draft.purpose === "correct" && !lacksOtherTable({ ...this.draft, play })) {
      this.change({ play, asks: undefined, typed: undefined, step: undefined });
      return;
    }
    const typed = [...known.map((ask) => String(countIn(play, ask))), ""].slice(0, all.length);
    this.change({ play: withoutCounts(play, known), asks: [...known, ...missing], typed, step: undefined });
  }

  /** @param {(text: string) => string} edit */
  retype(edit) {
    const { typed = [] } = this.draft;
    this.change({ typed: [...typed.slice(0, -1), edit(currentText(this.draft))] });
  }

  /** @param {string} digit */
  digit(digit) {
    const isFull = new RegExp(`\\d{${MAX_DIGITS}}$`).test(currentText(this.draft));
    if (!isFull) this.retype((text) => (text + digit).replace(/\b0(?=\d)/, ""));
  }

  /** @param {number} cards In runs, or in sets. */
  melded(cards) {
    if (!this.draft.asks) this.askFor({ outcome: "melds", hands: {} });
    this.retype(() => String(cards));
    this.next();
    // A hand that melds whole has no deadwood to ask for.
    if (!isAskingForCards(this.draft) && !cardsLeft(this.draft, currentAsk(this.draft).seat)) {
      this.retype(() => "0");
      if (!isLastAsk(this.draft)) this.next();
    }
  }

  next() {
    if (faultOf(this.open.way, this.draft)) this.change({ insisted: true });
    else if (isLastAsk(this.draft)) save(this.open, this.draft);
    else this.change({ typed: [...(this.draft.typed ?? []), ""] });
  }

  back() {
    const { purpose, play, asks, typed = [], step, table, seating, original } = this.draft;
    const unasked = { asks: undefined, typed: undefined, step: undefined };
    if (purpose === "correct" && original) {
      this.change({ ...unasked, ...(isComplete(this.open.way, this.draft) ? {} : partsOf(original, table, seating)) });
    } else if (step && step !== "result") this.change({ step: undefined });
    else if (typed.length > (play?.hands ? 2 : 1)) this.change({ typed: typed.slice(0, -1) });
    else if (asks && play?.by !== undefined && asksWhoFirst(this.draft)) this.change({ ...unasked, play: { by: play.by } });
    else if (play) this.change({ ...unasked, play: undefined });
    else storeDraft(this.open.game.uid, null);
  }
}

/**
 * Splits a round for correcting: the result of the table on show, and that of the other table.
 * @param {Round} round
 * @param {number} table
 * @param {Seating | undefined} seating
 * @returns {Partial<Draft>}
 */
export function partsOf(round, table = 0, seating = undefined) {
  const play = round.tables?.[table] ?? round;
  const isDrawAtBoth = round.outcome === "draw" && seating?.tables.length === 2;
  return {
    table,
    play: { ...play, upcard: undefined, spade: undefined, seating: undefined, entered: undefined },
    otherPlay: isDrawAtBoth ? { outcome: "draw" } : round.tables?.[1 - table],
    upcard: upcardOf(play),
  };
}

/**
 * @param {number | undefined} one
 * @param {number | undefined} other
 * @returns {(seat: number) => number}
 */
export function swapping(one, other) {
  return (seat) => {
    if (one === undefined || other === undefined) return seat;
    if (seat === one) return other;
    return seat === other ? one : seat;
  };
}

/**
 * @param {Way} way
 * @param {number[]} seats
 * @param {Partial<Round>} play
 * @returns {Ask[]}
 */
export function asksFor(way, seats, play) {
  if (play.points) return way.sides.map(([seat]) => ({ seat, what: "points" }));
  if (!play.hands) return seats.filter((seat) => seat !== play.by).map((seat) => ({ seat, what: "deadwood" }));
  return seats.flatMap((seat) => /** @type {const} */ (["runs", "sets", "deadwood"]).map((what) => ({ seat, what })));
}

/**
 * @param {Partial<Round>} play
 * @param {Ask} ask
 */
function countIn(play, { seat, what }) {
  if (what === "points") return play.points?.[seat];
  return play.hands ? play.hands[seat]?.[what] : play.deadwood?.[seat];
}

/**
 * Bob's 16 leaves the result while it is on the keypad. Otherwise it would still count after being erased there.
 * @param {Partial<Round>} play
 * @param {Ask[]} asks
 * @returns {Partial<Round>}
 */
function withoutCounts(play, asks) {
  if (play.hands) return { ...play, hands: {} };
  const kept = Object.entries(play.deadwood ?? {}).filter(([seat]) => !asks.some((ask) => ask.seat === Number(seat)));
  return play.deadwood ? { ...play, deadwood: Object.fromEntries(kept) } : play;
}

/**
 * Keeps only the counts from Count cards that belong to players who are now at the table.
 * @param {Partial<Round> | undefined} play
 * @param {number[]} seats
 */
function countsFor(play, seats) {
  const kept = Object.entries(play?.deadwood ?? {}).filter(([seat]) => seats.includes(Number(seat)));
  return kept.length ? { deadwood: Object.fromEntries(kept) } : undefined;
}

/**
 * Whether a correction's result is whole without what is on the keypad.
 * @param {Way} way
 * @param {Draft} draft
 */
function isComplete(way, draft) {
  const { play } = draft;
  if (!play?.outcome || lacksOtherTable(draft)) return false;
  if (play.points) return Object.keys(play.points).length > 0;
  return play.outcome === "draw" || asksFor(way, seatsAt(draft), play).every((ask) => countIn(play, ask) !== undefined);
}
