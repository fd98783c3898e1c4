// Between the rounds and the keys: what just happened, and what is not saved yet.
import { _, ngettext } from "../../shared/i18n.js";
import { load, store } from "../../shared/storage.js";
import { isBegun } from "../entry/draft.js";
import { takeBack } from "../entry/recording.js";
import { changesBetween } from "../state/changes.js";
import { currentGame, hasUnsaved, heldGames, isStorageFailing, needsAnswer } from "../state/held_games.js";
import { goTo } from "../state/navigation.js";
import { state } from "../state/screen_state.js";
import { nextRedo } from "../state/undoing.js";
import { oldEntryCount } from "../legacy/release_1_outbox.js";
import { button, h } from "./element.js";
import { download } from "./header_view.js";

/** @import { OpenGame } from "../state/screen_state.js" */

// With a good connection a round is saved sooner than this, and the line never shows.
const QUIET_MS = 1500;

/**
 * @param {HeldGame[]} unsaved
 * @param {OpenGame | null} open
 * @param {Draft} [draft]
 */
export function statusView(unsaved, open, draft) {
  const canRedo = open && draft && !isBegun(draft) && !needsAnswer(open.held) && nextRedo(open.held);
  const unanswered = unsaved.find((held) => needsAnswer(held) && (held.saved.uid !== state.uid || state.view !== "game"));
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
    (state.notice || canRedo) && noticeLine("news", state.notice, canRedo && button(_("Redo"), () => takeBack(open, "redo"))),
    unsavedLine(unsaved),
  );
}

export function unsavedGames() {
  return heldGames(state.group?.tag).filter(hasUnsaved);
}

/** @param {HeldGame[]} unsaved */
export function describeUnsaved(unsaved) {
  const changes = unsaved.flatMap((held) => changesBetween(held.saved, currentGame(held)));
  const rounds = changes.filter((change) => change.new.round && !change.old.round).length;
  // A first round brings its date along, which is no change of the player's.
  const dates = rounds && changes.filter((change) => Object.keys(change.new).join() === "date").length;
  const others = changes.length - rounds - dates + oldEntryCount();
  const games = unsaved.filter(({ saved }) => saved.revision === null).length;
  const parts = [
    games > 0 && ngettext("%(num)s new game", "%(num)s new games", games),
    rounds > 0 && ngettext("%(num)s round", "%(num)s rounds", rounds),
    others > 0 && ngettext("%(num)s change", "%(num)s changes", others),
  ].filter(Boolean);
  return parts.length ? _("Not saved yet: %(what)s.", { what: parts.join(", ") }) : "";
}

/** @param {HeldGame[]} unsaved */
function unsavedLine(unsaved) {
  const trouble = state.connection === "offline" ? _("No connection.") : state.failure;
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
function noticeLine(key, text, controls) {
  return h("div", { key, class: text ? "told" : undefined }, h("p", {}, text), controls);
}

/** @param {string} uid */
function openButton(uid) {
  return button(_("Open it"), () => goTo(uid));
}
