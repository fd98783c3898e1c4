// Below a win: what the game was worth, the final tally and the chart of the totals.
import { _, figure } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { edition } from "../actions/edition.js";
import { hasAllRounds } from "../gin/positions.js";
import { finalsOf, talliesOf, unknownSides } from "../gin/sheet.js";
import { hasStake } from "../gin/stakes.js";
import { eveningOf } from "../storage/evenings.js";
import { isFirstGame, thisLink } from "../storage/links.js";
import { describeWorth } from "../words/money_words.js";
import { nameOf } from "../words/names.js";
import { describeResult } from "../words/result_words.js";
import { describeDay } from "../words/round_words.js";
import { shapeOf } from "./board_view.js";
import { h, playerName } from "./element.js";
import { pageLink } from "./page_links.js";

const CHART = { width: 340, height: 110, left: 34, margin: 8 };

/** @param {OpenGame} open */
export function resultView({ game, sheet, way, names }) {
  const worth = describeWorth(sheet, names);
  const isLevel = way.layout.columns > 1 && new Set(finalsOf(sheet.standing.columns, way)).size === 1;
  return h(
    "div",
    { class: "result", key: "result" },
    game.date < eveningOf() && h("p", { class: "soft" }, describeDay(game.date)),
    game.note && h("p", { class: "note" }, game.note),
    isLevel && h("p", { "aria-hidden": true }, describeResult(sheet, names)),
    worth.length > 0 && h("p", { class: "debts" }, worth.join(" "), " ", hasStake(way) && pageLink(_("Settle up"), "settle")),
    !unknownSides(sheet).length && talliesView(sheet, names),
    keepLinkOffer(),
    edition.notices("win"),
    way.layout.columns === 1 && sheet.lines.length > 1 && hasAllRounds(game) && chartView(sheet),
    h("p", { class: "offer-row" }, pageLink(_("Print"), "print", { class: "button" })),
  );
}

/** Offers Keep the link after a group's first game, until that is tapped or dismissed. */
function keepLinkOffer() {
  const seen = `linkOffered:${thisLink.group?.tag}`;
  if (!isFirstGame() || load(seen)) return false;
  return h(
    "p",
    { class: "offer-row keep", onclick: () => store(seen, true) },
    h("span", {}, _("Keep the way back to your games, for a new phone.")),
    pageLink(_("Keep the link"), "keep", { class: "button" }),
    h("button", { type: "button", "aria-label": _("Dismiss") }, "×"),
  );
}

/**
 * One table for each column, after their sum if there are several.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
export function talliesView({ way, standing: { columns } }, names) {
  const { rules } = way;
  const tallies = talliesOf(columns, way).flatMap((tally) => (tally ? [tally] : []));
  const titles = tallies.map((tally, index) => (tallies.length > 1 ? _("Game %(number)d", { number: index + 1 }) : ""));
  const tables = tallies.map((tally, index) => {
    /** @type {[string, number[]][]} */
    const bonuses = [
      [_("Boxes, %(bonus)d each", { bonus: rules.box_bonus }), tally.boxes],
      [_("Game bonus"), tally.gameBonus],
      [rules.shutout === "double_everything" ? _("Schneider") : _("Shutout"), tally.shutoutBonus],
      [_("Game 3 counts double"), tally.doubling],
    ];
    const earned = bonuses.filter(([, amounts]) => amounts.some(Boolean));
    if (earned.length) earned.unshift([_("Points"), tally.points]);
    return tallyTable(titles[index], [...earned, [_("Final tally"), tally.totals]], way, names);
  });
  if (tallies.length === 1) return tables;
  /** @type {[string, number[]][]} */
  const games = tallies.map((tally, index) => [titles[index], tally.totals]);
  return [tallyTable(_("The series"), [...games, [_("All three"), finalsOf(columns, way) ?? []]], way, names), ...tables];
}

/**
 * @param {string} title
 * @param {[string, number[]][]} lines The last is the total.
 * @param {Way} way
 * @param {string[]} names
 */
function tallyTable(title, lines, way, names) {
  const heads = way.sides.map((seats, side) => h("th", { class: `p${side}` }, h("div", { class: "fit" }, playerName(nameOf(names, seats)))));
  const rows = lines.map(([label, amounts], index) => {
    const showsZero = index === 0 || index === lines.length - 1;
    return h("tr", {}, h("th", {}, label), amounts.map((amount) => h("td", {}, (amount !== 0 || showsZero) && figure(amount))));
  });
  const head = h("thead", {}, h("tr", {}, h(title ? "th" : "td", {}, title), heads));
  return h("table", { class: `tally ${shapeOf(way)}` }, head, h("tbody", {}, rows));
}

/** @param {Sheet} sheet */
export function chartView({ way, start, lines }) {
  const { width, height, left, margin } = CHART;
  const steps = [start, ...lines.filter((line) => line.written.length).map((line) => line.after)];
  const totals = steps.map((standing) => standing.columns[0].totals);
  const levels = way.rules.target ? [0, way.rules.target] : [0];
  const [low, high] = [Math.min(...levels, ...totals.flat()), Math.max(1, ...levels, ...totals.flat())];
  const x = (/** @type {number} */ step) => Math.round(left + ((width - left - margin) * step) / (steps.length - 1));
  const y = (/** @type {number} */ total) => Math.round(margin + ((height - 2 * margin) * (high - total)) / (high - low));
  return h(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": _("The totals, round by round. The list of rounds gives the figures.") },
    levels.flatMap((level) => [
      h("line", { x1: left, x2: width - margin, y1: y(level), y2: y(level) }),
      h("text", { x: left - 4, y: y(level) + 4 }, figure(level)),
    ]),
    way.sides.map((seats, side) =>
      h("polyline", { class: `p${side}`, points: totals.map((bySide, step) => `${x(step)},${y(bySide[side])}`).join(" ") }),
    ),
  );
}
