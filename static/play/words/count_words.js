// What Count cards says of the hands.
import { _, figure, ngettext } from "../../shared/i18n.js";
import { cardCount, cardLabel } from "../gin/hands/cards.js";
import { countedFigures, enteredFigures } from "../gin/hands/counted_table.js";
import { meldPoints } from "../gin/hands/solver.js";

/** @import { Count, Disagreement } from "../gin/hands/count.js" */
/** @import { CountedTable, Figures } from "../gin/hands/counted_table.js" */
/** @import { Arrangement } from "../gin/hands/solver.js" */

/**
 * @param {string} name
 * @param {number} cards Below 0 if the hand has too many.
 */
export function describeLacking(name, cards) {
  if (cards < 0) return _("%(name)s's hand is full. Tap one of its cards to take it out.", { name });
  return ngettext("%(name)s needs %(num)d more card.", "%(name)s needs %(num)d more cards.", cards, { name });
}

/**
 * @param {Count} count
 * @param {string[]} names
 */
export function describeCount(count, names) {
  const setAside = [...count.hands.keys()].filter((seat) => !count.table.has(seat)).map((seat) => {
    const values = { name: names[seat], entered: describeFigures(enteredFigures(count.entered, seat)) };
    return _("%(name)s keeps what was entered, %(entered)s, and those cards are left out.", values);
  });
  return [...setAside, describeCountedTable(count, count.table, names)].join(" ").trim();
}

/**
 * @param {Count} count
 * @param {CountedTable} table
 * @param {string[]} names
 */
export function describeCountedTable(count, table, names) {
  const { way, knocker, entered, limit } = count;
  const lacksLayOffs = !table.has(knocker) && limit > 0 && !["gin", "big_gin"].includes(String(entered.outcome));
  const sentences = [...table].map(([seat, hand]) => {
    const values = { name: names[seat], count: hand.deadwood };
    if (way.countsMelds) return _("%(name)s scores %(points)s.", { ...values, points: figure(meldPoints(hand, way.rules.gin_bonus)) });
    if (seat === knocker) {
      const discards = hand.discard ? `${_("%(name)s discards %(card)s.", { ...values, card: cardLabel(hand.discard) })} ` : "";
      return discards + describeKnockersHand(count, hand, names[seat]);
    }
    if (hand.layOffs.length) return _("%(name)s has %(count)d after lay-offs.", values);
    return lacksLayOffs ? _("%(name)s has %(count)d before any lay-offs, which need both hands.", values) : _("%(name)s has %(count)d.", values);
  });
  return sentences.join(" ");
}

/**
 * @param {Count} count
 * @param {Disagreement} disagreement
 * @param {string[]} names
 */
export function describeDisagreement({ way, hands }, { seat, entered, counted }, names) {
  const name = names[seat];
  if (entered.outcome === "big_gin" && cardCount(hands.get(seat) ?? 0n) === way.handSize) {
    return _("Big gin was entered for %(name)s, which takes one more card.", { name });
  }
  return _("You entered %(entered)s for %(name)s, but the cards make %(counted)s.", { name, entered: describeFigures(entered), counted: describeFigures(counted) });
}

/** @param {Figures} figures */
export function describeFigures({ outcome, runs, sets, deadwood }) {
  if (outcome === "big_gin") return _("big gin");
  if (outcome === "gin") return _("gin");
  if (outcome) return _("a knock with %(count)d", { count: Number(deadwood) });
  const parts = [
    runs !== undefined && _("%(count)d in runs", { count: runs }),
    sets !== undefined && _("%(count)d in sets", { count: sets }),
    deadwood !== undefined && _("deadwood %(count)d", { count: deadwood }),
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {Count} count
 * @param {Arrangement} hand
 * @param {string} name
 */
function describeKnockersHand({ way, limit }, hand, name) {
  const { outcome } = countedFigures(way, hand, true);
  const values = { name, count: hand.deadwood, limit };
  if (outcome === "big_gin") return _("%(name)s has big gin.", values);
  if (outcome === "gin") return _("%(name)s has gin.", values);
  if (!limit) return _("%(name)s has %(count)d, and may not knock: only gin ends this round.", values);
  if (hand.deadwood > limit) return _("%(name)s has %(count)d, and may not knock: the limit is %(limit)d.", values);
  return _("%(name)s may knock with %(count)d.", values);
}
