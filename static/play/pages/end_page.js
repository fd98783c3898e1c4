// End the game now: count it as it stands, or do not count it.
import { _ } from "../../shared/i18n.js";
import { goTo } from "../actions/navigation.js";
import { serverIsNeeded } from "../actions/news.js";
import { openWholeGame } from "../actions/open_game.js";
import { record } from "../actions/recording.js";
import { hasAllRounds } from "../gin/positions.js";
import { isSameValue, soleLeader } from "../gin/rounds.js";
import { isOver, scoreGame } from "../gin/sheet.js";
import { changeTo } from "../storage/changes.js";
import { thisLink } from "../storage/links.js";
import { button, h } from "../views/element.js";
import { talliesView } from "../views/result_view.js";
import { describeWorth } from "../words/money_words.js";
import { describeResult } from "../words/result_words.js";
import { pageFrame } from "./page_parts.js";

/** @param {OpenGame} shown */
export function endPage(shown) {
  const open = openWholeGame() ?? shown;
  const { game, sheet, names } = open;
  const head = { title: _("End the game now"), back: /** @type {[string, string]} */ ([_("Game"), game.uid]) };
  if (isOver(game)) return pageFrame(head, [h("p", {}, _("This game is over."), " ", describeResult(sheet, names))]);
  const end = (/** @type {Values} */ values) => () => {
    goTo(game.uid, { replace: true });
    record(open, changeTo(game, values), "own");
  };
  const rules = { ...game.rules, round_limit: sheet.standing.played };
  const counted = scoreGame({ ...game, rules });
  const obstacle = obstacleToCounting(sheet, counted);
  const counting = obstacle
    ? [h("p", {}, obstacle)]
    : [
        h("p", { class: "soft" }, _("If you count it as it stands:")),
        h("h2", {}, describeResult(counted, names)),
        h("div", { class: "result" }, talliesView(counted, names)),
        describeWorth(counted, names).map((sentence) => h("p", { class: "stakes" }, sentence)),
        game.deal.finished && h("p", {}, _("The round that only one table has finished does not count.")),
        button(_("Count it as it stands"), end({ rules }), { class: "primary wide" }),
      ];
  const voidsMoney = !game.rules.hollywood && describeWorth(sheet, names).length > 0 && h("b", {}, _("The money that it has come to is then no longer owed."));
  const leaving = thisLink.group?.guest
    ? [h("p", { class: "soft" }, _("To end it without counting it, ask the organiser."))]
    : [button(_("Do not count it"), end({ abandoned: true }), { class: "wide" }), h("p", { class: "soft" }, _("It then stays in the list as nobody's win, and can be resumed."), " ", voidsMoney)];
  return pageFrame(head, [...counting, ...leaving]);
}

/**
 * @param {Sheet} sheet
 * @param {Sheet} counted The same with its round limit at the rounds played.
 * @returns {string} why the game cannot be counted as it stands, if so
 */
function obstacleToCounting({ game, way, standing }, counted) {
  const [{ totals }] = standing.columns;
  if (way.rules.hollywood) return _("A Hollywood series cannot be counted before its three games are over.");
  if (way.isRunningTally) return _("A running tally has no winner. It counts as it stands at any time.");
  if (!standing.played || soleLeader(totals) === null) return _("It can be counted once a round is played and someone leads.");
  if (!hasAllRounds(game)) return serverIsNeeded();
  // A correction is not a round played, so one that comes last would fall after the end.
  const hasSameTotals = isSameValue(counted.standing.columns[0].totals, totals);
  return hasSameTotals ? "" : _("It cannot be counted while its last line is a correction. Insert that before the last round instead.");
}
