// What was entered for a round, as scorekeeper/wording/round_words.py says it.
import { _, isolated, language, pgettext, signed } from "../../shared/i18n.js";
import { countsOf, knockCount, opponentsOf, upcardOf } from "../gin/rounds.js";
import { nameOf } from "./names.js";

/** @param {Upcard} upcard */
export function describeUpcard({ upcard, spade }) {
  const rank = upcard === 1 ? pgettext("ace", "A") : String(upcard);
  return spade ? `${rank}♠` : rank;
}

/**
 * @param {Partial<Round>} play
 * @param {string[]} names
 */
export function describeGoingOut(play, names) {
  const name = names[Number(play.by)];
  if (knockCount(play)) return _("%(name)s knocks with %(count)d", { name, count: knockCount(play) });
  return play.outcome === "big_gin" ? _("%(name)s goes big gin", { name }) : _("%(name)s goes gin", { name });
}

/**
 * @param {Round} round
 * @param {string[]} names
 * @returns {string}
 */
export function describeRound(round, names) {
  if (round.tables) {
    const reported = round.tables.filter((play) => play.outcome !== "open");
    return reported.map((play) => describeRound(play, names)).join("; ");
  }
  if (round.hands) return Object.entries(round.hands).map(([seat, hand]) => describeHand(names[Number(seat)], hand)).join("; ");
  if (round.points) {
    const points = Object.entries(round.points).map(([seat, amount]) => named(names[Number(seat)], signed(amount))).join(", ");
    return round.correction ? _("Correction: %(points)s", { points }) : _("Points: %(points)s", { points });
  }
  if (round.by === undefined) return _("No winner");
  const upcard = upcardOf(round);
  return [
    describeGoingOut(round, names),
    ...opponentsOf(round).map((seat) => _("%(name)s has %(count)d", { name: names[seat], count: countsOf(round)[seat] })),
    ...(upcard ? [_("upcard %(card)s", { card: describeUpcard(upcard) })] : []),
  ].join(", ");
}

/**
 * @param {string} name
 * @param {MeldCount} hand
 */
export function describeHand(name, hand) {
  return _("%(name)s has %(runs)d in runs, %(sets)d in sets, deadwood %(deadwood)d", { name, ...hand });
}

/**
 * @param {string[]} names
 * @returns {string}
 */
export function describeVersus([first, ...rest]) {
  return rest.length ? _("%(first)s v %(second)s", { first, second: describeVersus(rest) }) : isolated(first);
}

/**
 * @param {Seating} seating
 * @param {string[]} names
 */
export function describeTables({ tables }, names) {
  return tables.map((seats) => describeVersus(seats.map((seat) => names[seat]))).join(", ");
}

/**
 * Returns a text such as “Margaret +17”.
 * @param {number[]} points By side.
 * @param {Way} way
 * @param {string[]} names
 */
export function describePoints(points, way, names) {
  const given = points.flatMap((amount, side) => (amount ? [named(nameOf(names, way.sides[side]), signed(amount))] : []));
  return given.join(", ") || _("no points");
}

/**
 * @param {string} name
 * @param {string | number} points
 */
export function named(name, points) {
  return _("%(name)s %(points)s", { name, points });
}

/**
 * @param {string} iso A date, or empty if it is unknown.
 * @param {Intl.DateTimeFormatOptions} [style]
 */
export function describeDay(iso, style = { day: "numeric", month: "short", year: "numeric" }) {
  if (!iso) return _("No date");
  const locale = language() === "en" ? "en-GB" : language();
  return new Date(`${iso}T12:00`).toLocaleDateString(locale, style);
}

/**
 * As `long_date` in scorekeeper/web/common/language.py, which has no comma after an English weekday.
 * @param {string} iso
 */
export function describeLongDay(iso) {
  const day = describeDay(iso, { dateStyle: "full" });
  return language() === "en" ? day.replace(",", "") : day;
}
