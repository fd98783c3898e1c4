// The totals, as scorekeeper/web/common/sheet_presenter.py has them.
import { _, figure, ngettext } from "../../shared/i18n.js";
import { unknownSides } from "../gin/sheet.js";
import { hasStake } from "../gin/stakes.js";
import { describeStakes, describeWorth } from "../words/money_words.js";
import { describeLead } from "../words/result_words.js";
import { button, h, playerName } from "./element.js";
import { describeTonightsMoney } from "./tonights_money.js";

/**
 * The class by which the styles lay out the board and the rounds.
 * @param {Way} way
 */
export function shapeOf(way) {
  if (way.layout.columns > 1) return "series";
  return way.sides.length > 2 ? "many" : "pair";
}

/**
 * @param {Sheet} sheet
 * @param {string[]} names
 * @param {() => void} [changeDealer]
 */
export function boardView(sheet, names, changeDealer) {
  const { game, way, standing } = sheet;
  const isPlaying = standing.winner === null && !game.abandoned;
  const remarks = [describeLead(sheet, names), describeStakes(way.rules), ...describeWorth(sheet, names), isPlaying && describeTonightsMoney(sheet, names)];
  const remark = isPlaying && remarks.filter(Boolean).join(" ");
  const sides = way.sides.map((seats, side) => {
    const badge = !game.abandoned && badgeOf(sheet, names, side);
    const players = seats.flatMap((seat, index) => [index > 0 && " & ", playerName(names[seat])]);
    return h(
      "li",
      { class: `p${side}` },
      h("p", { class: "who" }, h("b", { class: "fit" }, players), badge && badgeView(badge, seats.includes(sheet.seating.dealer) && changeDealer)),
      unknownSides(sheet).includes(side)
        ? h("div", { class: "column closed" }, h("strong", {}, "?"))
        : standing.columns.map((column, index) => columnView(way, column, index, side, isPlaying)),
    );
  });
  return h(
    "div",
    { id: "board" },
    h("ul", { class: `board ${shapeOf(way)}` }, sides),
    remark && h("p", { class: "remark" }, remark),
  );
}

/**
 * @param {string} words
 * @param {(() => void) | false | undefined} changeDealer
 */
function badgeView(words, changeDealer) {
  if (!changeDealer) return h("span", { class: "badge" }, words);
  const badge = h("span", { class: "badge" }, words, h("span", { "aria-hidden": true }, " ⇄"));
  return button([badge, h("span", { class: "spoken" }, " ", _("Change who deals first"))], changeDealer, { class: "dealer" });
}

/**
 * @param {Sheet} sheet
 * @param {string[]} names
 * @param {number} side
 */
function badgeOf({ way, standing, seating }, names, side) {
  const seats = way.sides[side];
  if (standing.winner !== null) return side === standing.winner ? _("winner") : "";
  if (seats.includes(seating.dealer)) return seats.length > 1 ? _("%(name)s deals", { name: names[seating.dealer] }) : _("deals");
  return seating.tables.flat().some((seat) => seats.includes(seat)) ? "" : _("sits out");
}

/**
 * @param {Way} way
 * @param {Column} column
 * @param {number} index
 * @param {number} side
 * @param {boolean} isPlaying
 */
function columnView(way, column, index, side, isPlaying) {
  const { rules } = way;
  const total = column.totals[side];
  const arePlayedFor = rules.gin_boxes || rules.undercut_boxes || hasStake(way);
  const showsBoxes = Boolean(arePlayedFor && rules.box_bonus && !way.isRunningTally);
  return h(
    "div",
    { class: column.winner === null ? "column" : "column closed" },
    way.layout.columns > 1 && h("i", {}, _("Game %(number)d", { number: index + 1 })),
    h("strong", { class: "fit" }, figure(total)),
    h(
      "small",
      {},
      showsBoxes && h("span", {}, ngettext("%(num)s box", "%(num)s boxes", column.boxes[side])),
      h("span", {}, noteOf(way, column, side, isPlaying)),
    ),
    rules.target && h("progress", { max: rules.target, value: total, "aria-hidden": true }),
  );
}

/**
 * @param {Way} way
 * @param {Column} column
 * @param {number} side
 * @param {boolean} isPlaying
 */
function noteOf({ rules: { target }, layout, endsBelowZero }, { totals, winner }, side, isPlaying) {
  const total = totals[side];
  if (winner !== null && layout.columns > 1) return winner === side ? _("won ✓") : _("closed");
  if (!isPlaying || !target || total >= target) return "";
  if (endsBelowZero && total < 0 && total > -target) return _("%(points)s to %(limit)s", { points: target + total, limit: -target });
  return _("needs %(points)s", { points: target - total });
}
