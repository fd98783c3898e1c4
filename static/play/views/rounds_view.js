// The rounds, from the top as on paper. A tap on one corrects it.
import { _, figure, signed } from "../../shared/i18n.js";
import { correctRound, correctWaitingTable } from "../actions/correcting.js";
import { pageState } from "../actions/navigation.js";
import { serverIsNeeded, tell } from "../actions/news.js";
import { sumBySide } from "../gin/columns.js";
import { isFinalScoreOnly, openingTotals } from "../gin/sheet.js";
import { WAITING_TABLE } from "../storage/draft.js";
import { eveningOf, eveningOfRound } from "../storage/evenings.js";
import { earlierRounds } from "../storage/long_games.js";
import { lineDetail, lineHeadline } from "../words/line_words.js";
import { nameOf } from "../words/names.js";
import { describeDay, describePoints, describeRound } from "../words/round_words.js";
import { shapeOf } from "./board_view.js";
import { button, h, playerName } from "./element.js";
import { withTerms } from "./terms.js";

const ROUNDS_AT_A_TIME = 60;

/** How many rounds to show once a person has asked for earlier ones, and until then 0. */
export function earlierRoundsWanted() {
  const { shown } = roundsState();
  return shown > ROUNDS_AT_A_TIME ? shown : 0;
}

function roundsState() {
  return pageState("rounds", () => ({ shown: ROUNDS_AT_A_TIME }), "game");
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
export function roundsView(open, draft) {
  const { game, sheet, way, names } = open;
  const lines = sheet.lines.slice(-Math.max(roundsState().shown, sheet.standing.entered - draft.position + 1));
  const hasEarlier = lines.length < sheet.standing.entered;
  const markedKey = draft.purpose === "enter" ? undefined : draft.key;
  const evenings = way.isRunningTally ? lines.map(({ round }) => eveningOfRound(round)) : [];
  const rows = lines.flatMap((line, index) => {
    const startsEvening = evenings[index] && evenings[index] !== evenings[index - 1];
    const control = button("", () => correctRound(open, line), { "aria-label": _("Edit round %(number)d", { number: line.after.entered }) });
    return [
      startsEvening && h("li", { class: "day", key: `day ${line.key}` }, describeDay(evenings[index])),
      roundRow(line, way, names, { isMarked: line.key === markedKey, isFinalScore: isFinalScoreOnly(sheet), control }),
    ];
  });
  const opening = openingTotals(game, way).map((total, side) => totalCell(side, nameOf(names, way.sides[side]), total, true));
  const waiting = Object.entries(game.deal.finished ?? {}).map(([table, play]) => {
    const words = [describeRound(play, names), " ", h("small", {}, _("Waiting for the other table"))];
    const control = button("", () => correctWaitingTable(open, Number(table), play), { "aria-label": _("Edit the table that has finished") });
    return sheetRow(WAITING_TABLE, words, { number: sheet.standing.entered + 1, isMarked: markedKey === WAITING_TABLE, control });
  });
  return h(
    "ol",
    { class: `rounds ${shapeOf(way)}`, key: "rounds" },
    hasEarlier && h("li", { class: "aside", key: "earlier" }, h("p", {}, button(_("Earlier rounds"), () => showEarlier(game), { "data-repeats": true }))),
    !hasEarlier && Object.keys(game.opening).length > 0 && sheetRow("opening", [_("Opening totals")], { totals: opening }),
    rows,
    waiting,
    way.isRunningTally && tonightRow(open),
  );
}

/**
 * @param {Line} line
 * @param {Way} way
 * @param {string[]} names
 * @param {{isMarked?: boolean, isFinalScore?: boolean, control?: Child, remark?: string}} options
 */
export function roundRow(line, way, names, { isMarked, isFinalScore, control, remark }) {
  const { score } = line;
  const detail = lineDetail(line, way, names);
  const points = score.winners.length > 0 && [", ", h("b", {}, signed(score.points[score.winners[0]]))];
  const headline = score.result === "undercut" ? withTerms(lineHeadline(line, way, names), "undercut") : lineHeadline(line, way, names);
  const words = [headline, points, " ", h("small", {}, detail, detail && remark && " · ", h("span", { class: "remark" }, remark))];
  const totals = totalsOf(line, way, names);
  return sheetRow(line.key, isFinalScore ? [_("Final score")] : words, { number: line.after.entered, result: score.result, totals, isMarked, control });
}

/**
 * @param {string} key
 * @param {(Child | Child[])[]} words
 * @param {{number?: number, result?: string, totals?: View[], isMarked?: boolean, control?: Child}} parts
 */
function sheetRow(key, words, { number, result = "", totals, isMarked, control }) {
  const cells = [h("span", { class: "number" }, number), h("span", { class: `what ${result}` }, ...words), totals && h("span", { class: "totals" }, totals)];
  return h("li", { key, class: isMarked ? "marked" : undefined }, h("div", { class: "round" }, cells), control);
}

/**
 * Each side's total, or with several columns, the winner's total in each.
 * @param {Line} line
 * @param {Way} way
 * @param {string[]} names
 */
function totalsOf({ score, written, after: { columns } }, way, names) {
  const name = (/** @type {number} */ side) => nameOf(names, way.sides[side]);
  if (columns.length > 1) {
    return score.winners.flatMap((side) =>
      columns.map(({ totals }, index) => (written.includes(index) ? totalCell(side, name(side), totals[side], true) : h("span", {}, "–"))),
    );
  }
  return (written.length ? columns[0].totals : []).map((total, side) => {
    const isWinner = score.winners.includes(side);
    return totalCell(side, name(side), total, isWinner || score.points[side] !== 0, isWinner ? 0 : score.points[side]);
  });
}

/**
 * @param {number} side
 * @param {string} name
 * @param {number} total
 * @param {boolean} hasScored
 * @param {number} [change] Shown where the round's headline does not give it.
 */
function totalCell(side, name, total, hasScored, change = 0) {
  return h(
    "span",
    { class: hasScored ? `p${side} scored` : undefined },
    h("span", { class: "spoken" }, playerName(name), " "),
    figure(total),
    change !== 0 && h("small", {}, signed(change)),
  );
}

/** @param {Game} game */
function showEarlier(game) {
  const needsFetching = roundsState().shown >= game.rounds.length && !earlierRounds(game);
  if (needsFetching) tell(serverIsNeeded());
  else roundsState().shown += ROUNDS_AT_A_TIME;
}

/** @param {OpenGame} open */
function tonightRow({ sheet, way, names }) {
  const tonight = eveningOf();
  const gains = sheet.lines.filter((line) => eveningOfRound(line.round) === tonight).map((line) => line.score.points);
  if (!gains.length) return false;
  const points = describePoints(sumBySide(gains), way, names);
  return h("li", { class: "subtotal", key: "tonight" }, _("Tonight: %(points)s", { points }));
}
