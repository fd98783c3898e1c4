// The totals round by round, laid out as in scorekeeper/web/common/charts.py.
import { _, figure } from "../../shared/i18n.js";
import { h } from "./element.js";

const [CHART_RIGHT, CHART_MARGIN, ROOM_FOR_A_LABEL] = [332, 10, 16];

/**
 * @param {Sheet} sheet
 * @param {number} column
 * @param {number} height
 */
export function chartView({ way, start, lines }, column, height) {
  const { target } = way.rules;
  const totals = [start, ...lines.filter((line) => line.before.winner === null).map((line) => line.after)].map(({ columns }) => columns[column].totals);
  const levels = target ? [target, 0, ...(way.endsBelowZero ? [-target] : [])] : [];
  const low = Math.min(...levels, ...totals.flat());
  const high = Math.max(low + 1, ...levels, ...totals.flat());
  const left = 8 + 8 * Math.max(String(low).length, String(high).length);
  const x = (/** @type {number} */ step) => Math.round(left + ((CHART_RIGHT - left) * step) / (totals.length - 1));
  const y = (/** @type {number} */ total) => Math.round(CHART_MARGIN + ((height - 2 * CHART_MARGIN) * (high - total)) / (high - low));
  /** @type {number[]} */
  const marks = [];
  for (const level of [...levels, high, low]) if (marks.every((taken) => Math.abs(y(level) - y(taken)) > ROOM_FOR_A_LABEL)) marks.push(level);
  return h(
    "svg",
    { viewBox: `0 0 340 ${height}`, role: "img", "aria-label": _("The totals, round by round. The list of rounds gives the figures.") },
    marks.flatMap((level) => [h("line", { x1: left, x2: CHART_RIGHT, y1: y(level), y2: y(level) }), h("text", { x: left - 3, y: y(level) + 4 }, figure(level))]),
    way.sides.map((seats, side) => h("polyline", { class: `p${side}`, points: totals.map((bySide, step) => `${x(step)},${y(bySide[side])}`).join(" ") })),
  );
}
