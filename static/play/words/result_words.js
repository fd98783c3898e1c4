// How a game stands, or how it ended.
import { _, figure, language, ngettext } from "../../shared/i18n.js";
import { isAtEnd } from "../gin/columns.js";
import { soleLeader } from "../gin/rounds.js";
import { finalsOf, isFinalScoreOnly, scoreGame, talliesOf, unknownSides } from "../gin/sheet.js";
import { nameOf } from "./names.js";
import { named } from "./round_words.js";
import { describeGoal } from "./rule_words.js";

/**
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeTitle(sheet, names) {
  const { game, way, standing } = sheet;
  if (isFinalScoreOnly(sheet) && !game.abandoned) return _("Final score");
  if (game.abandoned) return titleOfUnwon(sheet);
  if (standing.winner === null) return _("Round %(number)s · %(goal)s", { number: standing.entered + 1, goal: describeGoal(game.rules) });
  const seats = way.sides[standing.winner];
  const name = nameOf(names, seats);
  return seats.length > 1
    ? ngettext("%(names)s win in %(num)s round", "%(names)s win in %(num)s rounds", standing.played, { names: name })
    : ngettext("%(name)s wins in %(num)s round", "%(name)s wins in %(num)s rounds", standing.played, { name });
}

/**
 * Points over many games on paper are kept as a running tally that is closed with no round.
 * @param {{isTally: boolean, abandoned: boolean, rounds: number}} game
 */
export function describeUnwon({ isTally, abandoned, rounds }) {
  if (abandoned) return isTally && !rounds ? _("points from paper") : _("abandoned");
  return isTally ? _("running tally") : _("unfinished");
}

/** @param {Sheet} sheet */
export function titleOfUnwon({ game, way, standing }) {
  const words = describeUnwon({ isTally: way.isRunningTally, abandoned: game.abandoned, rounds: standing.entered });
  return words[0].toUpperCase() + words.slice(1);
}

/**
 * The lines of the final tally, as `tally_lines` in scorekeeper/wording/result_words.py has them.
 * @param {Sheet} sheet
 * @param {boolean} [toFillIn] Whether lines that are still empty stay.
 * @returns {{label: string, amounts: (number[] | undefined)[], sums?: string[][]}[]} Figures are by column, then by side.
 */
export function tallyLines({ way, standing: { columns } }, toFillIn = false) {
  const { rules } = way;
  const tallies = talliesOf(columns, way);
  const line = (/** @type {string} */ label, /** @type {keyof FinalTally} */ part, isPossible = true) => ({ label, amounts: tallies.map((tally) => tally?.[part]), isPossible });
  const sums = columns.map(({ boxes, winner }) => boxes.map((count) => (winner !== null && count ? `${count} × ${rules.box_bonus}` : "")));
  const bonuses = [
    { ...line(_("Boxes, %(bonus)d each", { bonus: rules.box_bonus }), "boxes", rules.box_bonus > 0), sums },
    line(_("Game bonus"), "gameBonus", rules.game_bonus > 0),
    line(rules.shutout === "double_everything" ? _("Schneider") : _("Shutout"), "shutoutBonus", rules.shutout !== "none" && way.sides.length === 2),
    line(_("Game 3 counts double"), "doubling", way.layout.isDoubled(2)),
  ].filter(({ amounts, isPossible }) => amounts.flat().some(Boolean) || (toFillIn && isPossible && !tallies.every(Boolean)));
  return [...(bonuses.length ? [line(_("Points"), "points"), ...bonuses] : []), line(_("Final tally"), "totals")];
}

/**
 * Why play goes on at a tie, or who leads a running tally.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeLead({ way, standing }, names) {
  const tied = standing.columns.find(({ totals, winner }) => winner === null && isAtEnd(totals, way, standing.played));
  if (tied) return _("Tied at %(points)s, so play goes on.", { points: Math.max(...tied.totals) });
  const { totals } = standing.columns[0];
  const leader = soleLeader(totals);
  if (!way.isRunningTally || leader === null) return "";
  const points = totals[leader] - Math.max(...totals.filter((total, side) => side !== leader));
  const name = nameOf(names, way.sides[leader]);
  return way.sides[leader].length > 1
    ? _("%(names)s lead by %(points)s.", { names: name, points })
    : _("%(name)s leads by %(points)s.", { name, points });
}

/**
 * Returns a sentence such as “Margaret won, 108 to 52.”
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeResult(sheet, names) {
  const { way, standing: { columns, winner } } = sheet;
  if (winner === null) return "";
  const totals = (columns.length > 1 && finalsOf(columns, way)) || columns[0].totals;
  const others = totals.filter((total, side) => side !== winner).sort((a, b) => b - a).map(figure);
  const values = { points: totals[winner], others: listOf(others) };
  const name = nameOf(names, way.sides[winner]);
  if (unknownSides(sheet).length) return _("Won by %(name)s.", { name });
  if (columns.length > 1 && totals[0] === totals[1]) return _("Level at %(points)s, so game 3 decides: won by %(name)s.", { name, points: totals[0] });
  return way.sides[winner].length > 1
    ? _("%(names)s won, %(points)s to %(others)s.", { names: name, ...values })
    : _("%(name)s won, %(points)s to %(others)s.", { name, ...values });
}

/**
 * Who has won, or else each side's total.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function describeScore(sheet, names) {
  const totalsOf = (/** @type {number} */ side) => listOf(sheet.standing.columns.map(({ totals }) => figure(totals[side])));
  const totals = sheet.way.sides.map((seats, side) => named(nameOf(names, seats), totalsOf(side)));
  return describeResult(sheet, names) || `${totals.join(", ")}.`;
}

/** @param {Game} game As a correction would leave it. */
export function describeNewTotals(game) {
  const { way, standing: { columns } } = scoreGame(game);
  const totals = listOf(way.sides.map((seats, side) => columns.map((column) => figure(column.totals[side])).join(" · ")));
  return _("The totals become %(totals)s.", { totals });
}

/** @param {string[]} items */
export function listOf(items) {
  return new Intl.ListFormat(language() === "en" ? "en-GB" : language()).format(items);
}

/**
 * @param {number[]} wins
 * @param {Way} way
 * @param {string[]} names
 */
export function describeWins(wins, way, names) {
  if (wins.length > 2) return wins.map((count, side) => named(nameOf(names, way.sides[side]), count)).join(", ");
  const leader = soleLeader(wins);
  if (leader === null) return ngettext("level at %(num)s game each", "level at %(num)s games each", wins[0]);
  const [name, ahead, behind] = [nameOf(names, way.sides[leader]), wins[leader], wins[1 - leader]];
  return way.sides[leader].length > 1
    ? ngettext("%(names)s lead %(num)s game to %(behind)s", "%(names)s lead %(num)s games to %(behind)s", ahead, { names: name, behind })
    : ngettext("%(name)s leads %(num)s game to %(behind)s", "%(name)s leads %(num)s games to %(behind)s", ahead, { name, behind });
}

/** @param {Summary} summary */
export function describeFeat({ feat }) {
  if (!feat) return "";
  return feat.kind === "shutout" ? _("Shutout") : _("Came back from %(points)s behind", { points: feat.amount });
}
