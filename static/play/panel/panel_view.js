// The entry panel: the keys for the draft's step, and the row of buttons below them.
import { _ } from "../../shared/i18n.js";
import { pageState } from "../actions/navigation.js";
import { startRematch } from "../actions/new_games.js";
import { canUndo, record, takeBack, undoReopensOldGame } from "../actions/recording.js";
import { changeTo } from "../storage/changes.js";
import { WAITING_TABLE, hasLeftFirstStep, seatsAt, stepOf } from "../storage/draft.js";
import { thisLink } from "../storage/links.js";
import { prefers } from "../storage/preferences.js";
import { button, h } from "../views/element.js";
import { nightLink } from "../views/page_links.js";
import { cardOfWin, sendButton } from "../views/win_view.js";
import { describeTables, describeUpcard } from "../words/round_words.js";
import { knockerKeys, outKeys, scorerKeys, seatingKeys, tableKeys, upcardKeys } from "./choice_keys.js";
import { correctionView } from "./correction_view.js";
import { keypadView, meldKeys, saveButton } from "./count_keys.js";
import { questionView, rivalView } from "./rival_view.js";

/** @import { Keys } from "../actions/keys.js" */

/** @type {Record<string, (keys: Keys) => Child[]>} */
const STEPS = {
  table: tableKeys,
  seating: seatingKeys,
  upcard: upcardKeys,
  who: knockerKeys,
  scorer: scorerKeys,
  other: (keys) => [h("h2", {}, _("How the round ended")), h("div", { class: "keys others" }, otherEndings(keys, "other"))],
  out: outKeys,
  melded: meldKeys,
  keypad: keypadView,
};

/** @param {Keys} keys */
export function panelView(keys) {
  const { open, draft } = keys;
  const step = stepOf(open.sheet, draft);
  if (step === "overview") return panel(step, _("Correct a round"), correctionView(keys, countCardsButton(keys)));
  if (step === "rival") return panel(step, _("One question"), rivalView(keys));
  if (step === "end" && reopening().isAsked) return panel("question", _("One question"), reopeningQuestion(open));
  if (step === "end" || step === "abandoned") return panel(step, _("After the game"), [endRow(open, step)]);
  const label = step === "keypad" ? _("Keypad") : _("How the round ended");
  return panel(step, label, [stripView(keys, step), ...STEPS[step](keys), buttonRow(keys, step)]);
}

/**
 * @param {string} step
 * @param {string} label
 * @param {Child[]} children
 */
export function panel(step, label, children) {
  return h("section", { id: "panel", key: `panel ${step}`, tabindex: -1, "aria-label": label }, children);
}

/**
 * What stays in view above the keys: who plays, and the upcard. A tap changes either.
 * @param {Keys} keys
 * @param {string} step
 */
function stripView(keys, step) {
  const { open: { game, way, names }, draft } = keys;
  const { seating, upcard, asks, purpose, otherPlay } = draft;
  if (["seating", "scorer", "other"].includes(step) || draft.step === "upcard" || !seating) return false;
  const isFixed = asks || otherPlay || (purpose === "enter" && game.deal.finished) || draft.key === WAITING_TABLE;
  const canReseat = way.seatings(seating).length > 0 && !isFixed;
  const parts = [
    canReseat &&
      button([h("span", {}, describeTables(seating, names), " · ", h("u", {}, _("Change")))], () => keys.change({ step: "seating" })),
    upcard && way.usesUpcard && button(limitView(way, upcard), () => keys.change({ step: "upcard" }), { class: "limit" }),
    step === "who" && seatsAt(draft).length > 2 && way.handSize === 7 && h("p", { class: "soft" }, _("Deal seven cards each.")),
  ].filter(Boolean);
  return parts.length > 0 && h("div", { class: asks ? "row strip settled" : "row strip" }, parts);
}

/**
 * @param {Way} way
 * @param {Upcard} upcard
 */
