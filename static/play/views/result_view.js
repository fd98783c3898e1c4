// Below a win: what the game was worth, the final tally and the chart of the totals.
import { _, figure } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { edition } from "../actions/edition.js";
import { hasAllRounds } from "../gin/positions.js";
import { finalsOf, unknownSides } from "../gin/sheet.js";
import { hasStake } from "../gin/stakes.js";
import { eveningOf } from "../storage/evenings.js";
import { isFirstGame, thisLink } from "../storage/links.js";
import { describeWorth } from "../words/money_words.js";
import { nameOf } from "../words/names.js";
import { describeResult, tallyLines } from "../words/result_words.js";
import { describeDay } from "../words/round_words.js";
import { shapeOf } from "./board_view.js";
import { chartView } from "./chart_view.js";
import { h, playerName } from "./element.js";
import { pageLink } from "./page_links.js";
import { withTerms } from "./terms.js";
import { describeTonightsMoney } from "./tonights_money.js";

const CHART_HEIGHT = 110;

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
    worth.length > 0 && h("p", { class: "debts" }, [...worth, describeTonightsMoney(sheet, names)].join(" "), " ", hasStake(way) && pageLink(_("Settle up"), "settle")),
    !unknownSides(sheet).length && talliesView(sheet, names),
    keepLinkOffer(),
    edition.notices("win"),
    way.layout.columns === 1 && sheet.lines.length > 1 && hasAllRounds(game) && chartView(sheet, 0, CHART_HEIGHT),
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
export function talliesView(sheet, names) {
  const { way, standing: { columns } } = sheet;
  const lines = tallyLines(sheet);
  const titles = columns.map((column, index) => (columns.length > 1 ? _("Game %(number)d", { number: index + 1 }) : ""));
  const byColumn = columns.map((column, index) => lines.map(({ label, amounts, sums }) => ({ label, amounts: amounts[index] ?? [], sums: sums?.[index] })));
  const tables = byColumn.map((own, index) => tallyTable(titles[index], own.filter(({ amounts }, place) => amounts.some(Boolean) || place === own.length - 1), way, names));
  if (columns.length === 1) return tables;
  const games = byColumn.map((own, index) => ({ label: titles[index], amounts: own[own.length - 1].amounts }));
  return [tallyTable(_("The series"), [...games, { label: _("All three"), amounts: finalsOf(columns, way) ?? [] }], way, names), ...tables];
}

/**
 * @param {string} title
 * @param {{label: string, amounts: number[], sums?: string[]}[]} lines The last is the total.
 * @param {Way} way
 * @param {string[]} names
 */
function tallyTable(title, lines, way, names) {
  const heads = way.sides.map((seats, side) => h("th", { class: `p${side}` }, h("div", { class: "fit" }, playerName(nameOf(names, seats)))));
  const rows = lines.map(({ label, amounts, sums }, index) => {
    const showsZero = index === 0 || index === lines.length - 1;
    const cells = amounts.map((amount, side) => h("td", {}, (amount !== 0 || showsZero) && figure(amount), sums && [" ", h("small", {}, sums[side])]));
    return h("tr", {}, h("th", {}, sums ? withTerms(label, "boxes") : label), cells);
  });
  const head = h("thead", {}, h("tr", {}, h(title ? "th" : "td", {}, title), heads));
  return h("table", { class: `tally ${shapeOf(way)}` }, head, h("tbody", {}, rows));
}
