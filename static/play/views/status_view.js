// Between the rounds and the keys: what just happened, and what is not saved yet.
import { _ } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { bringBack, canBringBack } from "../actions/discarding.js";
import { download } from "../actions/downloading.js";
import { edition } from "../actions/edition.js";
import { goTo, pageState, place } from "../actions/navigation.js";
import { clearNews, news } from "../actions/news.js";
import { takeBack } from "../actions/recording.js";
import { enterGame } from "../actions/whereabouts.js";
import { roundCount } from "../gin/positions.js";
import { isOver } from "../gin/sheet.js";
import { draftOf, isBegun } from "../storage/draft.js";
import { eveningOf, lastEveningOf } from "../storage/evenings.js";
import { isStorageFailing, loadHeld, needsAnswer } from "../storage/held_games.js";
import { thisLink } from "../storage/links.js";
import { ownGame, stayIn } from "../storage/own_game.js";
import { nextRedo } from "../storage/undoing.js";
import { strandedGames } from "../sync/status.js";
import { describeMovingOn } from "../words/notices.js";
import { describeScore } from "../words/result_words.js";
import { describeDay } from "../words/round_words.js";
import { button, h } from "./element.js";
import { unsavedLine } from "./unsaved_view.js";

/**
 * @param {HeldGame[]} unsaved
 * @param {OpenGame | null} open
 */
export function statusView(unsaved, open) {
  const unanswered = unsaved.find((held) => (needsAnswer(held) || strandedGames.has(held.saved.uid)) && (held.saved.uid !== place.uid || place.view !== "game"));
  const reopened = open?.game.reopened;
  return h(
    "div",
    { id: "notice", role: "status", key: "status" },
    isStorageFailing() &&
      noticeLine(
        "storage",
        _("This phone's storage is full or blocked. What is not saved yet is lost if you close this page."),
        unsaved.length > 0 && button(_("Download"), download),
      ),
    unanswered && noticeLine("unanswered", _("Another game cannot be saved until you have looked at it."), openButton(unanswered.saved.uid)),
    reopened &&
      load("reopenedSeen") !== reopened + place.uid &&
      noticeLine("reopened", _("A correction has reopened an earlier game."), [
        openButton(reopened),
        button("×", () => store("reopenedSeen", reopened + place.uid), { "aria-label": _("Dismiss") }),
      ]),
    edition.notices(place.view),
    open && oldGameLine(open),
    newsLine(open),
    unsavedLine(unsaved),
  );
}

/**
 * One sentence for a screen reader: what happened, and then the score.
 * @param {OpenGame} open
 */
export function announcementView({ sheet, names }) {
  const said = news.notice || news.saved;
  return h("p", { id: "announcement", key: "announcement", class: "spoken", role: "status" }, said && `${said} ${describeScore(sheet, names)}`);
}

/** @param {OpenGame | null} open */
function newsLine(open) {
  // A Redo that was dismissed stays away until the next change.
  const offer = pageState("redo", () => ({ dismissedAfter: /** @type {string | null} */ (null) }), "game");
  const canRedo = open && offer.dismissedAfter !== news.lastChange && !needsAnswer(open.held) && nextRedo(open.held) && !isBegun(draftOf(open.sheet));
  if (!news.notice && !canRedo) return false;
  // After the last Redo its button stays, so that it keeps the focus.
  const showsRedo = canRedo || news.notice === news.redone;
  const redo = open && showsRedo && button(_("Redo"), () => canRedo && takeBack(open, "redo"), { "aria-disabled": !canRedo });
  const dismiss = () => {
    clearNews();
    offer.dismissedAfter = news.lastChange;
  };
  const controls = [canBringBack() ? button(_("Bring it back"), bringBack) : redo, button("×", dismiss, { "aria-label": _("Dismiss") })];
  // In a game this is not announced, since the announcement of the score includes it.
  return h("div", { key: "news", class: news.notice ? "told" : undefined, "aria-live": open ? "off" : undefined }, h("p", {}, news.notice), controls);
}

/**
 * Warns that the game is from an earlier evening, so that no round goes into it unnoticed.
 * @param {OpenGame} open
 */
function oldGameLine({ game, way }) {
  const { next } = game;
  const isOld = roundCount(game) > 0 && !way.isRunningTally && lastEveningOf(game) < eveningOf();
  const hasNext = next && !thisLink.group?.guest && (!isOver(game) || ownGame() === game.uid);
  const sentences = [
    isOld && !isOver(game) && game.date && _("This game is from %(date)s.", { date: describeDay(game.date) }),
    hasNext && describeMovingOn(game),
    thisLink.group?.guest && thisLink.group.current === game.uid && isOver(game) && _("Wait here. This phone moves to your next table by itself."),
  ].filter(Boolean);
  return sentences.length > 0 && noticeLine("old", sentences.join(" "), hasNext && button(_("Open it"), () => enterGame(next)));
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Child | Child[]} controls
 */
export function noticeLine(key, text, controls) {
  return h("div", { key, class: "told" }, h("p", {}, text), controls);
}

/** @param {string} uid */
function openButton(uid) {
  return button(_("Open it"), () => {
    const held = loadHeld(uid);
    if (held) stayIn(held.saved);
    goTo(uid);
  });
}
