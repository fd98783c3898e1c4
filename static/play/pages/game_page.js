// The whole screen, rendered from what the phone has stored.
import { _ } from "../../shared/i18n.js";
import { edition } from "../actions/edition.js";
import { isFirstGame, state } from "../actions/open_game.js";
import { recordNextDealer } from "../actions/recording.js";
import { panel, panelView } from "../panel/panel_view.js";
import { putBackQuestion } from "../questions/put_back_view.js";
import { binnedView, oldQuestionView, refusalView, strandedView } from "../questions/refusal_view.js";
import { twoSheetsView } from "../questions/two_sheets_view.js";
import { draftOf, isBegun } from "../storage/draft.js";
import { hasUnsaved, heldGames } from "../storage/held_games.js";
import { prefers } from "../storage/preferences.js";
import { comparisonOf } from "../sync/adopting.js";
import { oldQuestion } from "../sync/release_1_outbox.js";
import { boardView } from "../views/board_view.js";
import { button, h } from "../views/element.js";
import { barView, download, pageLink } from "../views/header_view.js";
import { resultView } from "../views/result_view.js";
import { roundsView } from "../views/rounds_view.js";
import { announcementView, describeUnsaved, statusView } from "../views/status_view.js";
import { winView } from "../views/win_view.js";
import { describeTitle } from "../words/result_words.js";
import { detailsPage } from "./details_page.js";
import { binPage, gamesPage } from "./games_page.js";
import { pageFrame } from "./page_parts.js";
import { printPage } from "./print_page.js";
import { houseRulesPage, newGamePage } from "./setup_pages.js";

/** @import { OpenGame } from "../actions/open_game.js" */

/** @type {Record<string, () => View[]>} */
const PAGES = { games: gamesPage, new: newGamePage, bin: binPage };
/** @type {Record<string, (open: OpenGame) => View[]>} */
const GAME_PAGES = { rules: houseRulesPage, details: detailsPage, print: printPage };

/**
 * @param {OpenGame | null} open
 * @param {HeldGame[]} unsaved
 * @returns {View[]}
 */
export function screenView(open, unsaved) {
  if (state.group?.gone) return shutOutView(state.group.gone, unsaved);
  if (state.view === "game" && open) return gameView(open, unsaved);
  if (open) return GAME_PAGES[state.view](open);
  const page = { ...PAGES, ...edition.pages }[state.view];
  if (page) return page();
  if (state.connection === "offline") return gamesPage();
  const heading = state.group?.heading;
  return pageFrame({ title: _("Gin Rummy") }, [h("p", {}, (!state.uid && heading) || _("Opening the game…"))]);
}

/**
 * @param {OpenGame} open
 * @param {HeldGame[]} unsaved
 */
function gameView(open, unsaved) {
  const { held, game, sheet, way, names } = open;
  const { heading, current } = state.group ?? {};
  const putBack = putBackQuestion(unsaved);
  const comparison = !putBack && comparisonOf(held, state.answers);
  if (comparison) {
    const shown = twoSheetsView(held, comparison);
    return frame(
      [barView(_("Two phones kept score"), way), boardView(shown.sheet, shown.names)],
      [sheetView([shown.rounds], false), panel("sheets", _("One question"), shown.question)],
    );
  }
  const draft = draftOf(sheet);
  const showsResult = sheet.standing.winner !== null && !game.abandoned && !isBegun(draft);
  const isEmpty = !sheet.standing.entered && !game.deal.finished;
  const rounds = [
    showsResult && resultView(open),
    !showsResult && isFirstGame() && h("p", { class: "offer-row", key: "phone" }, pageLink(_("Add a phone"), "share", { class: "button" })),
    roundsView(open, draft),
    isEmpty && h("p", { class: "hint" }, _("Play a round, then enter how it ended. A tap on a saved round corrects it.")),
  ];
  const question = putBack || questionOf(open, draft);
  const table = game.table ? _("Table %(number)d", { number: game.table.number }) : current === game.uid && heading;
  const title = [table, titleOf(open, draft)].filter(Boolean).join(" · ");
  const isAtRest = !question && !showsResult && !isBegun(draft);
  const hasRounds = isAtRest && sheet.standing.entered > 1;
  let keys = question ? panel("question", _("One question"), question) : panelView(open, draft);
  if (hasRounds && state.showsAllRounds) keys = backToKeysView();
  return frame(
    [barView(title, way, { isWon: showsResult, hasRounds }), showsResult ? winView(open) : boardView(sheet, names, dealerSwitch(open, draft))],
    [sheetView(rounds, showsResult), !putBack && statusView(unsaved, open, draft), keys, announcementView(open)],
    [isAtRest && "at-rest", prefers("bigKeys") && "big"],
  );
}

