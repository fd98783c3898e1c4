// Running the play screen, in either edition. It renders itself from what the phone has stored.
import { find, findAll } from "../shared/dom.js";
import { _, useCurrency } from "../shared/i18n.js";
import { stayAwakeWhile } from "../shared/staying_awake.js";
import { store } from "../shared/storage.js";
import { followAddress, openLinkedRound } from "./actions/arriving.js";
import { edition } from "./actions/edition.js";
import { afterEachMove, place } from "./actions/navigation.js";
import { noteReading } from "./actions/whereabouts.js";
import { makeRoomForLastRound } from "./device/fitting.js";
import { fitWords } from "./device/fitting_words.js";
import { closeInnermost, closeOnBack, keepEntriesFor, leavePagesWithoutTrace } from "./device/going_back.js";
import { listenToKeyboard } from "./device/keyboard.js";
import { acceptSlidingTaps, ignoreDoubleTaps, preventPullToRefresh } from "./device/touches.js";
import { gameInView, screenView } from "./pages/current_page.js";
import { openPartsOfGame } from "./pages/game_page.js";
import { ownChoices } from "./storage/group_choices.js";
import { unsavedGames } from "./storage/held_games.js";
import { thisLink } from "./storage/links.js";
import { prefers } from "./storage/preferences.js";
import { QUIET_MS, keepDoing, onWantingSync } from "./sync/turns.js";
import { afterEachEvent, patch } from "./views/element.js";
import { nameOf } from "./words/names.js";
import { describeVersus } from "./words/round_words.js";

/** @type {HTMLElement} */
const root = find("#screen");
let lastInView = "";

export function render() {
  useCurrency(thisLink.group?.currency ? null : ownChoices().currency);
  openLinkedRound();
  const open = gameInView();
  const unsaved = unsavedGames();
  const hadFocus = document.activeElement?.closest("#panel, #notice");
  patch(root, screenView(open, unsaved));
  makeRoomForLastRound(root);
  fitWords(root);
  root.toggleAttribute("data-unsaved", unsaved.length > 0);
  // If the focused step has been replaced, move the focus to the new step, for keyboards and screen readers.
  if (hadFocus && document.activeElement === document.body) find("#panel")?.focus({ preventScroll: true });
  scrollToCurrentRound();
  keepEntriesFor(openParts(open).length);
  const players = open && !thisLink.group?.gone && describeVersus(open.way.sides.map((seats) => nameOf(open.game.players, seats)));
  document.title = players ? `${players} · ${_("Gin Rummy")}` : _("Gin Rummy");
  stayAwakeWhile(Boolean(place.view === "game" && open && open.sheet.standing.winner === null && !open.game.abandoned && !prefers("sleeps")));
}

/** @param {OpenGame | null} [open] */
function openParts(open = gameInView()) {
  return open && place.view === "game" && !thisLink.group?.gone ? openPartsOfGame(open) : [];
}

/** Scrolls to the round that is being corrected, or to a new last round. */
function scrollToCurrentRound() {
  const sheet = find("#sheet");
  const marked = find("#sheet .marked");
  const row = marked ?? findAll("#sheet:not(.from-top) .round").pop();
  const situation = row ? [row.textContent, sheet.clientHeight, sheet.scrollHeight].join() : "";
  if (situation !== lastInView && row) {
    // The last round comes with the lines after it, such as the next round's upcard.
    const { bottom } = (marked ?? row.closest(".rounds")).getBoundingClientRect();
    const outer = sheet.getBoundingClientRect();
    sheet.scrollTop += Math.min(row.getBoundingClientRect().top - outer.top, Math.max(bottom - outer.bottom, 0));
  }
  lastInView = situation;
}

/** Makes the browser's own Print command print the game's sheet, and not the keypad. */
function showSheetWhilePrinting() {
  if (place.view !== "game") return;
  const show = (/** @type {string} */ view) => {
    place.view = view;
    render();
  };
  show("print");
  addEventListener("afterprint", () => show("game"), { once: true });
}

/** Call `useEdition` first. */
export function runScreen() {
  // Write something now, so that forbidden storage is noticed before the first round.
  store("opened", Date.now());
  followAddress();
  afterEachEvent(render);
  afterEachMove(render);
  render();

  const takeTurnNow = keepDoing(edition.takeTurn);
  onWantingSync(() => {
    // A request that hangs causes no render, and the screen must still say what is not saved.
    setTimeout(render, QUIET_MS + 50);
    return takeTurnNow();
  });

  addEventListener("popstate", (event) => {
    if (!closeOnBack(event, openParts())) followAddress({ isChosen: true });
    render();
    takeTurnNow();
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    closeInnermost(openParts());
    render();
  });
  addEventListener("beforeprint", showSheetWhilePrinting);
  for (const name of ["storage", "resize"]) addEventListener(name, render);
  for (const name of ["pointerdown", "touchmove", "wheel", "keydown"]) {
    addEventListener(name, noteReading, { passive: true });
  }
  leavePagesWithoutTrace();
  ignoreDoubleTaps();
  acceptSlidingTaps();
  preventPullToRefresh();
  listenToKeyboard();
}
