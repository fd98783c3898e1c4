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
  const remarks = isPlaying ? [describeLead(sheet, names), describeStakes(way.rules), ...describeWorth(sheet, names), describeTonightsMoney(sheet, names)] : [];
  const remark = remarks.filter(Boolean).join(" ");
  const sides = way.sides.map((seats, side) => {
    const words = !game.abandoned && badgeOf(sheet, names, side);
    const switches = changeDealer && seats.includes(sheet.seating.dealer);
    let badge = words && h("span", { class: "badge" }, words, switches && h("span", { "aria-hidden": true }, " ⇄"));
    if (badge && switches) badge = button([badge, h("span", { class: "spoken" }, " ", _("Change who deals first"))], changeDealer, { class: "dealer" });
    const players = seats.flatMap((seat, index) => [index > 0 && " & ", playerName(names[seat])]);
    return h(
      "li",
      { class: `p${side}` },
      h("p", { class: "who" }, h("b", { class: "fit" }, players), badge),
      unknownSides(sheet).includes(side)
        ? h("div", { class: "column closed" }, h("strong", {}, "?"))
        : standing.columns.map((column, index) => columnView(sheet, index, side)),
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
 * @param {Sheet} sheet
 * @param {number} index
 * @param {number} side
 */
function columnView({ game, way, standing }, index, side) {
  const { totals, boxes, winner } = standing.columns[index];
  const { target, gin_boxes: ginBoxes, undercut_boxes: undercutBoxes, box_bonus: boxBonus } = way.rules;
  const total = totals[side];
  const isSeries = way.layout.columns > 1;
  const showsBoxes = Boolean((ginBoxes || undercutBoxes || hasStake(way)) && boxBonus && !way.isRunningTally);
  let note = "";
  if (isSeries && winner !== null) {
    note = winner === side ? _("won ✓") : _("closed");
  } else if (standing.winner === null && !game.abandoned && target && total < target) {
    const isFalling = way.endsBelowZero && total < 0 && total > -target;
    note = isFalling ? _("%(points)s to %(limit)s", { points: target + total, limit: -target }) : _("needs %(points)s", { points: target - total });
  }
  return h(
    "div",
    { class: winner === null ? "column" : "column closed" },
    isSeries && h("i", {}, _("Game %(number)d", { number: index + 1 })),
    h("strong", { class: "fit" }, figure(total)),
    h("small", {}, showsBoxes && h("span", {}, ngettext("%(num)s box", "%(num)s boxes", boxes[side])), h("span", {}, note)),
    target && h("progress", { max: target, value: total, "aria-hidden": true }),
  );
}
