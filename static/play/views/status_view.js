// Between the rounds and the keys: what just happened, and what is not saved yet.
import { _, ngettext } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { bringBack, canBringBack } from "../actions/discarding.js";
import { edition } from "../actions/edition.js";
import { goTo } from "../actions/navigation.js";
import { state } from "../actions/open_game.js";
import { takeBack } from "../actions/recording.js";
import { enterGame, ownGame, stayIn } from "../actions/whereabouts.js";
import { roundCount } from "../gin/positions.js";
import { isOver } from "../gin/sheet.js";
import { isBegun } from "../storage/draft.js";
import { eveningOf } from "../storage/evenings.js";
import { isStorageFailing, loadHeld, needsAnswer, waitingBinMoves } from "../storage/held_games.js";
import { nextRedo } from "../storage/undoing.js";
import { oldEntryCount } from "../sync/release_1_outbox.js";
import { listUnsaved } from "../words/notices.js";
import { describeScore } from "../words/result_words.js";
import { describeDay } from "../words/round_words.js";
import { button, h } from "./element.js";
import { download } from "./header_view.js";

/** @import { OpenGame } from "../actions/open_game.js" */

// With a good connection a round is saved sooner than this, and the line never shows.
export const QUIET_MS = 1500;

/**
 * @param {HeldGame[]} unsaved
 * @param {OpenGame | null} open
 * @param {Draft} [draft]
 */
export function statusView(unsaved, open, draft) {
  const canRedo = open && draft && !state.hidesRedo && !isBegun(draft) && !needsAnswer(open.held) && nextRedo(open.held);
  const unanswered = unsaved.find((held) => (needsAnswer(held) || held.saved.uid in state.stranded) && (held.saved.uid !== state.uid || state.view !== "game"));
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
      load("reopenedSeen") !== reopened + state.uid &&
      noticeLine("reopened", _("A correction has reopened an earlier game."), [
        openButton(reopened),
        button("×", () => store("reopenedSeen", reopened + state.uid), { "aria-label": _("Dismiss") }),
      ]),
    edition.notices(state.view),
    open && oldGameLine(open),
    (state.notice || canRedo) && newsLine(open, Boolean(canRedo)),
    unsavedLine(unsaved),
  );
}

/**
 * One sentence for a screen reader: what happened, and then the score.
 * @param {OpenGame} open
 */
export function announcementView({ sheet, names }) {
  const news = state.notice || state.saved;
  return h("p", { id: "announcement", key: "announcement", class: "spoken", role: "status" }, news && `${news} ${describeScore(sheet, names)}`);
}

/**
 * @param {OpenGame | null} open
 * @param {boolean} canRedo
 */
function newsLine(open, canRedo) {
  // After the last Redo its button stays, so that it keeps the focus.
  const showsRedo = canRedo || (state.notice !== "" && state.notice === state.redone);
  const redo = open && showsRedo && button(_("Redo"), () => canRedo && takeBack(open, "redo"), { "aria-disabled": !canRedo });
  const dismiss = button("×", () => Object.assign(state, { notice: "", saved: "", hidesRedo: true }), { "aria-label": _("Dismiss") });
  const controls = [canBringBack() ? button(_("Bring it back"), bringBack) : redo, dismiss];
  // In a game this is not announced, since the announcement of the score includes it.
  return h("div", { key: "news", class: state.notice ? "told" : undefined, "aria-live": open ? "off" : undefined }, h("p", {}, state.notice), controls);
}

/** @param {HeldGame[]} unsaved */
export function describeUnsaved(unsaved) {
  const games = unsaved.filter(({ saved }) => saved.revision === null).length;
  const what = listUnsaved(unsaved, games > 0 && ngettext("%(num)s new game", "%(num)s new games", games), oldEntryCount() + waitingBinMoves().length);
  return what && _("Not saved yet: %(what)s.", { what });
}

/**
 * Warns that the game is from an earlier evening, so that no round goes into it unnoticed.
 * @param {OpenGame} open
 */
function oldGameLine({ game, way }) {
  const { next } = game;
  const lastPlayed = game.rounds.at(-1)?.data.entered;
  const isOld = roundCount(game) > 0 && !way.isRunningTally && (lastPlayed ? eveningOf(lastPlayed) : game.date) < eveningOf();
  const hasNext = next && !state.group?.guest && (!isOver(game) || ownGame() === game.uid);
  const sentences = [
    isOld && !isOver(game) && game.date && _("This game is from %(date)s.", { date: describeDay(game.date) }),
    hasNext && _("These players have begun a new game."),
    state.group?.guest && state.group.current === game.uid && isOver(game) && _("Wait here. This phone moves to your next table by itself."),
  ].filter(Boolean);
  return sentences.length > 0 && noticeLine("old", sentences.join(" "), hasNext && button(_("Open it"), () => enterGame(next)));
}

/** @param {HeldGame[]} unsaved */
function unsavedLine(unsaved) {
  // On plain HTTP the server is a computer at home, so the message can name it.
  const offline = location.protocol === "http:" ? _("No connection. Is the computer on?") : _("No connection.");
  const trouble = state.connection === "offline" ? offline : state.failure;
  const isLate = trouble || Date.now() - state.waitingSince > QUIET_MS;
  const waiting = isLate ? describeUnsaved(unsaved) : "";
  const text = [trouble, waiting || (trouble && _("You can go on scoring."))].join(" ").trim();
  return text && h("p", { id: "unsaved", key: "unsaved" }, text);
}

/**
 * @param {string} key
 * @param {string} text
 * @param {Child | Child[]} controls
 */
export function noticeLine(key, text, controls) {
  return h("div", { key, class: text ? "told" : undefined }, h("p", {}, text), controls);
}

/** @param {string} uid */
function openButton(uid) {
  return button(_("Open it"), () => {
    const held = loadHeld(uid);
    if (held) stayIn(held.saved);
    goTo(uid);
  });
}
