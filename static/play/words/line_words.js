// A scored round as a line of the sheet, as scorekeeper/wording/line_words.py says it.
import { _, ngettext } from "../../shared/i18n.js";
import { countsOf, knockCount, seatsOf, upcardOf } from "../gin/rounds.js";
import { nameOf } from "./names.js";
import { describeRound, describeUpcard } from "./round_words.js";

/**
 * Returns a headline such as “Margaret knocked”. A round at two tables goes to a side, on the net of both.
 * @param {Pick<Line, "round" | "score">} line
 * @param {Way} way
 * @param {string[]} names
 */
export function lineHeadline({ round, score }, way, names) {
  if (score.result === "uncounted") return _("After the end, not counted");
  if (score.showdowns.length === 1) return whoDidWhat(score.showdowns[0], names);
  if (round.correction) return _("Correction");
  if (!score.winners.length) return score.result === "points" ? _("Points") : _("No winner");
  return _("Round to %(name)s", { name: nameOf(names, way.sides[score.winners[0]]) });
}

/**
 * Returns the figures behind the points, such as “23 − 6”.
 * @param {Pick<Line, "round" | "score">} line
 * @param {Way} way
 * @param {string[]} names
 */
export function lineDetail({ round, score }, way, names) {
  if (score.result === "uncounted" || round.hands) return describeRound(round, names);
  const isNet = score.showdowns.length > 1;
  const parts = score.showdowns.map((showdown) => [...(isNet ? [whoDidWhat(showdown, names)] : []), ...figures(showdown, way, names)].join(", "));
  if (isNet) parts.unshift(String(score.net));
  if (way.sides.length > 2 && score.showdowns.length) {
    const resting = way.seats.filter((seat) => !seatsOf(round).includes(seat));
    parts.push(...resting.map((seat) => _("%(name)s sat out", { name: names[seat] })));
  }
  if (score.extraBoxes && way.rules.box_bonus && !way.isRunningTally) {
    parts.push(ngettext("%(num)d extra box", "%(num)d extra boxes", score.extraBoxes));
  }
  if ((round.tables ?? [round]).some((play) => play.cards)) parts.push(_("with cards"));
  return parts.join("; ");
}

/**
 * @param {Showdown} showdown
 * @param {string[]} names
 */
export function whoDidWhat({ play, result, winners }, names) {
  const name = nameOf(names, winners);
  if (result === "knock") return _("%(name)s knocked", { name });
  if (result === "undercut") return _("%(name)s undercut %(other)s", { name, other: names[Number(play.by)] });
  return result === "big_gin" ? _("%(name)s went big gin", { name }) : _("%(name)s went gin", { name });
}

/**
 * Returns only the arithmetic, for a pad that has the counts in columns.
 * @param {Score} score
 * @param {Way} way
 */
export function lineSum({ showdowns, net = "" }, way) {
  if (showdowns.length !== 1 || way.endsBelowZero) return showdowns.length ? net : "";
  return sumOf(showdowns[0], way);
}

/** @param {Showdown} showdown */
export function losersOf({ play, winners }) {
  return seatsOf(play).filter((seat) => !winners.includes(seat));
}

/**
 * @param {Showdown} showdown
 * @param {Way} way
 * @param {string[]} names
 */
function figures(showdown, way, names) {
  const { play, result, winners } = showdown;
  const [counts, losers] = [countsOf(play), losersOf(showdown)];
  const loss = (/** @type {number} */ seat) => {
    const arithmetic = knockCount(play) ? `${counts[seat]} − ${counts[winners[0]]}` : `2 × ${counts[seat]}`;
    return _("%(name)s loses %(arithmetic)s", { name: names[seat], arithmetic });
  };
  let parts = [sumOf(showdown, way)];
  if (way.endsBelowZero) parts = [bonusOf(showdown), ...losers.map(loss), way.doubles(play) ? _("all × 2 for ♠") : ""];
  else if (way.seats.length > 2 && result !== "undercut") parts = [_("%(sum)s against %(name)s", { sum: parts[0], name: names[losers[0]] })];
  const upcard = way.usesUpcard && upcardOf(play);
  if (upcard) parts.push(_("upcard %(card)s", { card: describeUpcard(upcard) }));
  return parts.filter(Boolean);
}

/**
 * @param {Showdown} showdown
 * @param {Way} way
 */
function sumOf(showdown, way) {
  const { play, winners } = showdown;
  const [higher, lower] = [losersOf(showdown)[0], winners[0]].map((seat) => countsOf(play)[seat]);
  const arithmetic = [knockCount(play) ? `${higher} − ${lower}` : String(higher), bonusOf(showdown)].filter(Boolean).join(" + ");
  return way.doubles(play) ? _("(%(arithmetic)s) × 2 for ♠", { arithmetic }) : arithmetic;
}

/** @param {Showdown} showdown */
function bonusOf({ bonus }) {
  return bonus ? _("%(bonus)d bonus", { bonus }) : "";
}
