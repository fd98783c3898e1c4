// A game's sheet for paper, as templates/printing/pad.html writes it.
import { _, ngettext } from "../../../shared/i18n.js";
import { edition } from "../../actions/edition.js";
import { openWholeGame } from "../../actions/open_game.js";
import { hasAllRounds } from "../../gin/positions.js";
import { sum } from "../../gin/rounds.js";
import { lineupOf, newestFirst } from "../../storage/summaries.js";
import { chartView } from "../../views/chart_view.js";
import { button, h, playerName } from "../../views/element.js";
import { describeWorth } from "../../words/money_words.js";
import { nameOf } from "../../words/names.js";
import { describeResult, describeWins, titleOfUnwon } from "../../words/result_words.js";
import { describeLongDay, describeVersus } from "../../words/round_words.js";
import { rulesInBrief, wayTitle } from "../../words/rule_words.js";
import { pageFrame } from "../page_parts.js";
import { fittedType, isTooWide } from "./pad_fitting.js";
import { Pad } from "./pad_rows.js";

/** @import { PadRow } from "./pad_rows.js" */

const RACE_HEIGHT = 150;

/** @param {OpenGame} open */
export function printPage(open) {
  const { game, sheet } = openWholeGame() ?? open;
  return pageFrame({ title: _("Score sheet"), back: [_("Game"), game.uid] }, [
    printButton(),
    !hasAllRounds(game) && h("p", {}, _("This phone has not fetched the game's earliest rounds yet.")),
    paperView(sheet),
  ]);
}

export function printButton() {
  return button(_("Print this page"), () => print(), { class: "primary wide" });
}

/** @param {Sheet} sheet */
function paperView(sheet) {
  const { game, way, standing, lines } = sheet;
  const toFillIn = standing.winner === null && !game.abandoned;
  // Letters stand for names that are too long for the pad.
  const isLettered = isTooWide(new Pad(sheet, game.players, toFillIn));
  const names = game.players.map((name, seat) => (isLettered ? "ABCD"[seat] : name));
  const key = isLettered ? game.players.map((name, seat) => [names[seat], name]) : [];
  const pad = new Pad(sheet, names, toFillIn);
  const sides = way.sides.map((seats) => nameOf(game.players, seats));
  const title = describeVersus(sides);
  const result = (!game.abandoned && describeResult(sheet, game.players)) || `${titleOfUnwon(sheet)}.`;
  const remarks = [...describeSeries(sheet, names), ...describeWorth(sheet, names)].join(" ");
  const rules = _("%(way)s: %(rules)s", { way: wayTitle(game), rules: rulesInBrief(game).join(" · ") });
  const { size, titleSize, hasRoomForChart } = fittedType(pad, { title, outcome: `${result} ${remarks}`, small: [key.flat().join(" "), game.note, rules] });
  const date = game.date ? describeLongDay(game.date) : [_("Date"), " ", h("span", { class: "write-in" })];
  return h(
    "article",
    { class: `sheet size-${size}${toFillIn ? " to-fill-in" : ""}` },
    h("div", { class: "sheet-head" }, h("h2", { class: `title-${titleSize}` }, unbroken(title, game.players)), h("p", {}, date)),
    h("p", { class: "outcome" }, h("b", {}, unbroken(result, game.players)), " ", unbroken(remarks, game.players)),
    isLettered && h("p", { class: "small key" }, key.map(([letter, name]) => h("span", { class: "whole" }, h("b", {}, letter), " ", playerName(name), " "))),
    padTable(pad),
    hasRoomForChart && lines.length > 1 && !toFillIn && raceView(sheet, sides),
    game.note && h("p", { class: "small note" }, game.note),
    h("p", { class: "small in-brief" }, rules),
  );
}

/**
 * How two sides stood after this game, if they had played more than one.
 * @param {Sheet} sheet
 * @param {string[]} names
 */
function describeSeries({ game, way }, names) {
  const all = (edition.summaries() ?? []).filter(({ deleted }) => !deleted);
  const own = all.find(({ uid }) => uid === game.uid);
  if (!own || way.sides.length > 2) return [];
  const later = all.filter((other) => other.winner !== null && lineupOf(other) === lineupOf(own) && newestFirst(other, own) < 0);
  const wins = (edition.winsOf(own).allTime ?? []).map((count, side) => count - later.filter((other) => other.sideKeys[Number(other.winner)] === own.sideKeys[side]).length);
  if (sum(wins) < 2) return [];
  return [wins[0] === wins[1] ? ngettext("Each has won %(num)s game.", "Each has won %(num)s games.", wins[0]) : `${describeWins(wins, way, names)}.`];
}

/**
 * No line ends inside one of these names.
 * @param {string} text
 * @param {string[]} names
 * @returns {Child[]}
 */
function unbroken(text, names) {
  const [name, ...shorter] = [...names].sort((one, other) => other.length - one.length);
  return name ? text.split(name).flatMap((part, index) => [index > 0 && h("span", { class: "whole", translate: "no" }, name), ...unbroken(part, shorter)]) : [text];
}

/** @param {Pad} pad */
function padTable({ names, extraTitles, headings, rows, tally }) {
  const sides = names.map((own) => h("th", { colspan: sum(headings.map(({ span }) => span)), class: "starts names" }, own.map((name) => h("div", {}, playerName(name)))));
  const extras = extraTitles.map((title) => h("th", { rowspan: 2, class: "heading extra" }, title));
  const columns = names.flatMap(() => headings.map(({ title, kind, span }, index) => h("th", { colspan: span, class: `heading ${kind}${index ? "" : " starts"}` }, title)));
  return h(
    "table",
    { class: "score-pad" },
    h("thead", {}, h("tr", {}, h("th", { rowspan: 2, colspan: 2, class: "words heading" }, _("Round")), extras, sides), h("tr", {}, columns)),
    h("tbody", {}, rows.map(padRowView)),
    tally.length > 0 && h("tbody", { class: "sums" }, tally.map(padRowView)),
  );
}

/** @param {PadRow} row */
function padRowView({ number, words, sum: arithmetic, extras, sides }) {
  const cells = sides.flatMap(({ figures, totals, sums }) => [
    ...figures.map((text, index) => h("td", { class: `${index === figures.length - 1 ? "gained" : "count"}${index ? "" : " starts"}` }, text)),
    ...totals.map((total, index) => h("td", { class: "running" }, total, sums && [" ", h("small", {}, sums[index])])),
  ]);
  const label = words ? h("th", { scope: "row", class: "words" }, words, arithmetic && [" ", h("small", {}, arithmetic)]) : h("td", { class: "words" });
  return h("tr", {}, h("td", { class: "number" }, number), label, extras.map((extra) => h("td", { class: "extra" }, extra)), cells);
}

/**
 * @param {Sheet} sheet
 * @param {string[]} sides
 */
function raceView(sheet, sides) {
  const keys = sides.map((name, side) => h("span", {}, h("svg", { "aria-hidden": true }, h("polyline", { class: `p${side}`, points: "0,5 26,5" })), " ", unbroken(name, sheet.game.players)));
  return h("figure", { class: "race" }, h("div", {}, sheet.standing.columns.map((column, index) => chartView(sheet, index, RACE_HEIGHT))), h("figcaption", {}, keys));
}
