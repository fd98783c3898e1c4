// The steps that ask for a count: the keypad, and the cards in runs and sets.
import { _, figure } from "../../shared/i18n.js";
import { changeOf } from "../actions/saving.js";
import { roundCount } from "../gin/positions.js";
import { withChanges } from "../storage/changes.js";
import { addedUp, currentAsk, currentText, faultOf, isLastAsk, lacksOtherTable, playOf, roundOf } from "../storage/draft.js";
import { button, h } from "../views/element.js";
import { withTerms } from "../views/terms.js";
import { nameOf } from "../words/names.js";
import { describeNewTotals } from "../words/result_words.js";
import { describeGoingOut, describePoints } from "../words/round_words.js";

/** @import { Keys } from "../actions/keys.js" */

const MELD_SIZES = [0, 3, 4, 5, 6, 7, 8, 9, 10];

/** @param {Keys} keys */
export function keypadView(keys) {
  const { open: { way }, draft } = keys;
  const play = playOf(draft);
  const text = currentText(draft);
  const digit = (/** @type {string} */ value) => button(value, () => keys.digit(value), { "data-key": value, "data-repeats": true });
  const negate = () => keys.retype((old) => (old.startsWith("-") ? old.slice(1) : `-${old}`));
  const sign = play.points
    ? button("±", negate, { "aria-label": _("Plus or minus"), "data-key": "-", disabled: !way.layout.takesCorrections })
    : button("+", () => keys.retype((old) => old.replace(/\d$/, "$&+")), { "aria-label": _("Add a card"), "data-key": "+" });
  const erase = button("⌫", () => keys.retype((old) => old.slice(0, -1)), { "aria-label": _("Erase"), "data-key": "backspace", "data-repeats": true });
  // A count that is too low may only be half typed.
  const fault = draft.insisted || addedUp(text) > way.maxDeadwood ? faultOf(way, draft) : "";
  const shown = /\d/.test(text) ? figure(addedUp(text)) : text.replace("-", "−");
  return [
    h(
      "div",
      { class: "ask" },
      prompt(fault, totalsAfter(keys) || saidSoFar(keys, play), question(keys, play)),
      !isForOneSide(draft) && switchFor(keys, play),
      h("output", {}, text.includes("+") && h("small", {}, text), h("b", { class: "fit" }, shown)),
    ),
    h("div", { class: "keys" }, [..."123456789"].map(digit), sign, digit("0"), erase),
  ];
}

/** @param {Keys} keys */
export function meldKeys(keys) {
  const { seat, what } = currentAsk(keys.draft);
  const name = keys.open.names[seat];
  const inRuns = what === "sets" ? (playOf(keys.draft).hands?.[seat].runs ?? 0) : 0;
  const choices = MELD_SIZES.map((cards) =>
    button(cards, () => keys.melded(cards), {
      "data-key": cards === 10 ? 1 : cards,
      disabled: cards + inRuns > 10 || (what === "sets" && cards === 5),
    }),
  );
  const asked =
    what === "sets"
      ? prompt("", _("%(runs)d in runs.", { runs: inRuns }), _("%(name)s's cards in sets", { name }))
      : prompt("", "", _("%(name)s's cards in runs", { name }));
  return [h("div", { class: "ask" }, asked), h("div", { class: "keys" }, choices)];
}

/**
 * The button shows the round's result before it is tapped.
 * @param {Keys} keys
 */
export function saveButton(keys) {
  const { open: { way, names }, draft } = keys;
  const saves = isLastAsk(draft) && !lacksOtherTable(draft);
  let [label, detail] = [saves ? _("Save") : _("Next"), ""];
  if (saves && !faultOf(way, draft)) {
    const { points, result } = way.score(draft.purpose === "enter" ? playOf(draft) : roundOf(draft));
    const given = describePoints(points, way, names);
    const outcome = { knock: _("knock"), undercut: _("undercut"), gin: _("gin"), big_gin: _("big gin"), points: _("points"), melds: _("melds") }[result] ?? "";
    const isForSeveral = points.filter(Boolean).length > 1;
    label = _("Save: %(result)s", { result: isForSeveral ? outcome : given });
    detail = [isForSeveral ? given : outcome, describeNet(keys)].filter(Boolean).join("; ");
  }
  return button([h("span", {}, label), " ", h("small", {}, detail)], () => keys.next(), { class: "primary", "data-key": "enter" });
}

