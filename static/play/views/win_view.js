// The winner and the score, in place of the board, and the card that Send result makes of them.
import { append, find } from "../../shared/dom.js";
import { _, figure, pgettext } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { sum } from "../gin/rounds.js";
import { finalsOf, unknownSides } from "../gin/sheet.js";
import { eveningOf } from "../storage/evenings.js";
import { summaryOf } from "../storage/summaries.js";
import { nameOf } from "../words/names.js";
import { describeFeat, describeResult, describeWins } from "../words/result_words.js";
import { describeDay } from "../words/round_words.js";
import { boardView } from "./board_view.js";
import { h } from "./element.js";

/** @param {OpenGame} open */
export function winView(open) {
  const { sheet, way, names } = open;
  const { headline, earned, counts } = wordsOfWin(open);
  const isPlain = way.sides.length === 2 && way.layout.columns === 1 && !unknownSides(sheet).length;
  const [first, second] = [Number(sheet.standing.winner), Number(!sheet.standing.winner)].map((side) =>
    h("strong", { class: `p${side}` }, figure(sheet.standing.columns[0].totals[side])),
  );
  return h(
    "div",
    { class: "win lit", key: "win" },
    h(
      "div",
      { class: "on-felt", "aria-hidden": true },
      isPlain && h("img", { src: find("#screen").dataset.cards, alt: "" }),
      h("p", { class: "display fit" }, headline),
      isPlain && h("p", { id: "board", class: "figures" }, first, h("span", {}, pgettext("between two scores", "to")), second),
    ),
    h("h2", { class: "spoken" }, describeResult(sheet, names)),
    !isPlain && boardView(sheet, names),
    earned && h("p", { class: "earned" }, earned),
    counts && h("p", { class: "counts" }, counts),
  );
}

/**
 * The script that acts on this button is fetched at the first win, from the phone's own copy if need be.
 * @param {import("../../sending/picture.js").Card} card
 * @param {string} [label]
 * @param {object} [props]
 */
export function sendButton(card, label = _("Send result"), props = { class: "send" }) {
  const { sending } = find("#screen").dataset;
  if (!find(`script[src="${sending}"]`)) append(document.head, "script", { type: "module", src: sending });
  const labels = {
    title: _("Send result"),
    advice: _("Save the picture or copy the text, and put it in a message."),
    save: _("Save the picture"),
    copy: _("Copy the text"),
    copied: _("Copied"),
    close: _("Close"),
  };
  return h("button", { type: "button", ...props, "data-send": JSON.stringify(card), "data-send-labels": JSON.stringify(labels) }, label);
}

/**
 * The card has names in full, since its reader is not at the table.
 * @param {OpenGame} open
 * @returns {import("../../sending/picture.js").Card}
 */
export function cardOfWin(open) {
  const { game, sheet, way } = open;
  const { columns, winner } = sheet.standing;
  const { headline, earned, allTime } = wordsOfWin({ ...open, names: game.players });
  const totals = (columns.length > 1 && finalsOf(columns, way)) || columns[0].totals;
  const scores = way.sides.map((seats, side) => {
    return { name: nameOf(game.players, seats), figure: unknownSides(sheet).includes(side) ? "?" : figure(totals[side]), side };
  });
  const steps = [sheet.start, ...sheet.lines.map((line) => line.after)];
  const standing = allTime && sum(allTime) > 1 ? _("All time: %(standing)s.", { standing: describeWins(allTime, way, game.players) }) : "";
  return {
    title: [_("Gin Rummy"), game.date && describeDay(game.date)].filter(Boolean).join(" · "),
    headline,
    scores: scores.sort((a, b) => Number(b.side === winner) - Number(a.side === winner) || totals[b.side] - totals[a.side]),
    earned,
    race: columns.length === 1 && steps.length > 2 ? way.sides.map((seats, side) => steps.map((step) => step.columns[0].totals[side])) : undefined,
    footer: standing,
    sentence: [_("Gin Rummy: %(result)s", { result: describeResult(sheet, game.players) }), earned && `${earned}.`, standing].filter(Boolean).join(" "),
  };
}

/** @param {OpenGame} open */
function wordsOfWin({ game, sheet, way, names }) {
  const winner = Number(sheet.standing.winner);
  const name = nameOf(names, way.sides[winner]);
  const summary = summaryOf(sheet, 0);
  const { evening, allTime, isAsHeard } = edition.winsOf(summary);
  const score = (/** @type {number[]} */ wins) =>
    wins.length === 2 ? `${figure(wins[winner])}–${figure(wins[1 - winner])}` : describeWins(wins, way, names);
  const counts = [
    sum(evening) > 1 && (game.date >= eveningOf() ? _("Tonight %(score)s", { score: score(evening) }) : _("That evening %(score)s", { score: score(evening) })),
    allTime && sum(allTime) > 0 && _("All time %(score)s", { score: score(allTime) }),
  ];
  return {
    headline: way.sides[winner].length > 1 ? _("%(names)s win", { names: name }) : _("%(name)s wins", { name }),
    // The server's line is used only while it is current, since a correction may have made it untrue.
    earned: (isAsHeard && game.earned) || describeFeat(summary),
    counts: counts.filter(Boolean).join(" · "),
    allTime,
  };
}
