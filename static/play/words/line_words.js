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
 * Returns the figures behind the points, such as “6 against 23”.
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
function whoDidWhat({ result, winners }, names) {
  const name = nameOf(names, winners);
  if (result === "knock") return _("%(name)s knocked", { name });
  if (result === "undercut") return _("%(name)s undercut", { name });
  return result === "big_gin" ? _("%(name)s went big gin", { name }) : _("%(name)s went gin", { name });
}

/**
 * @param {Showdown} showdown
 * @param {Way} way
 * @param {string[]} names
 */
function figures({ play, winners, bonus }, way, names) {
  const counts = countsOf(play);
  const losers = seatsOf(play).filter((seat) => !winners.includes(seat));
  const others =
    way.seats.length === 2
      ? String(counts[losers[0]])
      : losers.map((seat) => _("%(name)s's %(count)d", { name: names[seat], count: counts[seat] })).join(", ");
  const parts = [
    knockCount(play)
      ? _("%(count)d against %(others)s", { count: counts[winners[0]], others })
      : _("against %(others)s", { others }),
  ];
  if (bonus) parts.push(_("bonus %(bonus)d", { bonus }));
  const upcard = way.usesUpcard && upcardOf(play);
  if (upcard) {
    const card = describeUpcard(upcard);
    parts.push(way.doubles(play) ? _("doubled by %(card)s", { card }) : _("upcard %(card)s", { card }));
  }
  return parts;
}
