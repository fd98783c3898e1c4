// Correcting a round in place. Each part opens the keys that entered it, and the result shows before Save.
import { _, signed } from "../../shared/i18n.js";
import { askAgain, insertBefore, showTable, swapPlayers } from "../actions/correcting.js";
import { asksFor } from "../actions/keys.js";
import { ownPage } from "../actions/navigation.js";
import { changeOf, deleteCorrected, save } from "../actions/saving.js";
import { countsOf, isSameResult, knockCount, opponentsOf } from "../gin/rounds.js";
import { withChanges } from "../storage/changes.js";
import { WAITING_TABLE, asksWhoFirst, faultOf, playOf, roundOf, seatsAt, storeDraft } from "../storage/draft.js";
import { prefers } from "../storage/preferences.js";
import { button, h } from "../views/element.js";
import { nameOf } from "../words/names.js";
import { describeNewTotals } from "../words/result_words.js";
import { describeHand, describePoints, describeTables, describeUpcard, describeVersus, named } from "../words/round_words.js";
import { switchFor } from "./count_keys.js";

/** @import { Keys } from "../actions/keys.js" */

/**
 * @param {Keys} keys
 * @param {Child} countCards
 * @returns {Child[]}
 */
export function correctionView(keys, countCards) {
  const { open, draft } = keys;
  const play = playOf(draft);
  const canSwap = play.outcome !== "draw" && (play.points ? open.way.sides : seatsAt(draft)).length === 2;
  const canMove = open.way.isRunningTally && draft.key !== WAITING_TABLE && ownPage("evening");
  const fault = faultOf(open.way, draft);
  const result = describePoints(open.way.score(roundOf(draft)).points, open.way, open.names);
  const saving = button(_("Save: %(result)s", { result }), () => save(open, draft), { class: "primary", "data-key": "enter", disabled: Boolean(fault) });
  return [
    draft.otherPlay && !play.points && tableTabs(keys),
    h("div", { class: "parts" }, partsView(keys, play)),
    h(
      "div",
      { class: "row" },
      canSwap && button(_("Swap players"), () => swapPlayers(keys)),
      draft.key !== WAITING_TABLE && button(_("Insert before"), () => insertBefore(keys)),
      button(_("Delete"), () => deleteCorrected(open, draft)),
      play.outcome !== "draw" && countCards,
      canMove && h("a", { class: "button", href: `#${ownPage("evening")}/${draft.position}` }, _("Another evening")),
    ),
    consequenceView(keys, fault),
    h("div", { class: "row buttons" }, button(_("Cancel"), () => storeDraft(open.game.uid, null)), saving),
  ];
}

/** @param {Keys} keys */
function tableTabs(keys) {
  const { open: { names }, draft } = keys;
  const tabs = (draft.seating?.tables ?? []).map((seats, table) =>
    button(describeVersus(seats.map((seat) => names[seat])), () => showTable(keys, table), { "aria-pressed": table === draft.table }),
  );
  return h("div", { class: "row" }, tabs);
}

/**
 * @param {Keys} keys
 * @param {Round} play
 * @returns {Child[]}
 */
function partsView(keys, play) {
  const { open: { way, names }, draft } = keys;
  const seats = seatsAt(draft);
  const toStep = (/** @type {string} */ step) => () => keys.change({ step });
  const asks = asksFor(way, seats, play);
  const askFor = (/** @type {number} */ seat) => () => askAgain(keys, asks.filter((ask) => ask.seat === seat));
  if (play.outcome === "draw") return [button(_("No winner"), toStep("result"), { class: "whole" })];
  if (play.hands) {
    const hands = Object.entries(play.hands).map(([seat, hand]) => button(describeHand(names[Number(seat)], hand), askFor(Number(seat))));
    return [button(_("Hands counted"), toStep("result"), { class: "whole" }), ...hands];
  }
  if (play.points) {
    const points = way.sides.map((side) => button(named(nameOf(names, side), signed(play.points?.[side[0]] ?? 0)), askFor(side[0])));
    const scoring = way.sides.filter(([seat]) => play.points?.[seat]);
    if (scoring.length === 1 && prefers("pointsOnly") && !play.correction) {
      const scored = _("%(name)s scored", { name: nameOf(names, scoring[0]) });
      return [button(scored, toStep("scorer")), points[way.sides.indexOf(scoring[0])]];
    }
    return [button(_("Points only"), toStep("result"), { class: "whole" }), ...points, switchFor(keys, play)];
  }
  const count = knockCount(play);
  const canReseat = draft.seating && draft.key !== WAITING_TABLE && way.seatings(draft.seating).length > 0;
  return [
    button(_("%(name)s went out", { name: names[Number(play.by)] }), toStep(asksWhoFirst(draft) ? "who" : "result"), { class: "whole" }),
    button(count ? _("Knocked with %(count)d", { count }) : _("Gin"), toStep("result")),
    ...opponentsOf(play).map((seat) => button(_("%(name)s had %(count)d", { name: names[seat], count: countsOf(play)[seat] }), askFor(seat))),
    switchFor(keys, play),
    way.usesUpcard && button(_("Upcard %(card)s", { card: draft.upcard ? describeUpcard(draft.upcard) : "?" }), toStep("upcard")),
    canReseat && draft.seating && button(draft.otherPlay ? _("Other pairs") : describeTables(draft.seating, names), toStep("seating"), { class: "whole" }),
  ];
}

/**
 * Shows a text such as “Was Margaret +17. The totals become 25 and 54.”
 * @param {Keys} keys
 * @param {string} fault
 */
function consequenceView({ open: { game, way, names }, draft }, fault) {
  const change = !fault && changeOf(game, draft);
  const before = (change && change.old.round) || draft.original;
  if (!change || !before) return h("p", { class: "consequence fault", "aria-live": "polite" }, fault);
  if (isSameResult(before, roundOf(draft))) return h("p", { class: "consequence soft", "aria-live": "polite" }, _("Tap the part that was wrong."));
  return h(
    "p",
    { class: "consequence", "aria-live": "polite" },
    _("Was %(points)s.", { points: describePoints(way.score(before).points, way, names) }),
    " ",
    change.round_key && describeNewTotals(withChanges(game, [change])),
    (before.tables?.[draft.table ?? 0] ?? before).cards && [" ", _("Stored cards that no longer fit are dropped.")],
  );
}