function backToKeysView() {
  const back = button(_("Back to the keys"), () => (state.showsAllRounds = false), { class: "primary", "data-key": "escape" });
  return panel("rounds", _("Rounds"), [h("div", { class: "row buttons" }, back)]);
}

/**
 * What a tap on the dealer's badge does, before the first round. A club night's link may not do that.
 * @param {OpenGame} open
 * @param {Draft} draft
 */
function dealerSwitch(open, draft) {
  const { game, sheet } = open;
  const hasBegun = sheet.standing.entered > 0 || game.deal.seating || game.deal.finished || isBegun(draft);
  return hasBegun || state.group?.guest ? undefined : () => recordNextDealer(open);
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
function questionOf(open, draft) {
  const { held } = open;
  const old = oldQuestion();
  if (old) return oldQuestionView(old);
  if (held.saved.deleted && open.game.deleted) return binnedView(held);
  if (held.saved.uid in state.stranded && hasUnsaved(held)) return strandedView(held, state.stranded[held.saved.uid]);
  if (open.game.deleted && !held.refusal) return binnedView(held);
  return held.refusal && draft.purpose !== "correct" && refusalView(open, held.refusal);
}

/**
 * @param {OpenGame} open
 * @param {Draft} draft
 */
function titleOf({ sheet, names }, { purpose, position: number }) {
  if (purpose === "correct") return _("Correcting round %(number)d", { number });
  return purpose === "insert" ? _("Insert before round %(number)d", { number }) : describeTitle(sheet, names);
}

/**
 * @param {string} message
 * @param {HeldGame[]} unsaved
 */
function shutOutView(message, unsaved) {
  const waiting = describeUnsaved(unsaved);
  const advice = state.group?.guest
    ? _("It stays on this phone, and is sent if the organiser reopens the night. Or download it, for the organiser to import.")
    : _("It stays on this phone, and is sent once you open a link that works.");
  const content = [
    h("p", { role: "alert" }, message),
    waiting && h("p", {}, waiting, " ", advice),
    heldGames(state.group?.tag).length > 0 && button(_("Download game file"), download, { class: "wide" }),
    h("a", { class: "button wide", href: "/new" }, _("Go to the start page")),
  ];
  return frame([h("div", { class: "bar" }, h("h1", {}, _("Gin Rummy")))], [h("div", { class: "page" }, content)], ["paged"]);
}

/**
 * @param {Child[]} content
 * @param {boolean} isFromTop If false, the list opens at the latest round.
 */
function sheetView(content, isFromTop) {
  const props = { id: "sheet", key: `sheet ${state.uid} ${isFromTop}`, class: isFromTop ? "from-top" : undefined, tabindex: 0 };
  return h("section", { ...props, "aria-label": _("Rounds") }, h("div", {}, content));
}

/**
 * @param {Child[]} header
 * @param {Child[]} main
 * @param {(string | false)[]} [classes]
 */
function frame(header, main, classes = []) {
  return [h("div", { class: ["frame", ...classes.filter(Boolean)].join(" ") }, h("header", {}, header), h("main", {}, main))];
}