/**
 * What a partnership's round comes to, if this table completes it.
 * @param {Keys} keys
 */
function describeNet({ open: { game, sheet, way, names }, draft }) {
  if (draft.purpose !== "enter" || draft.position <= roundCount(game)) return "";
  const { round } = way.collect(game.deal, sheet.seating, draft.table ?? 0, playOf(draft));
  return round?.tables ? _("net %(arithmetic)s", { arithmetic: describePoints(way.score(round).points, way, names) }) : "";
}

/**
 * @param {string} fault
 * @param {string} said
 * @param {string} asked
 */
function prompt(fault, said, asked) {
  return h("p", { "aria-live": "polite" }, h("span", { class: fault ? "fault" : "soft" }, fault || said), " ", h("b", {}, withTerms(asked, "deadwood", "layOffs")));
}

/**
 * Gives the new totals when an earlier round is edited, because the board does not show them yet.
 * @param {Keys} keys
 */
function totalsAfter({ open: { game, way }, draft }) {
  const isWhole = /\d/.test(currentText(draft)) && isLastAsk(draft) && !lacksOtherTable(draft) && !faultOf(way, draft);
  const change = draft.purpose !== "enter" && isWhole && changeOf(game, draft);
  return change && change.round_key ? describeNewTotals(withChanges(game, [change])) : "";
}

/**
 * Whether only the scorer's points are asked for, as after “Who scored?”.
 * @param {Draft} draft
 */
function isForOneSide({ purpose, play, asks }) {
  return purpose !== "correct" && Boolean(play?.points) && asks?.length === 1;
}

/**
 * @param {Keys} keys
 * @param {Round} play
 */
function saidSoFar({ open: { names }, draft }, play) {
  if (play.points) return draft.purpose === "correct" || isForOneSide(draft) ? "" : _("Leave empty for none.");
  if (play.hands) return _("%(runs)d in runs, %(sets)d in sets.", play.hands[currentAsk(draft).seat]);
  return `${describeGoingOut(play, names)}.`;
}

/**
 * @param {Keys} keys
 * @param {Round} play
 */
function question({ open: { way, names }, draft }, play) {
  const { seat } = currentAsk(draft);
  if (play.points) return _("%(name)s's points", { name: nameOf(names, way.sides[way.sideOf(seat)]) });
  const name = names[seat];
  if (play.outcome !== "knock") return _("%(name)s's deadwood", { name });
  // Without the knocker's cards, Count cards could lay nothing off.
  const hands = play.cards?.hands ?? {};
  const isCountedAlone = seat in hands && !(Number(play.by) in hands);
  return isCountedAlone ? _("%(name)s's deadwood, before lay-offs", { name }) : _("%(name)s's deadwood, after lay-offs", { name });
}

/**
 * The switch beside the keypad: Big gin for a gin, and Correction for points.
 * @param {Keys} keys
 * @param {Round} play
 */
export function switchFor(keys, { outcome, correction = false }) {
  const amend = (/** @type {Partial<Round>} */ changes) => () => keys.change({ play: { ...keys.draft.play, ...changes } });
  if (outcome === "gin" || outcome === "big_gin") {
    const isBig = outcome === "big_gin";
    return button(_("Big gin"), amend({ outcome: isBig ? "gin" : "big_gin" }), { "aria-pressed": isBig, "data-key": "b" });
  }
  const canCorrect = outcome === "points" && keys.open.way.layout.takesCorrections;
  return canCorrect && button(_("Correction"), amend({ correction: !correction }), { "aria-pressed": correction });
}