function limitView(way, upcard) {
  const values = { card: describeUpcard(upcard), limit: way.knockLimit(upcard) };
  const limit = values.limit
    ? _("Upcard %(card)s: knock with %(limit)d or less", values)
    : _("Upcard %(card)s: gin only", values);
  const large = h("strong", { "aria-hidden": true }, values.limit || _("Gin"));
  return [large, h("span", {}, way.doubles(upcard) ? `${limit} · ${_("spades double")}` : limit)];
}

/**
 * @param {Keys} keys
 * @param {string} step
 */
function buttonRow(keys, step) {
  const { open, draft } = keys;
  const isAside = step === "seating" || step === "other" || draft.step === "upcard";
  /** @type {Child[]} */
  let others = isAside ? [] : otherEndings(keys, step);
  const showAllKeys = () => keys.change({ wantsAllKeys: true, step: draft.purpose === "correct" ? "result" : undefined });
  if (step === "scorer") others = [button(_("Other…"), showAllKeys)];
  else if (prefers("bigKeys")) others = [!isAside && !draft.asks && button(_("Other…"), () => keys.change({ step: "other" }))];
  return h(
    "div",
    { class: "row buttons" },
    hasLeftFirstStep(open.game, draft) ? button(_("Back"), () => keys.back()) : undoButton(open),
    others,
    step === "keypad" && saveButton(keys),
  );
}

/**
 * No winner saves at once, so it is placed furthest from Undo.
 * @param {Keys} keys
 * @param {string} step
 * @returns {Child[]}
 */
function otherEndings(keys, step) {
  const { open, draft } = keys;
  const hasWaitingTable = draft.key === WAITING_TABLE || (draft.purpose === "enter" && open.game.deal.finished);
  const hasTable = draft.table !== undefined;
  const canCount = hasTable && step !== "upcard" && !(open.way.usesUpcard && !draft.upcard);
  return [
    canCount && countCardsButton(keys),
    !draft.asks && !hasWaitingTable && button(_("Points"), () => keys.givePoints()),
    !draft.asks && hasTable && button(_("No winner"), () => keys.noWinner(), { "data-saves": true }),
  ];
}

/** @param {Keys} keys */
function countCardsButton(keys) {
  return !keys.draft.play?.points && button(_("Count cards"), () => keys.startCounting());
}

/** @param {OpenGame} open */
function undoButton(open) {
  const undo = () => (undoReopensOldGame(open) ? (reopening().isAsked = true) : takeBack(open, "undo"));
  return button(_("Undo"), undo, { disabled: !canUndo(open) });
}

/** Whether Undo is asking before it reopens a game from an earlier evening. */
export function reopening() {
  return pageState("reopening", () => ({ isAsked: false }));
}

/** @param {OpenGame} open */
function reopeningQuestion(open) {
  const answer = (/** @type {boolean} */ reopens) => () => {
    reopening().isAsked = false;
    if (reopens) takeBack(open, "undo");
  };
  const asked = _("This game was won on an earlier evening. Undo reopens it, which changes the all-time count.");
  return questionView(asked, [[_("Leave it as it is"), answer(false)], [_("Reopen the game"), answer(true)]]);
}

/**
 * @param {OpenGame} open
 * @param {string} step
 */
function endRow(open, step) {
  const isMember = !thisLink.group?.guest;
  const isFromPaper = step === "abandoned" && open.way.isRunningTally && !open.sheet.standing.entered;
  const resume = () => record(open, changeTo(open.game, { abandoned: false }));
  return h(
    "div",
    { class: "row buttons" },
    undoButton(open),
    step === "end" && sendButton(cardOfWin(open)),
    step === "end" && nightLink(_("Back to the night"), "button primary"),
    isMember && step === "end" && !open.game.table && button(_("Rematch"), () => startRematch(open), { class: "primary" }),
    isMember && step === "abandoned" && !isFromPaper && button(_("Resume this game"), resume, { class: "primary" }),
    isMember && isFromPaper && h("a", { class: "button", href: `#${open.game.uid}/rules` }, _("Correct it")),
  );
}
