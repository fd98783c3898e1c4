// A game's sheet for paper. The page shows it as it prints.
import { _, figure, signed } from "../../shared/i18n.js";
import { openWholeGame } from "../actions/open_game.js";
import { hasAllRounds } from "../gin/positions.js";
import { isFinalScoreOnly, openingTotals, unknownSides } from "../gin/sheet.js";
import { eveningOf } from "../storage/evenings.js";
import { shapeOf } from "../views/board_view.js";
import { button, h, playerName } from "../views/element.js";
import { chartView, talliesView } from "../views/result_view.js";
import { lineDetail, lineHeadline } from "../words/line_words.js";
import { describeWorth } from "../words/money_words.js";
import { nameOf, shownNames } from "../words/names.js";
import { describeResult } from "../words/result_words.js";
import { describeDay, describeRound, describeVersus } from "../words/round_words.js";
import { rulesInBrief, wayTitle } from "../words/rule_words.js";
import { pageFrame } from "./page_parts.js";

const EMPTY_ROWS = 8;
const LONGEST_NAME_IN_A_ROW = 24;

/** @param {OpenGame} open */
export function printPage(open) {
  const { game, sheet, way } = openWholeGame() ?? open;
  const { players } = game;
  const isWon = sheet.standing.winner !== null;
  let result = describeResult(sheet, players) || (way.isRunningTally ? _("Running tally.") : _("Not finished."));
  if (game.abandoned) result = _("Abandoned.");
  const sides = way.sides.map((seats) => nameOf(players, seats));
  const hasRace = isWon && way.layout.columns === 1 && sheet.lines.length > 1;
  return pageFrame({ title: _("Score sheet"), back: [_("Game"), game.uid] }, [
    button(_("Print this page"), () => print(), { class: "primary wide" }),
    h(
      "article",
      { class: "paper" },
      h("div", { class: "paper-head" }, h("h2", {}, describeVersus(sides)), h("p", {}, describeDay(game.date, { dateStyle: "full" }))),
      h("p", {}, h("b", {}, result), " ", !game.abandoned && describeWorth(sheet, players).join(" ")),
      !hasAllRounds(game) && h("p", {}, _("This phone has not fetched the game's earliest rounds yet.")),
      h("div", { class: "scrolls", tabindex: 0, role: "group", "aria-label": _("Rounds") }, paperTable(sheet, sides)),
      isWon && !unknownSides(sheet).length && h("div", { class: "tallies" }, talliesView(sheet, players)),
      hasRace && h("figure", {}, chartView(sheet), h("figcaption", {}, sides.map(raceKey))),
      game.note && h("p", { class: "note", dir: "auto" }, game.note),
      h("p", { class: "soft in-brief" }, _("%(way)s: %(rules)s", { way: wayTitle(game), rules: rulesInBrief(game).join(" · ") })),
    ),
  ]);
}

/**
 * @param {string} name
 * @param {number} side
 */
function raceKey(name, side) {
  return h("span", {}, h("svg", { "aria-hidden": true }, h("polyline", { class: `p${side}`, points: "0,5 26,5" })), " ", playerName(name));
}

/**
 * @param {Sheet} sheet
 * @param {string[]} sides
 */
function paperTable(sheet, sides) {
  const { game, way, lines, standing } = sheet;
  const columns = standing.columns.map((column, index) => (standing.columns.length > 1 ? _("Game %(number)d", { number: index + 1 }) : _("Total")));
  const blank = sides.map(() => ["", ...columns.map(() => "")]);
  const isOpen = standing.winner === null && !game.abandoned;
  const waiting = Object.values(game.deal.finished ?? {}).map((play) => describeRound(play, game.players));
  const rows = [
    Object.keys(game.opening).length > 0 && hasAllRounds(game) && paperRow("", _("Opening totals"), openingTotals(game, way).map((total) => ["", figure(total)])),
    ...lines.flatMap((line, index) => {
      const [evening, before] = [line, lines[index - 1]].map((other) => other?.round.entered && eveningOf(other.round.entered));
      return [way.isRunningTally && evening && evening !== before && paperRow("", h("b", {}, describeDay(evening)), blank), playedRow(sheet, line)];
    }),
    ...Array.from({ length: isOpen ? EMPTY_ROWS : 0 }, (unused, index) => paperRow(standing.entered + index + 1, waiting[index], blank)),
  ];
  const names = sides.map((name) => h("th", { colspan: columns.length + 1, class: "starts side" }, playerName(name)));
  const headings = sides.flatMap(() => [h("th", { class: "starts" }, _("Points")), ...columns.map((title) => h("th", {}, title))]);
  const head = h("thead", {}, h("tr", {}, h("th", { colspan: 2, rowspan: 2, class: "words" }, _("Round")), names), h("tr", {}, headings));
  return h("table", { class: `paper-rounds ${shapeOf(way)}` }, head, h("tbody", {}, rows));
}

/**
 * @param {Sheet} sheet
 * @param {Line} line
 */
function playedRow(sheet, line) {
  const { game, way } = sheet;
  const { score, written, after } = line;
  const cells = score.points.map((points, side) => {
    if (unknownSides(sheet).includes(side)) return ["", "?"];
    const totals = after.columns.map((column, index) => (written.includes(index) ? figure(column.totals[side]) : ""));
    return [points || score.winners.includes(side) ? signed(points) : "", ...totals];
  });
  const names = game.players.some((name) => name.length > LONGEST_NAME_IN_A_ROW) ? shownNames(game.players) : game.players;
  const words = isFinalScoreOnly(sheet) ? _("Final score") : [lineHeadline(line, way, names), " ", h("small", {}, lineDetail(line, way, names))];
  return paperRow(after.entered, words, cells);
}

/**
 * @param {number | string} number
 * @param {Child | Child[]} words
 * @param {string[][]} cells By side: the points, and then the total in each column.
 */
function paperRow(number, words, cells) {
  const figures = cells.flatMap(([points, ...totals]) => [h("td", { class: "starts" }, points), ...totals.map((total) => h("td", { class: "running" }, total))]);
  return h("tr", {}, h("td", { class: "number" }, number), h("td", { class: "words" }, words), figures);
}
