// A game: its totals, its rounds, and the keys or a question.
import { _ } from "../../shared/i18n.js";
import { Keys } from "../actions/keys.js";
import { pageState, place } from "../actions/navigation.js";
import { news } from "../actions/news.js";
import { recordNextDealer } from "../actions/recording.js";
import { hasPlay } from "../gin/positions.js";
import { panel, panelView, reopening } from "../panel/panel_view.js";
import { putBackQuestion } from "../questions/put_back_view.js";
import { binnedView, refusalView, strandedView } from "../questions/refusal_view.js";
import { twoGamesQuestion } from "../questions/two_games_view.js";
import { twoSheetsView } from "../questions/two_sheets_view.js";
import { draftOf, hasLeftFirstStep, isBegun, storeDraft } from "../storage/draft.js";
import { hasUnsaved } from "../storage/held_games.js";
import { isFirstGame, thisLink } from "../storage/links.js";
import { prefers } from "../storage/preferences.js";
import { strandedGames } from "../sync/status.js";
import { boardView } from "../views/board_view.js";
import { button, h } from "../views/element.js";
import { barView, menuState } from "../views/header_view.js";
import { lessonView } from "../views/lesson_view.js";
import { pageLink } from "../views/page_links.js";
import { resultView } from "../views/result_view.js";
import { roundsView } from "../views/rounds_view.js";
import { announcementView, statusView } from "../views/status_view.js";
import { winView } from "../views/win_view.js";
import { describeTitle } from "../words/result_words.js";
import { countInGamePage } from "./cards/count_pages.js";
import { frame } from "./page_parts.js";

/**
 * @param {OpenGame} open
 * @param {HeldGame[]} unsaved
 */
export function gamePage(open, unsaved) {
  const { held, game, sheet, way, names } = open;
  const { heading, current } = thisLink.group ?? {};
  const putBack = putBackQuestion(unsaved);
  const shown = !putBack && twoSheetsView(held);
  if (shown) {
    return frame(
      [barView(_("Two phones kept score"), way), boardView(shown.sheet, shown.names)],
      [sheetView([shown.rounds], false), panel("sheets", _("One question"), shown.question)],
    );
  }
  const draft = draftOf(sheet);
  const keys = new Keys(open, draft);
  const showsResult = sheet.standing.winner !== null && !game.abandoned && !isBegun(draft);
  const isEmpty = !hasPlay(game);
  const question = putBack || questionOf(keys);
  if (draft.counting && !question) return countInGamePage(keys, draft.counting);
  const lesson = !question && lessonView(keys);
  const rounds = [
    showsResult && resultView(open),
    isEmpty && lesson,
    !showsResult && isFirstGame() && h("p", { class: "offer-row", key: "phone" }, pageLink(_("Add a phone"), "share", { class: "button" })),
    roundsView(open, draft),
    !isEmpty && lesson,
    isEmpty && !lesson && !game.abandoned && h("p", { class: "hint" }, _("Play a round, then enter how it ended. A tap on a saved round corrects it.")),
  ];
  const table = game.table ? _("Table %(number)d", { number: game.table.number }) : current === game.uid && heading;
  const title = [table, titleOf(keys)].filter(Boolean).join(" · ");
  const isAtRest = !question && !showsResult && !isBegun(draft);
  const hasRounds = isAtRest && sheet.standing.entered > 1;
  const backToKeys = hasRounds && showsAllRounds() && h("div", { class: "row buttons" }, button(_("Back to the keys"), toggleAllRounds, { class: "primary" }));
  let entry = question ? panel("question", _("One question"), question) : panelView(keys);
  if (backToKeys) entry = panel("rounds", _("Rounds"), [backToKeys]);
  const roundsButton = hasRounds && button(_("Rounds"), toggleAllRounds, { class: "all-rounds", "aria-expanded": showsAllRounds() });
  return frame(
    [barView(title, way, { isWon: showsResult, roundsButton }), showsResult ? winView(open) : boardView(sheet, names, dealerSwitch(keys))],
    [sheetView(rounds, showsResult || Boolean(isEmpty && lesson)), !putBack && statusView(unsaved, open), entry, announcementView(open)],
    [isAtRest && "at-rest", prefers("bigKeys") && "big"],
  );
}

/**
 * @param {OpenGame} open
 * @returns {import("../device/going_back.js").OpenParts}
 */
export function openPartsOfGame(open) {
  const draft = draftOf(open.sheet);
  const keys = new Keys(open, draft);
  const isInnerStep = draft.purpose === "correct" ? draft.asks || draft.step : draft.step === "rival";
  const parts = [
    hasLeftFirstStep(open.game, { ...draft, counting: undefined }) && (() => storeDraft(open.game.uid, null)),
    isInnerStep && (() => keys.back()),
    draft.counting && (() => keys.stopCounting()),
    showsAllRounds() && toggleAllRounds,
    reopening().isAsked && (() => (reopening().isAsked = false)),
    menuState().isOpen && (() => (menuState().isOpen = false)),
  ];
  return parts.filter((close) => typeof close === "function");
}

/** After a tap on Rounds, the keys stay hidden until the next change, such as the correction of a round. */
function allRoundsState() {
  return pageState("all rounds", () => ({ shownAfter: /** @type {string | null} */ (null) }), "game");
}

function showsAllRounds() {
  return allRoundsState().shownAfter === news.lastChange;
}

function toggleAllRounds() {
  allRoundsState().shownAfter = showsAllRounds() ? null : news.lastChange;
}

/**
 * What a tap on the dealer's badge does, before the first round. A club night's link may not do that.
 * @param {Keys} keys
 */
function dealerSwitch({ open, draft }) {
  const { game, sheet } = open;
  const hasBegun = sheet.standing.entered > 0 || game.deal.seating || game.deal.finished || isBegun(draft);
  return hasBegun || thisLink.group?.guest ? undefined : () => recordNextDealer(open);
}

/** @param {Keys} keys */
function questionOf({ open, draft }) {
  const { held } = open;
  if (held.saved.deleted && open.game.deleted) return binnedView(held);
  if (strandedGames.has(held.saved.uid) && hasUnsaved(held)) return strandedView(held);
  if (open.game.deleted && !held.refusal) return binnedView(held);
  if (held.refusal) return draft.purpose !== "correct" && refusalView(open, held.refusal);
  return !isBegun(draft) && twoGamesQuestion(held.group);
}

/** @param {Keys} keys */
function titleOf({ open: { sheet, names }, draft: { purpose, position: number } }) {
  if (purpose === "correct") return _("Correcting round %(number)d", { number });
  return purpose === "insert" ? _("Insert before round %(number)d", { number }) : describeTitle(sheet, names);
}

/**
 * @param {Child[]} content
 * @param {boolean} isFromTop If false, the list opens at the latest round.
 */
function sheetView(content, isFromTop) {
  const props = { id: "sheet", key: `sheet ${place.uid} ${isFromTop}`, class: isFromTop ? "from-top" : undefined, tabindex: 0 };
  return h("section", { ...props, "aria-label": _("Rounds") }, h("div", {}, content));
}
